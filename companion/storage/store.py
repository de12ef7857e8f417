"""Everything that is saved in one data folder, shared by every table and route."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from companion.messages import joined, msg
from companion.storage.answers import Answers
from companion.storage.children import Children
from companion.storage.classes import Classes
from companion.storage.connection import Connection
from companion.storage.database import Database, Progress
from companion.storage.errors import Damaged, NotSaved
from companion.storage.games import SavedGames
from companion.storage.questions import Questions
from companion.storage.settings import Settings
from companion.storage.tables import Tables

GIVE_WAY_SECONDS = 0.05


class Reader(NamedTuple):
    """What a report reads."""

    games: SavedGames
    answers: Answers
    children: Children
    classes: Classes
    tables: Tables


class ReportConnection(Connection):
    """Lets a table finish its change before each query, since the two would share the file and the interpreter."""

    def __init__(self, path: Path, tables_lock: "threading.RLock") -> None:
        super().__init__(path, patience=10)
        self._tables_lock = tables_lock

    def run(self, sql: str, *values: object) -> list[Any]:
        if self._tables_lock.acquire(timeout=GIVE_WAY_SECONDS):
            self._tables_lock.release()
        return super().run(sql, *values)


class Store:
    """Use it only inside `locked()`. The tables share this one lock, so no two locks can be taken in two orders."""

    def __init__(
        self, folder: Path | None = None, id_prefix: str = "", progress: Progress = lambda done, total: None
    ) -> None:
        """With no folder, it lives in memory. `progress` follows the upgrade of an older file.

        Raises FromNewerVersion.
        """
        self.database = Database(folder, progress)
        self.children = Children(self.database)
        self.classes = Classes(self.database, self.children)
        self.answers = Answers(self.database, self.children)
        self.games = SavedGames(self.database, self.answers, id_prefix)
        self.questions = Questions(self.database)
        self.tables = Tables(self.database)
        self.settings = Settings(self.database)
        self.after_recovery: list[Callable[[], None]] = []  # called when a damaged file has been replaced
        self.after_rewrite: list[Callable[[], None]] = []  # called when children have been changed or deleted
        self._lock = threading.RLock()
        try:
            self.children.load()
        except Damaged:
            self._recover()

    @contextmanager
    def locked(self) -> Iterator[Self]:
        """If the file turns out to be damaged, it is replaced and the caller gets NotSaved."""
        with self._lock:
            try:
                yield self
            except Damaged as error:
                if self.database.sqlite.in_transaction:
                    raise  # an outer caller repairs the file, once its transaction has been rolled back
                self._recover()
                raise NotSaved(joined([self.database.notice, msg("Please try that again.")])) from error

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """For reports: a connection of their own, which holds no lock. A game may change between two queries."""
        if not (path := self.database.path):
            with self.locked():
                yield self._reader(self.database)
            return
        writer = self.database.sqlite
        try:
            with closing(ReportConnection(path, self._lock)) as connection:
                yield self._reader(connection)
        except Damaged as error:
            with self.locked():
                if self.database.sqlite is writer:  # else someone has repaired it meanwhile
                    raise
            raise NotSaved(joined([self.database.notice, msg("Please try that again.")])) from error

    def close(self) -> None:
        with self._lock:
            self.database.close()

    def _reader(self, connection: Connection) -> Reader:
        answers, classes = Answers(connection, self.children), Classes(connection, self.children)
        return Reader(SavedGames(connection, answers), answers, self.children, classes, Tables(connection))

    def _recover(self) -> None:
        self.database.set_aside()
        self.children.load()
        for recover in self.after_recovery:
            recover()

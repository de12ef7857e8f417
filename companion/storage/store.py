"""Everything that is saved in one data folder, shared by every table and route."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from companion.storage.classes import Classes
from companion.storage.database import Database
from companion.storage.errors import Damaged, NotSaved
from companion.storage.games import SavedGames
from companion.storage.questions import Questions
from companion.storage.settings import Settings


class Store:
    """Use it only inside `locked()`. The tables share this one lock, so no two locks can be taken in two orders."""

    def __init__(self, folder: Path | None = None, id_prefix: str = "") -> None:
        """With no folder, it lives in memory. Raises FromNewerVersion."""
        self.database = Database(folder)
        self.games = SavedGames(self.database, id_prefix)
        self.questions = Questions(self.database)
        self.classes = Classes(self.database)
        self.settings = Settings(self.database)
        self.after_recovery: list[Callable[[], None]] = []  # called when a damaged file has been replaced
        self.after_rewrite: list[Callable[[], None]] = []  # called when saved games have been changed in place
        self._lock = threading.RLock()

    @contextmanager
    def locked(self) -> Iterator[Self]:
        """If the file turns out to be damaged, it is replaced and the caller gets NotSaved."""
        with self._lock:
            try:
                yield self
            except Damaged as error:
                self.database.set_aside()
                for recover in self.after_recovery:
                    recover()
                raise NotSaved(f"{self.database.notice} Please try that again.") from error

    def close(self) -> None:
        with self._lock:
            self.database.close()

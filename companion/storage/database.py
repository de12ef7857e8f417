"""The SQLite file: opening and upgrading it, and what to do when it or the disk is at fault."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.messages import Words, joined, msg, plural
from companion.storage.connection import Connection, connect, explained
from companion.storage.errors import Damaged, FromNewerVersion, NotSaved
from companion.storage.migration import migrate
from companion.storage.salvage import salvage
from companion.storage.schema import SCHEMA, TABLES, VERSION

FILE_NAME = "games.sqlite3"
DAMAGED = "damaged-*.sqlite3*"
Progress = Callable[[int, int], None]  # how many games have been upgraded, and of how many


class Database(Connection):
    """The connection that writes. The store's lock guards it. With no folder it lives in memory."""

    def __init__(self, folder: Path | None = None, progress: Progress = lambda done, total: None) -> None:
        super().__init__()
        self.folder, self._progress = folder, progress
        self.path = folder / FILE_NAME if folder else None  # None again once saving has been given up
        self.notice: Words = ""  # what the board should say about the saved games
        try:
            try:
                self._open()
            except Damaged:
                self.set_aside()
        except NotSaved as fault:
            self.move_into_memory(fault.message)
        except BaseException:
            self.close()
            raise

    @property
    def saving(self) -> bool:
        return self.path is not None

    def damaged_files(self) -> list[Path]:
        return list(self.folder.glob(DAMAGED)) if self.folder else []

    def set_aside(self) -> None:
        """Keeps a damaged file under a new name, and goes on with a new one that has whatever can still be read."""
        try:
            self._rebuild(damaged=True)
        except NotSaved:
            self.move_into_memory(msg("The saved games are damaged, and the data folder cannot be written to."))

    def move_into_memory(self, why: Words) -> None:
        """Goes on with a copy of whatever can be read, and leaves the disk alone."""
        memory = connect(":memory:")
        with suppress(sqlite3.Error):
            self.sqlite.execute("SELECT 1 FROM games LIMIT 1").fetchall()  # backup() waits for ever on a lock
            self.sqlite.backup(memory)
        self.close()
        self.sqlite, self.path = memory, None
        try:
            self._open()
        except Damaged:
            self._rebuild(damaged=True)
        self.notice = joined(
            [why, msg("Play goes on, but nothing will be saved until Dice Companion is started again.")]
        )

    def _open(self) -> None:
        if self.path:
            with explained():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if _draft_of(self.path).exists() and not self.path.exists():  # killed between _replace_file's renames
                    _draft_of(self.path).replace(self.path)
            self._reconnect(self.path)
        [(version,)] = self.run("PRAGMA user_version")
        tables = {name for (name,) in self.run("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if version > VERSION:
            raise FromNewerVersion(
                msg(
                    "{path} was saved by a newer Dice Companion, and has been left as it is. "
                    "Update Dice Companion, or choose another folder with --data-dir.",
                    path=str(self.path),
                )
            )
        if not tables:
            _create(self)
        elif 0 < version < VERSION:
            self._rebuild(damaged=False)
        elif version != VERSION or not tables >= set(TABLES):
            raise Damaged
        self.run(f"PRAGMA user_version = {VERSION}")  # a write, to learn now if the disk is read-only

    def _rebuild(self, damaged: bool) -> None:
        """Upgrades or repairs into a new file. The old one is untouched until that is whole: a kill loses nothing."""
        with self._draft() as new:
            with new.transaction():
                lost = salvage(self, new, self._progress) if damaged else migrate(self, new, self._progress)
            if not self.path:
                self.sqlite, new.sqlite = new.sqlite, self.sqlite
                return
        if not (damaged or lost):
            return self._replace_file(self.path, None)
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = (self.path.with_name(f"damaged-{stamp}-{number}.sqlite3") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self._replace_file(self.path, aside)
        [(kept,)] = self.run("SELECT count(*) FROM steps WHERE number = 0")
        self.notice = _repaired(aside.name, kept, lost)

    @contextmanager
    def _draft(self) -> Iterator[Connection]:
        path = self.path and _draft_of(self.path)
        try:
            with explained():
                if path:
                    path.unlink(missing_ok=True)
                with closing(Connection(path)) as new:
                    new.run("PRAGMA journal_mode = MEMORY")  # a draft that is cut short is thrown away
                    _create(new)
                    yield new
        except BaseException:
            with suppress(OSError):
                if path:
                    path.unlink()
            raise

    def _replace_file(self, path: Path, aside: Path | None) -> None:
        self.close()
        try:
            with explained():
                if aside:
                    path.rename(aside)
                    with suppress(FileNotFoundError):
                        Path(f"{path}-journal").rename(f"{aside}-journal")
                _draft_of(path).replace(path)
        finally:
            self._reconnect(path)

    def _reconnect(self, path: Path) -> None:
        with explained():
            sqlite = connect(path)
        self.close()
        self.sqlite = sqlite


def _draft_of(path: Path) -> Path:
    return path.with_suffix(".new")


def _create(database: Connection) -> None:
    with database.transaction():
        for statement in (*SCHEMA.split(";"), f"PRAGMA user_version = {VERSION}"):
            database.run(statement)


def _repaired(name: str, kept: int, lost: int) -> Words:
    aside = msg("The saved games were damaged. The file has been set aside as {name} in the data folder.", name=name)
    if not kept and not lost:
        return aside
    return joined(
        [
            aside,
            plural("{count} game was rescued.", "{count} games were rescued.", kept),
            plural("{count} could not be read.", "{count} could not be read.", lost) if lost else "",
            msg("Some throws or answers may be missing.") if kept else "",
        ]
    )

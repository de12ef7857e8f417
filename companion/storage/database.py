"""The SQLite file: opening and upgrading it, and what to do when it or the disk is at fault."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from companion.storage.errors import Damaged, FromNewerVersion, NotSaved
from companion.storage.schema import MIGRATIONS, TABLES, VERSION

FILE_NAME = "games.sqlite3"
FOREIGN = "The saved games are not in Dice Companion's format."
UNSAVED = "Play goes on, but nothing will be saved until Dice Companion is started again."


class Database:
    """Not thread-safe: the store's lock guards it. With no folder it lives in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = folder / FILE_NAME if folder else None
        self.notice = ""  # what the board should say about the saved games
        self.connection = _connect(":memory:")
        try:
            self._open()
        except Damaged:
            self.set_aside()
        except NotSaved as fault:
            self.move_into_memory(str(fault))
        except FromNewerVersion:
            self.close()
            raise

    @property
    def saving(self) -> bool:
        return self.path is not None

    def run(self, sql: str, *values: object) -> list[Any]:
        with self._explained():
            return self.connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when it returns."""
        with self._explained(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    def set_aside(self) -> None:
        """Keeps a damaged file under a new name, and starts a new one with the classes if they can still be read."""
        classes = []
        with suppress(NotSaved):
            classes = self.run("SELECT * FROM classes")
        self._replace_file()
        for row in classes:
            with suppress(NotSaved):
                self.run(f"INSERT INTO classes VALUES ({', '.join('?' * len(row))})", *row)

    def _replace_file(self) -> None:
        self.close()
        if not self.path:  # only the copy in memory is lost
            self.connection = _connect(":memory:")
            return self._open()
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = (self.path.with_name(f"damaged-{stamp}-{number}.sqlite3") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            with self._explained():
                self.path.rename(aside)
                with suppress(FileNotFoundError):
                    Path(f"{self.path}-journal").rename(f"{aside}-journal")
            self._open()
            self.notice = f"The saved games were damaged. They have been set aside as {aside.name} in the data folder."
        except NotSaved:
            self.move_into_memory("The saved games are damaged, and the data folder cannot be written to.")

    def move_into_memory(self, why: str) -> None:
        """Goes on with a copy of whatever can be read, and leaves the disk alone."""
        memory = _connect(":memory:")
        with suppress(sqlite3.Error):
            self.connection.execute("SELECT 1 FROM games LIMIT 1").fetchall()  # backup() waits for ever on a lock
            self.connection.backup(memory)
        self.close()
        self.connection, self.path, self.notice = memory, None, f"{why} {UNSAVED}"
        try:
            self._open()
        except Damaged:
            self.set_aside()

    def close(self) -> None:
        self.connection.close()

    def _open(self) -> None:
        with self._explained():
            if self.path:
                self.close()
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.connection = _connect(self.path)
            [(version,)] = self.run("PRAGMA user_version")
            if version > VERSION:
                raise FromNewerVersion(
                    f"{self.path} was saved by a newer Dice Companion, and has been left as it is. "
                    "Update Dice Companion, or choose another folder with --data-dir."
                )
            if version < VERSION:
                self._migrate(version)
            if not {name for (name,) in self.run("SELECT name FROM sqlite_master WHERE type = 'table'")} >= TABLES:
                raise Damaged(FOREIGN)
            self.run(f"PRAGMA user_version = {VERSION}")  # a write, to learn now if the disk is read-only

    def _migrate(self, version: int) -> None:
        """All or nothing, so that a failure leaves the older file as it was."""
        if version < 1 and self.run("SELECT 1 FROM sqlite_master"):
            raise Damaged(FOREIGN)
        try:
            with self.connection:
                self.connection.executescript(f"BEGIN; {''.join(MIGRATIONS[version:])} PRAGMA user_version = {VERSION}")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # a table is missing
                raise Damaged(FOREIGN) from error
            raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NotSaved(f"The data folder cannot be written to ({error.strerror}).") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise Damaged("The saved games are damaged.") from error
            causes = {
                sqlite3.SQLITE_FULL: "The disk is full.",
                sqlite3.SQLITE_READONLY: "The data folder is read-only.",
                sqlite3.SQLITE_CANTOPEN: "The data folder is read-only or missing.",
                sqlite3.SQLITE_BUSY: "Another program has locked the saved games.",
            }
            raise NotSaved(causes.get(code, f"The disk is full or faulty ({error}).")) from error


def _connect(where: Path | str) -> sqlite3.Connection:
    # SQLite's default rollback journal, because schools keep home folders on network drives, where WAL fails.
    connection = sqlite3.connect(where, timeout=1, isolation_level=None, check_same_thread=False)
    connection.text_factory = lambda text: text.decode(errors="replace")  # a garbled row must cost that row alone
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # a deleted game leaves no child's name in the file
    return connection

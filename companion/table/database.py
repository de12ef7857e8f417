"""The SQLite file: its layout, its version, and what to do when it or the disk is at fault."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from companion.table.errors import Damaged, FromNewerVersion, NotSaved

FILE_NAME = "games.sqlite3"
VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    started REAL NOT NULL,
    played REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    changes INTEGER NOT NULL DEFAULT 0,
    shown INTEGER,
    asking INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_by_time ON games (played);
CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    dice TEXT,
    action TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE INDEX throws ON steps (dice) WHERE dice IS NOT NULL;
CREATE TABLE changes (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    first_step INTEGER NOT NULL,
    other_steps TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE classes (name TEXT PRIMARY KEY, names TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
TABLES = {"games", "steps", "changes", "settings", "classes"}
UNSAVED = "Play goes on, but nothing will be saved until Dice Companion is started again."


class Database:
    """Not thread-safe: the table's lock guards it. With no folder it lives in memory."""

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
        """Keeps a damaged file under a new name, and starts an empty one."""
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
            tables = {name for (name,) in self.run("SELECT name FROM sqlite_master WHERE type = 'table'")}
            if not tables:
                self.connection.executescript(SCHEMA)
            elif version != VERSION or not tables >= TABLES:
                raise Damaged("The saved games are not in Dice Companion's format.")
            self.run(f"PRAGMA user_version = {VERSION}")  # a write, to learn now if the disk is read-only

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NotSaved(f"The data folder cannot be written to ({error.strerror}).") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "decode" in str(error):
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
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # a deleted game leaves no child's name in the file
    return connection

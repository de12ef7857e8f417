"""One connection to an SQLite file, with nested transactions and errors that a teacher can act on."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.messages import msg
from companion.storage.errors import Damaged, NotSaved


class Connection:
    """Not thread-safe. With no path it lives in memory."""

    def __init__(self, path: Path | None = None, patience: float = 1) -> None:
        """`patience` is how many seconds to wait for another connection's lock."""
        with explained():
            self.sqlite = connect(path or ":memory:", patience)
        self._undo: list[Callable[[], None]] | None = None  # None outside a transaction

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.sqlite.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _fault(error) from error

    def put(self, table: str, /, **row: object) -> None:
        """Adds a row, or replaces the one with the same key."""
        self.run(f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Transactions nest, and the work is on the disk when the outermost returns."""
        outer = self._undo
        undo: list[Callable[[], None]] = []
        if outer is not None and not self.sqlite.in_transaction:  # a full disk makes SQLite drop the whole of it
            raise NotSaved(msg("The disk is full."))
        self.run("BEGIN IMMEDIATE" if outer is None else "SAVEPOINT inner")
        self._undo = undo
        try:
            yield
            self.run("COMMIT" if outer is None else "RELEASE inner")
        except BaseException:
            with suppress(NotSaved):
                for sql in ["ROLLBACK"] if outer is None else ["ROLLBACK TO inner", "RELEASE inner"]:
                    self.run(sql)
            for take_back in reversed(undo):
                take_back()
            raise
        else:
            if outer is not None:
                outer.extend(undo)
        finally:
            self._undo = outer

    def on_rollback(self, take_back: Callable[[], None]) -> None:
        """For a copy in memory of what the open transaction is writing."""
        assert self._undo is not None
        self._undo.append(take_back)

    def close(self) -> None:
        self.sqlite.close()


def connect(where: Path | str, patience: float = 1) -> sqlite3.Connection:
    # SQLite's default rollback journal, because schools keep home folders on network drives, where WAL fails.
    sqlite = sqlite3.connect(where, timeout=patience, isolation_level=None, check_same_thread=False)
    sqlite.text_factory = lambda text: text.decode(errors="replace")  # a garbled row must cost that row alone
    sqlite.execute("PRAGMA foreign_keys = ON")
    sqlite.execute("PRAGMA secure_delete = ON")  # overwrites what is deleted
    return sqlite


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotSaved(msg("The data folder cannot be written to ({cause}).", cause=str(error.strerror))) from error
    except sqlite3.Error as error:
        raise _fault(error) from error


def _fault(error: sqlite3.Error) -> NotSaved:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return Damaged()
        case sqlite3.SQLITE_FULL:
            return NotSaved(msg("The disk is full."))
        case sqlite3.SQLITE_READONLY:
            return NotSaved(msg("The data folder is read-only."))
        case sqlite3.SQLITE_CANTOPEN:
            return NotSaved(msg("The data folder is read-only or missing."))
        case sqlite3.SQLITE_BUSY:
            return NotSaved(msg("Another program has locked the saved games."))
    return NotSaved(msg("The disk is full or faulty ({cause}).", cause=str(error)))

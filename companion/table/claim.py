"""Lets only one copy at a time use a data folder, and tells a second where the first is."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from companion.table.errors import AlreadyRunning


class Claim:
    """SQLite's own file lock: it works on every system, and a killed program cannot leave it behind."""

    def __init__(self, folder: Path) -> None:
        self._address = folder / "address.txt"
        self._lock: sqlite3.Connection | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = sqlite3.connect(folder / "running.lock", timeout=0.3, isolation_level=None)
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if self._lock:
                self._lock.close()
            # Any other fault is the disk's, which the board will report.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise AlreadyRunning(self._where_the_first_is()) from error
        self._forget_address()

    def announce(self, address: str) -> None:
        with suppress(OSError):
            self._address.write_text(address, encoding="utf-8")

    def release(self) -> None:
        self._forget_address()
        if self._lock:
            self._lock.close()

    def _forget_address(self) -> None:
        with suppress(OSError):
            self._address.unlink()

    def _where_the_first_is(self) -> str:
        try:
            address = self._address.read_text(encoding="utf-8", errors="replace")
        except OSError:
            return "Dice Companion is already starting up with this data folder. Use that copy, or stop it first."
        return f"Dice Companion is already running at {address}. Open that address, or stop that copy with Ctrl+C."

"""Lets only one copy at a time use a data folder, and tells a second where the first is."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


class AlreadyRunning(Exception):
    """Another copy is using the same data folder. It has no address while it is starting or stopping."""

    def __init__(self, address: str | None) -> None:
        self.address = address
        super().__init__(
            f"Dice Companion is already running at {address}. Open that address, or stop that copy with Quit or Ctrl+C."
            if address
            else "Dice Companion is already starting up with this data folder. Use that copy, or stop it first."
        )


class FolderLock:
    """The operating system's own file lock, which a killed program cannot leave behind."""

    def __init__(self, folder: Path, patience: float = 0) -> None:
        """Waits up to `patience` seconds for another copy to finish starting or stopping. Raises AlreadyRunning."""
        self._address = folder / "address.txt"
        self._lock = FileLock(folder / "running.lock", timeout=0.3, thread_local=False)
        deadline = time.monotonic() + patience
        while not self._acquire():
            if (address := self._announced()) or time.monotonic() > deadline:
                raise AlreadyRunning(address)
        self.withdraw()

    def announce(self, address: str) -> None:
        with suppress(OSError):
            self._address.write_text(address, encoding="utf-8")

    def withdraw(self) -> None:
        with suppress(OSError):
            self._address.unlink()

    def close(self) -> None:
        self.withdraw()
        self._lock.release()

    def _acquire(self) -> bool:
        try:
            self._lock.acquire()
        except OSError as error:  # besides a timeout: the folder cannot be written to, which the board will report
            return not isinstance(error, Timeout)
        return True

    def _announced(self) -> str | None:
        with suppress(OSError):
            return self._address.read_text(encoding="utf-8", errors="replace")
        return None

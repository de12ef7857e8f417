"""Lets only one copy at a time use a data folder, and tells a second where the first is."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.storage.errors import AlreadyRunning


class FolderLock:
    """The operating system's own file lock, which a killed program cannot leave behind."""

    def __init__(self, folder: Path) -> None:
        self._address = folder / "address.txt"
        self._lock = FileLock(folder / "running.lock", timeout=0.3, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise AlreadyRunning(self._where_the_first_is()) from error
        except OSError:
            return  # the folder cannot be written to, which the board will report
        self._forget_address()

    def announce(self, address: str) -> None:
        with suppress(OSError):
            self._address.write_text(address, encoding="utf-8")

    def release(self) -> None:
        self._forget_address()
        self._lock.release()

    def _forget_address(self) -> None:
        with suppress(OSError):
            self._address.unlink()

    def _where_the_first_is(self) -> str:
        try:
            address = self._address.read_text(encoding="utf-8", errors="replace")
        except OSError:
            return "Dice Companion is already starting up with this data folder. Use that copy, or stop it first."
        return f"Dice Companion is already running at {address}. Open that address, or stop that copy with Ctrl+C."

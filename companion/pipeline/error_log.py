"""Logs the exceptions of a loop that must carry on, without filling the log with one that repeats."""

import logging
import time

log = logging.getLogger(__name__)

QUIET = 60.0  # seconds between entries


class ErrorLog:
    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._in_a_row = 0
        self._quiet_until = 0.0

    @property
    def persistent(self) -> bool:
        return self._in_a_row >= 3

    def note(self) -> None:
        """Call it while handling the exception."""
        self._in_a_row += 1
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + QUIET
            log.exception("%s failed; carrying on", self._doing)

    def clear(self) -> None:
        self._in_a_row = 0

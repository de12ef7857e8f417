"""The phones that are paired as remotes."""

import secrets
import threading
import time
from contextlib import suppress

from companion.classroom.join_codes import same_secret
from companion.storage.errors import NotSaved
from companion.storage.store import Store

CODE_SECONDS = 300
PAIRED_SECONDS = 24 * 3600


class Pairing:
    """A code works once, because the whole class can see it. Paired phones are saved, to outlast a restart."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._code, self._expires = "", 0.0
        self._paired: dict[str, float] = {}  # each phone's secret, and when it lapses
        with suppress(NotSaved), store.locked():
            if isinstance(saved := store.settings.get("remotes"), dict):
                self._paired = {secret: until for secret, until in saved.items() if isinstance(until, float)}

    @property
    def offering(self) -> bool:
        return time.monotonic() < self._expires

    @property
    def remotes(self) -> dict[str, float]:
        return {secret: until for secret, until in self._paired.items() if time.time() < until}

    def offer(self) -> str:
        with self._lock:
            self._code, self._expires = secrets.token_urlsafe(16), time.monotonic() + CODE_SECONDS
            return self._code

    def redeem(self, code: str) -> str | None:
        """The new remote's secret, if the code is the one on offer."""
        with self._lock:
            if not (self.offering and same_secret(code, self._code)):
                return None
            secret = secrets.token_urlsafe(32)
            self._keep(self.remotes | {secret: time.time() + PAIRED_SECONDS})
            return secret

    def knows(self, secret: str) -> bool:
        return any(same_secret(secret, remote) for remote in self.remotes)

    def forget(self) -> None:
        with self._lock:
            self._keep({})

    def _keep(self, paired: dict[str, float]) -> None:
        self._paired, self._expires = paired, 0.0
        with suppress(NotSaved), self._store.locked():
            self._store.settings.set("remotes", paired)

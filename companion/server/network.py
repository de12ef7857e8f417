"""Whether other devices are let in, until when, and whether any has got through."""

import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from companion.classroom.lesson import SCHOOL_DAY_SECONDS
from companion.messages import Illegal, Malformed, msg
from companion.server.addresses import is_own_name
from companion.storage.errors import NotSaved
from companion.storage.lessons import Lessons
from companion.storage.store import Store

SETTING = "network"  # {"port", "until"} while other devices are let in; `until` is 0 if only --lan let them in
NAME_SETTING = "host_name"
HOST_NAME = re.compile(r"(?=.{1,253}$)([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)*[a-z]([a-z0-9-]{0,61}[a-z0-9])?")


class Network:
    def __init__(self, store: Store, lan: bool) -> None:
        self.open = lan
        self.port: int | None = None
        self.name: str | None = None  # a name for this computer that the school's DNS knows
        self.visitors: set[str] = set()  # the addresses that have got through
        self.since = time.monotonic()  # when devices were let in
        self._store = store
        self._lock = threading.RLock()
        self._listen_everywhere: Callable[[], None] = lambda: None
        self._until = _saved(store).get("until", 0) if lan else 0
        self._next_look = time.time() + SCHOOL_DAY_SECONDS  # access cannot lapse before then
        if lan and _still_let_in(store):
            self._next_look = self._until  # a restart is not play, so it earns no new day
        with suppress(NotSaved), store.locked():
            self.name = name if isinstance(name := store.settings.get(NAME_SETTING), str) else None
        if not lan:
            self._save()  # or later play on the laptop would revive access that has lapsed
        store.after_recovery.append(self._save)

    def serving(self, port: int, listen_everywhere: Callable[[], None]) -> None:
        self.port, self._listen_everywhere = port, listen_everywhere
        self._save()

    def let_in(self, on: bool) -> None:
        with self._lock:
            if on:
                self._listen_everywhere()
            self._next_look = self._until = int(time.time()) + SCHOOL_DAY_SECONDS
            if on != self.open:
                self.open, self.visitors, self.since = on, set(), time.monotonic()
            self._save()

    def listen_on_new_addresses(self) -> None:
        """Such as a hotspot's. Only a server that was refused one listener for all addresses needs it."""
        with self._lock, suppress(Illegal):
            if self.open:
                self._listen_everywhere()

    def lapse_if_idle(self) -> None:
        """Shuts devices out after a school day without play. Until that is possible, it waits for no lock."""
        if self.open and time.time() >= self._next_look:
            with self._lock:
                self._next_look = max(self._next_look, _last_played(self._store) + SCHOOL_DAY_SECONDS)
                if time.time() >= self._next_look:
                    self.let_in(False)

    def set_name(self, typed: str) -> None:
        """Takes a name alone or a whole address. An empty one forgets it."""
        name = re.sub(r"^https?://|\.?(:\d+)?(/.*)?$", "", typed.strip().lower())
        if name and not HOST_NAME.fullmatch(name):
            raise Malformed(
                msg("The name must be like dice.school.example: letters, digits, hyphens and dots."), "name"
            )
        with self._store.locked():
            self._store.settings.set(NAME_SETTING, name or None)
        self.name = name or None

    def answers_to(self, name: str) -> bool:
        return name == self.name or is_own_name(name)

    def _save(self) -> None:
        with suppress(NotSaved), self._store.locked():  # a full disk must not keep the class out, or in
            value = {"port": self.port, "until": self._until} if self.open else None
            if value != self._store.settings.get(SETTING):
                self._store.settings.set(SETTING, value)


def as_before_restart(store: Store, port: int | None, lan: bool) -> tuple[int | None, bool]:
    """The port and `lan` to start with, given the flags. A restart during a lesson changes neither."""
    return (port or _saved(store).get("port"), True) if _still_let_in(store) else (port, lan)


def _still_let_in(store: Store) -> bool:
    """Whether devices were let in, by the button or for groups, and a school day has not passed without play."""
    saved, has_codes = _saved(store), False
    with suppress(NotSaved), store.locked():
        has_codes = Lessons(store.database).has_codes()
    until = saved.get("until", 0)
    return bool(saved and (until or has_codes)) and time.time() < max(until, _last_played(store) + SCHOOL_DAY_SECONDS)


def _last_played(store: Store) -> float:
    with suppress(NotSaved), store.locked():
        return store.games.last_played()
    return 0


def _saved(store: Store) -> dict[str, int]:
    with suppress(NotSaved), store.locked():
        if isinstance(saved := store.settings.get(SETTING), dict):
            return {name: value for name, value in saved.items() if isinstance(value, int)}
    return {}

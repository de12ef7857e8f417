"""Whether other devices are let in, at which addresses, and whether any has got through."""

import ipaddress
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import ifaddr

from companion.storage.errors import NotSaved
from companion.storage.open_tables import SavedTables
from companion.storage.store import Store

SETTING = "network"  # {"port", "until"} while other devices are let in
SCHOOL_DAY_SECONDS = 8 * 3600


class Network:
    def __init__(self, store: Store, lan: bool) -> None:
        self.open = lan
        self.port: int | None = None
        self.visitors: set[str] = set()  # the addresses that have got through
        self.since = time.monotonic()  # when devices were let in
        self._store = store
        self._lock = threading.Lock()
        self._listen_everywhere: Callable[[], None] = lambda: None
        self._until = _saved(store).get("until", 0) if lan else 0
        store.after_recovery.append(self._save)

    def serving(self, port: int, listen_everywhere: Callable[[], None]) -> None:
        self.port, self._listen_everywhere = port, listen_everywhere
        self._save()

    def let_in(self, on: bool) -> None:
        with self._lock:
            if on:
                self._listen_everywhere()
            if on != self.open:
                self.open, self.visitors, self.since = on, set(), time.monotonic()
            self._until = int(time.time()) + SCHOOL_DAY_SECONDS
            self._save()

    def _save(self) -> None:
        with suppress(NotSaved), self._store.locked():  # a full disk must not keep the class out, or in
            value = {"port": self.port, "until": self._until} if self.open else None
            if value != self._store.settings.get(SETTING):
                self._store.settings.set(SETTING, value)


def as_before_restart(store: Store, port: int | None, lan: bool) -> tuple[int | None, bool]:
    """The port and `lan` to start with, given the flags.

    Devices that were let in stay let in, on the same port, while tables are open or for the school day after the
    button was pressed. Otherwise the laptop, which may be on another network by now, starts closed.
    """
    saved, tables = _saved(store), {}
    with suppress(NotSaved), store.locked():
        tables = SavedTables(store.database).all()
    if saved and (tables or time.time() < saved.get("until", 0)):
        return port or saved.get("port"), True
    return port, lan


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the classroom's first."""
    virtual = ("docker", "veth", "br-", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "tap", "bridge")
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                unlikely = any(word in adapter.nice_name.lower() for word in virtual)
                found.append((unlikely, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def _saved(store: Store) -> dict[str, int]:
    with suppress(NotSaved), store.locked():
        if isinstance(saved := store.settings.get(SETTING), dict):
            return {name: value for name, value in saved.items() if isinstance(value, int)}
    return {}

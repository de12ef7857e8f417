"""Upgrades formats 1 and 2."""

from collections.abc import Callable

from companion.storage.connection import Connection

OLD_TABLES: dict[str, str] = {}


def migrate(old: Connection, new: Connection, progress: Callable[[int, int], None]) -> int:
    return 1

"""Carries what can still be read out of a damaged file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Any

from companion.storage.connection import Connection
from companion.storage.errors import Damaged, NotSaved
from companion.storage.migration import OLD_TABLES, migrate
from companion.storage.schema import TABLES, VERSION

MOST_MISSES = 100_000  # rows in a run that cannot be read, after which the rest of the table is given up
BY_GAME = ("players", "steps", "changes")  # in the present format these have no rowid, and are ordered by game


def salvage(damaged: Connection, new: Connection, progress: Callable[[int, int], None]) -> int:
    """Fills `new`, which is empty. Returns how many games could not be read."""
    if _read(damaged, "PRAGMA user_version") == [(VERSION,)]:
        return _copy_present_format(damaged, new)
    with closing(Connection()) as old:
        for table, columns in OLD_TABLES.items():
            old.run(f"CREATE TABLE {table} ({columns})")
            _copy(damaged, old, table, _rows(damaged, table))
        for table in ("steps", "changes", "hidden", "answers"):
            old.run(f"CREATE INDEX {table}_by_game ON {table} (game)")
        [(unlisted,)] = old.run("SELECT count(DISTINCT game) FROM steps WHERE game NOT IN (SELECT id FROM games)")
        return unlisted + migrate(old, new, progress)


def _copy_present_format(damaged: Connection, new: Connection) -> int:
    ids = {id for table in ("games", "dictionaries") for id, *_ in _rows(damaged, table)}
    ids |= {id for (id,) in _read(damaged, "SELECT DISTINCT game FROM players")}
    for table in TABLES:
        by_game = (row for id in ids for row in _read(damaged, f"SELECT * FROM {table} WHERE game = ?", id))
        _copy(damaged, new, table, by_game if table in BY_GAME else _rows(damaged, table))
    new.run(
        "DELETE FROM games WHERE id NOT IN (SELECT game FROM steps) "
        "OR id IN (SELECT game FROM steps WHERE dice NOT NULL EXCEPT SELECT game FROM dictionaries)"
    )
    new.run("UPDATE games SET changes = 0 WHERE id NOT IN (SELECT game FROM changes)")
    new.run("INSERT OR IGNORE INTO players SELECT DISTINCT game, child FROM answers")
    return len(ids) - new.run("SELECT count(*) FROM games")[0][0]


def _copy(damaged: Connection, target: Connection, table: str, rows: Iterator[Any]) -> None:
    """Leaves out rows that do not fit, such as those whose game is lost."""
    columns = [name for _, name, *_ in _read(damaged, f"PRAGMA table_info({table})")]
    for row in rows:
        try:
            target.run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(row))})", *row)
        except NotSaved as fault:
            if not isinstance(fault.__cause__, sqlite3.IntegrityError):
                raise


def _rows(damaged: Connection, table: str) -> Iterator[Any]:
    """Every row that can be reached. A scan stops at a damaged page, so this looks for the rows beyond it."""
    if not _read(damaged, f"PRAGMA table_info({table})"):
        return
    after, misses = 0, 0
    while misses < MOST_MISSES:
        try:
            rows = damaged.run(f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1", after)
        except Damaged:
            after, misses = after + 1, misses + 1
            continue
        if not rows or rows[0][0] <= after:
            return
        (after, *row), misses = rows[0], 0
        yield row


def _read(damaged: Connection, sql: str, *values: object) -> list[Any]:
    with suppress(NotSaved):
        return damaged.run(sql, *values)
    return []

"""Carries what can still be read out of a damaged file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Any

from companion.storage.answers import Answers
from companion.storage.children import Children
from companion.storage.connection import Connection
from companion.storage.errors import Damaged, FromNewerVersion, NotSaved, Unreadable
from companion.storage.games import SavedGames
from companion.storage.migration import OLD_TABLES, mend, migrate
from companion.storage.schema import TABLES, VERSION

MOST_MISSES = 100_000  # rows in a run that cannot be read, after which the rest of the table is given up
BY_GAME = ("players", "steps", "changes")  # these have no rowid, and are read game by game


def salvage(damaged: Connection, new: Connection, progress: Callable[[int, int], None]) -> int:
    """Fills `new`, which is empty. Returns how many games could not be read."""
    if _read(damaged, "PRAGMA user_version") == [(VERSION,)]:
        return _copy_present_format(damaged, new)
    with closing(Connection()) as old:
        for table, columns in OLD_TABLES.items():
            old.run(f"CREATE TABLE {table} ({columns})")
            _copy(damaged, old, table, _rows(damaged, table))
        mend(old)
        return migrate(old, new, progress)


def _copy_present_format(damaged: Connection, new: Connection) -> int:
    listed = {id for id, *_ in _rows(damaged, "games")}
    others = [*_rows(damaged, "dictionaries"), *_read(damaged, "SELECT DISTINCT game FROM players")]
    unlisted = {id for id, *_ in others} - listed
    for id in unlisted:
        new.put("games", id=id, kind="", table_id="", started=0, played=0)
    for table in TABLES:
        ids = listed if table == "changes" else listed | unlisted  # only its own row says what a game can undo
        by_game = (row for id in ids for row in _read(damaged, f"SELECT * FROM {table} WHERE game = ?", id))
        _copy(damaged, new, table, by_game if table in BY_GAME else _rows(damaged, table))
    new.run(
        "DELETE FROM games WHERE id NOT IN (SELECT game FROM steps) "
        "OR id IN (SELECT game FROM steps WHERE dice NOT NULL EXCEPT SELECT game FROM dictionaries)"
    )
    new.run("UPDATE games SET changes = 0 WHERE id NOT IN (SELECT game FROM changes)")
    games = SavedGames(new, Answers(new, Children(new)))
    for (id,) in new.run("SELECT id FROM games WHERE kind = '' OR id NOT IN (SELECT game FROM players)"):
        with suppress(Unreadable, FromNewerVersion):
            _describe_from_its_steps(games, id)
    new.run("INSERT OR IGNORE INTO players SELECT DISTINCT game, child FROM answers")
    return len(listed | unlisted) - games.size()


def _describe_from_its_steps(games: SavedGames, id: str) -> None:
    """For a game whose own row, or list of players, is lost."""
    steps, run = games.steps(id), games.database.run
    for step in steps:
        games.note_players(id, step.game)
    run("DELETE FROM hidden WHERE game IN (SELECT id FROM games WHERE id = ? AND kind = '')", id)
    run(
        "UPDATE games SET kind = ?2, (started, played) = (SELECT min(time), max(time) FROM steps WHERE game = ?1), "
        "class = (SELECT max(class) FROM players JOIN children ON id = player WHERE game = ?1) "
        "WHERE id = ?1 AND kind = ''",
        *(id, steps[0].game.about.id),
    )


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

"""Reads the rows of a file in format 1 or 2."""

import json
import time
from contextlib import suppress
from typing import Any

from companion.storage.connection import Connection
from companion.storage.tables import LAPTOP

# Format 2's tables. Format 1 had no classes of games, no questions or answers, and no groups.
OLD_TABLES = {
    "games": "id, started, played, revision, changes, shown, asking, class, table_key, replaced",
    "steps": "game, number, dice, action, state, question",
    "changes": "game, number, first_step, other_steps",
    "hidden": "game, question",
    "answers": "game, question, dice, time, attempt, given, is_right, asked",
    "classes": "name, names, details",
    "open_tables": "id, position, details",
    "settings": "name, value",
}
GARBLED = (ValueError, LookupError, TypeError, AttributeError, AssertionError)  # what reading a spoilt row may raise


class OldFile:
    def __init__(self, source: Connection) -> None:
        self._source = source
        self._columns = {table: [row[1] for row in source.run(f"PRAGMA table_info({table})")] for table in OLD_TABLES}

    def rows(self, table: str, game: str | None = None) -> list[dict[str, Any]]:
        """Oldest first: all of them, or one game's."""
        if not (columns := self._columns[table]):
            return []
        where, values = ("WHERE game = ?", [game]) if game else ("", [])
        rows = self._source.run(f"SELECT * FROM {table} {where} ORDER BY +rowid", *values)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def settings(self) -> dict[str, Any]:
        settings = {}
        for row in self.rows("settings"):
            with suppress(*GARBLED):
                settings[row["name"]] = json.loads(row["value"])
        return settings


def table_id(key: str | None) -> str:
    """From the name of the setting that held a table's game: "current", or "table:ID"."""
    return LAPTOP if key in (None, "current") else str(key).removeprefix("table:")


def mend(salvaged: Connection) -> None:
    """Readies rows from a damaged file for the upgrade. A game whose own row is lost gets one, without undo."""
    for table in ("steps", "changes", "hidden", "answers"):
        salvaged.run(f"CREATE INDEX {table}_by_game ON {table} (game)")
    for table in ("changes", "hidden"):
        salvaged.run(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    when = "coalesce((SELECT {}(time) FROM answers WHERE game = steps.game), ?1)"
    salvaged.run(
        "INSERT INTO games (id, started, played, revision, changes, table_key) "
        f"SELECT game, {when.format('min')}, {when.format('max')}, 0, 0, 'table:' FROM steps "
        "WHERE game NOT IN (SELECT id FROM games) GROUP BY game",
        time.time(),
    )

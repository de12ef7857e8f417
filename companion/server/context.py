"""What a route needs from the app and the request."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from flask import abort, current_app, request

from companion.classroom.open_tables import OpenTables
from companion.games.errors import Malformed
from companion.server.access import Role, joined_table, refuse, role
from companion.storage.store import Store
from companion.table.table import Table

LAPTOP = "laptop"  # the id of the laptop's own table
MAX_DEPTH = 8


def table() -> Table:
    """The caller's own table: a group's for its device, and the laptop's for everyone else."""
    joined = joined_table() if role() == Role.GROUP else None
    return joined.table if joined else table_named(LAPTOP)


def open_tables() -> OpenTables:
    return current_app.extensions["tables"]


def table_named(id: str) -> Table:
    """403 unless the caller may reach that table, whether or not it exists."""
    caller, joined = role(), joined_table()
    if id == LAPTOP and caller in (Role.WATCHER, Role.REMOTE, Role.HOST):
        return current_app.extensions["table"]
    if caller == Role.HOST or (joined and joined.id == id):
        return open_tables().named(id).table
    refuse()


@contextmanager
def table_with_game(id: str) -> Iterator[Table]:
    """The table through which a game is reached: the group's that is playing it, or else the laptop's."""
    with store():  # so that no game changes tables meanwhile
        playing = open_tables().with_game(id)
        table = table_named(playing.id if playing else LAPTOP)
        if role() < Role.HOST and id not in ("current", table.game_id, table.broadcast.latest_state()["id"]):
            abort(403, "This device can only see the game that is on the board.")
        yield table


def store() -> AbstractContextManager[Store]:
    return open_tables().store.locked()


def body(optional: bool = False) -> Any:
    """The request's JSON. A form on another site cannot send that content type."""
    data = request.get_data()
    if optional and not data:
        return {}
    if not request.is_json:
        raise Malformed("Send JSON, with the header Content-Type: application/json.")
    try:
        value = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"The request is not valid JSON ({str(error)[:80]}).") from error
    _check_depth(value, MAX_DEPTH)
    return value


def number(name: str, default: int, least: int, most: int) -> int:
    """A whole number from the query string."""
    text = request.args.get(name, str(default))
    if not (text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most):
        raise Malformed(f"The parameter {name} must be a whole number from {least} to {most}.")
    return int(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise ValueError("a field is given twice")
    return fields


def _check_depth(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if not depth:
            raise Malformed("The request is nested too deeply.")
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, depth - 1)

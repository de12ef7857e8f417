"""What a route needs from the app and the request."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar, overload

from flask import abort, request

from companion.messages import Malformed, checked, msg
from companion.server.access import joined_table, refuse, role, viewer
from companion.server.services import services
from companion.storage.store import Store
from companion.storage.tables import LAPTOP
from companion.table.table import Table
from companion.table.viewer import Role

__all__ = ["LAPTOP", "body", "number", "services", "store", "table", "table_with_game", "viewer"]

T = TypeVar("T")
MAX_DEPTH = 8


def table(id: str | None = None) -> Table:
    """403 unless the caller may reach that table, whether or not it exists. With no id, the caller's own."""
    caller = role()
    own = joined.id if caller == Role.GROUP and (joined := joined_table()) else LAPTOP
    if caller == Role.STRANGER or (caller != Role.HOST and id not in (None, own)):
        refuse()
    return services().tables[own if id is None else id]


@contextmanager
def table_with_game(id: str) -> Iterator[Table]:
    """The table through which a game is reached. Only the host may reach a game that is not on its board."""
    with store():  # so that no game changes tables meanwhile
        found = table(services().tables.id_for_game(id))
        if role() < Role.HOST and id not in ("current", found.game_id, found.view_for()["id"]):
            abort(403, msg("This device can only see the game that is on the board."))
        yield found


def store() -> AbstractContextManager[Store]:
    return services().store.locked()


@overload
def body(kind: type[T], *, optional: bool = False) -> T: ...
@overload
def body(*, optional: bool = False) -> Any: ...
def body(kind: Any = Any, *, optional: bool = False) -> Any:
    """The request's JSON, as that type if one is given. An optional body that is left out counts as `{}`."""
    data = request.get_data()
    if optional and not data:
        return checked({}, kind)
    if not request.is_json:  # a form on another site cannot send that content type
        raise Malformed(msg("Send JSON, with the header Content-Type: application/json."))
    try:
        value = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Malformed(msg("The request is not valid JSON ({cause}).", cause=str(error)[:80])) from error
    _check_depth(value, MAX_DEPTH)
    return checked(value, kind)


def number(name: str, default: int, least: int, most: int) -> int:
    """A whole number from the query string."""
    text = request.args.get(name, str(default))
    if not (text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most):
        refusal = msg(
            "The parameter {name} must be a whole number from {least} to {most}.", name=name, least=least, most=most
        )
        raise Malformed(refusal, name)
    return int(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise Malformed(msg("The request gives a field twice."))
    return fields


def _check_depth(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if not depth:
            raise Malformed(msg("The request is nested too deeply."))
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, depth - 1)

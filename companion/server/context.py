"""What a route needs from the app and the request."""

import json
from contextlib import AbstractContextManager
from typing import Any

from flask import current_app, request

from companion.games.errors import Malformed
from companion.storage.store import Store
from companion.table.table import Table

MAX_DEPTH = 8


def table() -> Table:
    return current_app.extensions["table"]


def store() -> AbstractContextManager[Store]:
    return table().store.locked()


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

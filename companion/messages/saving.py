"""JSON that keeps its texts unworded. A Text is saved as `{"$": [kind, *parts]}`."""

import json
from typing import Any

from companion.messages.text import Joined, Listed, Maths, Message, Name, Plural, Text

# These names are part of the saved format.
KINDS: dict[str, type[Text]] = {
    "msg": Message,
    "plural": Plural,
    "name": Name,
    "listed": Listed,
    "joined": Joined,
    "maths": Maths,
}
NAMES = {kind: name for name, kind in KINDS.items()}


def dumps(value: object) -> str:
    return json.dumps(value, default=_saved, separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_restored)


def _saved(value: object) -> object:
    if not isinstance(value, Text):
        raise TypeError(f"{type(value).__name__} cannot be saved")
    return {"$": [NAMES[type(value)], *value.parts]}


def _restored(fields: dict[str, Any]) -> object:
    if "$" not in fields:
        return fields
    kind, *parts = fields["$"]
    return KINDS[kind](*parts)

"""Puts players' present names into what was written when they had others."""

import re
from collections.abc import Mapping
from typing import Any

from companion.games.game import Report

WORDED = ("name", "thrower", "question", "working", "result", "text", "label")  # the fields that may hold a name


def renamed(text: str, names: Mapping[str, str]) -> str:
    """`names` maps every player's old name to the new, so that "Ada" is not found inside "Ada B"."""
    if all(old == new for old, new in names.items()):
        return text
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda found: names[found[0]], text)


def renamed_report(report: Report, names: Mapping[str, str]) -> Report:
    def walk(value: Any, field: str) -> Any:
        if isinstance(value, dict):
            return {name: walk(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [walk(inner, field) for inner in value]
        return renamed(value, names) if isinstance(value, str) and field in WORDED else value

    return walk(report, "")

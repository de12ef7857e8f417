"""The few kinds of piece from which every game's look is built. docs/api/games.md describes each."""

from collections.abc import Sequence
from typing import Any

from companion.games.words import largest_number

Piece = dict[str, Any]


def fact(label: str, value: object, player: int | None = None) -> Piece:
    return {"kind": "fact", "label": label, "value": str(value), "player": player}


def bars(values: Sequence[int], goal: int | None) -> Piece:
    return {"kind": "bars", "values": list(values), "goal": goal, "most": max(goal or 1, *values)}


def groups(*labelled: tuple[str, Sequence[int], str]) -> Piece:
    """Dice in groups, each given as its label, its dice and its tone: kept, good, bad or spare."""
    shown = [{"label": label, "dice": list(dice), "tone": tone} for label, dice, tone in labelled if dice]
    return {"kind": "groups", "groups": shown}


def dice(label: str, values: Sequence[int]) -> Piece:
    """One group of dice, in a tone that gives nothing away."""
    return groups((label, values, "kept"))


def frame(filled: int) -> Piece:
    return {"kind": "frame", "size": 10, "filled": filled}


def array(rows: int, columns: int) -> Piece:
    return {"kind": "array", "rows": rows, "columns": columns}


def digits(dice: Sequence[int]) -> Piece:
    order = sorted(range(len(dice)), key=lambda die: -dice[die])
    return {"kind": "digits", "dice": list(dice), "order": order, "number": largest_number(dice) if dice else None}


def contest(entries: Sequence[tuple[int, Sequence[int], int]], best: Sequence[int], to_throw: Sequence[int]) -> Piece:
    """The throws of one round side by side, each given as its player, its dice and its value."""
    throws = [{"player": p, "dice": list(dice), "value": value, "best": p in best} for p, dice, value in entries]
    return {"kind": "contest", "throws": throws, "to_throw": list(to_throw), "settled": not to_throw}

"""The actions that make up a game, checked for form. Whether one is legal now is the game's business."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from companion.games.errors import Malformed
from companion.games.names import MAX_CLASS, MAX_PLAYERS, parse_name, parse_names
from companion.games.words import listed, quoted

MAX_DICE = 6
Parser = Callable[[object], Any]


class Action(NamedTuple):
    kind: str
    value: Any = True


def roll(*dice: int) -> Action:
    return Action("roll", list(dice))


def yes(value: object) -> bool:
    if value is not True:
        raise Malformed(f"This action takes the value true, not {quoted(value)}.")
    return True


def index(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**53:
        raise Malformed(f"Expected a whole number, 0 or more, not {quoted(value)}.")
    return value


def face(value: object) -> int:
    if type(value) is not int or not 1 <= value <= 6:
        raise Malformed(f"A die shows a whole number from 1 to 6, not {quoted(value)}.")
    return value


def dice(value: object) -> list[int]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_DICE:
        raise Malformed(f"A throw is a list of 1 to {MAX_DICE} dice, such as [1, 2, 5].")
    return [face(die) for die in value]


def fields(**parsers: Parser) -> Parser:
    """A parser for an object with exactly these fields."""

    def parse(value: object) -> dict[str, Any]:
        if not isinstance(value, dict) or set(value) != set(parsers):
            raise Malformed(f"Expected an object with {listed(parsers)}.")
        return {name: parser(value[name]) for name, parser in parsers.items()}

    return parse


def animal(value: object) -> int:
    if type(value) is not int or not 0 <= value < MAX_PLAYERS:
        raise Malformed(f"An animal is a whole number from 0 to {MAX_PLAYERS - 1}, not {quoted(value)}.")
    return value


def latecomer(value: object) -> dict[str, Any]:
    """A player, a new team with its members, or one more member of a team."""
    parsers: dict[str, Parser] = {
        "name": parse_name,
        "members": lambda members: parse_names(members, "A team", MAX_CLASS),
        "team": index,
    }
    if not isinstance(value, dict) or set(value) not in ({"name"}, {"name", "members"}, {"name", "team"}):
        raise Malformed("Expected an object with name, and perhaps either members or team.")
    return {name: parsers[name](given) for name, given in value.items()}


# The actions of every game. A game adds its own moves to these.
PLAYS: dict[str, Parser] = {
    "roll": dice,
    "skip": yes,
    "rename": fields(player=index, name=parse_name),
    "pawn": fields(player=index, animal=animal),
    "pass_thrower": yes,
    "join": latecomer,
    "leave": index,
    "last_round": yes,
    "finish": yes,
}


def parse_action(body: object, parsers: Mapping[str, Parser]) -> Action:
    if not isinstance(body, dict) or len(body) != 1:
        raise Malformed(f"Send exactly one of {listed(parsers, 'or')}.")
    [(kind, value)] = body.items()
    if kind not in parsers:
        raise Malformed(f"There is no action {quoted(kind)}. Send one of {listed(parsers, 'or')}.")
    return Action(kind, parsers[kind](value))

"""The form of everything that can be asked of the table."""

from typing import Any

from companion.games import actions
from companion.games.actions import Action, Parser
from companion.games.catalogue import DEFAULT_GAME, action_parsers, new_game
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.words import listed, quoted


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Malformed(f"A switch is true or false, not {quoted(value)}.")
    return value


def only(body: object, *names: str) -> dict[str, Any]:
    """An object with no fields but these."""
    if not isinstance(body, dict):
        raise Malformed(f"Send an object with {listed(names)}.")
    for name in body:
        if name not in names:
            raise Malformed(f"There is no field {quoted(name)}. The fields are {listed(names)}.")
    return body


def game_from(body: object) -> Game:
    fields = only(body, "game", "players", "options", "teams")
    if "game" not in fields:
        raise Malformed(f'Name the game, such as "game": "{DEFAULT_GAME}".')
    return new_game(fields["game"], fields.get("players"), fields.get("options"), fields.get("teams"))


EDITS: dict[str, Parser] = {
    "correct": actions.dice,
    "fix": actions.fields(throw=actions.index, dice=actions.dice),
    "remove": actions.index,
    "they_held": actions.yes,
}


def actions_for(game: Game) -> dict[str, Parser]:
    return action_parsers(game) | EDITS | {"undo": actions.yes, "redo": actions.yes}


def guarded(body: object, guard: str, parsers: dict[str, Parser]) -> tuple[Action, int | None]:
    """One action, and the optional number that says which moment it was meant for."""
    if not isinstance(body, dict):
        raise Malformed(f"Send an object with one of {listed(parsers, 'or')}.")
    rest = {name: value for name, value in body.items() if name != guard}
    return actions.parse_action(rest, parsers), None if body.get(guard) is None else actions.index(body[guard])


def without_tap(body: object) -> tuple[object, str | None]:
    """A command, and the optional id by which a repeat of it is known."""
    if not isinstance(body, dict) or "tap" not in body:
        return body, None
    if not isinstance(body["tap"], str) or not 0 < len(body["tap"]) <= 64:
        raise Malformed("A tap's id is text of 1 to 64 characters.")
    return {name: value for name, value in body.items() if name != "tap"}, body["tap"]

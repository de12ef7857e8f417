"""A game as it is typed on the command line: `--game martinetti --option reuse=false`."""

import json
import re
from collections.abc import Sequence

from companion.games.catalogue import find_game, new_game
from companion.games.game import Game
from companion.games.options import Distance, Option, Switch
from companion.messages import Malformed, quoted

SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def typed_game(game: str, names: list[str], options: Sequence[str]) -> Game:
    declared = {option.name: option for option in find_game(game).about.options}
    values = {}
    for typed in options:
        name, equals, text = (part.strip() for part in typed.partition("="))
        if not equals:
            raise Malformed(f"An option is written NAME=VALUE, such as reuse=false, not {quoted(typed)}.")
        name = name.lower().replace("-", "_")
        values[name] = _value(declared[name], text, len(names)) if name in declared else text
    return new_game(game, names, values)


def _value(option: Option, text: str, players: int) -> object:
    if isinstance(option, Switch):
        return SWITCHES.get(text.lower(), text)
    if option.default is None and text.lower() in ("none", "null"):
        return None
    if not option.per_player:
        return text
    if text.startswith("[") and text.endswith("]"):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):  # a shell has taken the quotation marks
            return text[1:-1].split(",")
    if ";" in text:
        return text.split(";")
    parts = text.split(",")
    if len(parts) != players or players == 1:
        return text
    if isinstance(option, Distance) and re.fullmatch(r"\d{1,3}(,\d{3})+\D*", text):
        if len(parts[0]) == 1 or any(part.startswith("0") for part in parts):
            return text  # nobody races 1 km against 250
        raise Malformed(
            f"{quoted(text)} could be one distance or one for each player. "
            f'Type {text.replace(",", "")} for one, or "[{text}]" for one each.'
        )
    return parts

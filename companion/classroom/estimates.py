"""How long a game should take, for the set-up form and `companion games`."""

import json
import random
from functools import lru_cache
from typing import Annotated, Any, TypedDict

from companion.games.automatic import LONGEST_MINUTES, minutes
from companion.games.catalogue import new_game
from companion.games.game import Game
from companion.messages import Text, msg
from companion.messages.meanings import internal

LONG_MINUTES = 15  # past this, the short preset is offered
MANY_PLAYERS = 10  # each then waits a minute and a half or more between turns


class Length(TypedDict):
    minutes: int
    text: Text
    brief: Annotated[Text, internal("The same in fewer letters.")]


class ShortGame(Length):
    options: Annotated[dict[str, Any], internal("To lay over the chosen ones.")]


class Estimate(Length):
    short: Annotated[ShortGame | None, internal("For a game of over 15 minutes, if its preset helps.")]
    long_wait: Annotated[bool, internal("So many take turns that teams or groups would be better.")]


def estimate(game: Game) -> Estimate:
    length = _length(game, game.options)
    return {
        **length,
        "short": _shorter(game, length["minutes"]) if length["minutes"] > LONG_MINUTES else None,
        "long_wait": len(game.players) >= MANY_PLAYERS and not game.about.everyone_plays,
    }


def _shorter(game: Game, than: int) -> ShortGame | None:
    # Whatever ends the game is the preset's to set; the other options stay as they were chosen.
    ends = {o.name: o.default for o in game.about.options if o.name in ("target", "rounds", "finish_round")}
    preset = {name: value for name, value in (ends | game.about.short).items() if value != game.options[name]}
    if "rounds" not in game.about.short:
        preset.pop("finish_round", None)
    length = _length(game, game.options | preset)
    return {**length, "options": preset} if length["minutes"] < than else None


def _length(game: Game, options: dict[str, Any]) -> Length:
    length = _minutes(game.about.id, len(game.players), json.dumps(options))
    if length >= LONGEST_MINUTES:
        return {"minutes": length, "text": msg("3 hours or more"), "brief": msg("3 h+")}
    return {
        "minutes": length,
        "text": msg("about {minutes} min", minutes=length),
        "brief": msg("{minutes} min", minutes=length),
    }


@lru_cache(maxsize=1024)
def _minutes(game: str, players: int, options: str) -> int:
    rng = random.Random(0)  # seeded, so that the figure does not flicker
    start = new_game(game, [str(player) for player in range(players)], json.loads(options))
    return minutes(start, lambda: int(rng.random() * 6) + 1)

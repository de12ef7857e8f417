"""How long a game should take, for the set-up form and `companion games`."""

import json
import random
from functools import lru_cache

from companion.games.automatic import LONGEST_MINUTES, minutes
from companion.games.catalogue import new_game
from companion.games.game import Game
from companion.table.state import State

LONG_MINUTES = 15  # past this, the short preset is offered


def estimate(game: Game) -> State:
    """The short preset comes with it when the game is long and the preset helps."""
    options = game.options
    full = _length(game.about.id, len(game.players), json.dumps(options))
    short = None
    if full["minutes"] > LONG_MINUTES:
        # Whatever ends the game is the preset's to set; the other options stay as they were chosen.
        ends = {o.name: o.default for o in game.about.options if o.name in ("target", "rounds", "finish_round")}
        preset = {name: value for name, value in (ends | game.about.short).items() if value != options[name]}
        if "rounds" not in game.about.short:
            preset.pop("finish_round", None)
        length = _length(game.about.id, len(game.players), json.dumps(options | preset))
        short = length | {"options": preset} if length["minutes"] < full["minutes"] else None
    return full | {"short": short}


@lru_cache(maxsize=1024)
def _length(game: str, players: int, options: str) -> State:
    rng = random.Random(0)  # seeded, so that the figure does not flicker
    start = new_game(game, [str(player) for player in range(players)], json.loads(options))
    length = minutes(start, lambda: int(rng.random() * 6) + 1)
    return {"minutes": length, "text": "3 hours or more" if length >= LONGEST_MINUTES else f"about {length} min"}

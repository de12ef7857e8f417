"""Finds the games, and starts or restores one."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from companion.games import rules
from companion.games.actions import PLAYS, Parser
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.names import MAX_PLAYERS, parse_names, parse_teams
from companion.games.options import parse_options
from companion.games.words import listed, quoted

DEFAULT_GAME = "martinetti"


@cache
def all_games() -> dict[str, type[Game]]:
    for module in pkgutil.iter_modules(rules.__path__):
        importlib.import_module(f"{rules.__name__}.{module.name}")
    return {game.about.id: game for game in sorted(Game.__subclasses__(), key=lambda game: game.about.order)}


def action_parsers(game: Game) -> dict[str, Parser]:
    """Other games' moves are here too, so that making one in this game is illegal rather than malformed."""
    return PLAYS | {move.name: move.parse for kind in (*all_games().values(), type(game)) for move in kind.moves}


def find_game(name: object) -> type[Game]:
    """By id, name or alias, whatever the capitals, spaces and hyphens."""
    if isinstance(name, str):
        for game in all_games().values():
            if _letters(name) in map(_letters, (game.about.id, game.about.name, *game.about.aliases)):
                return game
    raise Malformed(f"There is no game {quoted(name)}. The games are {listed(all_games())}.")


def new_game(game: object, players: object, options: object = None, teams: object = None) -> Game:
    kind = find_game(game)
    names = parse_names(players, "The players", MAX_PLAYERS)
    size = len(names)
    if size < kind.about.min_players:
        raise Malformed(f"{kind.about.name} needs at least {kind.about.min_players} players.")
    chosen = parse_options(kind.about.options, {} if options is None else options, size)
    started = kind(names, parse_teams(teams, size), options=chosen, scores=[0] * size, trailed=[0] * size)
    started.set_up()
    return started


def next_game(old: Game, game: object = None, options: object = None, rotate: bool = True) -> Game:
    """A rematch, or another game, for those still present. With `rotate`, the first player moves to the end."""
    order = sorted(old.present, key=lambda player: rotate and player == 0)

    def moved(values: list[Any]) -> list[Any]:
        return [values[player] for player in order] if values else []

    kind = type(old) if game is None else find_game(game)
    if options is None and kind is type(old):
        options = {name: moved(value) if isinstance(value, list) else value for name, value in old.options.items()}
    started = new_game(kind.about.id, moved(old.players), options, moved(old.teams))
    started.pawns = moved(old.pawns)
    return started


def saved(game: Game) -> dict[str, Any]:
    return {"game": game.about.id, "rules": game.about.rules_version, "fields": vars(game)}


def restored(state: dict[str, Any]) -> Game:
    """The game from its saved state. An option added since then takes its default."""
    kind = all_games()[state["game"]]
    game = kind(**state["fields"])
    if not len(game.players) == len(game.scores) == len(game.turns) > game.turn:
        raise ValueError("the players do not match their scores")
    game.options = {option.name: option.default for option in kind.about.options} | game.options
    game.last.setdefault("ask", None)
    return game


def _letters(name: str) -> str:
    return "".join(letter for letter in name.casefold() if letter.isalnum())

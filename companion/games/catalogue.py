"""Finds the games, and starts or restores one."""

import importlib
import pkgutil
from collections.abc import Sequence
from functools import cache
from typing import Any

from companion.games import rules
from companion.games.actions import PLAYS, Action
from companion.games.game import Game
from companion.games.names import MAX_PLAYERS, parse_names, parse_teams
from companion.games.options import parse_options
from companion.games.report import new_report
from companion.games.roster import settled_pawns
from companion.messages import ENGLISH, Malformed, Refusal, listed, msg, quoted

DEFAULT_GAME = "martinetti"


@cache
def all_games() -> dict[str, type[Game]]:
    for module in pkgutil.iter_modules(rules.__path__):
        importlib.import_module(f"{rules.__name__}.{module.name}")
    return {game.about.id: game for game in sorted(Game.__subclasses__(), key=lambda game: game.about.order)}


def action_types(game: Game) -> dict[str, Any]:
    """Other games' moves are here too, so that making one in this game is illegal rather than malformed."""
    return PLAYS | {move.name: move.takes for kind in (*all_games().values(), type(game)) for move in kind.moves}


def find_game(name: object) -> type[Game]:
    """By id, English name or alias, whatever the capitals, spaces and hyphens."""
    if isinstance(name, str) and (game := _by_letters().get(_letters(name))):
        return game
    unknown = msg("There is no game {name}. The games are {known}.", name=quoted(name), known=listed(all_games()))
    raise Malformed(unknown, "game")


def new_game(
    game: object,
    players: object,
    options: object = None,
    teams: object = None,
    pawns: Sequence[int | None] = (),
    language: str = ENGLISH,
) -> Game:
    """`pawns` are the animals that the players want, and `language` that in which the options were typed."""
    kind = find_game(game)
    about, ids = kind.about, parse_names(players, msg("The players"), MAX_PLAYERS, "players")
    size = len(ids)
    if size < about.min_players:
        raise Malformed(
            msg("{game} needs at least {least} players.", game=about.name, least=about.min_players), "players"
        )
    if size > about.max_players:
        raise Malformed(about.too_many, "players")
    chosen = parse_options(about.options, {} if options is None else options, size, language)
    started = kind(
        ids, parse_teams(teams, size), settled_pawns(pawns), options=chosen, scores=[0] * size, trailed=[0] * size
    )
    started.set_up()
    return started


def next_game(
    old: Game, game: object = None, options: object = None, rotate: bool = True, language: str = ENGLISH
) -> Game:
    """A rematch, or another game, for those still present. With `rotate`, the first player moves to the end."""
    order = sorted(old.present, key=lambda player: rotate and player == 0)

    def moved(values: list[Any]) -> list[Any]:
        return [values[player] for player in order] if values else []

    kind = type(old) if game is None else find_game(game)
    if options is None and kind is type(old):
        options = {name: moved(value) if isinstance(value, list) else value for name, value in old.options.items()}
    return new_game(kind.about.id, moved(old.players), options, moved(old.teams), moved(old.pawns), language)


def saved(game: Game) -> dict[str, Any]:
    return {"game": game.about.id, "rules": game.about.rules_version, "fields": vars(game)}


def restored(state: dict[str, Any]) -> Game:
    """The game from its saved state. An option added since then takes its default."""
    kind = all_games()[state["game"]]
    game = kind(**state["fields"])
    if not len(game.players) == len(game.scores) == len(game.turns) > game.turn:
        raise ValueError("the players do not match their scores")
    game.options = {option.name: option.default for option in kind.about.options} | game.options
    return game


def retold(state: dict[str, Any], before: Game | None, action: Action) -> Game:
    """For a migration: a saved game whose `last` was finished sentences, with that told anew from the game `before`."""
    told: dict[str, Any] = {"last": new_report()}
    if before:
        try:
            told = vars(before.after(action))
        except Refusal:  # the rules have been put right since
            told["last"] = new_report(action.kind, before.turn, before.players[before.turn], before.thrower)
            told["last"]["dice"] = action.value if action.kind == "roll" else []
    kept = {name: value for name, value in state["fields"].items() if name not in ("last", "steps")}
    return restored(state | {"fields": told | kept})


@cache
def _by_letters() -> dict[str, type[Game]]:
    games = all_games().values()
    return {
        _letters(name): each for each in games for name in (each.about.id, str(each.about.name), *each.about.aliases)
    }


def _letters(name: str) -> str:
    return "".join(letter for letter in name.casefold() if letter.isalnum())

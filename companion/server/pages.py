"""The pages around the board. What they say about a game comes from its declaration."""

import re
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.about import About
from companion.games.catalogue import all_games, find_game, new_game
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.options import Choice, Option, Switch, Text
from companion.games.rules.martinetti import TRACK
from companion.server.access import Role, allow
from companion.server.context import table
from companion.server.set_up import catalogue
from companion.table.errors import Missing
from companion.table.table import DEFAULT_PLAYERS

blueprint = Blueprint("pages", __name__)


@blueprint.get("/set-up")
def set_up() -> str:
    chosen = _about(request.args["game"]).id if request.args.get("game") else None
    opening = _last_played() | {"chosen": chosen, "catalogue": catalogue(), "stand_ins": DEFAULT_PLAYERS}
    return render_template("set_up.html", opening=opening)


@blueprint.get("/rules")
@allow(Role.WATCHER)
def rules_of_the_game_in_play() -> ResponseReturnValue:
    game = _on_the_board()
    return redirect(url_for(".rules", game=(game.about if game else _games()[0]).id))


@blueprint.get("/rules/<game>")
@allow(Role.WATCHER)
def rules(game: str) -> str:
    about, playing = _about(game), _on_the_board()
    if not playing or playing.about is not about:
        playing = None
    return render_template(
        "rules.html", game=about, games=_games(), settings=_settings(about, playing), in_play=playing
    )


@blueprint.get("/history")
def history() -> str:
    return render_template("history.html")


@blueprint.get("/statistics")
def statistics() -> str:
    return render_template("statistics.html")


@blueprint.get("/print")
def paper() -> str:
    return render_template("print/index.html", games=_games(), grid=_about("block-out").options)


@blueprint.get("/print/martinetti-board")
def martinetti_board() -> str:
    return render_template("print/martinetti_board.html", game=_about("martinetti"), track=TRACK)


@blueprint.get("/print/block-out-grid")
def block_out_grid() -> str:
    size = {name: request.args[name] for name in ("width", "height") if name in request.args}
    try:
        game = new_game("block-out", DEFAULT_PLAYERS, size)
    except Malformed as error:
        abort(400, str(error))
    return render_template("print/block_out_grid.html", game=game.about, **game.options)


@blueprint.get("/print/rules")
@blueprint.get("/print/rules/<game>")
def rule_sheets(game: str | None = None) -> str:
    return render_template("print/rule_sheets.html", games=[_about(game)] if game else _games())


@blueprint.app_template_filter()
def in_words(option: Option, value: object) -> str:
    """An option's value as a class would say it."""
    if isinstance(value, list):
        return in_words(option, value[0]) if len(set(value)) == 1 else "each player's own"
    if isinstance(option, Switch):
        return "yes" if value else "no"
    if isinstance(option, Choice):
        return option.choices[str(value)]
    return str(value)


@blueprint.app_template_filter()
def sums_unbroken(text: str) -> str:
    """Keeps "3 = 1 + 2" on one line."""
    return re.sub(r" ([+−×÷=]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def _games() -> list[About]:
    return [game.about for game in all_games().values()]


def _about(name: str) -> About:
    try:
        return find_game(name).about
    except Malformed as error:
        abort(404, str(error))


def _on_the_board() -> Game | None:
    try:
        with table().opened("current") as (_, record):
            return record.latest.game
    except Missing:
        return None


def _settings(about: About, playing: Game | None) -> list[tuple[Option, Any]]:
    """What a class needs to know of the options: the numbers, the choices, and any switch that is not as usual."""
    options = playing.options | {"target": playing.target} if playing else {}
    values = [(option, options.get(option.name, option.default)) for option in about.options]
    return [
        (option, value)
        for option, value in values
        if value is not None and (value != option.default or not isinstance(option, Switch | Text))
    ]


def _last_played() -> dict[str, Any]:
    """The real game on the board with those who are still in it, or else the last names used."""
    with table().saved() as book:
        record, last, think_first = book.current(), book.store.setting("last"), book.store.setting("think_first")
    played = {"id": None, "game": None, "players": [], "teams": [], "options": {}, "think_first": think_first}
    if not record or (last and record.latest.game.players == DEFAULT_PLAYERS):  # the board filled itself
        return played | (last or {})
    game = record.latest.game

    def present(value: Any) -> Any:
        return [value[player] for player in game.present] if value and isinstance(value, list) else value

    return played | {
        "id": record.id,
        "game": game.about.id,
        "players": present(game.players),
        "teams": present(game.teams),
        "options": {name: present(value) for name, value in game.options.items()},
    }

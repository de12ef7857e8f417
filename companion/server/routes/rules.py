"""The rules pages and the printed sheets. What they say about a game comes from its declaration."""

import re
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.about import About
from companion.games.catalogue import all_games, find_game, new_game
from companion.games.errors import Malformed
from companion.games.explained import described
from companion.games.game import Game
from companion.games.options import Choice, Option, Switch, Text
from companion.games.rules.martinetti import TRACK
from companion.server.access import Role, allow
from companion.server.context import table
from companion.storage.errors import Missing
from companion.table.table import DEFAULT_PLAYERS

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@allow(Role.WATCHER)
def rules_of_the_game_in_play() -> ResponseReturnValue:
    game = _on_the_board()
    return redirect(url_for(".rules", game=(game.about if game else _games()[0]).id))


@blueprint.get("/rules/<game>")
@allow(Role.WATCHER)
def rules(game: str) -> str:
    about, playing = _about(game), _on_the_board()
    if not playing or playing.about.id != about.id:
        playing = None
    return render_template(
        "rules.html", game=about, games=_games(), settings=_settings(about, playing), in_play=playing
    )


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
    return render_template("print/block_out_grid.html", game=_about("block-out"), **game.options)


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
    return [_about(id) for id in all_games()]


def _about(name: str) -> About:
    try:
        kind = find_game(name)
        return replace(kind.about, **{key: described(kind)[key] for key in ("how_to_play", "example", "rulings")})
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

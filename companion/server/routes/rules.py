"""A game's rules for the options that are chosen: as JSON, as a page for the projector, and as printed sheets."""

import json
import re
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.about import About
from companion.games.catalogue import DEFAULT_GAME, all_games, find_game
from companion.games.errors import Malformed
from companion.games.explained import dice_needed, explained, with_options
from companion.games.game import Game
from companion.games.names import MAX_PLAYERS
from companion.games.options import Number, Option, Switch
from companion.games.words import quoted
from companion.server.access import Role, allow, joined_table, role
from companion.server.context import number, table
from companion.storage.errors import Missing

blueprint = Blueprint("rules", __name__)
MAX_OPTIONS = 20_000  # characters: room for forty places with the longest names


@blueprint.get("/api/rules/<name>")
@allow(Role.WATCHER)
def rules_as_json(name: str) -> ResponseReturnValue:
    game = _with_options(_kind(name), _asked_options())
    return {"game": game.about.id, "name": game.about.name, "options": game.options} | explained(game)


@blueprint.get("/rules")
@allow(Role.WATCHER)
def rules_of_the_game_in_play() -> ResponseReturnValue:
    game = _on_the_board()
    return redirect(url_for(".rules", name=game.about.id if game else DEFAULT_GAME, table=request.args.get("table")))


@blueprint.get("/rules/<name>")
@allow(Role.WATCHER)
def rules(name: str) -> str:
    game = _chosen(name)
    in_play = isinstance(_on_the_board(), type(game))
    joined = joined_table() if role() == Role.GROUP else None
    table_id = joined.id if joined else request.args.get("table")
    return render_template(
        "rules.html", game=game, games=_games(), settings=_settings(game), in_play=in_play, table_id=table_id
    )


@blueprint.get("/print")
def paper() -> str:
    return render_template("print/index.html", games=_games(), grid=_chosen("block-out"))


@blueprint.get("/print/martinetti-board")
def martinetti_board() -> str:
    game = _chosen("martinetti")
    [track] = game.view()
    return render_template("print/martinetti_board.html", game=game, track=track["numbers"])


@blueprint.get("/print/block-out-grid")
def block_out_grid() -> str:
    size = {name: request.args[name] for name in ("width", "height") if name in request.args}
    game = _with_options(_kind("block-out"), size) if size else _chosen("block-out")
    return render_template("print/block_out_grid.html", game=game, **game.options)


@blueprint.get("/print/rules/<name>")
def rule_sheet(name: str) -> str:
    game = _chosen(name)
    return render_template("print/rule_sheets.html", game=game, games=[game])


@blueprint.get("/print/rules")
def rule_sheets() -> str:
    return render_template("print/rule_sheets.html", games=[with_options(kind) for kind in all_games().values()])


blueprint.add_app_template_filter(explained)
blueprint.add_app_template_filter(dice_needed)


@blueprint.app_template_filter()
def in_words(option: Option, value: object) -> str:
    """An option's value as a class would say it."""
    if isinstance(value, list):
        return in_words(option, value[0]) if len(set(value)) == 1 else "each player's own"
    if isinstance(option, Switch):
        return "yes" if value else "no"
    return str(value)


@blueprint.app_template_filter()
def sums_unbroken(text: str) -> str:
    """Keeps "3 = 1 + 2" on one line."""
    return re.sub(r" ([+−×÷=]) (?=[\d(])", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def _games() -> list[About]:
    return [game.about for game in all_games().values()]


def _kind(name: str) -> type[Game]:
    try:
        return find_game(name)
    except Malformed as error:
        abort(404, str(error))


def _chosen(name: str) -> Game:
    """With the options in the address, or else those on the board, or else the usual ones."""
    kind, options = _kind(name), _asked_options()
    playing = _on_the_board() if options is None else None
    return playing if isinstance(playing, kind) else _with_options(kind, options)


def _asked_options() -> object:
    text = request.args.get("options", "")
    if len(text) > MAX_OPTIONS:
        abort(400, f"The options can have at most {MAX_OPTIONS:,} characters.")
    try:
        return json.loads(text) if text else None
    except (ValueError, RecursionError):
        abort(400, f'The options must be JSON, such as {{"target": 50}}, not {quoted(text)}.')


def _with_options(kind: type[Game], options: object) -> Game:
    try:
        players = number("players", 0, 1, MAX_PLAYERS) if "players" in request.args else None
        return with_options(kind, options, players)
    except Malformed as error:
        abort(400, str(error))


def _on_the_board() -> Game | None:
    try:
        with table(request.args.get("table")).opened("current") as (
            _,
            record,
        ):
            return record.latest.game
    except Missing:
        return None


def _settings(game: Game) -> list[tuple[Option, Any]]:
    """The options at a glance: the numbers, and any switch that is not as usual. The steps tell the rest."""
    options = game.options | {"target": game.target}
    return [
        (option, value)
        for option in game.about.options
        if (value := options[option.name]) is not None
        and (isinstance(option, Number) or (isinstance(option, Switch) and value != option.default))
    ]

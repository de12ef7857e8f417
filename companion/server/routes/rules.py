"""A game's rules for the options that are chosen: as JSON, as a page for the projector, and as printed sheets."""

import json
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games.about import About
from companion.games.catalogue import DEFAULT_GAME, all_games, find_game
from companion.games.explained import Explained, dice_needed, explained, with_options
from companion.games.game import Game
from companion.games.names import MAX_PLAYERS
from companion.games.options import Number, Switch
from companion.messages import Malformed, Text, msg, quoted
from companion.server.access import allow, joined_table, role
from companion.server.context import number, table
from companion.server.language import wording
from companion.storage.errors import Missing
from companion.table.viewer import Role

blueprint = Blueprint("rules", __name__)
blueprint.add_app_template_filter(explained)
blueprint.add_app_template_filter(dice_needed)

MAX_OPTIONS = 20_000  # characters: room for forty places with the longest names
# Sheets to play on, by their address, which also names their template.
BOARDS = {
    "martinetti-board": ("martinetti", msg("Martinetti board")),
    "block-out-grid": ("block-out", msg("Block Out graph paper")),
    "shut-the-box-tiles": ("shut-the-box", msg("Shut the Box tiles")),
    "four-in-a-row-grid": ("four-in-a-row", msg("Four in a Row grid")),
    "place-it-boxes": ("place-it", msg("Place It boxes")),
}


class GameRules(Explained):
    game: str
    name: Text
    options: dict[str, Any]


@blueprint.get("/api/rules/<name>")
@allow(Role.WATCHER)
def rules_as_json(name: str) -> GameRules:
    game = _with_options(game_named(name), _asked_options())
    return {"game": game.about.id, "name": game.about.name, "options": game.options, **explained(game)}


@blueprint.get("/rules")
@allow(Role.WATCHER)
def rules_of_the_game_in_play() -> ResponseReturnValue:
    game = _on_the_board()
    return redirect(url_for(".rules", name=game.about.id if game else DEFAULT_GAME, table=request.args.get("table")))


@blueprint.get("/rules/<name>")
@allow(Role.WATCHER)
def rules(name: str) -> str:
    game = _chosen(name)
    joined = joined_table() if role() == Role.GROUP else None
    return render_template(
        "rules.html",
        game=game,
        games=_games(),
        settings=_settings(game),
        in_play=isinstance(_on_the_board(), type(game)),
        may_show=role() in (Role.HOST, Role.REMOTE, Role.GROUP),
        table_id=joined.id if joined else request.args.get("table"),
    )


@blueprint.get("/print")
def paper() -> str:
    return render_template("print/index.html", games=_games(), boards=BOARDS)


@blueprint.get(f"/print/<any({', '.join(map(json.dumps, BOARDS))}):address>")
def board_sheet(address: str) -> str:
    name, title = BOARDS[address]
    size = {side: request.args[side] for side in ("width", "height") if side in request.args}
    game = _with_options(game_named(name), size) if size else _chosen(name)
    return render_template(f"print/{address.replace('-', '_')}.html", game=game, title=title)


@blueprint.get("/print/rules/<name>")
def rule_sheet(name: str) -> str:
    game = _chosen(name)
    return render_template("print/rule_sheets.html", game=game, games=[game], title=game.about.name)


@blueprint.get("/print/rules")
def rule_sheets() -> str:
    games = [with_options(kind) for kind in all_games().values()]
    return render_template("print/rule_sheets.html", games=games, title=msg("Rule sheets"))


def game_named(name: str) -> type[Game]:
    """By its id, name or alias, where that is part of an address."""
    try:
        return find_game(name)
    except Malformed as error:
        abort(404, error.message)


def _games() -> list[About]:
    return [game.about for game in all_games().values()]


def _chosen(name: str) -> Game:
    """With the options in the address, or else those on the board, or else the usual ones."""
    kind, options = game_named(name), _asked_options()
    playing = _on_the_board() if options is None else None
    return playing if isinstance(playing, kind) else _with_options(kind, options)


def _asked_options() -> object:
    text = request.args.get("options", "")
    if len(text) > MAX_OPTIONS:
        raise Malformed(msg("The options can have at most {most:,} characters.", most=MAX_OPTIONS), "options")
    try:
        return json.loads(text) if text else None
    except (ValueError, RecursionError):
        refusal = msg(
            "The options must be JSON, such as {good}, not {given}.", good='{"target": 50}', given=quoted(text)
        )
        raise Malformed(refusal, "options") from None


def _with_options(kind: type[Game], options: object) -> Game:
    players = number("players", 0, 1, MAX_PLAYERS) if "players" in request.args else None
    return with_options(kind, options, players, wording().language)


def _on_the_board() -> Game | None:
    try:
        with table(request.args.get("table")).opened("current") as (_, record):
            return record.latest.game
    except Missing:
        return None


def _settings(game: Game) -> list[tuple[Text, object]]:
    """The options at a glance: the numbers, and any switch that is not as usual. The steps tell the rest."""
    options = game.options | {"target": game.target}
    return [
        (option.label, _in_words(value))
        for option in game.about.options
        if (value := options[option.name]) is not None
        and (isinstance(option, Number) or (isinstance(option, Switch) and value != option.default))
    ]


def _in_words(value: object) -> object:
    if isinstance(value, list):
        return _in_words(value[0]) if len(set(value)) == 1 else msg("each player’s own")
    return msg("yes") if value is True else msg("no") if value is False else value

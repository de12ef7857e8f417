"""Routes for setting a game up: the page, the games on offer and their lengths."""

from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.classroom.estimates import estimate
from companion.classroom.lesson import MAX_TABLES
from companion.games.catalogue import all_games, find_game, new_game
from companion.games.errors import Malformed
from companion.games.explained import described
from companion.games.names import MAX_CLASS, MAX_NAME, MAX_PLAYERS
from companion.server.access import Role, allow
from companion.server.context import body, number, store
from companion.server.routes.classes import saved_classes
from companion.table.game_log import GameLog
from companion.table.requests import NewGame, new_game_from
from companion.table.table import DEFAULT_PLAYERS

blueprint = Blueprint("set_up", __name__)


@blueprint.get("/set-up")
def page() -> str:
    opening = {
        "last": {"groups": [], "today": True, "robots": 0} | _last_played(),
        "think_first": _last_played()["think_first"],
        "options": None,
        "chosen": _game_named(request.args.get("game")),
        "catalogue": catalogue(),
        "classes": saved_classes(),
        "unnamed": [f"Player {n}" for n in (1, 2, 3)],
    }
    return render_template("set_up.html", opening=opening)


@blueprint.get("/api/catalogue")
@allow(Role.WATCHER)
def catalogue() -> ResponseReturnValue:
    limits = {"players": MAX_PLAYERS, "name": MAX_NAME, "class": MAX_CLASS, "tables": MAX_TABLES}
    return {"games": [described(game) for game in all_games().values()], "limits": limits}


@blueprint.get("/api/estimates")
def estimates() -> ResponseReturnValue:
    players = [str(player) for player in range(number("players", 2, 1, MAX_PLAYERS))]
    return {
        id: estimate(new_game(id, players)) if len(players) >= game.about.min_players else None
        for id, game in all_games().items()
    }


@blueprint.post("/api/estimates")
def estimate_one() -> ResponseReturnValue:
    game = new_game_from(body(NewGame))
    return estimate(game) | {"players": game.players, "options": game.options}


@blueprint.get("/api/settings")
def settings() -> ResponseReturnValue:
    with store() as saved:
        return {name: saved.settings.get(name) for name in ("last", "think_first")}


def _game_named(name: str | None) -> str | None:
    try:
        return find_game(name).about.id if name else None
    except Malformed as error:
        abort(404, str(error))


def _last_played() -> dict[str, Any]:
    """The real game on the board with those who are still in it, or else the last names used."""
    with store() as saved:
        last, think_first = saved.settings.get("last"), saved.settings.get("think_first")
        record = GameLog(saved).current()
    played = {"id": None, "game": None, "players": [], "teams": [], "options": {}, "think_first": think_first}
    if not record or record.latest.game.players == DEFAULT_PLAYERS:  # the board may have filled itself
        return played | (last or {})
    game = record.latest.game

    def present(value: Any) -> Any:
        return [value[player] for player in game.present] if value and isinstance(value, list) else value

    return played | {
        "id": record.id,
        "class": record.class_name,
        "game": game.about.id,
        "players": present(game.players),
        "teams": present(game.teams),
        "options": {name: present(value) for name, value in game.options.items()},
    }

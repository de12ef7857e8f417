"""Routes for playing: the games, their actions, and the table."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.games.names import parse_name
from companion.reports import history
from companion.server.access import Role, allow
from companion.server.context import body, table
from companion.table.preview import preview
from companion.table.requests import game_from, only

blueprint = Blueprint("games", __name__, url_prefix="/api")


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    fields = only(body(), "game", "players", "options", "teams", "class")
    name = fields.pop("class", None)
    return table().start(game_from(fields), class_name=None if name is None else parse_name(name, "A class's name"))


@blueprint.delete("/games")
@blueprint.delete("/games/<id>")
def delete(id: str | None = None) -> ResponseReturnValue:
    table().delete(id)
    return {"deleted": True}


@blueprint.get("/games/<id>")
@allow(Role.WATCHER)
def state(id: str) -> ResponseReturnValue:
    return table().state(id)


@blueprint.post("/games/<id>/actions")
@allow(Role.REMOTE)
def act(id: str) -> ResponseReturnValue:
    return table().act(id, body())


@blueprint.post("/games/<id>/preview")
@allow(Role.REMOTE)
def preview_action(id: str) -> ResponseReturnValue:
    action = body()
    with table().opened(id) as (games, record):
        return preview(games, record, action)


@blueprint.post("/games/<id>/rematch")
@allow(Role.REMOTE)
def rematch(id: str) -> ResponseReturnValue:
    return table().rematch(id, **only(body(optional=True), "game", "options"))


@blueprint.post("/games/<id>/resume")
def resume(id: str) -> ResponseReturnValue:
    return table().resume(id)


@blueprint.get("/games/<id>/throws")
@allow(Role.REMOTE)
def throws(id: str) -> ResponseReturnValue:
    with table().opened(id) as (games, record):
        return {"revision": record.revision, "throws": history.editable_throws(games, record)}


@blueprint.get("/games/<id>/swing")
@allow(Role.WATCHER)
def swing(id: str) -> ResponseReturnValue:
    with table().opened(id) as (games, record):
        return {"players": record.latest.game.players, "points": history.swing(games, record)}


@blueprint.post("/table")
@allow(Role.REMOTE)
def command() -> ResponseReturnValue:
    return table().command(body())

"""Routes for playing: the games, their actions, and the table."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.games.errors import Illegal
from companion.games.names import parse_name
from companion.reports import history
from companion.server.access import Role, allow
from companion.server.context import body, services, store, table, table_with_game
from companion.table.preview import preview
from companion.table.requests import game_from, only

blueprint = Blueprint("games", __name__, url_prefix="/api")


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    fields = only(body(), "game", "players", "options", "teams", "class")
    name = fields.pop("class", None)
    return table().start(game_from(fields), class_name=None if name is None else parse_name(name, "A class's name"))


@blueprint.delete("/games")
def delete_all() -> ResponseReturnValue:
    with services().lesson.deleting(None):
        table().delete(None)
    return {"deleted": True}


@blueprint.delete("/games/<id>")
def delete(id: str) -> ResponseReturnValue:
    with services().lesson.deleting(id):
        table().delete(id)
    return {"deleted": True}


@blueprint.get("/games/<id>")
@allow(Role.WATCHER)
def state(id: str) -> ResponseReturnValue:
    with table_with_game(id) as table:
        return table.state(id)


@blueprint.post("/games/<id>/actions")
@allow(Role.GROUP)
def act(id: str) -> ResponseReturnValue:
    action = _body_for(id)
    with table_with_game(id) as table:
        return table.act(id, action)


@blueprint.post("/games/<id>/preview")
@allow(Role.GROUP)
def preview_action(id: str) -> ResponseReturnValue:
    action = _body_for(id)
    with table_with_game(id) as table, table.opened(id) as (games, record):
        return preview(games, record, action)


@blueprint.post("/games/<id>/rematch")
@allow(Role.GROUP)
def rematch(id: str) -> ResponseReturnValue:
    fields = only(_body_for(id, optional=True), "game", "options")
    with table_with_game(id) as table:
        return table.rematch(id, **fields)


@blueprint.post("/games/<id>/resume")
def resume(id: str) -> ResponseReturnValue:
    with store():
        if playing := services().lesson.with_game(id):
            raise Illegal(f"That game is being played at {playing.name}. Open it from the Groups page.")
        return table().resume(id)


@blueprint.get("/games/<id>/throws")
@allow(Role.GROUP)
def throws(id: str) -> ResponseReturnValue:
    with table_with_game(id) as table, table.opened(id) as (games, record):
        return {"revision": record.revision, "throws": history.editable_throws(games, record)}


@blueprint.get("/games/<id>/swing")
@allow(Role.WATCHER)
def swing(id: str) -> ResponseReturnValue:
    with table_with_game(id) as table, table.opened(id) as (games, record):
        return {"players": record.latest.game.players, "points": history.swing(games, record)}


def _body_for(id: str, optional: bool = False) -> Any:
    """Read after the caller's rights are checked, and outside the lock, which a slow device must never hold."""
    with table_with_game(id):
        pass
    return body(optional=optional)

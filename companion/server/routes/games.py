"""Routes for playing: the games and their actions."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.games.names import parse_name
from companion.messages import Illegal, msg
from companion.server.access import allow
from companion.server.context import body, services, store, table, table_with_game, viewer
from companion.table import looking_back
from companion.table.requests import NewGame, NextGame, new_game_from
from companion.table.viewer import Role

blueprint = Blueprint("games", __name__, url_prefix="/api")


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    asked = body(NewGame)
    class_name = None if asked.class_name is None else parse_name(asked.class_name, msg("A class's name"), "class")
    return dict(table().start(new_game_from(asked, viewer().language), class_name=class_name, viewer=viewer()))


@blueprint.delete("/games")
@blueprint.delete("/games/<id>")
def delete(id: str | None = None) -> ResponseReturnValue:
    with services().lesson.deleting(id):
        table().delete(id)
    return {"deleted": True}


@blueprint.get("/games/<id>")
@allow(Role.WATCHER)
def state(id: str) -> ResponseReturnValue:
    with table_with_game(id) as table:
        return dict(table.state(id, viewer()))


@blueprint.post("/games/<id>/actions")
@allow(Role.GROUP)
def act(id: str) -> ResponseReturnValue:
    action = _body_for(id)
    with table_with_game(id) as table:
        return dict(table.act(id, action, viewer()))


@blueprint.post("/games/<id>/preview")
@allow(Role.GROUP)
def preview(id: str) -> ResponseReturnValue:
    action = _body_for(id)
    with table_with_game(id) as table, table.opened(id) as (games, record):
        return table.wording(id, viewer()).plain(looking_back.preview(games, record, action, viewer()))


@blueprint.post("/games/<id>/rematch")
@allow(Role.GROUP)
def rematch(id: str) -> ResponseReturnValue:
    asked = _body_for(id, NextGame, optional=True)
    with table_with_game(id) as table:
        return dict(table.rematch(id, asked, viewer()))


@blueprint.post("/games/<id>/resume")
def resume(id: str) -> ResponseReturnValue:
    with store():
        if group := services().lesson.with_game(id):
            raise Illegal(msg("That game is being played at {table}. Open it from the Groups page.", table=group.name))
        return dict(table().resume(id, viewer()))


@blueprint.get("/games/<id>/throws")
@allow(Role.GROUP)
def throws(id: str) -> ResponseReturnValue:
    with table_with_game(id) as table, table.opened(id) as (games, record):
        return table.wording(id, viewer()).plain(looking_back.editable_throws(games, record))


@blueprint.get("/games/<id>/swing")
@allow(Role.WATCHER)
def swing(id: str) -> ResponseReturnValue:
    with table_with_game(id) as table, table.opened(id) as (games, record):
        return table.wording(id, viewer()).plain(looking_back.swing(games, record))


def _body_for(id: str, kind: Any = Any, optional: bool = False) -> Any:
    """Read after the caller's rights are checked, and outside the lock, which a slow device must never hold."""
    with table_with_game(id):
        pass
    return body(kind, optional=optional)

"""Routes for playing: the games, their actions, and the table."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.server.access import Role, allow
from companion.server.context import body, number, table
from companion.table import history
from companion.table.export import as_csv
from companion.table.preview import preview
from companion.table.requests import game_from, only
from companion.table.statistics import statistics

blueprint = Blueprint("games", __name__, url_prefix="/api")


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    return table().start(game_from(body()))


@blueprint.get("/games")
def past_games() -> ResponseReturnValue:
    with table().saved() as book:
        return history.past_games(book, number("limit", 50, 1, 200), number("offset", 0, 0, 10**8))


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
    with table().opened(id) as (book, record):
        return preview(book.store, record, action)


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
    with table().opened(id) as (book, record):
        return {"revision": record.revision, "throws": history.mendable_throws(book.store, record)}


@blueprint.get("/games/<id>/swing")
@allow(Role.WATCHER)
def swing(id: str) -> ResponseReturnValue:
    with table().opened(id) as (book, record):
        return {"players": record.latest.game.players, "points": history.swing(book.store, record)}


@blueprint.get("/games/<id>/export.csv")
def export(id: str) -> ResponseReturnValue:
    with table().opened(id) as (book, record):
        steps = book.store.steps(record.id)
    headers = {"Content-Disposition": f'attachment; filename="{record.latest.game.about.id}-{record.id}.csv"'}
    return Response(as_csv(steps), mimetype="text/csv", headers=headers)


@blueprint.get("/statistics")
def dice_statistics() -> ResponseReturnValue:
    id = request.args.get("game")
    if id is not None:
        id = table().state(id)["id"]
    with table().saved() as book:
        counts = book.store.throw_counts(id)
    return statistics(counts)


@blueprint.post("/table")
@allow(Role.REMOTE)
def command() -> ResponseReturnValue:
    return table().command(body())

"""The room page, which follows every open table through one event stream, and the teacher's commands for all."""

import time

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from companion.classroom import lesson
from companion.messages import Wording
from companion.server.access import room
from companion.server.context import body, open_tables
from companion.server.routes.events import event_stream

blueprint = Blueprint("room", __name__)
REFRESH_SECONDS = 0.25


@blueprint.get("/room")
def page() -> str:
    return render_template("room.html")


@blueprint.get("/api/room")
def state() -> ResponseReturnValue:
    return room().state()


@blueprint.post("/api/room")
def command() -> ResponseReturnValue:
    lesson.command(open_tables(), body())
    return state()


@blueprint.get("/api/room/events")
def events() -> Response:
    """Looks at intervals, because a table goes offline or gets stuck without any event."""
    followed, sent = room(), ""

    def next_json() -> str | None:
        nonlocal sent
        time.sleep(REFRESH_SECONDS if sent else 0)
        before, sent = sent, Wording().json(followed.state()).decode()
        return sent if sent != before else None

    return event_stream(next_json)

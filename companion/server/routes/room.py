"""The room page, which follows every open table through one event stream, and the teacher's commands for all."""

import time

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from companion.classroom import commands
from companion.server.context import body, services
from companion.server.language import wording
from companion.server.routes.events import event_stream

blueprint = Blueprint("room", __name__)
REFRESH_SECONDS = 0.25


@blueprint.get("/room")
def page() -> str:
    return render_template("room.html")


@blueprint.get("/api/room")
def state() -> ResponseReturnValue:
    return services().room.state()


@blueprint.post("/api/room")
def command() -> ResponseReturnValue:
    commands.command(services().lesson, body())
    return state()


@blueprint.get("/api/room/events")
def events() -> Response:
    """Looks at intervals, because a table goes offline or gets stuck without any event."""
    followed, words, sent = services().room, wording(), ""

    def next_json() -> str | None:
        nonlocal sent
        time.sleep(REFRESH_SECONDS if sent else 0)
        before, sent = sent, words.json(followed.state()).decode()
        return sent if sent != before else None

    return event_stream(next_json)

"""The room page, which follows every open table through one event stream, and the teacher's commands for all."""

import time

from flask import Blueprint, Response, render_template

from companion.classroom.commands import RoomCommand, Teacher
from companion.classroom.room import RoomView
from companion.server.context import body, services, viewer
from companion.server.language import wording
from companion.server.routes.events import event_stream

blueprint = Blueprint("room", __name__)
REFRESH_SECONDS = 0.25


@blueprint.get("/room")
def page() -> str:
    return render_template("room.html")


@blueprint.get("/api/room")
def state() -> RoomView:
    return services().room.view(viewer().language)


@blueprint.post("/api/room")
def command() -> RoomView:
    Teacher(services().lesson, viewer().language).command(body(RoomCommand))
    return state()


@blueprint.get("/api/room/events")
def events() -> Response:
    """Looks at intervals, because a table goes offline or gets stuck without any event."""
    room, words, sent = services().room, wording(), ""

    def next_json() -> str | None:
        nonlocal sent
        time.sleep(REFRESH_SECONDS if sent else 0)
        before, sent = sent, words.json(room.view(words.language)).decode()
        return sent if sent != before else None

    return event_stream(next_json)

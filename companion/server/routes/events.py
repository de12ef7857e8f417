"""The streams of states. Each open stream holds one of the server's threads, so their number is capped."""

import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, copy_current_request_context, current_app, request

from companion.server.access import Role, allow, lapse_if_idle, may_connect, note_caller, role
from companion.server.context import LAPTOP, table_named

blueprint = Blueprint("events", __name__)
# For each table. Watchers are turned away first, so that a class of them cannot crowd out the board or the remote.
MAX_STREAMS = {Role.WATCHER: 64, Role.GROUP: 12, Role.REMOTE: 72, Role.HOST: 80}
HEARTBEAT_SECONDS = 5.0


@blueprint.get("/api/events")
@allow(Role.WATCHER)
def laptop_events() -> Response:
    return events(LAPTOP)


@blueprint.get("/api/tables/<table_id>/events")
@allow(Role.GROUP)
def events(table_id: str) -> Response:
    broadcast = table_named(table_id).broadcast
    listener = broadcast.listen(MAX_STREAMS[role()])
    if not listener:
        abort(429, "Too many pages are open. Close some, and try again.")
    response = event_stream(lambda: listener.next(timeout=1), lambda: broadcast.closed)
    response.call_on_close(listener.close)
    return response


def event_stream(next_json: Callable[[], str | None], ended: Callable[[], bool] = lambda: False) -> Response:
    """It also ends when the caller's rights change, which is how a page learns that it has been unpaired."""
    has_gone, began_as = request.environ.get("companion.has_gone", lambda: False), role()

    @copy_current_request_context
    def same_rights() -> bool:
        lapse_if_idle(current_app)
        note_caller()
        return may_connect() and role() == began_as

    def stream() -> Iterator[str]:
        retry, sent = "retry: 1000\n", time.monotonic()
        while not ended() and not has_gone() and same_rights():
            if data := next_json():
                yield f"data: {data}\n{retry}\n"
                retry, sent = "", time.monotonic()
            elif time.monotonic() - sent >= HEARTBEAT_SECONDS:
                yield ": heartbeat\n\n"
                sent = time.monotonic()

    return Response(stream(), mimetype="text/event-stream")

"""The streams of states. Each open stream holds one of the server's threads, so their number is capped."""

import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, copy_current_request_context, request

from companion.messages import msg
from companion.server.access import Role, allow, may_connect, note_caller
from companion.server.context import LAPTOP, services, table, viewer

blueprint = Blueprint("events", __name__)
# For each table. Watchers are turned away first, so that a class of them cannot crowd out the seats or the board.
MAX_STREAMS = {Role.WATCHER: 64, Role.GROUP: 12, Role.SEAT: 144, Role.REMOTE: 152, Role.HOST: 160}
HEARTBEAT_SECONDS = 5.0


@blueprint.get("/api/events")
@blueprint.get("/api/tables/<table_id>/events")
@allow(Role.WATCHER)
def events(table_id: str = LAPTOP) -> Response:
    broadcast = table(table_id).broadcast
    listener = broadcast.listen(MAX_STREAMS[viewer().role], viewer())
    if not listener:
        abort(429, msg("Too many pages are open. Close some, and try again."))
    response = event_stream(lambda: listener.next(timeout=1), lambda: broadcast.closed)
    response.call_on_close(listener.close)
    return response


def event_stream(next_json: Callable[[], str | None], ended: Callable[[], bool] = lambda: False) -> Response:
    """It also ends when the caller's rights or language change, so that a page learns it has been unpaired."""
    has_gone, began_as = request.environ.get("companion.has_gone", lambda: False), viewer()

    @copy_current_request_context
    def same_rights() -> bool:
        services().lapse_if_idle()
        note_caller()
        return may_connect() and viewer() == began_as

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

"""The stream of states. Each open stream holds one of the server's threads, so their number is capped."""

import time
from collections.abc import Iterator

from flask import Blueprint, Response, abort, request

from companion.server.access import Role, allow, role
from companion.server.context import table

blueprint = Blueprint("events", __name__)
# Watchers are turned away first, so that a class of them cannot crowd out the board or the remote.
MAX_STREAMS = {Role.WATCHER: 64, Role.REMOTE: 72, Role.HOST: 80}
HEARTBEAT_SECONDS = 5.0


@blueprint.get("/api/events")
@allow(Role.WATCHER)
def events() -> Response:
    broadcast = table().broadcast
    listener = broadcast.listen(MAX_STREAMS[role()])
    if not listener:
        abort(429, "Too many pages are open. Close some, and try again.")
    has_gone = request.environ.get("waitress.client_disconnected", lambda: False)

    def stream() -> Iterator[str]:
        retry, sent = "retry: 1000\n", time.monotonic()
        while not broadcast.closed and not has_gone():
            if state := listener.next(timeout=1):
                yield f"data: {state}\n{retry}\n"
                retry, sent = "", time.monotonic()
            elif time.monotonic() - sent >= HEARTBEAT_SECONDS:
                yield ": heartbeat\n\n"
                sent = time.monotonic()

    response = Response(stream(), mimetype="text/event-stream")
    response.call_on_close(listener.close)
    return response

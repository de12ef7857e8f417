"""A browser, or any program, as a table's camera. Pictures only come in here: nothing gives one out."""

import math

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from companion.camera.browser import MAX_BYTES, FrameTooLargeError, Jpeg
from companion.messages import Malformed, msg
from companion.pipeline.browser_feed import NotReadError, OverloadError, PostedFrame
from companion.server.access import Role, accept, allow
from companion.server.context import services, table

MAX_TIME = 1e12  # seconds; further out, a float no longer tells one frame's time from the next
MAX_SENDER = 64

blueprint = Blueprint("frames", __name__)


@blueprint.post("/api/tables/<id>/frames")
@allow(Role.GROUP)
@accept(MAX_BYTES)
def receive(id: str) -> ResponseReturnValue:
    camera, time, sender = services().cameras.of(table(id)), _time(), _sender()
    try:
        return camera.receive(PostedFrame(Jpeg(_jpeg()), time, sender))
    except FrameTooLargeError as error:
        abort(413, error.message)
    except OverloadError as error:
        return {"error": error.message}, 429, {"Retry-After": "1"}
    except NotReadError as error:
        abort(503, error.message)


@blueprint.delete("/api/tables/<id>/frames")
@allow(Role.GROUP)
def stop(id: str) -> ResponseReturnValue:
    services().cameras.of(table(id)).sender_stopped(_sender())
    return {}


def _jpeg() -> bytes:
    """The body as it came, whatever its declared type. Parsed as a form, it could be spooled to a file."""
    return request.get_data(cache=False)


def _time() -> float:
    time = request.args.get("time", math.nan, type=float)
    if not abs(time) < MAX_TIME:
        raise Malformed(msg("Give the frame's time in seconds, such as ?time=12.3."))
    return time


def _sender() -> str:
    sender = request.args.get("sender", "")
    if len(sender) > MAX_SENDER:
        raise Malformed(msg("The parameter sender may have at most {most} characters.", most=MAX_SENDER))
    return sender or f"at {request.remote_addr}"

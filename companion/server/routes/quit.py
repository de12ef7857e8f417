"""Quit, for a copy that was started with no terminal."""

from flask import Blueprint, Response, jsonify

from companion.server.context import services

blueprint = Blueprint("quit", __name__)


@blueprint.post("/api/quit")
def quit() -> Response:
    response = jsonify(stopping=True)
    response.call_on_close(services().quit.set)  # once the answer has been sent
    return response

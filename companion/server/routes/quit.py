"""Quit, for a copy that was started with no terminal. Whoever runs the app waits on `app.extensions["quit"]`."""

import threading

from flask import Blueprint, Response, current_app, jsonify

blueprint = Blueprint("quit", __name__)
blueprint.record_once(lambda setup: setup.app.extensions.update(quit=threading.Event()))


@blueprint.post("/api/quit")
def quit() -> Response:
    response = jsonify(stopping=True)
    response.call_on_close(current_app.extensions["quit"].set)  # once the answer has been sent
    return response

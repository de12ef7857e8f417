"""The Flask app factory."""

import importlib
import mimetypes
import pkgutil
from functools import partial

from flask import Blueprint, Flask, abort, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.games.errors import Illegal, Malformed
from companion.server import access, routes
from companion.server.access import Role, allow
from companion.server.routes import pairing
from companion.shipped import shipped
from companion.storage.errors import FromNewerVersion, Missing, NotSaved, Unreadable
from companion.table.table import Table

MAX_REQUEST = 256 * 1024
STATUSES = {Malformed: 400, Missing: 404, Illegal: 409, FromNewerVersion: 409, Unreadable: 409, NotSaved: 507}
SENTENCES = {
    404: "There is nothing at this address.",
    405: "This address does not take that method.",
    413: f"The request is too large: the limit is {MAX_REQUEST // 1024} KB.",
    500: "Something went wrong inside Dice Companion. The window that it was started from has the details.",
}
# Some Windows PCs have these wrong in the registry, and browsers then refuse the files.
MIME_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def create_app(table: Table, camera: Blueprint | None = None, lan: bool = False) -> Flask:
    """`camera` is `routes.camera.blueprint(pipeline)`. Without it, everything but the picture works."""
    for ending, kind in MIME_TYPES.items():
        mimetypes.add_type(kind, ending)
    app = Flask(__name__, template_folder=shipped("web/templates"), static_folder=shipped("web/static"))
    app.config.update(LAN=lan, MAX_CONTENT_LENGTH=MAX_REQUEST)
    app.extensions.update(table=table, pairing=pairing.Pairing())
    app.before_request(access.check_caller)
    app.before_request(_check_size)
    app.after_request(access.add_headers)
    app.context_processor(lambda: {"role": access.role().name.lower(), "lan": lan, "has_camera": camera is not None})
    app.add_url_rule("/", view_func=board)
    app.add_url_rule("/remote", view_func=remote)
    for module in pkgutil.iter_modules(routes.__path__):
        if isinstance(blueprint := importlib.import_module(f"{routes.__name__}.{module.name}").blueprint, Blueprint):
            app.register_blueprint(blueprint)
    if camera:
        app.register_blueprint(camera)
    for error, status in STATUSES.items():
        app.register_error_handler(error, partial(_refusal, status))
    app.register_error_handler(HTTPException, _http_error)
    return app


@allow(Role.WATCHER)
def board() -> str:
    return render_template("board.html")


@allow(Role.WATCHER)
def remote() -> str:
    return render_template("remote.html")


def _check_size() -> None:
    if (request.content_length or 0) > MAX_REQUEST:
        abort(413)


def _refusal(status: int, error: Exception) -> ResponseReturnValue:
    return _explained(status, str(error)), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    standard = error.description == type(error).description
    sentence = SENTENCES.get(status, error.description) if standard else error.description
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return _explained(status, str(sentence)), status, headers


def _explained(status: int, sentence: str) -> str | dict[str, str]:
    """A page for a person who followed a link, and JSON for a program."""
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        return {"error": sentence}
    return render_template("error.html", status=status, sentence=sentence)

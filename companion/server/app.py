"""The Flask app factory."""

import importlib
import mimetypes
import pkgutil
from functools import partial

from flask import Blueprint, Flask, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.classroom.join_codes import WrongCodes
from companion.classroom.open_tables import OpenTables
from companion.classroom.room import Room
from companion.games.errors import Illegal, Malformed
from companion.messages import Refusal, Words
from companion.server import access, routes
from companion.server.access import Role, allow
from companion.server.context import LAPTOP, table_named
from companion.server.language import word_replies
from companion.server.network import Network
from companion.server.routes import pairing
from companion.shipped import shipped
from companion.storage.errors import FromNewerVersion, Missing, NotSaved, Unreadable
from companion.table.table import Table

MAX_REQUEST = 256 * 1024
STATUSES = {Malformed: 400, Missing: 404, Illegal: 409, FromNewerVersion: 409, Unreadable: 409, NotSaved: 507}
SENTENCES = {
    404: "There is nothing at this address.",
    405: "This address does not take that method.",
    500: "Something went wrong inside Dice Companion. The file companion.log, in its data folder, has the details.",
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
    word_replies(app)
    app.config["LAN"] = lan
    tables = OpenTables(table.store)
    app.extensions.update(table=table, tables=tables, room=Room(tables), wrong_codes=WrongCodes())
    app.extensions.update(network=Network(table.store, lan), pairing=pairing.Pairing(table.store))
    access.lapse_if_idle(app)
    app.before_request(access.check_caller)
    app.before_request(_check_size)
    app.after_request(access.add_headers)
    app.context_processor(partial(_for_templates, has_camera=camera is not None))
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
def board() -> ResponseReturnValue:
    return _laptop_page("board.html")


@allow(Role.WATCHER)
def remote() -> ResponseReturnValue:
    return _laptop_page("remote.html")


def _laptop_page(template: str) -> ResponseReturnValue:
    """A group's browser is sent to its own table, so that every link back to the board works for it too."""
    joined = access.joined_table()
    if joined and access.role() == Role.GROUP and not request.authorization:
        return redirect(f"/table/{joined.id}")
    table_named(LAPTOP)
    return render_template(template)


def _for_templates(has_camera: bool) -> dict[str, object]:
    role, lan = access.role().name.lower(), access.network().open
    return {"role": role, "lan": lan, "has_camera": has_camera, "secure_url": access.secure_url()}


def _check_size() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    request.max_content_length = limit = getattr(view, "max_bytes", MAX_REQUEST)
    cut_short = (
        "Transfer-Encoding" in request.headers and len(request.get_data()) >= limit
    )  # as Werkzeug would leave it
    if cut_short or (request.content_length or 0) > limit:
        abort(413)


def _refusal(status: int, error: Refusal) -> ResponseReturnValue:
    return _explained(status, error.message, error.field), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    standard = error.description == type(error).description
    sentence = SENTENCES.get(status, error.description) if standard else error.description
    if status == 413 and standard:
        sentence = f"The request is too large: the limit is {(request.max_content_length or 0) // 1024} KB."
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return _explained(status, sentence or ""), status, headers


def _explained(status: int, sentence: Words, field: str | None = None) -> str | dict[str, Words]:
    """A page for a person who followed a link, and JSON for a program."""
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        return {"error": sentence} | ({"field": field} if field else {})
    return render_template("error.html", status=status, sentence=sentence)

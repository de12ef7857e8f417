"""The Flask app factory."""

import importlib
import mimetypes
import pkgutil
from functools import partial

from flask import abort, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.messages import Illegal, Malformed, Refusal, Words, msg
from companion.pipeline.pipeline import CameraPipeline
from companion.server import access, routes
from companion.server.language import word_replies
from companion.server.services import App, Services, services
from companion.shipped import shipped
from companion.storage.errors import FromNewerVersion, Missing, NotSaved, Unreadable
from companion.table.table import Table
from companion.table.viewer import Forbidden

MAX_REQUEST = 256 * 1024
STATUSES = {
    Malformed: 400,
    Forbidden: 403,
    Missing: 404,
    Illegal: 409,
    FromNewerVersion: 409,
    Unreadable: 409,
    NotSaved: 507,
}
SENTENCES = {
    404: msg("There is nothing at this address."),
    405: msg("This address does not take that method."),
    500: msg(
        "Something went wrong inside Dice Companion. The file companion.log, in its data folder, has the details."
    ),
}
# Some Windows PCs have these wrong in the registry, and browsers then refuse the files.
MIME_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def create_app(laptop: Table, pipeline: CameraPipeline | None = None, lan: bool = False) -> App:
    """`pipeline` is the laptop's camera. Without it, everything but that picture works."""
    for ending, kind in MIME_TYPES.items():
        mimetypes.add_type(kind, ending)
    parts = Services.around(laptop, pipeline, lan)
    parts.lapse_if_idle()
    app = App(parts, template_folder=shipped("web/templates"), static_folder=shipped("web/static"))
    word_replies(app)
    app.before_request(access.check_caller)
    app.before_request(_check_size)
    app.after_request(access.add_headers)
    app.context_processor(partial(_for_templates, has_camera=pipeline is not None))
    for module in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(importlib.import_module(f"{routes.__name__}.{module.name}").blueprint)
    for error, status in STATUSES.items():
        app.register_error_handler(error, partial(_refusal, status))
    app.register_error_handler(HTTPException, _http_error)
    return app


def _for_templates(has_camera: bool) -> dict[str, object]:
    role, lan = access.role().name.lower(), services().network.open
    return {"role": role, "lan": lan, "has_camera": has_camera, "secure_url": access.secure_url()}


def _check_size() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    request.max_content_length = limit = getattr(view, "max_bytes", MAX_REQUEST)
    # Werkzeug cuts a chunked body short at the limit, without a word.
    cut_short = "Transfer-Encoding" in request.headers and len(request.get_data()) >= limit
    if cut_short or (request.content_length or 0) > limit:
        abort(413)


def _refusal(status: int, error: Refusal) -> ResponseReturnValue:
    return _explained(status, error.message, error.field), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    standard = error.description == type(error).description
    sentence = SENTENCES.get(status, error.description) if standard else error.description
    if status == 413 and standard:
        sentence = msg(
            "The request is too large: the limit is {size} KB.", size=(request.max_content_length or 0) // 1024
        )
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return _explained(status, sentence or ""), status, headers


def _explained(status: int, sentence: Words, field: str | None = None) -> str | dict[str, Words]:
    """A page for a person who followed a link, and JSON for a program."""
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        return {"error": sentence} | ({"field": field} if field else {})
    return render_template("error.html", status=status, sentence=sentence)

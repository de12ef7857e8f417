"""Routes that read a class list from pasted text or from a file."""

from typing import Annotated, Literal

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct, structs

from companion.classroom.class_list import Ticks, read_class_list
from companion.classroom.class_list.files import MAX_TEXT_FILE, MAX_WORKBOOK, is_workbook, read_file
from companion.games.names import MAX_CLASS, tidy
from companion.messages import checked, msg
from companion.server.access import accept
from companion.server.context import body

blueprint = Blueprint("class_list", __name__, url_prefix="/api/names")


class ReadNames(Struct, forbid_unknown_fields=True):
    text: str
    layout: Literal["rows", "cells"] | None = None
    columns: list[int] | None = None
    skipped: list[int] | None = None
    turned: bool | None = None
    known: Annotated[list[str], Meta(max_length=MAX_CLASS)] | None = None


@blueprint.post("/read")
def read_names() -> ResponseReturnValue:
    asked = checked(body(), ReadNames)
    ticks = Ticks(asked.layout, asked.columns, asked.skipped, asked.turned)
    return structs.asdict(read_class_list(asked.text, ticks, known={tidy(name) for name in asked.known or ()} - {""}))


@blueprint.post("/file")
@accept(MAX_WORKBOOK)
def open_file() -> ResponseReturnValue:
    data = request.get_data()
    if len(data) > MAX_TEXT_FILE and not is_workbook(data):
        abort(413, msg("This file is over {size} KB. Copy the names and paste them.", size=MAX_TEXT_FILE // 1024))
    return structs.asdict(read_file(data, request.args.get("sheet")))

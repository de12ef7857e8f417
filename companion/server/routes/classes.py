"""Routes for class lists and saved classes."""

from dataclasses import asdict

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.classroom.teams import deal, rearranged
from companion.games.errors import Illegal, Malformed
from companion.games.names import MAX_CLASS, parse_name, parse_names
from companion.games.words import quoted
from companion.server.context import body, store
from companion.storage.errors import Missing
from companion.table.requests import only, switch

blueprint = Blueprint("classes", __name__, url_prefix="/api")
MAX_CLASSES = 200


@blueprint.post("/names/deal")
def deal_names() -> ResponseReturnValue:
    fields = only(body(), "names", "teams", "shuffle")
    return deal(fields.get("names"), fields.get("teams"), switch(fields.get("shuffle", False)))


@blueprint.get("/classes")
def classes() -> ResponseReturnValue:
    return {"classes": saved_classes()}


@blueprint.post("/classes")
def save_class() -> ResponseReturnValue:
    fields = only(body(), "name", "names", "teams", "team_names", "groups", "replace")
    name = parse_name(fields.get("name"), "A class's name")
    names = parse_names(fields.get("names"), "A class", MAX_CLASS)
    with store() as saved:
        every = saved.classes.all()
        arrangement = rearranged(saved.classes.arrangement(name, names), names, fields)
        if not switch(fields.get("replace", True)) and name in every:
            raise Illegal(f"There is already a saved class {quoted(name)}.")
        if len(every.keys() - {name}) >= MAX_CLASSES:
            raise Malformed(f"At most {MAX_CLASSES} classes can be saved. Delete one first.")
        saved.classes.save(name, names, arrangement)
    return classes()


@blueprint.delete("/classes")
def delete_class() -> ResponseReturnValue:
    name = request.args.get("name", "")
    with store() as saved:
        if name not in saved.classes.all():
            raise Missing(f"There is no saved class {quoted(name)}.")
        saved.classes.delete(name)
    return classes()


def saved_classes() -> list[dict[str, object]]:
    """Each has `teams`, `team_names` and `groups` only if some were saved."""
    with store() as saved:
        every = [
            {"name": name, "names": names} | asdict(saved.classes.arrangement(name, names))
            for name, names in saved.classes.all().items()
        ]
    return [{field: value for field, value in one.items() if value} for one in every]

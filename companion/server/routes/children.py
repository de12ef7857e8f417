"""Routes for adding, changing and deleting one child."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypedDict

from flask import Blueprint, request
from msgspec import UNSET, Meta, Struct, UnsetType, field, structs

from companion.classroom.children import SavedChild, add_child, delete_by_name, described
from companion.games.names import MAX_PLAYERS, parse_name
from companion.games.questions import Level
from companion.messages import Malformed, languages, listed, msg
from companion.server.context import body, store
from companion.storage.deleting import delete_children
from companion.storage.store import Store

blueprint = Blueprint("children", __name__, url_prefix="/api/children")


class NewChild(Struct, forbid_unknown_fields=True):
    class_name: str = field(name="class")
    name: str
    id: Annotated[str | None, Meta(description="Of a guest, a former child, or a child who changes class.")] = None


class ChildChange(Struct, forbid_unknown_fields=True):
    name: str | UnsetType = UNSET
    pawn: Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)] | UnsetType = UNSET
    level: Level | UnsetType = UNSET
    language: str | UnsetType | None = UNSET


class ChildDeleted(TypedDict):
    deleted: bool
    games: Annotated[int, Meta(description="How many games the child was in.")]


@contextmanager
def changing_children() -> Iterator[Store]:
    """One transaction, after which every table shows the change."""
    with store() as saved:
        with saved.database.transaction():
            yield saved
        for reload in saved.after_rewrite:
            reload()


@blueprint.post("")
def add() -> SavedChild:
    new = body(NewChild)
    with changing_children() as saved:
        return described(add_child(saved, new.class_name, parse_name(new.name), new.id))


@blueprint.post("/<id>")
def change(id: str) -> SavedChild:
    fields = {name: value for name, value in structs.asdict(body(ChildChange)).items() if value is not UNSET}
    if "name" in fields:
        fields["name"] = parse_name(fields["name"])
    if fields.get("language") not in (None, *languages()):
        raise Malformed(msg("The language must be {languages}.", languages=listed(languages(), "or")), "language")
    with changing_children() as saved:
        saved.children.change(saved.children.known(id).id, **fields)
        return described(saved.children.known(id))


@blueprint.delete("/<id>")
def delete(id: str) -> ChildDeleted:
    with changing_children() as saved:
        return {"deleted": True, "games": delete_children(saved, [id])}


@blueprint.delete("")
def delete_named() -> ChildDeleted:
    name = parse_name(request.args.get("name", ""))
    with changing_children() as saved:
        return {"deleted": True, "games": delete_by_name(saved, name, request.args.get("class") or None)}

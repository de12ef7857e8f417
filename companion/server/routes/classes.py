"""Routes for saved classes."""

from typing import Annotated, NotRequired, TypedDict

from flask import Blueprint, request
from msgspec import Meta, Struct

from companion.classroom.children import ListChanges, SavedChild, begin_year, compare_list, described, save_list
from companion.classroom.teams import DealtNames, deal, rearrange
from companion.games.names import MAX_CLASS, distinct, parse_name
from companion.messages import Illegal, Name, Words, msg, quoted
from companion.server.context import body, store
from companion.server.language import wording
from companion.server.routes.children import changing_children
from companion.storage.store import Store

blueprint = Blueprint("classes", __name__, url_prefix="/api")
Names = Annotated[list[str], Meta(min_length=1, max_length=MAX_CLASS)]
Lists = Annotated[list[Names], Meta(max_length=MAX_CLASS)]


class NamesToDeal(Struct, forbid_unknown_fields=True):
    names: Names
    teams: int | None = None
    shuffle: bool = False


class NamedList(Struct, forbid_unknown_fields=True):
    name: str
    names: Names


class ClassToSave(NamedList):
    teams: Lists | None = None
    team_names: list[str] | None = None
    groups: Lists | None = None
    replace: bool = True
    same: Annotated[dict[str, str | None], Meta(description="For each unclear name, the child's id or null.")] = {}


class NewYear(Struct, forbid_unknown_fields=True):
    name: str
    keep_as: Annotated[str | None, Meta(description="The name under which last year's class goes on.")] = None
    delete: Annotated[bool, Meta(description="Deletes last year's children with their answers.")] = False
    names: Annotated[Names | None, Meta(description="This year's list.")] = None


class SavedClass(TypedDict):
    name: str
    names: list[str]
    children: list[SavedChild]
    teams: NotRequired[list[list[Words]]]
    team_names: NotRequired[list[Words]]
    groups: NotRequired[list[list[Words]]]


class SavedClasses(TypedDict):
    classes: list[SavedClass]
    guests: Annotated[list[SavedChild], Meta(description="Children who have played, and were never on a list.")]
    former: Annotated[list[SavedChild], Meta(description="Children who were taken off a list.")]
    damaged_files: Annotated[int, Meta(description="How many are set aside. Deleting a child deletes them too.")]


@blueprint.post("/names/deal")
def deal_names() -> DealtNames:
    sent = body(NamesToDeal)
    return deal(_tidied(sent.names), sent.teams, sent.shuffle)


@blueprint.get("/classes")
def classes() -> SavedClasses:
    with store() as saved:
        unlisted = sorted((c for c in saved.children.all() if not c.listed), key=lambda child: child.name.casefold())
        return {
            "classes": saved_classes(),
            "guests": [described(child) for child in unlisted if not child.former],
            "former": [described(child) for child in unlisted if child.former],
            "damaged_files": len(saved.database.damaged_files()),
        }


@blueprint.post("/classes")
def save_class() -> SavedClasses:
    sent = body(ClassToSave)
    name = parse_name(sent.name)
    with changing_children() as saved:
        if not sent.replace and name in saved.classes.names():
            raise Illegal(msg("There is already a saved class {name}.", name=quoted(name)), "name")
        save_list(saved, name, _tidied(sent.names), {parse_name(typed): id for typed, id in sent.same.items()})
        rearrange(saved, name, sent.teams, sent.team_names, sent.groups, wording())
    return classes()


@blueprint.post("/classes/compare")
def compare() -> ListChanges:
    sent = body(NamedList)
    with store() as saved:
        return compare_list(saved, parse_name(sent.name), _tidied(sent.names))


@blueprint.post("/classes/new-year")
def new_year() -> SavedClasses:
    sent = body(NewYear)
    with changing_children() as saved:
        begin_year(saved, sent.name, None if sent.keep_as is None else parse_name(sent.keep_as), sent.delete)
        if sent.names:
            save_list(saved, sent.name, _tidied(sent.names), {})
    return classes()


@blueprint.delete("/classes")
def delete_class() -> SavedClasses:
    with changing_children() as saved:
        begin_year(saved, request.args.get("name", ""), keep_as=None, delete=False)
    return classes()


def saved_classes() -> list[SavedClass]:
    with store() as saved:
        return [_saved_class(saved, name) for name in saved.classes.names()]


def _saved_class(saved: Store, name: str) -> SavedClass:
    children, divided = saved.children.of_class(name), saved.classes.arrangement(name)
    found = SavedClass(name=name, names=[child.name for child in children], children=list(map(described, children)))
    if divided.teams:
        found["teams"] = [[Name(id) for id in team] for team in divided.teams]
        found["team_names"] = [Name(id) for id in divided.team_names]
    if divided.groups:
        found["groups"] = [[Name(id) for id in group] for group in divided.groups]
    return found


def _tidied(names: list[str]) -> list[str]:
    return distinct(map(parse_name, names))

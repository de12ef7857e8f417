"""What the teacher does on a class's page: changing its list, adding and deleting children, and a new year."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from companion.games.names import MAX_CLASS
from companion.games.questions import Level
from companion.messages import Illegal, Malformed, msg, quoted
from companion.storage.children import Child
from companion.storage.deleting import delete_children
from companion.storage.errors import Missing
from companion.storage.spelling import bare, closeness
from companion.storage.store import Store

MAX_CLASSES = 200
Enrolment = Literal["listed", "guest", "former"]
SavedChild = TypedDict(
    "SavedChild",
    {
        "id": str,
        "name": str,
        "pawn": Annotated[int | None, Meta(description="Null for a guest who has no animal of their own.")],
        "level": Level,
        "language": str | None,
        "class": Annotated[str | None, Meta(description="Null for a guest.")],
        "enrolment": Enrolment,
    },
)


class UnclearName(TypedDict):
    """Is `name` on the new list the child `id`, who was called `was`?"""

    name: str
    id: str
    was: str
    enrolment: Enrolment


class ListChanges(TypedDict):
    unclear: list[UnclearName]
    added: Annotated[list[str], Meta(description="New names, other than the unclear ones.")]
    leaving: Annotated[list[SavedChild], Meta(description="Those not on the new list, other than the unclear ones.")]


def described(child: Child) -> SavedChild:
    return {
        "id": child.id,
        "name": child.name,
        "pawn": child.pawn,
        "level": child.level,
        "language": child.language,
        "class": child.class_name if child.listed or child.former else None,
        "enrolment": _enrolment(child),
    }


def compare_list(store: Store, class_name: str, names: list[str]) -> ListChanges:
    """What saving this list would change, and which of its names may be a child who is known by another."""
    typed = {name.casefold() for name in names}
    added = [name for name in names if not store.children.find(name, class_name)]
    leaving = [child for child in store.children.of_class(class_name) if child.name.casefold() not in typed]
    unlisted = [c for c in reversed(store.children.all()) if not c.listed and c.class_name in (class_name, None)]
    pairs = [(closeness(name, child.name), name, child) for name in added for child in leaving]
    pairs += [(0.1, name, child) for name in added for child in unlisted if bare(name) == bare(child.name)]
    # Of "Ada" and "Ada (2)" one is left, and a list would call either of them "Ada".
    pairs += [(0.1, name, child) for name in names for child in leaving if child.name.startswith(f"{name} (")]
    matched: dict[str, Child] = {}
    for close, name, child in sorted(pairs, key=lambda pair: -pair[0]):
        if (
            close
            and name not in matched
            and child not in matched.values()
            and not _is_staying(child, class_name, typed)
        ):
            matched[name] = child
    return {
        "unclear": [
            {"name": name, "id": known.id, "was": known.name, "enrolment": _enrolment(known)}
            for name in names
            if (known := matched.get(name))
        ],
        "added": [name for name in added if name not in matched],
        "leaving": [described(child) for child in leaving if child not in matched.values()],
    }


def save_list(store: Store, class_name: str, names: list[str], same: Mapping[str, str | None]) -> None:
    """`same` answers the unclear names. Unanswered, only a name that differs in its accents is the same child."""
    if len({*store.classes.names(), class_name}) > MAX_CLASSES:
        raise Malformed(msg("At most {most} classes can be saved. Delete one first.", most=MAX_CLASSES))
    ids = [store.children.known(id).id for id in same.values() if id is not None]
    if len(set(ids)) < len(ids) or not same.keys() <= set(names):
        raise Malformed(msg("Each name in “same” must be on the list, and be a different child."), "same")
    respelled = {
        each["name"]: each["id"]
        for each in compare_list(store, class_name, names)["unclear"]
        if each["enrolment"] == "listed" and bare(each["name"]) == bare(each["was"]) and each["id"] not in ids
    }
    store.classes.save(class_name, names, {**respelled, **same})


def add_child(store: Store, class_name: str, name: str, id: str | None) -> Child:
    """To the end of a class's list. `id` is for a guest, a former child, or a child from another class."""
    listed = store.classes.known(class_name)
    if any(child.name.casefold() == name.casefold() or child.id == id for child in listed):
        raise Illegal(msg("Another child is already called {name}.", name=name), "name")
    if len(listed) >= MAX_CLASS:
        raise Illegal(msg("A class can have at most {most} children.", most=MAX_CLASS), "name")
    store.classes.save(
        class_name, [*(child.name for child in listed), name], {name: id and store.children.known(id).id}
    )
    return store.children.of_class(class_name)[-1]


def begin_year(store: Store, class_name: str, keep_as: str | None, delete: bool) -> None:
    """Frees a class's name. Its children become the class `keep_as`, or are deleted, or else become former children."""
    store.classes.known(class_name)
    if keep_as and delete:
        raise Malformed(msg("The children can be kept or deleted, but not both."), "keep_as")
    if keep_as in store.classes.names():
        raise Illegal(msg("There is already a saved class {name}.", name=quoted(keep_as)), "keep_as")
    if keep_as:
        return store.classes.rename(class_name, keep_as)
    if delete:
        delete_children(store, [child.id for child in store.children.all() if child.class_name == class_name])
    store.classes.delete(class_name)


def delete_by_name(store: Store, name: str, class_name: str | None) -> int:
    """Every child of that name, in one class or anywhere. Returns how many games they were in."""
    if class_name is not None:
        store.classes.known(class_name)
    everyone = store.children.all() if class_name is None else store.children.with_guests(class_name)
    named = [child for child in everyone if child.name.casefold() == name.casefold()]
    if not named and class_name is not None:
        former = (child for child in store.children.all() if child.class_name == class_name)
        named = [child for child in former if child.name.casefold() == name.casefold()]
    if not named:
        raise Missing(msg("Nothing is saved about {name}.", name=quoted(name)))
    return delete_children(store, [child.id for child in named])


def _is_staying(child: Child, class_name: str, typed: set[str]) -> bool:
    return child.class_name == class_name and not child.former and child.name.casefold() in typed


def _enrolment(child: Child) -> Enrolment:
    return "listed" if child.listed else "former" if child.former else "guest"

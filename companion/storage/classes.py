"""Saved classes. A class is the children who are on its list, with its teams and groups."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field

from companion.messages import msg, quoted
from companion.storage.children import Child, Children, new_id
from companion.storage.connection import Connection
from companion.storage.errors import Missing


@dataclass(frozen=True)
class Arrangement:
    """How a class is divided, as ids. A child is in at most one team and one group."""

    teams: list[list[str]] = field(default_factory=list)
    team_names: list[str] = field(default_factory=list)  # one for each team
    groups: list[list[str]] = field(default_factory=list)

    def of(self, children: Collection[str]) -> "Arrangement":
        """With only these children, each where they were. A team or group that is left empty goes."""

        def kept(members: list[str]) -> list[str]:
            return [member for member in members if member in children]

        teams = [(name, kept(team)) for name, team in zip(self.team_names, self.teams, strict=True) if kept(team)]
        groups = [kept(group) for group in self.groups if kept(group)]
        return Arrangement([team for _, team in teams], [name for name, _ in teams], groups)


class Classes:
    def __init__(self, database: Connection, children: Children) -> None:
        self._database, self._children = database, children

    def names(self) -> list[str]:
        return sorted({child.class_name for child in self._children.all() if child.listed and child.class_name})

    def all(self) -> dict[str, list[str]]:
        """Each class with its children's names."""
        return {name: [child.name for child in self._children.of_class(name)] for name in self.names()}

    def known(self, name: str) -> list[Child]:
        if children := self._children.of_class(name):
            return children
        raise Missing(msg("There is no saved class {name}.", name=quoted(name)))

    def arrangement(self, name: str) -> Arrangement:
        """Empty if there is none, or it cannot be read."""
        rows = self._database.run("SELECT details FROM classes WHERE name = ?", name)
        try:
            saved = Arrangement(**json.loads(rows[0][0] if rows else "{}"))
            return saved.of({child.id for child in self._children.of_class(name)})
        except (ValueError, TypeError):
            return Arrangement()

    def arrange(self, name: str, arrangement: Arrangement) -> None:
        self._database.put("classes", name=name, details=json.dumps(asdict(arrangement)))

    def save(self, name: str, names: Sequence[str], same: Mapping[str, str | None] | None = None) -> None:
        """Sets the list. A name means the child whose id `same` gives for it, or else the one who has that name.

        Those who are no longer on it become former children.
        """
        same = same or {}
        before = self._children.with_guests(name)
        by_name = {child.name.casefold(): child for child in before if child.id not in same.values()}
        found = [self._children.get(same.get(typed) or "") or by_name.get(typed.casefold()) for typed in names]
        staying = [child for child in found if child and child.listed and child.class_name == name]
        listed, taken = [], list(staying)
        for position, (typed, child) in enumerate(zip(names, found, strict=True)):
            if child is None or child not in staying:
                child = child or Child(new_id(), typed)
                if child.pawn is None or child.pawn in (other.pawn for other in taken):
                    child = child._replace(pawn=self._children.free_pawn(taken))
                taken.append(child)
            listed.append(child._replace(name=typed, class_name=name, position=position, former=False))
        ids, spellings = {child.id for child in listed}, {typed.casefold() for typed in names}
        gone = [c for c in before if c.id not in ids and (c.listed or c.name.casefold() in spellings)]
        self._children.save([*listed, *map(_former, gone)])

    def rename(self, name: str, new: str) -> None:
        """With its children, games and lessons."""
        with self._database.transaction():
            self._children.save(_former(guest) for guest in self._children.with_guests(new))
            self._children.save(c._replace(class_name=new) for c in self._children.all() if c.class_name == name)
            self._database.run("UPDATE OR REPLACE classes SET name = ? WHERE name = ?", new, name)
            for table in ("games", "lessons"):
                self._database.run(f"UPDATE {table} SET class = ? WHERE class = ?", new, name)

    def delete(self, name: str) -> None:
        """Its games and its children's answers are kept, and a new class of that name has new children."""
        with self._database.transaction():
            self._children.save(map(_former, self._children.with_guests(name)))
            self._database.run("DELETE FROM classes WHERE name = ?", name)


def _former(child: Child) -> Child:
    return child._replace(position=None, former=True)

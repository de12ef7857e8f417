"""Children and teams. A name is saved here and nowhere else: everything else holds an id."""

import re
import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from companion.games.explained import EXAMPLE_PLAYERS
from companion.games.names import MAX_PLAYERS, unlike
from companion.games.questions import Level
from companion.games.roster import settled_pawns
from companion.messages import Illegal, Words, msg
from companion.storage.connection import Connection
from companion.storage.errors import Missing

COLUMNS = ("id", "name", "class", "position", "former", "pawn", "level", "language")
PLACEHOLDER = re.compile(r"Player ([1-9]\d?)")  # typed for a seat whose child has no name yet


class Child(NamedTuple):
    id: str
    name: str
    class_name: str | None = None  # for a guest, the class that they played with, if any
    position: int | None = None  # on the class's list; None for a guest
    former: bool = False  # taken off the list: their answers are kept, and no typed name finds them
    pawn: int | None = None  # None for a guest who has not chosen one
    level: Level = "core"
    language: str | None = None

    @property
    def listed(self) -> bool:
        return self.position is not None


class Cast(NamedTuple):
    """Who plays a game, as ids."""

    class_name: str | None
    players: list[str]
    teams: list[list[str]]


class Children:
    """Held in memory and replaced whole at each change, so reading needs no lock. Writing needs the store's."""

    def __init__(self, database: Connection) -> None:
        self._database = database
        self._children: dict[str, Child] = {}
        self._teams: dict[str, str] = {}
        self.version = 0  # rises with every change

    def load(self) -> None:
        """Reads them from the file, and writes to it any that a damaged file has lost."""
        rows = self._database.run(f"SELECT {', '.join(COLUMNS)} FROM children ORDER BY rowid")
        children = {row[0]: Child(*row)._replace(former=bool(row[4])) for row in rows}
        teams = dict(self._database.run("SELECT id, name FROM teams"))
        lost = self._children.keys() - children.keys() or self._teams.keys() - teams.keys()
        self._children, self._teams = self._children | children, self._teams | teams
        self.version += 1
        if lost:
            self.erase(())

    def name(self, id: str) -> Words:
        if child := self._children.get(id):
            return child.name
        match id.partition("-"):
            case "player", _, number if number.isdecimal():
                return msg("Player {number}", number=int(number))
            case "robot", _, number if number.isdecimal():
                return msg("Robot") if number == "1" else msg("Robot {number}", number=int(number))
        return id if id in EXAMPLE_PLAYERS else self._teams.get(id) or msg("Someone")

    def get(self, id: str) -> Child | None:
        return self._children.get(id)

    def is_someone(self, id: str) -> bool:
        """A child, a team or a seat such as "Player 1": not a robot, and not a child who has been deleted."""
        return id in self._children or id in self._teams or id.startswith("player-")

    def known(self, id: str) -> Child:
        if child := self.get(id):
            return child
        raise Missing(msg("That child is not saved. They may have been deleted."))

    def level(self, id: str) -> Level:
        return child.level if (child := self.get(id)) else "core"

    def all(self) -> list[Child]:
        return list(self._children.values())

    def teams(self) -> dict[str, str]:
        return self._teams

    def of_class(self, class_name: str | None) -> list[Child]:
        """Its list, in order."""
        listed = (child for child in self._children.values() if child.listed and child.class_name == class_name)
        return sorted(listed, key=lambda child: child.position or 0)

    def with_guests(self, class_name: str | None) -> list[Child]:
        """Those whom a name can mean in this class's games: its list, and the guests who have played with it."""
        return [child for child in self._children.values() if child.class_name == class_name and not child.former]

    def find(self, name: str, class_name: str | None) -> Child | None:
        folded = name.casefold()
        return next((child for child in self.with_guests(class_name) if child.name.casefold() == folded), None)

    def class_for(self, names: Iterable[str]) -> str | None:
        """The class that has most of these names, if it has more than half. None if two have as many."""
        typed = {name.casefold() for name in names}
        found = Counter(child.class_name for child in self.all() if child.listed and child.name.casefold() in typed)
        (best, most), (_, second), *_ = [*found.most_common(2), (None, 0), (None, 0)]
        return best if 2 * most > len(typed) and most > second else None

    def pawns(self, ids: Sequence[str]) -> list[int]:
        """Each child's own animal, or the first free one if they have none or an earlier player has it."""
        return settled_pawns([child.pawn if (child := self.get(id)) else None for id in ids])

    def settle(
        self, players: Sequence[str], teams: Sequence[Sequence[str]] = (), class_name: str | None = None
    ) -> Cast:
        """Turns typed names into ids, saving new guests and teams. Call it in the transaction that starts the game."""
        class_name = class_name or self.class_for([name for team in teams for name in team] or players)
        seated: list[str] = []

        def seat(names: Sequence[str]) -> list[str]:
            for name in names:
                seated.append(self.child_for(name, class_name, seated))
            return seated[len(seated) - len(names) :]

        with self._database.transaction():
            if not teams:
                return Cast(class_name, seat(players), [])
            members = [seat(team) for team in teams]
            named: list[str] = []
            for name in players:
                named.append(self.team_for(unlike(name, map(str, map(self.name, named))), seated))
            return Cast(class_name, named, members)

    def child_for(self, name: str, class_name: str | None, taken: Collection[str] = ()) -> str:
        """The id for a typed name, of a new guest if need be. If that child is `taken`, it is a namesake: "Ada (2)"."""
        if (seat := PLACEHOLDER.fullmatch(name)) and not self.find(name, class_name):
            if (id := f"player-{seat[1]}") not in taken:
                return id
            name = unlike(name, [name])
        name = unlike(name, (child.name for child in self.with_guests(class_name) if child.id in taken))
        child = self.find(name, class_name) or Child(new_id(), name, class_name)
        if not child.listed:  # a guest is spelled as last typed
            self.save([child._replace(name=name)])
        return child.id

    def team_for(self, name: str, members: Iterable[str] = ()) -> str:
        """The id of a new team. One that has the name of one of these children has that child's id."""
        for member in members:
            if (child := self.get(member)) and child.name.casefold() == name.casefold():
                return member
        id = new_id()
        self._save_team(id, name)
        return id

    def change(self, id: str, **fields: Any) -> None:
        """Any of a child's `name`, `pawn`, `level` and `language`, or a team's `name`."""
        if id in self._teams:
            return self._save_team(id, fields.get("name", self._teams[id]))
        before = self.known(id)
        child = before._replace(**fields)
        if not child.former and (self.find(child.name, child.class_name) or child).id != id:
            raise Illegal(msg("Another child is already called {name}.", name=child.name), field="name")
        classmates = self.of_class(child.class_name) if child.listed and child.pawn != before.pawn else []
        swapped = [other._replace(pawn=before.pawn) for other in classmates if other.pawn == child.pawn]
        self.save([child, *swapped[:1]])

    def free_pawn(self, others: Iterable[Child]) -> int:
        """The animal that fewest of these children have."""
        used = Counter(child.pawn for child in others)
        return min(range(MAX_PLAYERS), key=lambda pawn: used[pawn])

    def save(self, children: Iterable[Child]) -> None:
        changed = {child.id: child for child in children if child != self.get(child.id)}
        if changed:
            with self._database.transaction():
                self._write(changed, {})
                self._hold(self._children | changed, self._teams)

    def erase(self, ids: Collection[str]) -> None:
        """Deletes children and teams.

        Both tables are written afresh. SQLite overwrites a deleted row, but not the stale copies that it leaves in a
        page when it moves rows about; emptying a table overwrites its pages whole.
        """
        children = {id: child for id, child in self._children.items() if id not in ids}
        teams = {id: name for id, name in self._teams.items() if id not in ids}
        with self._database.transaction():
            self._database.run("DELETE FROM children")
            self._database.run("DELETE FROM teams")
            self._write(children, teams)
            self._hold(children, teams)

    def _save_team(self, id: str, name: str) -> None:
        with self._database.transaction():
            self._write({}, {id: name})
            self._hold(self._children, self._teams | {id: name})

    def _write(self, children: dict[str, Child], teams: dict[str, str]) -> None:
        for child in children.values():
            self._database.put("children", **dict(zip(COLUMNS, child, strict=True)))
        for id, name in teams.items():
            self._database.put("teams", id=id, name=name)

    def _hold(self, children: dict[str, Child], teams: dict[str, str]) -> None:
        def swap(children: dict[str, Child], teams: dict[str, str]) -> None:
            self._children, self._teams = children, teams
            self.version += 1

        before = self._children, self._teams
        self._database.on_rollback(lambda: swap(*before))
        swap(children, teams)


def new_id() -> str:
    return secrets.token_hex(5)

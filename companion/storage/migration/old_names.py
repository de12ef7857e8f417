"""Works out which child each name in an old game means."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from companion.messages import Name, Words, joined
from companion.storage.children import Children
from companion.storage.spelling import closeness

DELETED = re.compile(r"Someone(?: \((\d+)\))?")  # what a deleted child's name was replaced with
Fields = Mapping[str, Any]  # a saved game's, after one step


class OldNames:
    def __init__(self, children: Children, class_name: str | None, standing: Sequence[Fields]) -> None:
        self._children, final = children, standing[-1]
        everyone = [member for team in final.get("teams", []) for member in team] or final["players"]
        self.class_name = class_name or children.class_for(everyone)
        self._ids: dict[str, str] = {}
        self._seats: dict[tuple[int, str], str] = {}
        self._members = [self.child(name) for name in everyone] if final.get("teams") else []
        for seat, name in enumerate(final["players"]):
            earlier = (fields["players"][seat] for fields in reversed(standing) if seat < len(fields["players"]))
            for was, _ in groupby(earlier):
                if self._handed_over(was, name, final):
                    name = was
                self._seats.setdefault((seat, was), self.player(seat, name))

    def child(self, name: str) -> str:
        if name not in self._ids:
            deleted = DELETED.fullmatch(name) and not self._children.find(name, self.class_name)
            self._ids[name] = f"gone{len(self._ids)}" if deleted else self._children.child_for(name, self.class_name)
        return self._ids[name]

    def player(self, seat: int, name: str) -> str:
        if (seat, name) not in self._seats:
            self._seats[seat, name] = (
                self._children.team_for(name, self._members) if self._members else self.child(name)
            )
        return self._seats[seat, name]

    def players(self, names: Sequence[str]) -> list[str]:
        return [self.player(seat, name) for seat, name in enumerate(names)]

    def teams(self, teams: Sequence[Sequence[str]]) -> list[list[str]]:
        return [[self.child(name) for name in team] for team in teams]

    def sentence(self, text: str, players: Sequence[str]) -> Words:
        """With a `Name` wherever it had one of these players' names. A team called "2" is not taken out of a sum."""
        ids = {
            name: self.player(seat, name) for seat, name in enumerate(players) if name in text and not name.isdigit()
        }
        if not ids:
            return text
        any_name = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
        parts = re.split(rf"(?<!\w)({any_name})(?!\w)", text)
        return joined([Name(ids[part]) if at % 2 else part for at, part in enumerate(parts)], "")

    def _handed_over(self, was: str, name: str, final: Fields) -> bool:
        """Those formats could not tell, and answers followed every rename. They still do, unless the old name is
        another child on the class's list, who then played no more.
        """
        if self._members or was in final["players"]:
            return False
        before, after = (self._children.find(each, self.class_name) for each in (was, name))
        return bool(before and before.listed and ((after and after.listed) or not closeness(was, name)))

"""Saved classes."""

import json
from dataclasses import asdict, dataclass, field

from companion.storage.database import Database


@dataclass(frozen=True)
class Arrangement:
    """How a class is divided. A child is in at most one team and one group."""

    teams: list[list[str]] = field(default_factory=list)
    team_names: list[str] = field(default_factory=list)  # one for each team
    groups: list[list[str]] = field(default_factory=list)

    def of(self, names: list[str]) -> "Arrangement":
        """With only these children, each where they were. A team or group that is left empty goes."""

        def kept(members: list[str]) -> list[str]:
            return [member for member in members if member in names]

        teams = [(name, kept(team)) for name, team in zip(self.team_names, self.teams, strict=True) if kept(team)]
        groups = [kept(group) for group in self.groups if kept(group)]
        return Arrangement([team for _, team in teams], [name for name, _ in teams], groups)


class Classes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, list[str]]:
        """Leaves out any that cannot be read."""
        rows = self._database.run("SELECT name, names FROM classes WHERE json_valid(names) ORDER BY name")
        return {name: json.loads(names) for name, names in rows}

    def arrangement(self, name: str, names: list[str]) -> Arrangement:
        """The saved one, for these children. It is empty if there is none, or it cannot be read."""
        rows = self._database.run("SELECT details FROM classes WHERE name = ?", name)
        try:
            return Arrangement(**json.loads(rows[0][0] if rows else "{}")).of(names)
        except (ValueError, TypeError):
            return Arrangement()

    def save(self, name: str, names: list[str], arrangement: Arrangement | None = None) -> None:
        """With no arrangement, the children who stay keep their teams and groups."""
        details = json.dumps(asdict(arrangement or self.arrangement(name, names)))
        sql = "REPLACE INTO classes (name, names, details) VALUES (?, ?, ?)"
        self._database.run(sql, name, json.dumps(names), details)

    def remove_child(self, class_name: str, child: str) -> None:
        """From the list, the teams and the groups. A class with nobody left is deleted."""
        if names := [name for name in self.all().get(class_name, []) if name != child]:
            self.save(class_name, names)
        else:
            self.delete(class_name)

    def delete(self, name: str) -> None:
        self._database.run("DELETE FROM classes WHERE name = ?", name)

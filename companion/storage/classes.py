"""Saved classes."""

import json

from companion.storage.database import Database


class Classes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, list[str]]:
        """Leaves out any that cannot be read."""
        rows = self._database.run("SELECT name, names FROM classes WHERE json_valid(names) ORDER BY name")
        return {name: json.loads(names) for name, names in rows}

    def save(self, name: str, names: list[str]) -> None:
        self._database.run("REPLACE INTO classes (name, names) VALUES (?, ?)", name, json.dumps(names))

    def delete(self, name: str) -> None:
        self._database.run("DELETE FROM classes WHERE name = ?", name)

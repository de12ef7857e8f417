"""Named values that outlive a restart, such as the last names used."""

import json
from typing import Any

from companion.storage.connection import Connection


class Settings:
    def __init__(self, database: Connection) -> None:
        self._database = database

    def get(self, name: str) -> Any:
        """None when it was never set, or cannot be read."""
        rows = self._database.run("SELECT value FROM settings WHERE name = ? AND json_valid(value)", name)
        return json.loads(rows[0][0]) if rows else None

    def set(self, name: str, value: object) -> None:
        self._database.run("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

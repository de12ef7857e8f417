"""The groups' tables that are open, so that a restart finds them again."""

import json
from typing import Any

from companion.storage.connection import Connection as Database


class SavedTables:
    """Methods that write must be called inside `database.transaction()`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Any]:
        """Each table's details by its id, in order. Leaves out any that cannot be read."""
        rows = self._database.run("SELECT id, details FROM open_tables WHERE json_valid(details) ORDER BY position")
        return {id: json.loads(details) for id, details in rows}

    def replace(self, tables: dict[str, Any]) -> None:
        self._database.run("DELETE FROM open_tables")
        for position, (id, details) in enumerate(tables.items()):
            self._database.run("INSERT INTO open_tables VALUES (?, ?, ?)", id, position, json.dumps(details))

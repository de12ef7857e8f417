"""Each table's game and switches."""

import json
from typing import Any, NamedTuple

import msgspec

from companion.storage.connection import Connection

LAPTOP = "laptop"  # the id of the laptop's own table


class SavedTable(NamedTuple):
    game: str | None = None
    paused: bool = False
    think_first: bool | None = None  # None until the teacher has chosen
    camera_hidden: bool = False
    taps: tuple[str, ...] = ()  # the ids of the latest commands
    winding_up: bool = False  # after "Last round for all"


class Tables:
    def __init__(self, database: Connection) -> None:
        self._database = database

    def get(self, id: str) -> SavedTable:
        """The defaults, for a table that has saved nothing that can be read."""
        rows = self._database.run(f"SELECT {', '.join(SavedTable._fields)} FROM tables WHERE id = ?", id)
        try:
            table = SavedTable(*rows[0])
            return msgspec.convert(table._replace(taps=json.loads(rows[0][4])), SavedTable, strict=False)
        except (LookupError, ValueError, TypeError, msgspec.ValidationError):
            return SavedTable()

    def update(self, id: str, **fields: Any) -> None:
        """Takes any fields of `SavedTable`."""
        table = self.get(id)._replace(**fields)
        self._database.put("tables", id=id, **table._asdict() | {"taps": json.dumps(table.taps)})

    def forget(self, id: str) -> None:
        self._database.run("DELETE FROM tables WHERE id = ?", id)

"""Think first: which throws still hide their answer."""

from companion.storage.connection import Connection
from companion.storage.steps import Step


class Questions:
    def __init__(self, database: Connection) -> None:
        self._database = database

    def hide(self, game: str, throws: list[Step]) -> None:
        for throw in throws:
            self._database.run("INSERT OR IGNORE INTO hidden VALUES (?, ?)", game, throw.question)

    def show(self, game: str, last: int) -> None:
        """Every standing throw up to step `last`."""
        standing = "SELECT question FROM steps WHERE game = ?1 AND number <= ?2"
        self._database.run(f"DELETE FROM hidden WHERE game = ?1 AND +question IN ({standing})", game, last)

    def first_hidden(self, game: str) -> int | None:
        if not self._database.run("SELECT 1 FROM hidden WHERE game = ?", game):
            return None
        hidden = "SELECT question FROM hidden WHERE game = ?1"
        sql = f"SELECT min(number) FROM steps WHERE game = ?1 AND question IN ({hidden})"
        return self._database.run(sql, game)[0][0]

"""Think first's saved data: which throws still hide their answer, and the answers that were given.

A throw that is asked about carries a question id, which follows it through undo, redo and corrections. An answer counts
only while a throw with its question id and its dice stands, so nothing has to be deleted when a throw is taken back.
"""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from companion import messages
from companion.storage.database import Database
from companion.storage.games import Step, digits

STANDING = "answers JOIN steps USING (game, question, dice)"


class Answer(NamedTuple):
    game: str
    dice: str
    time: float
    attempt: int  # 1 or 2
    given: int
    right: bool
    asked: dict[str, Any]  # the question as it was put: see docs/saved-data.md


class Questions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def hide(self, game: str, throws: list[Step]) -> None:
        for throw in throws:
            self._database.run("INSERT INTO hidden VALUES (?, ?)", game, throw.question)

    def show(self, game: str, last: int) -> None:
        """Every standing throw up to step `last`."""
        standing = "SELECT 1 FROM steps WHERE steps.game = hidden.game AND question = hidden.question AND number <= ?"
        self._database.run(f"DELETE FROM hidden WHERE game = ? AND EXISTS ({standing})", game, last)

    def first_hidden(self, game: str) -> int | None:
        sql = "SELECT min(+number) FROM hidden CROSS JOIN steps USING (game, question) WHERE hidden.game = ?"
        return self._database.run(sql, game)[0][0]

    def attempts(self, game: str, throw: Step) -> int:
        sql = "SELECT count(*) FROM answers WHERE game = ? AND question = ? AND dice = ?"
        return self._database.run(sql, game, throw.question, digits(throw.action))[0][0]

    def add_answer(self, game: str, throw: Step, given: int, right: bool, asked: dict[str, Any]) -> None:
        row = (game, throw.question, digits(throw.action), time.time(), self.attempts(game, throw) + 1, given, right)
        self._database.run("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row, messages.dumps(asked))

    def answers(self, since: float, until: float) -> list[Answer]:
        """Those that count, oldest first."""
        rows = self._database.run(
            f"SELECT game, dice, time, attempt, given, is_right, asked FROM {STANDING} "
            "WHERE time >= ? AND time < ? AND json_valid(asked) ORDER BY answers.rowid",
            since,
            until,
        )
        return [Answer._make((*row[:5], bool(row[5]), messages.loads(row[6]))) for row in rows]

    def rewrite_answers(self, game: str, rewrite: Callable[[dict[str, Any]], dict[str, Any] | None]) -> None:
        """Changes what is noted with each of a game's answers, standing or not. None deletes the answer."""
        for row, text in self._database.run("SELECT rowid, asked FROM answers WHERE game = ?", game):
            if asked := rewrite(messages.loads(text)):
                self._database.run("UPDATE answers SET asked = ? WHERE rowid = ?", messages.dumps(asked), row)
            else:
                self._database.run("DELETE FROM answers WHERE rowid = ?", row)

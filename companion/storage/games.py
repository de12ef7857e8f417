"""Saved games. A game is its list of steps: each is an action, with the state that it led to.

Every change replaces the end of that list and keeps the end that it replaced, so undo and redo are one swap.
"""

import json
import re
import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion import messages
from companion.games.actions import Action
from companion.games.catalogue import all_games, restored, saved
from companion.games.errors import Illegal
from companion.games.game import Game
from companion.games.words import quoted
from companion.storage.database import Database
from companion.storage.errors import FromNewerVersion, Missing, Unreadable

Row = tuple[str | None, str, str, str | None]  # a step as saved: dice, action, state, question


class Step(NamedTuple):
    number: int  # 0 is the start
    action: Action
    game: Game  # after the action
    question: str | None = None  # the id of a throw that was made under think first


class HiddenAnswer(NamedTuple):
    """How far the board has got while answers are being held back."""

    shown: int  # the last step that the class has seen
    asking: bool  # whether the next throw's question is up


@dataclass(frozen=True)
class Record:
    """A saved game as it stands."""

    id: str
    started: float
    played: float
    revision: int
    can_undo: bool
    can_redo: bool
    hidden: HiddenAnswer | None
    latest: Step
    class_name: str | None
    replaced: str | None  # the game that this one took the place of, until something happens in this one


class SavedGames:
    """Methods that write more than one row must be called inside `database.transaction()`."""

    def __init__(self, database: Database, id_prefix: str = "") -> None:
        self.database = database
        self.id_prefix = id_prefix

    def add(self, game: Game, table_key: str, class_name: str | None = None, replaced: str | None = None) -> str:
        id, now = self.id_prefix + secrets.token_hex(6), time.time()
        sql = "INSERT INTO games (id, started, played, table_key, class, replaced) VALUES (?, ?, ?, ?, ?, ?)"
        self.database.run(sql, id, now, now, table_key, class_name, replaced)
        self._insert(id, 0, [_row(Step(0, Action("start"), game))])
        return id

    def record(self, id: str) -> Record:
        started, played, revision, changes, shown, asking, class_name, replaced = row = self._game_row(id)
        if any(isinstance(value, str | bytes) for value in row[:6]):
            raise Unreadable
        undone = self.database.run("SELECT 1 FROM changes WHERE game = ? AND number = ?", id, changes + 1)
        hidden = None if shown is None else HiddenAnswer(shown, bool(asking))
        latest = self._step(id, "ORDER BY number DESC LIMIT 1")
        return Record(id, started, played, revision, changes > 0, bool(undone), hidden, latest, class_name, replaced)

    def exists(self, id: str) -> bool:
        return bool(self.database.run("SELECT 1 FROM games WHERE id = ?", id))

    def played_between(self, since: float, until: float, thrown: bool = False) -> dict[str, str | None]:
        """Each game's id with its class, the most recently played first. With `thrown`, only those with a throw."""
        has_a_throw = "EXISTS (SELECT 1 FROM steps WHERE game = id AND +dice IS NOT NULL)"
        sql = f"SELECT id, class FROM games WHERE played >= ? AND started < ? AND (NOT ? OR {has_a_throw})"
        return dict(self.database.run(f"{sql} ORDER BY played DESC", since, until, thrown))

    def ids_at(self, table_key: str) -> list[str]:
        """The games that were started at one table, oldest first."""
        return [id for (id,) in self.database.run("SELECT id FROM games WHERE table_key = ? ORDER BY rowid", table_key)]

    def children(self, id: str) -> list[str]:
        """The players of a game, or the members of its teams. Empty if it cannot be read."""
        try:
            game = self._step(id, "ORDER BY number DESC LIMIT 1").game
        except (Unreadable, FromNewerVersion):
            return []
        return [member for team in game.teams for member in team] or game.players

    def mentions(self, id: str, text: str) -> bool:
        """A quick test, before reading a game, of whether any of its steps holds this text."""
        sql = "SELECT 1 FROM steps WHERE game = ? AND instr(state, ?) LIMIT 1"
        return bool(self.database.run(sql, id, json.dumps(text)))

    def size(self) -> int:
        return self.database.run("SELECT count(*) FROM games")[0][0]

    def every_step(self, id: str) -> list[Step]:
        """Those that stand, and those that are kept for undo and redo."""
        kept = self.database.run("SELECT other_steps FROM changes WHERE game = ?", id)
        return self.steps(id) + [_step(0, *row[1:]) for (other,) in kept for row in _rows(other)]

    def step(self, id: str, number: int) -> Step:
        return self._step(id, "AND number = ?", number)

    def steps(self, id: str, first: int = 0) -> list[Step]:
        return self._steps(id, "AND number >= ? ORDER BY number", first)

    def throws_up_to(self, id: str, last: int, limit: int) -> list[Step]:
        """Newest first."""
        return self._steps(id, "AND +dice IS NOT NULL AND number <= ? ORDER BY number DESC LIMIT ?", last, limit)

    def throws_after(self, id: str, number: int, limit: int) -> list[Step]:
        return self._steps(id, "AND +dice IS NOT NULL AND number > ? ORDER BY number LIMIT ?", number, limit)

    def count_throws_after(self, id: str, number: int) -> int:
        return self.database.run("SELECT count(dice) FROM steps WHERE game = ? AND number > ?", id, number)[0][0]

    def throw_counts(self, ids: list[str] | None) -> dict[str, int]:
        """How often each throw was made, such as {"125": 2}, in these games or in all."""
        if ids is None:
            rows = self.database.run("SELECT dice, count(*) FROM steps WHERE dice IS NOT NULL GROUP BY dice")
        else:
            which = "game IN (SELECT value FROM json_each(?)) AND +dice IS NOT NULL"
            rows = self.database.run(f"SELECT dice, count(*) FROM steps WHERE {which} GROUP BY +dice", json.dumps(ids))
        return {dice: times for dice, times in rows if re.fullmatch("[1-6]{1,6}", str(dice))}

    def change(self, id: str, first: int, steps: Iterable[Step]) -> None:
        """Replaces the steps from `first` on. What had been undone can no longer be redone."""
        made = self._changes(id)
        replaced = self._swap(id, first, [_row(step) for step in steps], made + 1)
        self.database.run("DELETE FROM changes WHERE game = ? AND number > ?", id, made)
        self.database.run("INSERT INTO changes VALUES (?, ?, ?, ?)", id, made + 1, first, json.dumps(replaced))

    def turn_back(self, id: str, redo: bool) -> None:
        """Undoes or redoes one change."""
        number = self._changes(id) + redo
        rows = self.database.run(
            "SELECT first_step, other_steps FROM changes WHERE game = ? AND number = ?", id, number
        )
        if not rows:
            raise Illegal(f"There is nothing to {'redo' if redo else 'undo'}.")
        [(first, other)] = rows
        replaced = self._swap(id, first, _rows(other), number if redo else number - 1)
        self._keep(id, number, replaced)

    def set_hidden(self, id: str, hidden: HiddenAnswer | None) -> None:
        self.database.run("UPDATE games SET shown = ?, asking = ? WHERE id = ?", *(hidden or (None, False)), id)

    def delete(self, id: str | None) -> None:
        """One game, or all of them."""
        if id is not None:
            self._game_row(id)
        self.database.run("DELETE FROM games WHERE id = coalesce(?, id)", id)
        self.claim(id)

    def claim(self, id: str | None) -> None:
        """Stops an undo at any other table from bringing this game back."""
        self.database.run("UPDATE games SET replaced = NULL WHERE replaced = ?", id)

    def rewrite(self, id: str, rewrite: Callable[[Step], Step]) -> None:
        """Changes every step of a game in place, those kept for undo and redo too."""
        for step in self.steps(id):
            sql = "UPDATE steps SET dice = ?, action = ?, state = ?, question = ? WHERE game = ? AND number = ?"
            self.database.run(sql, *_row(rewrite(step)), id, step.number)
        for number, other in self.database.run("SELECT number, other_steps FROM changes WHERE game = ?", id):
            self._keep(id, number, [_row(rewrite(_step(0, *row[1:]))) for row in _rows(other)])

    def _keep(self, id: str, change: int, rows: list[Row]) -> None:
        sql = "UPDATE changes SET other_steps = ? WHERE game = ? AND number = ?"
        self.database.run(sql, json.dumps(rows), id, change)

    def _game_row(self, id: str) -> tuple[Any, ...]:
        rows = self.database.run(
            "SELECT started, played, revision, changes, shown, asking, class, replaced FROM games WHERE id = ?", id
        )
        if not rows:
            raise Missing(f"There is no saved game {quoted(id)}.")
        return rows[0]

    def _changes(self, id: str) -> int:
        return self.database.run("SELECT changes FROM games WHERE id = ?", id)[0][0]

    def _swap(self, id: str, first: int, rows: list[Row], changes: int) -> list[Row]:
        tail = "FROM steps WHERE game = ? AND number >= ?"
        replaced = self.database.run(f"SELECT dice, action, state, question {tail} ORDER BY number", id, first)
        self.database.run(f"DELETE {tail}", id, first)
        self._insert(id, first, rows)
        sql = "UPDATE games SET revision = revision + 1, changes = ?, played = ?, replaced = NULL WHERE id = ?"
        self.database.run(sql, changes, time.time(), id)
        return replaced

    def _insert(self, id: str, first: int, rows: list[Row]) -> None:
        for number, row in enumerate(rows, first):
            self.database.run(
                "INSERT INTO steps (game, number, dice, action, state, question) VALUES (?, ?, ?, ?, ?, ?)",
                id,
                number,
                *row,
            )

    def _steps(self, id: str, which: str, *values: int) -> list[Step]:
        rows = self.database.run(
            f"SELECT number, action, state, question FROM steps WHERE game = ? {which}", id, *values
        )
        return [_step(*row) for row in rows]

    def _step(self, id: str, which: str, *values: int) -> Step:
        steps = self._steps(id, which, *values)
        if not steps:
            raise Unreadable
        return steps[0]


def digits(action: Action) -> str | None:
    return "".join(map(str, action.value)) if action.kind == "roll" else None


def _row(step: Step) -> Row:
    action, state = json.dumps(dict([step.action])), messages.dumps(saved(step.game))
    return digits(step.action), action, state, step.question


def _rows(text: str) -> list[Row]:
    """Rows that were kept by format 1 have no question."""
    try:
        return [(row[0], row[1], row[2], row[3] if row[3:] else None) for row in _loaded(text)]
    except (TypeError, LookupError) as error:
        raise Unreadable from error


def _step(number: int, action: str, state: str, question: str | None) -> Step:
    try:
        [(kind, value)], fields = _loaded(action).items(), _loaded(state)
        known = all_games().get(fields["game"])
        if not known or fields["rules"] > known.about.rules_version:
            raise FromNewerVersion("That game was saved by a newer Dice Companion. Update Dice Companion to play it.")
        return Step(number, Action(kind, value), restored(fields), question)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Unreadable from error


def _loaded(text: str) -> Any:
    try:
        return messages.loads(text)
    except (ValueError, TypeError) as error:
        raise Unreadable from error

"""Saved games. A game is its list of steps: each is an action, with the state that it led to.

Every change replaces the end of that list and keeps the end that it replaced, so undo and redo are one swap.
"""

import json
import re
import secrets
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import msgspec

from companion.games.actions import Action
from companion.games.game import Game
from companion.messages import Illegal, msg, quoted
from companion.storage.answers import Answers
from companion.storage.connection import Connection
from companion.storage.errors import Missing, Unreadable
from companion.storage.steps import Step, StepRow, encoded, packed, unpacked

GAMES_AT_ONCE = 25  # in one query of a report, which holds up a throw for as long as it runs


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
    undo_author: str  # who made the change that undo would take back, or who started the game if there is none
    redo_author: str


class SavedGames:
    """Methods that write more than one row must be called inside `database.transaction()`."""

    def __init__(self, database: Connection, answers: Answers, id_prefix: str = "") -> None:
        self.database, self._answers = database, answers
        self.id_prefix = id_prefix

    def add(
        self, game: Game, table_id: str, class_name: str | None = None, replaced: str | None = None, author: str = ""
    ) -> str:
        id, now = self.id_prefix + secrets.token_hex(6), time.time()
        row = {"id": id, "kind": game.about.id, "class": class_name, "table_id": table_id, "author": author}
        self.database.put("games", **row, started=now, played=now, replaced=replaced)
        self.insert(id, 0, self.rows(id, [Step(0, Action("start"), game)], [int(now)]))
        return id

    def record(self, id: str) -> Record:
        started, played, revision, changes, shown, asking, class_name, replaced, starter = row = self._game_row(id)
        if any(isinstance(value, str | bytes) for value in row[:6]):
            raise Unreadable
        sql = "SELECT number, author FROM changes WHERE game = ? AND number IN (?2, ?2 + 1)"
        authors = dict(self.database.run(sql, id, changes))
        return Record(
            *(id, started, played, revision),
            can_undo=changes > 0,
            can_redo=changes + 1 in authors,
            hidden=None if shown is None else HiddenAnswer(shown, bool(asking)),
            latest=self._step(id, "ORDER BY number DESC LIMIT 1"),
            class_name=class_name,
            replaced=replaced,
            undo_author=authors.get(changes, starter),
            redo_author=authors.get(changes + 1, ""),
        )

    def exists(self, id: str) -> bool:
        return bool(self.database.run("SELECT 1 FROM games WHERE id = ?", id))

    def played_between(self, since: float, until: float, class_name: str | None = None) -> list[str]:
        """The ids, the most recently played first. With no class, those of every class and of none."""
        sql = "SELECT id FROM games WHERE played >= ?1 AND started < ?2 AND (?3 IS NULL OR class = ?3)"
        return [id for (id,) in self.database.run(f"{sql} ORDER BY played DESC", since, until, class_name)]

    def with_a_throw(self, ids: Sequence[str]) -> list[str]:
        sql = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM steps WHERE game = value AND dice NOT NULL)"
        return [id for some in _batches(ids, 10 * GAMES_AT_ONCE) for (id,) in self.database.run(sql, some)]

    def last_played(self, table_id: str | None = None) -> float:
        """When a game was last started or changed, at one table or at any. 0 if none was."""
        sql = "SELECT max(played) FROM games WHERE typeof(played) = 'real' AND table_id = coalesce(?, table_id)"
        return self.database.run(sql, table_id)[0][0] or 0

    def in_starting_order(self, ids: Sequence[str]) -> list[str]:
        sql = "SELECT started, id FROM games WHERE id IN (SELECT value FROM json_each(?))"
        return [id for _, id in sorted(row for some in _batches(ids, 250) for row in self.database.run(sql, some))]

    def ids_at(self, table_id: str, since: float = 0) -> list[str]:
        """The games that were started at one table, oldest first."""
        sql = "SELECT id FROM games WHERE table_id = ? AND started >= ? ORDER BY started, rowid"
        return [id for (id,) in self.database.run(sql, table_id, since)]

    def ids_with(self, player: str) -> list[str]:
        """The games that a child or team has ever been in, even if that was undone."""
        return [id for (id,) in self.database.run("SELECT game FROM players WHERE player = ?", player)]

    def classes_with(self, player: str) -> set[str | None]:
        sql = "SELECT class FROM players JOIN games ON id = game WHERE player = ?"
        return {name for (name,) in self.database.run(sql, player)}

    def of_child(self, child: str, kind: str, limit: int) -> list[str]:
        """A child's games of one kind, the most recently played first."""
        sql = "SELECT id FROM players JOIN games ON id = game WHERE player = ? AND kind = ? ORDER BY played DESC"
        return [id for (id,) in self.database.run(f"{sql} LIMIT ?", child, kind, limit)]

    def players(self, id: str) -> list[str]:
        """Every child and team that has ever been in a game."""
        return [player for (player,) in self.database.run("SELECT player FROM players WHERE game = ?", id)]

    def kind(self, id: str) -> str:
        """Which game it is, such as "martinetti"."""
        return next((kind for (kind,) in self.database.run("SELECT kind FROM games WHERE id = ?", id)), "")

    def size(self) -> int:
        return self.database.run("SELECT count(*) FROM games")[0][0]

    def step(self, id: str, number: int) -> Step:
        return self._step(id, "AND number = ?", number)

    def steps(self, id: str, first: int = 0) -> list[Step]:
        return self._steps(id, "AND number >= ? ORDER BY number", first)

    def throws_up_to(self, id: str, last: int, limit: int) -> list[Step]:
        """Newest first."""
        return self._steps(id, "AND dice NOT NULL AND number <= ? ORDER BY number DESC LIMIT ?", last, limit)

    def throws_after(self, id: str, number: int, limit: int) -> list[Step]:
        return self._steps(id, "AND dice NOT NULL AND number > ? ORDER BY number LIMIT ?", number, limit)

    def count_throws_after(self, id: str, number: int) -> int:
        return self.database.run("SELECT count(dice) FROM steps WHERE game = ? AND number > ?", id, number)[0][0]

    def throw_counts(self, ids: Sequence[str], since: float, until: float) -> Counter[str]:
        """How often each throw, such as "125", was made in these games between these times. A robot's are left out."""
        counts: Counter[str] = Counter()
        for some in _batches(sorted(ids), GAMES_AT_ONCE):
            [(throws,)] = self.database.run(
                "SELECT group_concat(dice) FROM steps WHERE game IN (SELECT value FROM json_each(?)) "
                "AND time >= ? AND time < ? AND NOT robot",
                *(some, since, until),
            )
            counts.update(str(throws).split(","))
        return Counter({dice: times for dice, times in counts.items() if re.fullmatch("[1-6]{1,6}", dice)})

    def change(self, id: str, first: int, steps: Iterable[Step], author: str = "") -> None:
        """Replaces the steps from `first` on. What had been undone can no longer be redone."""
        steps, made = list(steps), self._changes(id)
        # A corrected game's throws keep their times. Matching from the end allows for one that was removed.
        sql = "SELECT time FROM steps WHERE game = ? AND number >= ? ORDER BY number"
        times = [when for (when,) in self.database.run(sql, id, first)] or [int(time.time())]
        times = (times[:1] * len(steps) + times)[len(times) :]
        replaced = self._swap(id, first, self.rows(id, steps, times), made + 1, undoing=False)
        self.database.run("DELETE FROM changes WHERE game = ? AND number > ?", id, made)
        self.database.put("changes", game=id, number=made + 1, first_step=first, author=author, other_steps=replaced)

    def extend(self, id: str, steps: Sequence[Step]) -> None:
        """Adds steps to the latest change, so that one undo takes back a child's throw with the robot's reply."""
        made = self._changes(id)
        self.insert(id, steps[0].number, self.rows(id, steps, [int(time.time())] * len(steps)))
        self.database.run("DELETE FROM changes WHERE game = ? AND number > ?", id, made)
        self.database.run("UPDATE games SET revision = revision + 1, played = ? WHERE id = ?", time.time(), id)
        self._answers.follow(id, (), {s.question: partial(self.step, id, s.number) for s in steps if s.question})

    def turn_back(self, id: str, redo: bool) -> None:
        """Undoes or redoes one change."""
        number, which = self._changes(id) + redo, "WHERE game = ? AND number = ?"
        rows = self.database.run(f"SELECT first_step, other_steps FROM changes {which}", id, number)
        if not rows:
            raise Illegal(msg("There is nothing to redo.") if redo else msg("There is nothing to undo."))
        [(first, other)] = rows
        try:
            steps = msgspec.msgpack.decode(other, type=list[tuple[int, str | None, int, str | None, bytes]])
        except (msgspec.DecodeError, TypeError) as error:
            raise Unreadable from error
        replaced = self._swap(id, first, list(map(StepRow._make, steps)), number if redo else number - 1, not redo)
        self.database.run(f"UPDATE changes SET other_steps = ? {which}", replaced, id, number)

    def set_hidden(self, id: str, hidden: HiddenAnswer | None) -> None:
        self.database.run("UPDATE games SET shown = ?, asking = ? WHERE id = ?", *(hidden or (None, False)), id)

    def delete(self, id: str | None) -> None:
        """One game, or all of them. `Store.delete_games` also forgets the guests who played in no other."""
        if id is None:
            self.database.run("DELETE FROM games")
        else:
            self._game_row(id)
            self.database.run("DELETE FROM games WHERE id = ?", id)
            self.claim(id)

    def claim(self, id: str | None) -> None:
        """Stops an undo at any other table from bringing this game back."""
        self.database.run("UPDATE games SET replaced = NULL WHERE replaced = ?", id)

    def rows(self, id: str, steps: Sequence[Step], times: Sequence[int]) -> list[StepRow]:
        """Packs steps for a game, and notes who is in them. Its first throw becomes its dictionary."""
        rows, dictionary = [], self._dictionary(id)
        for step, when in zip(steps, times, strict=True):
            state = encoded(step)
            if step.dice and not dictionary:
                self.database.put("dictionaries", game=id, state=zlib.compress(dictionary := state))
            if not step.dice:  # a throw brings nobody in
                self.note_players(id, step.game)
            robot = int(bool(step.dice) and step.thrower.startswith("robot-"))
            rows.append(StepRow(when, step.dice, robot, step.question, packed(state, dictionary)))
        return rows

    def note_players(self, id: str, game: Game) -> None:
        for player in {*game.players, *(member for team in game.teams for member in team)}:
            self.database.run("INSERT OR IGNORE INTO players VALUES (?, ?)", id, player)

    def _game_row(self, id: str) -> tuple[Any, ...]:
        rows = self.database.run(
            "SELECT started, played, revision, changes, shown, asking, class, replaced, author FROM games WHERE id = ?",
            id,
        )
        if not rows:
            raise Missing(msg("There is no saved game {id}.", id=quoted(id)))
        return rows[0]

    def _changes(self, id: str) -> int:
        return self._game_row(id)[3]

    def _swap(self, id: str, first: int, rows: list[StepRow], changes: int, undoing: bool) -> bytes:
        """Returns the steps that were there, as `changes` keeps them."""
        tail = "FROM steps WHERE game = ? AND number >= ?"
        replaced = self.database.run(f"SELECT {', '.join(StepRow._fields)} {tail} ORDER BY number", id, first)
        self.database.run(f"DELETE {tail}", id, first)
        self.insert(id, first, rows)
        sql = "UPDATE games SET revision = revision + 1, changes = ?, played = ?, replaced = NULL WHERE id = ?"
        self.database.run(sql, changes, time.time(), id)
        removed = [] if undoing else [row.question for row in map(StepRow._make, replaced) if row.question]
        standing = {row.question: partial(self.step, id, n) for n, row in enumerate(rows, first) if row.question}
        self._answers.follow(id, removed, standing)
        return kept(replaced)

    def insert(self, id: str, first: int, rows: list[StepRow]) -> None:
        for number, row in enumerate(rows, first):
            self.database.put("steps", game=id, number=number, **row._asdict())

    def _dictionary(self, id: str) -> bytes:
        rows = self.database.run("SELECT state FROM dictionaries WHERE game = ?", id)
        try:
            return zlib.decompress(rows[0][0]) if rows else b""
        except (zlib.error, TypeError) as error:
            raise Unreadable from error

    def _steps(self, id: str, which: str, *values: int) -> list[Step]:
        rows = self.database.run(f"SELECT number, question, state FROM steps WHERE game = ? {which}", id, *values)
        dictionary = self._dictionary(id) if rows else b""
        return [unpacked(number, question, state, dictionary) for number, question, state in rows]

    def _step(self, id: str, which: str, *values: int) -> Step:
        steps = self._steps(id, which, *values)
        if not steps:
            raise Unreadable
        return steps[0]


def kept(rows: Sequence[StepRow]) -> bytes:
    """Steps as a change keeps them."""
    return msgspec.msgpack.encode(rows)


def _batches(ids: Sequence[str], size: int) -> list[str]:
    return [json.dumps(ids[first : first + size]) for first in range(0, len(ids), size)]

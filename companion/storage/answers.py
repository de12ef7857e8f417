"""The answers that children gave.

A throw that is asked about has a question id, which follows it through undo, redo and corrections. An answer records
what a child did, so undoing its throw keeps it. It stops counting when the throw is corrected or removed as misread.
"""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple, Self

from companion.games.questions import Level, Question, Verdict
from companion.messages import Words, dumps, loads
from companion.storage.children import Children
from companion.storage.connection import Connection
from companion.storage.steps import Step

FIRST_TRIES = "counts = 1 AND attempt = 1"  # as in the index first_tries, or SQLite will not use it
# A right first try earns a star, but not while its answer is hidden: the star would give it away.
STAR = f"""is_right AND {FIRST_TRIES} AND NOT EXISTS (
    SELECT 1 FROM hidden WHERE hidden.game = answers.game AND hidden.question = answers.question)"""
SEPARATOR = "; "  # between facts
COLUMNS = (
    *("game", "question", "dice", "thrower", "turn", "child", "seated", "time", "attempt", "given", "is_right"),
    *("counts", "skill", "facts", "missed", "asked"),
)


@dataclass(frozen=True)
class Asked:
    """A question as it was put to one child."""

    text: Words
    answer: int
    skill: str
    facts: Sequence[str]
    sum: Words = ""
    level: str = "core"
    labels: Mapping[int, Words] = field(default_factory=dict)  # where an answer is no number, as for "Who wins?"
    missed: Sequence[str] | None = None  # the facts that a wrong answer counts against; None for all of them
    on_track: bool = False  # an answer is a position, and its label the number that is printed there

    @classmethod
    def of(cls, question: Question, verdict: Verdict) -> Self:
        values = (verdict.given, question.answer)
        labels = {value: label for value in values if str(label := question.label(value)) != str(value)}
        details = question.sum_text, question.level, labels, verdict.missed, question.kind == "space"
        return cls(question.text, question.answer, question.skill, verdict.facts, *details)

    def columns(self, right: bool) -> dict[str, Any]:
        missed = () if right else self.facts if self.missed is None else self.missed
        rest = [self.text, self.answer, self.sum, self.level, [list(label) for label in self.labels.items()]]
        return {
            "is_right": right,
            "skill": str(self.skill),
            "facts": SEPARATOR.join(self.facts),
            "missed": SEPARATOR.join(missed),
            "asked": dumps([*rest, True] if self.on_track else rest),
        }


class Given(NamedTuple):
    child: str
    attempt: int  # from 1
    given: int
    right: bool
    seated: bool


class Answer(NamedTuple):
    number: int  # tells the order of answers that were given in the same second
    game: str
    dice: str
    time: int
    child: str
    attempt: int
    given: int
    right: bool
    asked: Asked


class Tally(NamedTuple):
    """A child's first tries that are alike in all of this."""

    skill: str
    facts: str
    missed: str
    right: bool
    times: int


class Answers:
    def __init__(self, database: Connection, children: Children) -> None:
        self._database, self._children = database, children

    def question_id(self, game: str, throw: Step) -> str:
        """For a throw about to be played. One that was taken back and is made again keeps its id, and its tries."""
        sql = "SELECT question, dice FROM answers WHERE game = ? AND thrower = ? AND turn = ? ORDER BY rowid DESC"
        for question, dice in self._database.run(sql, game, throw.thrower, throw.turn):
            standing = "SELECT 1 FROM steps WHERE game = ? AND question = ?"
            if _alike(dice, throw) and not self._database.run(standing, game, question):
                return question
        return new_question_id()

    def add(
        self, game: str, throw: Step, child: str, given: int, right: bool, asked: Asked, seated: bool = False
    ) -> int:
        """Returns which try it was. An answer that is `seated`, from a child's own device, is not the thrower's."""
        attempt = 1 + sum(each.child == child for each in self.to(game, throw))
        self.put(
            **{"game": game, "question": throw.question, "dice": throw.dice, "thrower": throw.thrower},
            **{"turn": throw.turn, "child": child, "seated": seated, "time": int(time.time()), "attempt": attempt},
            **{"given": given, "counts": True, **asked.columns(right)},
        )
        return attempt

    def put(self, **row: object) -> None:
        self._database.run("INSERT OR IGNORE INTO players VALUES (?, ?)", row["game"], row["child"])
        sql = "UPDATE games SET answered = ?2 WHERE id = ?1 AND coalesce(answered, 0) < ?2"
        self._database.run(sql, row["game"], row["time"])
        self._database.put("answers", **row)

    def to(self, game: str, throw: Step) -> list[Given]:
        """Everyone's answers to a throw that stands, oldest first."""
        sql = "SELECT child, attempt, given, is_right, seated FROM answers WHERE game = ? AND question = ? AND counts"
        rows = self._database.run(f"{sql} ORDER BY rowid", game, throw.question)
        return [Given._make((*head, bool(right), bool(seated))) for *head, right, seated in rows]

    def stars(self, game: str, seated: bool = True) -> Counter[str]:
        """Each child's in one game. Without `seated`, answers from the children's own devices are left out."""
        sql = f"SELECT child, count(*) FROM answers WHERE game = ? AND (? OR NOT seated) AND {STAR} GROUP BY +child"
        return Counter(dict(self._database.run(sql, game, seated)))

    def class_stars(self, class_name: str | None) -> int:
        """Today's, in the games of this class, or in those of no class."""
        midnight = datetime.combine(date.today(), datetime.min.time()).timestamp()
        return self._database.run(
            "SELECT count(*) FROM games CROSS JOIN answers ON game = id WHERE answered >= ?1 AND class IS ?2 "
            f"AND time >= ?1 AND {STAR} AND child NOT LIKE 'robot-%'",
            midnight,
            class_name,
        )[0][0]

    def best(self, child: str, kind: str, before: str) -> int | None:
        """The most stars that a child has earned in one game of this kind, leaving out the game `before`."""
        return self._database.run(
            "SELECT max((SELECT sum(is_right) FROM answers INDEXED BY answers_by_game "
            f"WHERE answers.game = id AND child = ?1 AND {FIRST_TRIES})) "
            "FROM players JOIN games ON id = players.game WHERE player = ?1 AND kind = ?2 AND id != ?3",
            *(child, kind, before),
        )[0][0]

    def hand_over(self, game: str, old: str, new: str) -> None:
        """Gives one game's answers to another child, as when "Player 1" turns out to be Ada."""
        self._database.run("UPDATE answers SET child = ? WHERE game = ? AND child = ?", new, game, old)

    def delete(self, child: str, games: Collection[str]) -> None:
        """A child's answers, in the games that they have been in."""
        for game in games:
            self._database.run("DELETE FROM answers WHERE game = ? AND child = ?", game, child)

    def follow(self, game: str, removed: Collection[str], standing: Mapping[str, Callable[[], Step]]) -> None:
        """Brings the answers into line with a change to a game's throws, which are given by their question ids."""
        for question in {*removed, *standing}:
            sql = f"SELECT rowid, {', '.join(COLUMNS)} FROM answers WHERE game = ? AND question = ? ORDER BY rowid"
            found = self._database.run(sql, game, question)
            rows = {rowid: dict(zip(COLUMNS, values, strict=True)) for rowid, *values in found}
            throw = standing[question]() if rows and question in standing else None
            same = [row for row in rows.values() if throw and _alike(row["dice"], throw)]
            for rowid, row in rows.items():
                counts = throw is not None and row in same and (row["seated"] or row["thrower"] == throw.thrower)
                self._database.run("UPDATE answers SET counts = ? WHERE rowid = ?", counts, rowid)
            if throw:
                self._move([row for row in same if not row["seated"]], throw)

    def _move(self, rows: list[dict[str, Any]], throw: Step) -> None:
        """Copies to a throw's new thrower the tries that were given under another. Undo makes the old rows count."""
        tries = {row["attempt"]: row["is_right"] for row in rows if row["thrower"] == throw.thrower}
        for row in rows:
            if row["attempt"] in tries or any(tries.values()):
                continue
            moved = row | {"thrower": throw.thrower, "turn": throw.turn, "child": throw.thrower, "counts": True}
            # The board had asked about the other player's score. The child may have answered for their own.
            if not row["is_right"] and (asked := _right_for(throw, row["given"], self._children.level(throw.thrower))):
                moved |= asked.columns(right=True)
            tries[row["attempt"]] = moved["is_right"]
            self.put(**moved)

    # For the reports. Each query is short, because a throw cannot be saved while one runs.

    def tallies(self, child: str, since: float, until: float) -> list[Tally]:
        rows = self._database.run(
            f"SELECT skill, facts, missed, is_right, count(*) FROM answers WHERE child = ? AND {FIRST_TRIES} "
            "AND time >= ? AND time < ? GROUP BY skill, facts, missed, is_right",
            *(child, since, until),
        )
        return list(map(Tally._make, rows))

    def by_day(self, child: str, since: float, until: float) -> list[tuple[str, int, int]]:
        """Each day's date, with its first tries and how many were right."""
        return self._database.run(
            "SELECT date(time, 'unixepoch', 'localtime'), count(*), sum(is_right) FROM answers "
            f"WHERE child = ? AND {FIRST_TRIES} AND time >= ? AND time < ? GROUP BY 1",
            *(child, since, until),
        )

    def latest(self, child: str, since: float, until: float, limit: int, only_wrong: bool = False) -> list[Answer]:
        """First tries, newest first."""
        order = "ORDER BY time DESC, rowid DESC"
        which = f"child = ? AND {FIRST_TRIES} AND time >= ? AND time < ? AND is_right <= ?"
        rowids = f"SELECT rowid FROM answers WHERE {which} {order} LIMIT ?"
        return self._answers(f"rowid IN ({rowids}) {order}", child, since, until, not only_wrong, limit)

    def in_game(self, game: str, since: float, until: float) -> list[Answer]:
        """Those that count, oldest first."""
        return self._answers("game = ? AND counts AND time >= ? AND time < ? ORDER BY rowid", game, since, until)

    def _answers(self, which: str, *values: object) -> list[Answer]:
        rows = self._database.run(
            "SELECT skill, facts, asked, is_right, rowid, game, dice, time, child, attempt, given FROM answers "
            f"WHERE json_valid(asked) AND {which}",
            *values,
        )
        return [Answer._make((*row[4:], bool(row[3]), _asked(*row[:3]))) for row in rows]


def new_question_id() -> str:
    return secrets.token_hex(4)


def facts_in(column: str) -> list[str]:
    return column.split(SEPARATOR) if column else []


def _asked(skill: str, facts: str, rest: str) -> Asked:
    text, answer, sum, level, labels, *on_track = loads(rest)
    return Asked(text, answer, skill, facts_in(facts), sum, level, dict(labels), on_track=bool(on_track))


def _alike(dice: str, throw: Step) -> bool:
    return sorted(dice) == sorted(throw.dice or "")


def _right_for(throw: Step, given: int, level: Level) -> Asked | None:
    question = throw.game.question(level)
    return Asked.of(question, verdict) if question and (verdict := question.judge(given)).right else None

"""One game of format 1 or 2, with its undo history and its answers."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from companion.games.actions import Action
from companion.games.catalogue import retold
from companion.messages import joined
from companion.storage.answers import Answers, Asked
from companion.storage.children import Children
from companion.storage.games import SavedGames, kept
from companion.storage.migration.old_file import GARBLED, OldFile, table_id
from companion.storage.migration.old_names import OldNames
from companion.storage.steps import Step


class OldStep(NamedTuple):
    action: dict[str, Any]
    state: dict[str, Any]
    question: str | None


class OldGame:
    def __init__(self, old: OldFile, row: dict[str, Any], children: Children) -> None:
        self._row, self._id = row, row["id"]
        self._answers, self._changes = old.rows("answers", self._id), old.rows("changes", self._id)
        self._hidden = [each["question"] for each in old.rows("hidden", self._id)]
        self._old, self._first = self._readable_end(old.rows("steps", self._id))
        self._names = OldNames(children, row.get("class"), [step.state["fields"] for step in self._old])
        self._steps = self._told([], self._old)

    def as_last(self, last: Any) -> dict[str, Any] | None:
        """The setting `last` with ids, if this game was started with its names."""
        fields, game = self._old[0].state["fields"], self._steps[0].game
        same = last == {"game": game.about.id, "players": fields["players"], "teams": fields.get("teams", [])}
        return {"game": game.about.id, "players": game.players, "teams": game.teams} if same else None

    def save(self, games: SavedGames, answers: Answers) -> None:
        row, database, history = self._row, games.database, self._history()
        shown = None if row["shown"] is None or row["shown"] < self._first else row["shown"] - self._first
        database.put(
            "games",
            **{"id": self._id, "kind": self._steps[0].game.about.id, "class": self._names.class_name},
            **{"table_id": table_id(row.get("table_key")), "replaced": row.get("replaced"), "author": "teacher"},
            **{"started": float(row["started"]), "played": float(row["played"]), "revision": int(row["revision"])},
            **{"changes": row["changes"] if history else 0, "shown": shown, "asking": bool(row["asking"])},
        )
        games.insert(self._id, 0, games.rows(self._id, self._steps, self._times()))
        for number, (first, steps) in history.items():
            other = kept(games.rows(self._id, steps, [int(row["played"])] * len(steps)) if steps else [])
            database.put("changes", game=self._id, number=number, first_step=first, author="teacher", other_steps=other)
        for question in self._hidden if shown is not None or not self._first else ():
            database.put("hidden", game=self._id, question=question)
        self._save_answers(answers, [step for _, steps in history.values() for step in steps])

    def _readable_end(self, rows: list[dict[str, Any]]) -> tuple[list[OldStep], int]:
        """The steps after the last that is missing or spoilt, and the number of the first of them."""
        by_number, steps = {row["number"]: row for row in rows}, []
        number = max(by_number)
        latest = [change for change in self._changes if change["number"] == self._row["changes"]]
        if latest and latest[0]["first_step"] > number + (latest[0]["other_steps"] != "[]"):
            raise LookupError("the end of the game is missing")
        with suppress(*GARBLED):
            while number >= 0:
                row = by_number[number]
                question = row.get("question")
                if not self._row.get("table_key") and row["dice"] and self._is_after_shown(number):  # format 1
                    self._hidden.append(question := f"step {number}")
                steps.append(OldStep(json.loads(row["action"]), json.loads(row["state"]), question))
                number -= 1
        return steps[::-1], number + 1

    def _is_after_shown(self, number: int) -> bool:
        return self._row["shown"] is not None and number > self._row["shown"]

    def _told(self, before: Sequence[Step], old: Sequence[OldStep]) -> list[Step]:
        """The steps that follow `before`, with ids for names. Their scores and their working are as saved."""
        steps: list[Step] = []
        game = before[-1].game if before else None
        for number, step in enumerate(old, len(before)):
            fields = step.state["fields"]
            players, teams = self._names.players(fields["players"]), self._names.teams(fields.get("teams", []))
            action = _action(step, players, teams) if game else Action("start")
            game = retold(step.state | {"fields": fields | {"players": players, "teams": teams}}, game, action)
            if action.kind == "roll" or game.move(action.kind):
                result, *working = (
                    self._names.sentence(text, fields["players"])
                    for text in (fields["last"]["result"], *fields["last"]["working"])
                )
                game.last.update({"result": result, "working": [joined([line]) for line in working]})
            steps.append(Step(number, action, game, step.question if action.kind == "roll" else None))
        return steps

    def _history(self) -> dict[int, tuple[int, list[Step]]]:
        """Each change's first step and other steps. Empty if any is lost: the game is then kept without undo."""
        made, changes = self._row["changes"], {change["number"]: change for change in self._changes}
        history: dict[int, tuple[int, list[Step]]] = {}
        with suppress(*GARBLED):
            for numbers in () if self._first else (range(made, 0, -1), range(made + 1, len(changes) + 1)):
                steps = list(self._steps)
                for number in numbers:
                    first, rows = changes[number]["first_step"], json.loads(changes[number]["other_steps"])
                    old = [OldStep(json.loads(row[1]), json.loads(row[2]), [*row, None][3]) for row in rows]
                    del steps[first:]
                    history[number] = first, self._told(steps, old)
                    steps += history[number][1]
            return history
        return {}

    def _times(self) -> list[int]:
        """Throws had no times. Each gets that of the latest answer, or else the game's start."""
        answered = {answer["question"]: answer["time"] for answer in self._answers}
        times = [int(self._row["started"])]
        for step in self._steps[1:]:
            times.append(int(answered.get(step.question, times[-1])))
        return [*times[:-1], int(self._row["played"])]

    def _save_answers(self, answers: Answers, others: list[Step]) -> None:
        """As in those formats, an answer counts if its throw stands. One whose throw can never come back is left."""
        standing = {(step.question, step.dice): step for step in self._steps}
        known = {(step.question, step.dice): step for step in others} | standing
        moved: dict[str, Any] = {}
        for row in self._answers:
            with suppress(*GARBLED):
                key, asked = (row["question"], row["dice"]), json.loads(row["asked"])
                throw, lost = known.get(key), bool(self._first) and key not in known
                if not (throw or lost):
                    continue
                seat, names = asked["player"], asked["names"]
                child = (
                    self._names.child(asked["thrower"]) if asked["thrower"] else self._names.player(seat, names[seat])
                )
                labels = {value: self._names.sentence(label, names) for value, label in asked["labels"]}
                text = self._names.sentence(asked["text"], names)
                answers.put(
                    **{name: row[name] for name in ("game", "question", "dice", "attempt", "given")},
                    **{"thrower": child, "child": child, "turn": throw.turn if throw else -1, "seated": False},
                    **{"time": int(row["time"]), "counts": lost or key in standing},
                    **Asked(text, asked["answer"], asked["skill"], asked["facts"], labels=labels).columns(
                        row["is_right"]
                    ),
                )
                if throw and key in standing and throw.thrower != child:
                    moved[row["question"]] = lambda throw=throw: throw
        answers.follow(self._id, (), moved)


def _action(step: OldStep, players: list[str], teams: list[list[str]]) -> Action:
    [(kind, value)] = step.action.items()
    if kind == "rename":
        return Action("seat", {"player": value["player"], "id": players[value["player"]]})
    if kind != "join":
        return Action(kind, value)
    seat = step.state["fields"]["last"]["player"]
    if "team" in value:
        return Action("join", {"id": teams[seat][-1], "team": seat})
    return Action("join", {"id": players[seat]} | ({"members": teams[seat]} if teams else {}))

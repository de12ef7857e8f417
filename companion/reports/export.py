"""Games and answers as rows for a spreadsheet."""

from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import Any

from companion.games.actions import MAX_DICE
from companion.reports.answers import GivenAnswer
from companion.reports.spreadsheets import as_csv, as_xlsx
from companion.storage.games import Record, Step

THROW_COLUMNS = ("throw", "round", "player", "thrower", "dice", "score", "result", "working")
ANSWER_COLUMNS = (
    *("time", "player", "thrower", "game", "question", "dice"),
    *("given", "right", "try", "answer", "skill", "facts"),
)
DIE_COLUMNS = [f"die {number}" for number in range(1, MAX_DICE + 1)]


def game_csv(steps: list[Step]) -> bytes:
    rows = (row | {"dice": " ".join(map(str, row["dice"]))} for row in _throw_rows(steps))
    return as_csv(THROW_COLUMNS, ([row[column] for column in THROW_COLUMNS] for row in rows))


def answers_csv(answers: list[GivenAnswer]) -> bytes:
    return as_csv(ANSWER_COLUMNS, map(_answer_row, answers))


def workbook(games: Iterable[tuple[Record, list[Step]]], answers: list[GivenAnswer]) -> bytes:
    throws: list[list[object]] = []
    results: list[list[object]] = []
    for record, steps in games:
        game = record.latest.game
        head = [datetime.fromtimestamp(record.started).replace(microsecond=0), game.about.name]
        for row in _throw_rows(steps):
            dice = row["dice"] + [None] * (MAX_DICE - len(row["dice"]))
            throws.append([*head, *(row[c] for c in THROW_COLUMNS[:4]), *dice, *(row[c] for c in THROW_COLUMNS[5:])])
        for player, (name, score) in enumerate(zip(game.players, game.scores, strict=True)):
            results.append([*head, name, score, "yes" if player in game.winners else "no" if game.over else None])
    return as_xlsx(
        {
            "Throws": (["started", "game", *THROW_COLUMNS[:4], *DIE_COLUMNS, *THROW_COLUMNS[5:]], throws),
            "Results": (["started", "game", "player", "score", "won"], results),
            "Answers": (ANSWER_COLUMNS, map(_answer_row, answers)),
        }
    )


def _throw_rows(steps: list[Step]) -> list[dict[str, Any]]:
    """A row for each throw. Its score is its player's until their next throw, so the last one is the final score."""
    rows: list[dict[str, Any]] = []
    latest: dict[int, dict[str, Any]] = {}  # each player's last row
    final = steps[-1].game
    for before, step in pairwise(steps):
        last = step.game.last
        if step.action.kind == "roll":
            assert last["player"] is not None
            name, working = final.players[last["player"]], "; ".join(last["working"])
            row = (len(rows) + 1, before.game.round, name, last["thrower"], last["dice"], None, last["result"], working)
            latest[last["player"]] = dict(zip(THROW_COLUMNS, row, strict=True))
            rows.append(latest[last["player"]])
        elif rows and (move := step.game.move(step.action.kind)) and move.ends_turn:
            rows[-1]["result"] = last["result"]
        for player, open_row in latest.items():
            open_row["score"] = step.game.scores[player]
    # Where one throw counts for everyone, a player can score without ever throwing.
    first_scores = {player: score for step in reversed(steps) for player, score in enumerate(step.game.scores)}
    for player, score in enumerate(final.scores):
        if player not in latest and score != first_scores[player]:
            cells = {"player": final.players[player], "dice": [], "score": score, "result": "Did not throw"}
            rows.append(dict.fromkeys(THROW_COLUMNS) | cells)
    return rows


def _answer_row(answer: GivenAnswer) -> list[object]:
    return [
        *(answer.time, answer.player, answer.thrower, answer.game, answer.question, answer.dice),
        *(answer.given, "yes" if answer.right else "no", answer.attempt, answer.answer, answer.skill),
        "; ".join(answer.facts),
    ]

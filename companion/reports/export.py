"""Games and answers as rows for a spreadsheet. They are read one game at a time, so that a year fits in memory."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import Any

from companion.games.actions import MAX_DICE
from companion.games.game import Game
from companion.messages import Name, Wording, Words, joined, msg
from companion.reports.selection import Selection
from companion.reports.spreadsheets import Sheet, as_csv, as_xlsx
from companion.storage.answers import Answer
from companion.storage.errors import FromNewerVersion, Missing, Unreadable
from companion.storage.games import Record
from companion.storage.steps import Step
from companion.storage.store import Reader

Row = dict[str, Any]
# A CSV file's columns are named for programs, and a workbook's headings for people.
THROW_COLUMNS: dict[str, Words] = {
    "throw": msg("throw"),
    "round": msg("round"),
    "player": msg("player"),
    "thrower": msg("thrower"),
    "dice": msg("dice"),
    "score": msg("score"),
    "result": msg("result"),
    "working": msg("working"),
}
ANSWER_COLUMNS: dict[str, Words] = {
    "time": msg("time"),
    "player": msg("player"),
    "thrower": msg("thrower"),
    "game": msg("game"),
    "question": msg("question"),
    "dice": msg("dice"),
    "given": msg("given"),
    "right": msg("right"),
    "try": msg("try"),
    "answer": msg("answer"),
    "skill": msg("skill"),
    "facts": msg("facts"),
}
GAME_COLUMNS: dict[str, Words] = {"started": msg("started"), "game": msg("game")}
DIE_COLUMNS: dict[str, Words] = {f"die {n}": msg("die {number}", number=n) for n in range(1, MAX_DICE + 1)}
YES_OR_NO: dict[bool, Words] = {True: msg("yes"), False: msg("no")}


def game_csv(steps: list[Step], wording: Wording) -> bytes:
    rows = (row | {"dice": " ".join(map(str, row["dice"]))} for row in _throw_rows(steps))
    return as_csv(list(THROW_COLUMNS), rows, wording)


def answers_csv(saved: Reader, ids: list[str], selection: Selection, wording: Wording) -> bytes:
    rows = (row | {"right": "yes" if row["right"] else "no"} for row in _answer_rows(saved, ids, selection))
    return as_csv(list(ANSWER_COLUMNS), rows, wording)


def workbook(saved: Reader, ids: list[str], selection: Selection, wording: Wording) -> bytes:
    def throws() -> Iterator[Row]:
        for record in _records(saved, ids):
            with suppress(Unreadable):
                for row in _throw_rows(saved.games.steps(record.id)):
                    yield _about(record) | row | dict(zip(DIE_COLUMNS, row["dice"], strict=False))

    def results() -> Iterator[Row]:
        for record in _records(saved, ids):
            game = record.latest.game
            for player, (id, score) in enumerate(zip(game.players, game.scores, strict=True)):
                won = YES_OR_NO[player in game.winners] if game.over else None
                yield _about(record) | {"player": Name(id), "score": score, "won": won}

    throw_columns = dict(GAME_COLUMNS)
    for column, heading in THROW_COLUMNS.items():
        throw_columns |= DIE_COLUMNS if column == "dice" else {column: heading}
    result_columns = GAME_COLUMNS | {"player": msg("player"), "score": msg("score"), "won": msg("won")}
    answers = (row | {"right": YES_OR_NO[row["right"]]} for row in _answer_rows(saved, ids, selection))
    sheets = [
        Sheet(msg("Throws"), throw_columns, throws()),
        Sheet(msg("Results"), result_columns, results()),
        Sheet(msg("Answers"), ANSWER_COLUMNS, answers),
    ]
    return as_xlsx(sheets, wording)


def _records(saved: Reader, ids: Sequence[str]) -> Iterator[Record]:
    """In the order in which they were started. A damaged game costs its own rows alone."""
    for id in saved.games.in_starting_order(ids):
        with suppress(Missing, Unreadable, FromNewerVersion):
            yield saved.games.record(id)


def _about(record: Record) -> Row:
    return {"started": datetime.fromtimestamp(int(record.started)), "game": record.latest.game.about.name}


def _throw_rows(steps: list[Step]) -> list[Row]:
    """A row for each throw. Its score is its player's until their next throw, so the last one is the final score."""
    rows: list[Row] = []
    latest: dict[int, Row] = {}  # each player's last row
    if not steps:
        return rows
    final = steps[-1].game
    for before, step in pairwise(steps):
        last = step.game.last
        if step.action.kind == "roll":
            assert last["player"] is not None
            seat = last["player"]
            player = step.game.players[seat]
            latest[seat] = {
                "throw": len(rows) + 1,
                "round": before.game.round,
                "player": Name(final.players[seat] if player.startswith("player-") else player),
                "thrower": Name(step.thrower) if step.game.teams else None,
                "dice": last["dice"],
                "result": last["result"],
                "working": joined(last["working"], "; "),
            }
            rows.append(latest[seat])
        elif rows and (move := step.game.move(step.action.kind)) and move.ends_turn:
            rows[-1]["result"] = last["result"]
        for seat, open_row in latest.items():
            open_row["score"] = step.game.scores[seat]
    # Where one throw counts for everyone, a player can score without ever throwing.
    first_scores = {seat: score for step in reversed(steps) for seat, score in enumerate(step.game.scores)}
    for seat, score in enumerate(final.scores):
        if seat not in latest and score != first_scores[seat]:
            rows.append(
                {"player": Name(final.players[seat]), "dice": [], "score": score, "result": msg("Did not throw")}
            )
    return rows


def _answer_rows(saved: Reader, ids: list[str], selection: Selection) -> Iterator[Row]:
    """Oldest first. Games overlap, so an answer waits until no game that is still to be read began before it."""
    waiting: list[tuple[float, int, Row]] = []
    for record in _records(saved, ids):
        while waiting and waiting[0][0] < int(record.started):
            yield heapq.heappop(waiting)[2]
        for answer in saved.answers.in_game(record.id, selection.since, selection.until):
            if saved.children.is_someone(answer.child):
                heapq.heappush(waiting, (answer.time, answer.number, _answer_row(answer, record.latest.game)))
    yield from (row for *_, row in sorted(waiting))


def _answer_row(answer: Answer, game: Game) -> Row:
    asked = answer.asked
    labels = {} if asked.on_track else asked.labels  # a printed number could be on the way out or back
    team = next((id for id, members in zip(game.players, game.teams, strict=False) if answer.child in members), None)
    return {
        "time": datetime.fromtimestamp(answer.time),
        "player": Name(team or answer.child),
        "thrower": Name(answer.child) if team else None,
        "game": game.about.id,
        "question": asked.text,
        "dice": " ".join(answer.dice),
        "given": labels.get(answer.given, answer.given),
        "right": answer.right,
        "try": answer.attempt,
        "answer": labels.get(asked.answer, asked.answer),
        "skill": asked.skill,
        "facts": "; ".join(asked.facts),
    }

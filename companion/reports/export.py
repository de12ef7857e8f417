"""A game as a CSV file that opens properly in a spreadsheet."""

import csv
import io
import unicodedata
from itertools import pairwise

from companion.storage.games import Step

COLUMNS = ("throw", "round", "player", "thrower", "dice", "score", "result", "working")


def as_csv(steps: list[Step]) -> bytes:
    """A row for each throw. Its score is the player's once any hold or placing that followed it is counted."""
    rows: list[dict[str, object]] = []
    names = steps[-1].game.players
    for before, step in pairwise(steps):
        last = step.game.last
        assert last["player"] is not None
        score = step.game.scores[last["player"]]
        if step.action.kind == "roll":
            dice, working = " ".join(map(str, last["dice"])), "; ".join(last["working"])
            row = (len(rows) + 1, before.game.round, names[last["player"]], last["thrower"] or "", dice, score)
            rows.append(dict(zip(COLUMNS, (*row, last["result"], working), strict=True)))
        elif rows and (move := step.game.move(step.action.kind)) and move.ends_turn:
            rows[-1] |= {"score": score, "result": last["result"]}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows([_inert(cell) for cell in row.values()] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads UTF-8 as the local code page


def _inert(cell: object) -> object:
    """Keeps text from being run as a formula, also where Excel splits the row at semicolons instead."""
    if not isinstance(cell, str):
        return cell
    return ";".join(f"'{part}" if _starts_a_formula(part) else part for part in cell.split(";"))


def _starts_a_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))

"""Looks back over saved games: the list of them, their throws, and how the chances swung."""

from contextlib import suppress
from datetime import UTC, datetime

from companion.games.errors import Illegal
from companion.table.edits import MENDABLE_THROWS
from companion.table.errors import FromNewerVersion
from companion.table.scorebook import Scorebook
from companion.table.state import State, outcome, standings, throw_summary
from companion.table.store import Record, Store

SWING_POINTS = 200


def past_games(book: Scorebook, limit: int, offset: int) -> State:
    games, current = [], book.store.setting("current")
    for id in book.store.ids(limit, offset):
        with suppress(FromNewerVersion):
            record = book.store.record(id)
            game = record.latest.game
            games.append(
                {
                    "id": id,
                    **outcome(game),
                    "title": game.about.name,
                    "score_label": game.about.score_label,
                    "standings": standings(game),
                    "options": game.options,
                    "teams": game.teams,
                    "throws": book.store.count_throws_after(id, 0),
                    "started": _stamp(record.started),
                    "played": _stamp(record.played),
                    "current": id == current,
                }
            )
    return {"games": games, "total": book.store.size()}


def mendable_throws(store: Store, record: Record) -> list[State]:
    """Newest first. A throw whose answer is still hidden comes without it."""
    seen = record.curtain.shown if record.curtain else record.latest.number
    throws = store.throws_up_to(record.id, record.latest.number, MENDABLE_THROWS)
    return [throw_summary(throw) | ({"result": "", "working": []} if throw.number > seen else {}) for throw in throws]


def swing(store: Store, record: Record) -> list[State]:
    """Everyone's chance of winning as the game went on, at every step of a short game and evenly through a long one."""
    if "chances" not in record.latest.game.extras():
        raise Illegal(f"{record.latest.game.about.name} has no chart of chances.")
    last = record.curtain.shown if record.curtain else record.latest.number
    numbers = sorted({round(last * point / (SWING_POINTS - 1)) for point in range(SWING_POINTS)})
    return [{"step": number, "chances": store.step(record.id, number).game.extras()["chances"]} for number in numbers]


def _stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

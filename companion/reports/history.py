"""Looks back over saved games: the list of them, their throws, and how the chances swung."""

from datetime import UTC, datetime

from companion.games.errors import Illegal
from companion.games.published import outcome, standings
from companion.storage.errors import FromNewerVersion, Unreadable
from companion.storage.games import Record, SavedGames
from companion.storage.store import Store
from companion.table.edits import EDITABLE_THROWS
from companion.table.state import State, throw_summary

SWING_POINTS = 200


def past_games(store: Store, ids: list[str], limit: int, offset: int) -> State:
    """`unreadable` has the ids of the games on this page that are damaged or from a newer version."""
    games, unreadable, current = [], [], store.settings.get("current")
    for id in ids[offset : offset + limit]:
        try:
            games.append(_summary(store.games, store.games.record(id)) | {"current": id == current})
        except (Unreadable, FromNewerVersion):
            unreadable.append(id)
    return {"games": games, "unreadable": unreadable, "total": len(ids)}


def _summary(games: SavedGames, record: Record) -> State:
    game = record.latest.game
    return {
        "id": record.id,
        **outcome(game),
        "title": game.about.name,
        "score_label": game.about.score_label,
        "standings": standings(game),
        "options": game.options,
        "teams": game.teams,
        "pawns": game.pawns,
        "class": record.class_name,
        "throws": games.count_throws_after(record.id, 0),
        "started": _stamp(record.started),
        "played": _stamp(record.played),
    }


def editable_throws(games: SavedGames, record: Record) -> list[State]:
    """Newest first. A throw whose answer is still hidden comes without it."""
    seen = record.hidden.shown if record.hidden else record.latest.number
    throws = games.throws_up_to(record.id, record.latest.number, EDITABLE_THROWS)
    return [throw_summary(throw) | ({"result": "", "working": []} if throw.number > seen else {}) for throw in throws]


def swing(games: SavedGames, record: Record) -> list[State]:
    """Everyone's chance of winning as the game went on, at every step of a short game and evenly through a long one."""
    if "chances" not in record.latest.game.extras():
        raise Illegal(f"{record.latest.game.about.name} has no chart of chances.")
    last = record.hidden.shown if record.hidden else record.latest.number
    numbers = sorted({round(last * point / (SWING_POINTS - 1)) for point in range(SWING_POINTS)})
    return [{"step": number, "chances": games.step(record.id, number).game.extras()["chances"]} for number in numbers]


def _stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

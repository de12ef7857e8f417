"""A game's state as it is published. docs/api.md describes every field."""

from dataclasses import replace
from typing import Any

from companion.games.published import game_fields
from companion.storage.games import Record, SavedGames, Step
from companion.table import think_first

State = dict[str, Any]
RECENT = 8
NO_GAME: State = {
    "id": None,
    "game": None,
    "revision": 0,
    "players": [],
    "scores": [],
    "turn": None,
    "dice": 0,
    "winners": [],
    "shown": None,
    "question": None,
    "waiting": 0,
}


def game_state(games: SavedGames, record: Record) -> State:
    head = {
        "id": record.id,
        "revision": record.revision,
        "demo": bool(games.id_prefix),
        "can_undo": record.can_undo,
        "can_redo": record.can_redo,
    }
    state = NO_GAME | head | _at(games, record.id, record.latest)
    if not record.hidden:
        return state
    seen = games.step(record.id, record.hidden.shown)
    seen = seen._replace(game=replace(seen.game, players=record.latest.game.players))
    asked = think_first.next_throws(games, record.id, seen.number) if record.hidden.asking else []
    throws = [{k: v for k, v in throw_summary(t).items() if k not in ("result", "working")} for t in asked]
    return state | {
        "shown": head | _at(games, record.id, seen) | {"choices": [], "offers": []},
        "question": {"text": think_first.question(asked), "throws": throws} if asked else None,
        "waiting": games.count_throws_after(record.id, seen.number) - len(asked),
    }


def _at(games: SavedGames, id: str, step: Step) -> State:
    return game_fields(step.game) | {
        "step": step.number,
        "last": step.game.last if step.number else None,
        "recent": [throw_summary(throw) for throw in games.throws_up_to(id, step.number, RECENT)],
    }


def throw_summary(throw: Step) -> State:
    last = dict(throw.game.last)
    return {"throw": throw.number} | {k: last[k] for k in ("player", "name", "thrower", "dice", "result", "working")}

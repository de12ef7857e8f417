"""A game's state as it is published. docs/api.md describes every field."""

from dataclasses import replace
from typing import Any

from companion.games.game import Game
from companion.table import thinking
from companion.table.store import Record, Step, Store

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


def game_state(store: Store, record: Record) -> State:
    head = {
        "id": record.id,
        "revision": record.revision,
        "demo": bool(store.id_prefix),
        "can_undo": record.can_undo,
        "can_redo": record.can_redo,
    }
    state = NO_GAME | head | _at(store, record.id, record.latest)
    if not record.curtain:
        return state
    seen = store.step(record.id, record.curtain.shown)
    seen = seen._replace(game=replace(seen.game, players=record.latest.game.players))
    asked = thinking.next_throws(store, record.id, seen.number) if record.curtain.asking else []
    throws = [{k: v for k, v in throw_summary(t).items() if k not in ("result", "working")} for t in asked]
    return state | {
        "shown": head | _at(store, record.id, seen) | {"choices": []},
        "question": {"text": thinking.question(asked), "throws": throws} if asked else None,
        "waiting": store.count_throws_after(record.id, seen.number) - len(asked),
    }


def _at(store: Store, id: str, step: Step) -> State:
    game = step.game
    return {
        **outcome(game),
        "title": game.about.name,
        "score_label": game.about.score_label,
        "options": game.options,
        "teams": game.teams,
        "thrower": game.thrower,
        "dice": game.dice,
        "kept": game.kept(),
        "left": game.left,
        "out": [player for player in game.present if game.is_out(player)],
        "round": game.round,
        "rounds": game.options.get("rounds"),
        "target": game.target,
        "last_round": game.is_last_round,
        "standings": standings(game),
        "prompt": game.prompt(),
        "choices": [{choice.kind: choice.value} for choice in game.choices()],
        "step": step.number,
        "last": game.last if step.number else None,
        "recent": [throw_summary(throw) for throw in store.throws_up_to(id, step.number, RECENT)],
        "view": game.view(),
        **game.extras(),
    }


def outcome(game: Game) -> State:
    return {
        "game": game.about.id,
        "players": game.players,
        "scores": game.scores,
        "turn": None if game.over else game.turn,
        "over": game.over,
        "winners": game.winners,
    }


def standings(game: Game) -> list[State]:
    """Best first. Equal players share a place, and those who have left have none."""
    merits = {player: game.merit(player) for player in game.present}
    places = [(1 + sum(other > merit for other in merits.values()), player) for player, merit in merits.items()]
    return [{"player": player, "place": place} for place, player in sorted(places)]


def throw_summary(throw: Step) -> State:
    last = dict(throw.game.last)
    return {"throw": throw.number} | {k: last[k] for k in ("player", "name", "thrower", "dice", "result", "working")}

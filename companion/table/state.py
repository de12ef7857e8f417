"""A game's state as it is published. docs/api.md describes every field."""

from dataclasses import replace
from typing import Any

from companion.games.game import Game
from companion.games.published import game_fields
from companion.storage.games import Record, Step
from companion.storage.store import Store
from companion.table.edits import may_have_held
from companion.table.renaming import renamed_report
from companion.table.think_first import QUIET_ACTIONS, throws_in_question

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


def game_state(store: Store, record: Record, demo: bool = False) -> State:
    head = {
        "id": record.id,
        "revision": record.revision,
        "demo": demo,
        "can_undo": record.can_undo,
        "can_redo": record.can_redo,
    }
    state = NO_GAME | head | _at(store, record, record.latest)
    if not record.hidden:
        return state
    seen, asked = store.games.step(record.id, record.hidden.shown), throws_in_question(store, record)
    return state | {
        "shown": head | _at(store, record, seen) | {"choices": [], "offers": []},
        "question": _question(store, record, asked) if asked else None,
        "waiting": store.games.count_throws_after(record.id, seen.number) - len(asked),
    }


def throw_summary(throw: Step) -> State:
    last = dict(throw.game.last)
    return {"throw": throw.number} | {k: last[k] for k in ("player", "name", "thrower", "dice", "result", "working")}


def with_present_names(step: Step, now: Game) -> Step:
    """An earlier step, under the names and pawns that its players have now."""
    then, size = step.game, len(step.game.players)
    if (then.players, then.pawns) == (now.players[:size], now.pawns[:size]):
        return step
    last = renamed_report(then.last, dict(zip(then.players, now.players, strict=False)))
    return step._replace(game=replace(then, players=now.players[:size], pawns=now.pawns[:size], last=last))


def _at(store: Store, record: Record, step: Step) -> State:
    now = record.latest.game
    throws = [with_present_names(throw, now) for throw in store.games.throws_up_to(record.id, step.number, RECENT)]
    game = with_present_names(step, now).game
    if step.action.kind in QUIET_ACTIONS and throws and throws[0].question:
        since = store.games.steps(record.id, throws[0].number + 1)[: step.number - throws[0].number]
        if all(later.action.kind in QUIET_ACTIONS for later in since):  # the class has yet to go through its working
            game = replace(game, last=throws[0].game.last)
    return game_fields(game) | {
        "step": step.number,
        "last": game.last if step.number else None,
        "may_have_held": may_have_held(store.games, record.id, step),
        "recent": [throw_summary(throw) for throw in throws],
    }


def _question(store: Store, record: Record, throws: list[Step]) -> State:
    throws = [with_present_names(throw, record.latest.game) for throw in throws]
    last, tries = throws[-1].game.last, store.questions.attempts(record.id, throws[-1])
    ask = last["ask"]
    return {
        "text": last["question"],
        "throws": [{k: v for k, v in throw_summary(t).items() if k not in ("result", "working")} for t in throws],
        "kind": ask["kind"] if ask else None,
        "choices": ask["choices"] if ask else [],
        "tries": tries,
        "hint": ask["hint"] if ask and tries else None,
    }

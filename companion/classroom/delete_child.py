"""Deletes what is saved about one child, and leaves the other children's games whole."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.games.actions import Action
from companion.games.names import unlike
from companion.games.words import quoted
from companion.reports.selection import Selection
from companion.storage.errors import FromNewerVersion, Missing, Unreadable
from companion.storage.games import Step
from companion.storage.store import Store
from companion.table.renaming import renamed, renamed_report

ANONYMOUS = "Someone"


def delete_child(store: Store, child: str, class_name: str | None) -> int:
    """In one class, or everywhere. The child's answers go, and their games keep no name. Returns how many games."""
    games = 0
    with store.database.transaction():
        for id in Selection(class_name).games(store):
            with suppress(Unreadable, FromNewerVersion):
                games += store.games.mentions(id, child) and _delete_from_game(store, id, child)
        classes = [name for name, names in store.classes.all().items() if child in names and class_name in (None, name)]
        for name in classes:
            store.classes.remove_child(name, child)
        if not games and not classes:
            raise Missing(f"Nothing is saved about {quoted(child)}.")
        last = store.settings.get("last")
        # It may know the child by a name that they had earlier in a game.
        if games or (last and any(child in names for names in (last["players"], *last["teams"]))):
            store.settings.set("last", None)
    for reload in store.after_rewrite:
        reload()
    return games


def _delete_from_game(store: Store, id: str, child: str) -> bool:
    games = [step.game for step in store.games.every_step(id)]
    everyone = {name for game in games for names in (game.players, *game.teams) for name in names}
    if child not in everyone:
        return False
    # A player keeps their seat through a rename, so every name that the seat has had is the child's.
    seats = {seat for game in games for seat, name in enumerate(game.players) if name == child}
    own = {child} | {name for game in games for seat, name in enumerate(game.players) if seat in seats}
    names = {name: unlike(ANONYMOUS, everyone) if name in own else name for name in everyone}

    def without_name(step: Step) -> Step:
        game = replace(
            step.game,
            players=_swapped(step.game.players, names),
            teams=_swapped(step.game.teams, names),
            last=renamed_report(step.game.last, names),
        )
        return step._replace(action=Action(step.action.kind, _swapped(step.action.value, names)), game=game)

    def without_answer(asked: dict[str, Any]) -> dict[str, Any] | None:
        if asked["thrower"] == child or asked["player"] in seats:
            return None
        labels = [[value, renamed(label, names)] for value, label in asked["labels"]]
        return asked | {
            "text": renamed(asked["text"], names),
            "names": _swapped(asked["names"], names),
            "labels": labels,
        }

    store.games.rewrite(id, without_name)
    store.questions.rewrite_answers(id, without_answer)
    return True


def _swapped(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {field: _swapped(inner, names) for field, inner in value.items()}
    if isinstance(value, list):
        return [_swapped(inner, names) for inner in value]
    return names.get(value, value) if isinstance(value, str) else value

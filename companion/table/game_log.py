"""Makes each change to one table's saved games in one transaction. Knows nothing of the camera or the pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from companion.games.actions import Action
from companion.games.game import Game
from companion.storage.games import Record
from companion.storage.store import Store
from companion.table import edits, think_first
from companion.table.requests import EDITS

LAPTOP = "current"  # the key of the laptop's own table


class GameLog:
    def __init__(self, store: Store, key: str = LAPTOP) -> None:
        """`key` names the setting that holds the id of this table's game."""
        self.store, self.games, self.key = store, store.games, key
        self.taps: list[str] | None = None  # to be saved with the next change, so that a kill cannot part them

    def setting(self, name: str) -> Any:
        """One of this table's own settings."""
        return self.store.settings.get(self._setting_name(name))

    def set_setting(self, name: str, value: object) -> None:
        self.store.settings.set(self._setting_name(name), value)

    def current(self) -> Record | None:
        id = self._current_id()
        return self.games.record(id) if id else None

    def resume(self, id: str | None) -> None:
        with self._transaction():
            self._make_current(id)

    def start(self, game: Game, remember_names: bool = False, class_name: str | None = None) -> None:
        with self._transaction():
            self._make_current(self.games.add(game, self.key, class_name, replaced=self._current_id()))
            if remember_names and self.key == LAPTOP:
                self.store.settings.set("last", {"game": game.about.id, "players": game.players, "teams": game.teams})

    def bring_back(self, record: Record) -> None:
        """Drops a game in which nothing has happened, and returns to the one that it replaced."""
        with self._transaction():
            self._make_current(record.replaced)
            self.games.delete(record.id)

    def play(self, record: Record, actions: list[Action], ask: bool) -> None:
        """Several actions as one change, which one undo takes back. With `ask`, a throw's answer is hidden."""
        steps = edits.playing(record, actions).steps
        if ask or record.hidden:
            steps = think_first.with_questions(steps)
        with self._transaction():
            self.games.change(record.id, steps[0].number, steps)
            think_first.after_play(self.store, record, steps)

    def apply(self, record: Record, action: Action, ask: bool) -> None:
        if action.kind not in (*EDITS, "undo", "redo"):
            return self.play(record, [action], ask)
        with self._transaction():
            if action.kind in EDITS:
                edit = edits.editing(self.games, record, action)
                self.games.change(record.id, edit.base.number + 1, edit.steps)
            else:
                self.games.turn_back(record.id, redo=action.kind == "redo")
            think_first.after_change(self.store, record)

    def reveal(self, record: Record, everything: bool = False) -> None:
        with self._transaction():
            (think_first.show_everything if everything else think_first.forward)(self.store, record)

    def answer(self, record: Record, given: int) -> dict[str, Any]:
        with self._transaction():
            return think_first.answer(self.store, record, given)

    def delete(self, id: str | None) -> None:
        """One game, or all of them with the last names used."""
        with self._transaction():
            self.games.delete(id)
            if id is None:
                self.store.settings.set("last", None)

    def _current_id(self) -> str | None:
        id = self.store.settings.get(self.key)
        return id if isinstance(id, str) and self.games.exists(id) else None

    def _setting_name(self, name: str) -> str:
        return name if self.key == LAPTOP else f"{self.key}:{name}"

    def _make_current(self, id: str | None) -> None:
        self.store.settings.set(self.key, id)
        self.games.claim(id)
        self.set_setting("paused", False)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self.store.database.transaction():
            yield
            if self.taps:
                self.set_setting("taps", self.taps)

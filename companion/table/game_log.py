"""Makes each change to one table's saved games in one transaction. Knows nothing of the camera or the pages."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from companion.games.actions import Action
from companion.games.game import Game
from companion.messages import msg
from companion.storage.games import Record
from companion.storage.steps import Step
from companion.storage.store import Store
from companion.storage.tables import LAPTOP, SavedTable
from companion.table import edits, players, think_first
from companion.table.requests import EDITS, RenameRequest
from companion.table.viewer import Forbidden

TEACHER = "teacher"  # the author of a change that a group may not take back
TEACHERS_ACTIONS = ("join", "leave", "seat", "last_round", "finish")
NOT_YOURS = msg("Only your teacher can take that back.")


class GameLog:
    def __init__(self, store: Store, table_id: str = LAPTOP) -> None:
        self.store, self.games, self.table_id = store, store.games, table_id
        self._author = ""
        self._taps: tuple[str, ...] | None = None
        # An old name may not be saved, so undo can bring it back only until a restart. By game and step.
        self._renames: dict[tuple[str, int], Callable[[bool], None]] = {}

    @contextmanager
    def sent_by(self, author: str, taps: tuple[str, ...] | None = None) -> Iterator[None]:
        """The ids of the latest taps are saved with the change, so that a kill cannot part them."""
        before = self._author, self._taps
        self._author, self._taps = author, taps
        try:
            yield
        finally:
            self._author, self._taps = before

    @contextmanager
    def transaction(self) -> Iterator[Store]:
        with self.store.database.transaction():
            yield self.store
            if self._taps:
                self.update(taps=self._taps)

    def saved(self) -> SavedTable:
        return self.store.tables.get(self.table_id)

    def update(self, **fields: Any) -> None:
        self.store.tables.update(self.table_id, **fields)

    def current(self) -> Record | None:
        id = self.current_id()
        return self.games.record(id) if id else None

    def resume(self, id: str | None) -> None:
        """A group's pause is the whole room's, so only the laptop's ends with its game."""
        with self.transaction():
            self.games.claim(id)
            self.update(game=id, winding_up=False, paused=self.table_id != LAPTOP and self.saved().paused)

    def start(self, game: Game, class_name: str | None, remember_names: bool = False) -> None:
        with self.transaction():
            game = players.with_own_animals(self.store.children, game)
            self.resume(self.games.add(game, self.table_id, class_name, self.current_id(), self._author))
            if remember_names and self.table_id == LAPTOP:
                self.store.settings.set("last", {"game": game.about.id, "players": game.players, "teams": game.teams})

    def bring_back(self, record: Record) -> None:
        """Drops a game in which nothing has happened, and returns to the one that it replaced."""
        with self.transaction():
            self.resume(record.replaced)
            self.games.delete(record.id)

    def play(self, record: Record, actions: list[Action], ask: bool) -> None:
        """Several actions as one change, which one undo takes back. With `ask`, a throw's answer is hidden."""
        with self.transaction():
            steps = self._asking(record, edits.playing(record, actions).steps, ask)
            self.games.change(record.id, steps[0].number, steps, self._author)
            think_first.after_play(self.store, record, steps)
            players.keep_chosen_animals(self.store.children, record.latest.game, steps[-1].game)

    def play_for_robot(self, record: Record, action: Action, ask: bool) -> None:
        """As part of the latest change, so that undo goes back to a person's turn."""
        edit = edits.Edit(record.latest)
        edit.play(action, by_robot=True)
        with self.transaction():
            steps = self._asking(record, edit.steps, ask)
            self.games.extend(record.id, steps)
            think_first.after_play(self.store, record, steps)

    def apply(self, record: Record, action: Action, ask: bool, elsewhere: Collection[str] = ()) -> None:
        """`elsewhere` are the children who are playing at other tables."""
        with self.transaction():
            if action.kind in EDITS:
                self._edit(record, action)
            elif action.kind in ("undo", "redo"):
                self._turn_back(record, redo=action.kind == "redo")
            elif action.kind == "rename":
                self._rename(record, action.value, elsewhere)
            elif action.kind == "join":
                self.play(record, [players.joining(self.store.children, record, action.value, elsewhere)], ask)
            else:
                self.play(record, [action], ask)

    def _asking(self, record: Record, steps: list[Step], ask: bool) -> list[Step]:
        return think_first.with_questions(self.store, record.id, steps) if ask or record.hidden else steps

    def _edit(self, record: Record, action: Action) -> None:
        edit = edits.editing(self.games, record, action)
        if self._author != TEACHER and any(dropped.kind in TEACHERS_ACTIONS for dropped in edit.dropped):
            raise Forbidden(NOT_YOURS)
        self.games.change(record.id, edit.base.number + 1, edit.steps, self._author)
        think_first.after_change(self.store, record)

    def _turn_back(self, record: Record, redo: bool) -> None:
        self.games.turn_back(record.id, redo)
        think_first.after_change(self.store, record)
        before, after = record.latest, self.games.record(record.id).latest
        players.keep_chosen_animals(self.store.children, before.game, after.game)
        fewer, more = (before, after) if redo else (after, before)
        if more.action.kind == "seat" and more.number == fewer.number + 1 and fewer.game.scores == more.game.scores:
            self._renames.get((record.id, more.number), lambda done: None)(redo)

    def _rename(self, record: Record, asked: RenameRequest, elsewhere: Collection[str]) -> None:
        children, answers = self.store.children, self.store.answers
        old = record.latest.game.name_of(asked.player).id
        old_name = children.name(old)
        action = players.renaming(children, record, asked, elsewhere)
        new = action.value["id"]
        new_name, is_named = children.name(new), players.is_placeholder(old) and asked.same_child is not False

        def settle(done: bool) -> None:
            if new == old and (children.get(old) or old in children.teams()):
                children.change(old, name=new_name if done else old_name)
            elif is_named and children.get(new):
                answers.hand_over(record.id, *((old, new) if done else (new, old)))

        self.play(record, [action], ask=False)
        settle(True)
        self._renames[record.id, record.latest.number + 1] = settle

    def current_id(self) -> str | None:
        id = self.saved().game
        return id if id and self.games.exists(id) else None

"""Makes each change to one table's saved games in one transaction. Knows nothing of the camera or the pages."""

from companion.games.actions import Action
from companion.games.game import Game
from companion.storage.errors import Missing
from companion.storage.games import Record
from companion.storage.store import Store
from companion.table import edits, think_first
from companion.table.requests import EDITS


class GameLog:
    def __init__(self, store: Store, key: str) -> None:
        """`key` names the setting that holds the id of this table's game."""
        self.store, self.games, self._key = store, store.games, key
        self.is_the_laptops = key == "current"
        self._transaction = store.database.transaction

    def current(self) -> Record | None:
        id = self.store.settings.get(self._key)
        try:
            return self.games.record(id) if id else None
        except Missing:
            return None

    def make_current(self, id: str | None) -> None:
        self.store.settings.set(self._key, id)

    def start(self, game: Game, remember_names: bool = False, class_name: str | None = None) -> None:
        with self._transaction():
            self.make_current(self.games.add(game, class_name))
            if remember_names:
                self.store.settings.set("last", {"game": game.about.id, "players": game.players, "teams": game.teams})

    def play(self, record: Record, actions: list[Action], ask: bool) -> None:
        """Several actions as one change, which one undo takes back. With `ask`, a throw's answer is hidden."""
        edit = edits.playing(record, actions)
        with self._transaction():
            self.games.change(record.id, edit.base.number + 1, edit.steps)
            self.games.set_hidden(record.id, think_first.after_play(self.games, record, edit.steps, ask))

    def apply(self, record: Record, action: Action, ask: bool) -> None:
        if action.kind not in (*EDITS, "undo", "redo"):
            return self.play(record, [action], ask)
        with self._transaction():
            if action.kind in EDITS:
                edit = edits.editing(self.games, record, action)
                first = edit.base.number + 1
                self.games.change(record.id, first, edit.steps)
            else:
                first = self.games.turn_back(record.id, redo=action.kind == "redo")
            self.games.set_hidden(record.id, think_first.after_edit(self.games, record, first))

    def reveal(self, record: Record, everything: bool = False) -> None:
        hidden = think_first.forward(self.games, record.id, record.hidden) if record.hidden else None
        self.games.set_hidden(record.id, None if everything else hidden)

    def delete(self, id: str | None) -> None:
        """One game, or all of them with the last names used."""
        with self._transaction():
            self.games.delete(id)
            if id is None:
                self.store.settings.set("last", None)

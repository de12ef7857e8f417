"""Makes each change to the saved games in one transaction. Knows nothing of the camera or the pages."""

from companion.games.actions import Action
from companion.games.game import Game
from companion.table import edits, thinking
from companion.table.database import Database
from companion.table.errors import Missing
from companion.table.requests import MENDS
from companion.table.store import Record, Store


class Scorebook:
    def __init__(self, database: Database, id_prefix: str = "") -> None:
        self.database = database
        self.store = Store(database, id_prefix)

    def current(self) -> Record | None:
        id = self.store.setting("current")
        try:
            return self.store.record(id) if id else None
        except Missing:
            return None

    def start(self, game: Game, remember_names: bool = True) -> None:
        with self.database.transaction():
            self.store.set_setting("current", self.store.add(game))
            if remember_names:
                self.store.set_setting("last", {"game": game.about.id, "players": game.players, "teams": game.teams})

    def remember(self, name: str, value: object) -> None:
        with self.database.transaction():
            self.store.set_setting(name, value)

    def play(self, record: Record, actions: list[Action], think_first: bool) -> None:
        """Several actions as one change, which one undo takes back."""
        edit = edits.playing(record, actions)
        with self.database.transaction():
            self.store.change(record.id, edit.base.number + 1, edit.steps)
            self.store.set_curtain(record.id, thinking.after_play(self.store, record, edit.steps, think_first))

    def apply(self, record: Record, action: Action, think_first: bool) -> None:
        if action.kind not in (*MENDS, "undo", "redo"):
            return self.play(record, [action], think_first)
        with self.database.transaction():
            if action.kind in MENDS:
                edit = edits.mending(self.store, record, action)
                first = edit.base.number + 1
                self.store.change(record.id, first, edit.steps)
            else:
                first = self.store.turn_back(record.id, redo=action.kind == "redo")
            self.store.set_curtain(record.id, thinking.after_mending(self.store, record, first))

    def reveal(self, record: Record, everything: bool = False) -> None:
        with self.database.transaction():
            curtain = thinking.forward(self.store, record.id, record.curtain) if record.curtain else None
            self.store.set_curtain(record.id, None if everything else curtain)

    def delete(self, id: str | None) -> None:
        """One game, or all of them with the last names used."""
        with self.database.transaction():
            self.store.delete(id)
            if id is None:
                self.store.set_setting("last", None)

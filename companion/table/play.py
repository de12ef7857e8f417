"""The game in play at one table, and all about it that is not part of the game. `Table` guards it with a lock."""

import time
from dataclasses import asdict

from companion.games import actions
from companion.games.actions import Action
from companion.games.errors import Illegal
from companion.games.game import Game, Report
from companion.storage.errors import Missing, Unreadable
from companion.storage.games import Record
from companion.storage.store import Store
from companion.table import edits
from companion.table.camera_status import CameraStatus
from companion.table.game_log import GameLog
from companion.table.state import NO_GAME, State, game_state
from companion.table.throw_input import ThrowInput
from companion.throws.messages import Throw


class Play:
    def __init__(self, store: Store, key: str) -> None:
        self.store = store
        self.saved = GameLog(store, key)
        self.log = self.saved  # another while a temporary game is played
        self.record: Record | None = None
        self.throws = ThrowInput(self._throw, self.note)
        self.camera = CameraStatus()
        self.practice: Report | None = None
        self.adjusted: Action | None = None  # the pending choice, as the player has changed it
        self.paused = False
        self.think_first: bool | None = None  # None until the teacher has chosen
        self.camera_hidden = False
        self.fault = ""  # why the latest action could not be saved
        self.change = "start"
        self.moment = time.time_ns() // 1_000_000  # from the clock, so that a restart never repeats one
        self._game_state = NO_GAME

    def load(self) -> None:
        self.think_first = self.store.settings.get("think_first")
        self.camera_hidden = bool(self.store.settings.get("camera_hidden"))
        self.changed("resume")

    def recover(self) -> None:
        """Carries the game as it stands, and the switches, to the file that has replaced a damaged one."""
        self.store.settings.set("think_first", self.think_first)
        self.store.settings.set("camera_hidden", self.camera_hidden)
        if self.record and not self.temporary:
            self.saved.start(self.record.latest.game)
        self._read_game()
        self.note("resume")

    @property
    def temporary(self) -> bool:
        return self.log is not self.saved

    def in_play(self) -> Record:
        if not self.record:
            raise Missing("There is no game on the board. Start one first.")
        return self.record

    def is_current(self, id: str) -> bool:
        return id == "current" or bool(self.record and id == self.record.id)

    def find(self, id: str) -> tuple[GameLog, Record]:
        return (self.log, self.in_play()) if self.is_current(id) else (self.saved, self.saved.games.record(id))

    def start(self, game: Game, log: GameLog, remember_names: bool = False, class_name: str | None = None) -> None:
        log.start(game, remember_names, class_name)
        self.turn_to(log, "start")

    def turn_to(self, log: GameLog, change: str) -> None:
        self.log, self.paused = log, False
        self.changed(change)

    def apply(self, action: Action) -> None:
        self.log.apply(self.in_play(), action, bool(self.think_first))
        self.changed(action.kind)
        if action.kind == "roll":
            self.throws.typed(action.value)

    def reveal(self) -> None:
        if not self.in_play().hidden:
            raise Illegal("There is no answer waiting to be shown.")
        self.log.reveal(self.in_play())
        self.changed("reveal")

    def changed(self, change: str) -> None:
        """Call it after the game in play has been saved."""
        was = self.record
        self._read_game()
        game = self.record.latest.game if self.record else None
        if not (game and was and game.choices() == was.latest.game.choices()):
            self.adjusted = None
        self.throws.game_changed(game, change)
        self.practice, self.fault = None, ""
        self.note(change)

    def note(self, change: str) -> None:
        self.change = change
        self.moment += 1

    def pending_choice(self) -> Action | None:
        """The choice that must come before the next throw, as it stands now, once the class can see it."""
        if not self.record or self.record.hidden:
            return None
        return self.adjusted or self.record.latest.game.pending_choice()

    def forward(self) -> str | None:
        """What a clicker's forward key would do now."""
        if not self.record:
            return None
        if self.record.hidden:
            return "reveal"
        if self.throws.doubt:
            return "accept"
        if not self.paused and (choice := self.record.latest.game.closing_choice()):
            return choice.kind
        return "accept" if self.throws.progress.lying else None

    def state(self, id: str = "current") -> State:
        """With no id, the game in play or the lack of one."""
        if self.is_current(id):
            return self._game_state | {"current": bool(self.record), "table": self._table_state()}
        log, record = self.find(id)
        return game_state(log.games, record) | {"current": False, "table": self._table_state()}

    def _throw(self, throw: Throw) -> bool:
        """Plays dice as thrown at the table, and says whether they counted. During a pause it only explains them."""
        record, dice = self.in_play(), actions.dice(list(throw.values))
        if throw.corrects and not self.paused:
            self.apply(Action("correct", dice))
            return True
        plays = [*record.latest.game.implied_choices(dice, throw.stayed, self.adjusted), Action("roll", dice)]
        if self.paused:
            self.practice = edits.playing(record, plays).game.last
            self.practice["fuss"] = []
            self.note("practice")
        else:
            self.log.play(record, plays, bool(self.think_first))
            self.changed("roll")
        return not self.paused

    def _read_game(self) -> None:
        try:
            self.record = self.log.current()
            self._game_state = game_state(self.log.games, self.record) if self.record else NO_GAME
        except Unreadable:
            self.record, self._game_state = None, NO_GAME
            self.log.make_current(None)
            self.store.database.notice = "The game that was on the board cannot be read. The other games are safe."

    def _table_state(self) -> State:
        pending, database = self.pending_choice(), self.store.database
        return {
            "moment": self.moment,
            "change": self.change,
            "forward": self.forward(),
            "paused": self.paused,
            "practice": self.practice,
            "think_first": self.think_first,
            "placing": pending and pending.value | {"fits": self.in_play().latest.game.allows(pending)},
            **self.throws.state(),
            "camera": asdict(self.camera),
            "camera_hidden": self.camera_hidden,
            "storage": {"saving": database.saving, "notice": database.notice, "fault": self.fault},
        }

"""The game in play at one table, and all about it that is not part of the game. `Table` guards it with a lock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict

from companion.games import actions
from companion.games.actions import Action
from companion.games.errors import Illegal
from companion.games.game import Game
from companion.games.report import Report
from companion.storage.errors import Missing, Unreadable
from companion.storage.games import Record
from companion.storage.store import Store
from companion.table import edits
from companion.table.camera_status import CameraStatus
from companion.table.game_log import GameLog
from companion.table.requests import EDITS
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
        self.answer: State | None = None  # how the latest answer fared
        self.taps: list[str] = []  # the ids of the latest commands, so that one sent twice counts once
        self.example: list[tuple[State, State]] = []  # what is left of Show me; the first is on the board
        self.change = "start"
        self.moment = time.time_ns() // 1_000_000  # from the clock, so that a restart never repeats one
        self._game_state = NO_GAME

    def load(self) -> None:
        own = self.saved.setting("think_first")
        self.think_first = self.store.settings.get("think_first") if own is None else own
        self.taps = self.saved.setting("taps") or []
        self.camera_hidden = bool(self.saved.setting("camera_hidden"))
        self.turn_to(self.saved, "resume")

    def recover(self) -> None:
        """Carries the game as it stands, and the switches, to the file that has replaced a damaged one."""
        self.saved.set_setting("think_first", self.think_first)
        self.saved.set_setting("camera_hidden", self.camera_hidden)
        if self.record and not self.temporary:
            self.saved.start(self.record.latest.game, class_name=self.record.class_name)
        self.reload()

    def reload(self) -> None:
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
        self.log, self.paused = log, bool(log.setting("paused"))
        self.changed(change)

    def apply(self, action: Action) -> None:
        with nullcontext() if action.kind in (*EDITS, "undo", "redo") else self._keeping_the_secret():
            self.log.apply(self.in_play(), action, bool(self.think_first))
        self.changed(action.kind)
        if action.kind == "roll":
            self.throws.start_afresh()

    def undo(self) -> None:
        """Until something happens in a new game, it brings back the game that the new one replaced."""
        if self.in_play().replaced:
            self._read_game()  # another table may have taken that game since
        if self.in_play().replaced:
            self.log.bring_back(self.in_play())
            self.turn_to(self.log, "resume")
        else:
            self.apply(Action("undo"))

    def play_again(self, game: Game) -> None:
        """Starts another game for the same players."""
        if self.temporary:
            self.log.delete(None)  # the demo would pile them up for ever
        self.start(game, self.log, remember_names=True, class_name=self.in_play().class_name)

    def show_example(self, states: list[tuple[State, State]]) -> None:
        """With none, the table's own game returns."""
        if not states:
            return self.changed("resume")
        self.example, last = states, states[0][0]["last"]
        self.throws.game_changed(None, "start", [])
        self.note(last["action"] if last else "start")

    def give_answer(self, given: int) -> None:
        before = self.in_play().hidden
        outcome = self.log.answer(self.in_play(), given)
        self.changed("answer")
        if self.in_play().hidden != before:
            self.change = "reveal"
        self.answer = outcome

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
        self.throws.game_changed(game, change, self._game_state.get("recent", []))
        self.practice, self.answer, self.example, self.fault = None, None, [], ""
        self.note(change)

    def note(self, change: str) -> None:
        self.change = change
        self.moment += 1

    def pending_choice(self) -> Action | None:
        """The choice that must come before the next throw, as it stands now, once the class can see it."""
        if not self.record or self.record.hidden or self.example:
            return None
        return self.adjusted or self.record.latest.game.pending_choice()

    def forward(self) -> str | None:
        """What a clicker's forward key would do now."""
        if self.example:
            return "example"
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
        if id == "current" and self.example:
            return self.example[0][0] | {"current": True, "table": self._table_state()}
        if self.is_current(id):
            return self._game_state | {"current": bool(self.record), "table": self._table_state()}
        log, record = self.find(id)
        return game_state(log.store, record) | {"current": False, "table": self._table_state()}

    def _throw(self, throw: Throw) -> bool:
        """Plays dice as thrown at the table, and says whether they counted. During a pause it only explains them."""
        record, dice = self.in_play(), actions.dice(list(throw.values))
        if throw.corrects and not self.paused:
            self.apply(Action("correct", dice))
            return True
        with self._keeping_the_secret():
            if self.paused:
                self._practise(record, dice)
                return False
            choices = record.latest.game.implied_choices(dice, throw.stayed, self.adjusted)
            self.log.play(record, [*choices, Action("roll", dice)], bool(self.think_first))
        self.changed("roll")
        return True

    def _practise(self, record: Record, dice: list[int]) -> None:
        """From the game that the class can see, so that it tells nothing of a hidden result."""
        edit = edits.Edit(self.log.games.step(record.id, record.hidden.shown) if record.hidden else record.latest)
        for action in (*edit.game.implied_choices(dice, (), None), Action("roll", dice)):
            edit.play(action)
        self.practice = edit.game.last
        self.practice["fuss"] = []
        self.note("practice")

    @contextmanager
    def _keeping_the_secret(self) -> Iterator[None]:
        """A refusal such as "The game is over" would give a hidden result away."""
        try:
            yield
        except Illegal as error:
            if self.in_play().hidden:
                raise Illegal("Answer the question, or show its answer, first.") from error
            raise

    def _read_game(self) -> None:
        try:
            self.record = self.log.current()
            self._game_state = game_state(self.log.store, self.record, self.temporary) if self.record else NO_GAME
        except Unreadable:
            self.record, self._game_state = None, NO_GAME
            self.log.resume(None)
            self.store.database.notice = "The game that was on the board cannot be read. The other games are safe."

    def _undoes(self) -> str | None:
        if self.record and self.record.replaced:
            return "start"
        return self.record.latest.action.kind if self.record and self.record.can_undo else None

    def _table_state(self) -> State:
        pending, database = self.pending_choice(), self.store.database
        return {
            "moment": self.moment,
            "change": self.change,
            "forward": self.forward(),
            "paused": self.paused and not self.example,
            "practice": self.practice,
            "answer": self.answer,
            "example": self.example[0][1] if self.example else None,
            "can_undo": self._undoes() is not None,
            "undoes": self._undoes(),
            "think_first": self.think_first,
            "placing": pending and pending.value | {"fits": self.in_play().latest.game.allows(pending)},
            **self.throws.state(),
            "camera": asdict(self.camera),
            "camera_hidden": self.camera_hidden,
            "storage": {"saving": database.saving, "notice": database.notice, "fault": self.fault},
        }

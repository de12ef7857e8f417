"""The game in play at one table, and all about it that is not part of the game. `Table` guards it with a lock."""

import time
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Protocol

from companion.games.actions import Action, Dice
from companion.games.game import Game
from companion.games.published import Last, last_fields
from companion.messages import Illegal, Words, checked, msg
from companion.storage.errors import Missing, NotSaved, Unreadable
from companion.storage.games import Record
from companion.storage.store import Store
from companion.storage.tables import LAPTOP, SavedTable
from companion.table import edits, robot, think_first
from companion.table.camera_status import CameraStatus
from companion.table.example import ExampleStep
from companion.table.game_log import GameLog
from companion.table.position import Position
from companion.table.requests import EDITS, FixRequest
from companion.table.snapshot import Reading, Seats, Snapshot
from companion.table.throw_input import ThrowInput, wanted_in
from companion.table.view import Feedback, Mode, StorageStatus, TableView
from companion.throws.messages import Throw, Wanted

ANSWER_FIRST = msg("Answer the question, or show its answer, first.")
SWITCHES = ("paused", "think_first", "camera_hidden", "winding_up")


class Activity(Protocol):
    """Something other than a game that takes the table's throws: the lab."""

    def wanted(self) -> Wanted: ...

    def throw(self, dice: list[int]) -> None: ...

    def undo(self) -> None: ...


class Play:
    def __init__(self, store: Store, id: str, elsewhere: Callable[[], Collection[str]]) -> None:
        self.saved = GameLog(store, id)
        self.log = self.saved  # another while a temporary game is played
        self.elsewhere = elsewhere
        self.reading = Reading()
        self.switches = SavedTable()
        self.throws = ThrowInput()
        self.camera = CameraStatus()
        self.seats: Seats | None = None
        self.lesson = 0
        self.example: list[ExampleStep] = []  # what is left of Show me; the first is on the board
        self.activity: Activity | None = None
        # These last until the game next changes.
        self.practice: Last | None = None
        self.feedback: Feedback | None = None
        self.adjusted: Action | None = None  # the pending choice, as the player has changed it
        self.fault: Words = ""  # why the latest action could not be saved

        self.change = "start"
        self.moment = time.time_ns() // 1_000_000  # from the clock, so that a restart never repeats one
        self.throw_on_show = ("", self.moment)  # what tells it from every other, and since when

    # What stands now.

    @property
    def record(self) -> Record | None:
        return self.reading.position.record if self.reading.position else None

    @property
    def temporary(self) -> bool:
        return self.log is not self.saved

    @property
    def mode(self) -> Mode:
        if self.example or self.activity:
            return "example" if self.example else "lab"
        return "paused" if self.switches.paused else "playing"

    def position(self) -> Position:
        if not self.reading.position:
            raise Missing(msg("There is no game on the board. Start one first."))
        return self.reading.position

    def in_play(self) -> Record:
        return self.position().record

    def find(self, id: str) -> tuple[GameLog, Record]:
        is_current = id == "current" or (self.record and id == self.record.id)
        return (self.log, self.in_play()) if is_current else (self.saved, self.saved.games.record(id))

    def open_game(self) -> Game | None:
        """The game, if it is on the board and nothing of it is hidden."""
        record = self.record
        return record.latest.game if record and not (record.hidden or self.example or self.activity) else None

    def placing(self) -> Action | None:
        """The rectangle that must be placed before the next throw, where it is now."""
        choice = (game := self.open_game()) and (self.adjusted or game.pending_choice())
        return choice if choice and choice.kind == "place" else None

    def robot_seconds(self) -> float | None:
        """How long the robot should wait before its next action. None if it has none."""
        game = self.open_game()
        return robot.seconds_until_due(game) if game and self.mode == "playing" and not self.throws.doubt else None

    def forward(self) -> str | None:
        """What a clicker's forward key would do now."""
        if self.example:
            return "example"
        if self.record and self.record.hidden and not self.activity:
            return "reveal"
        if self.throws.doubt:
            return "accept"
        if self.mode == "playing" and (game := self.open_game()):
            if robot.has_the_turn(game):
                return "robot"
            if choice := game.closing_choice():
                return choice.kind
        return "accept" if self.throws.progress.lying else None

    def situation(self) -> str:
        """Equal whenever a tap means the same. The part before the dot changes only with the throw on show."""
        record, wrong = self.record, sum(not each.seated for each in self.reading.given)
        rest = (
            record and record.revision,
            wrong,
            len(self.example),
            self.throws.shown_doubt(),
            self.throws.progress.landed,
        )
        return f"{self.throw_on_show[0]}.{_digest(rest, self.activity and self.moment)}"

    def snapshot(self) -> Snapshot:
        reading = Reading(self.example[0].position) if self.example else self.reading
        return Snapshot(*reading, table=self._table_view(), seats=self.seats, lesson=self.lesson)

    # Reading the store.

    def load(self) -> None:
        self.switches = self.saved.saved()
        if self.switches.think_first is None:
            self.switches = self.switches._replace(think_first=self.saved.store.tables.get(LAPTOP).think_first)
        self.read()
        self.throws.follow("reload", self.wanted())
        self.note("resume")

    def recover(self) -> None:
        """Carries the switches, and the game if it was lost, to the file that has replaced a damaged one."""
        record = self.record if not self.temporary else None
        if record and self.saved.games.exists(record.id):
            self.saved.resume(record.id)
        elif record:
            self.saved.start(record.latest.game, record.class_name)
        self.saved.update(**{name: getattr(self.switches, name) for name in SWITCHES})
        self.load()

    def read(self) -> None:
        if self.temporary:
            self.switches = self.switches._replace(game=self.saved.current_id())
        try:
            record = self.log.current()
            self.reading = Reading.of(self.log.store, record, self.temporary, self.elsewhere()) if record else Reading()
        except Unreadable:
            self.reading = Reading()
            self.log.resume(None)
            notice = msg("The game that was on the board cannot be read. The other games are safe.")
            self.saved.store.database.notice = notice

    def changed(self, change: str) -> None:
        """Call it after the game in play has been saved."""
        self._reread(change)
        self.throws.follow(change, self.wanted())

    def note(self, change: str) -> None:
        self.change = change
        self.moment += 1
        position, record = self.reading.position, self.record
        throw = position and position.latest_throw
        on_show = _digest(record and (record.id, record.hidden), throw and (throw.number, throw.dice), self.mode)
        if on_show != self.throw_on_show[0]:
            self.throw_on_show = on_show, self.moment

    # Changes.

    def set_switches(self, **switches: Any) -> None:
        """They hold even on a full disk, which must not stop a pause or keep children on the screen."""
        self.switches = self.switches._replace(**switches)
        with suppress(NotSaved):
            self.saved.update(**switches)

    def start(self, game: Game, class_name: str | None, log: GameLog, remember_names: bool = False) -> None:
        log.start(game, class_name, remember_names)
        self.turn_to(log, "start")

    def turn_to(self, log: GameLog, change: str) -> None:
        self.log, self.activity, saved = log, None, log.saved()
        self.switches = self.switches._replace(paused=saved.paused, winding_up=saved.winding_up)
        self.changed(change)

    def apply(self, action: Action) -> None:
        with nullcontext() if action.kind in (*EDITS, "undo", "redo", "rename") else self._keeping_the_secret():
            self.log.apply(self.in_play(), action, self._asks, self.elsewhere())
        self.changed(action.kind)

    def play_robot(self) -> None:
        record = self.in_play()
        if action := robot.next_action(record.latest.game):
            self.log.play_for_robot(record, action, self._asks)
            self._reread(action.kind)
            self.throws.follow("robot", self.wanted())

    def reveal(self, everything: bool = False) -> None:
        if not self.in_play().hidden:
            raise Illegal(msg("There is no answer waiting to be shown."))
        with self.log.transaction() as store:
            (think_first.show_everything if everything else think_first.forward)(store, self.in_play())
        self.changed("reveal")

    # Throws. Seen or typed, each comes from `throws`, goes through `_play`, and is reported back.

    def wanted(self) -> Wanted:
        position = self.reading.position
        if self.activity and not self.example:
            return self.activity.wanted()
        if self.example or not position or (self.switches.paused and position.hiding):
            return Wanted(0)
        return wanted_in(position.real.game, position.real.recent)

    def enter(self, throw: Throw | None) -> None:
        """Dice that a person has typed or accepted. If the game refuses them, an open doubt stays open."""
        if throw:
            self._play(throw)
            self.throws.entered(self.wanted())
        self.play_waiting_throws()

    def play_waiting_throws(self) -> None:
        try:
            while throw := self.throws.take():
                try:
                    with self.log.sent_by(""):
                        counted = self._play(throw)
                    self.throws.played(self.wanted(), counted)
                except Illegal as error:
                    self.throws.ask(throw, error.message)
                except NotSaved:
                    self.throws.ask(throw, msg("This throw could not be saved. Accept it to try again."))
                    raise
        finally:
            if news := self.throws.news():
                self.note(news)

    def _play(self, throw: Throw) -> bool:
        """Says whether the dice counted. During a pause they are only explained."""
        if self.activity:
            if throw.corrects:
                self.activity.undo()
            self.activity.throw(list(throw.values))
            self.fault = ""
            self.note("lab")
            return True
        record, dice = self.in_play(), checked(list(throw.values), Dice, "throw")
        if self.switches.paused:
            self._practise(record, dice)
            return False
        if throw.corrects:  # as a fix, which keeps a hold that was made since
            number = edits.throw_to_edit(self.log.games, record, Action("correct", dice))
            self.log.apply(record, Action("fix", FixRequest(number, dice)), self._asks)
            self._reread("correct")
            return True
        with self._keeping_the_secret():
            choices = record.latest.game.implied_choices(dice, throw.stayed, self.adjusted)
            self.log.play(record, [*choices, Action("roll", dice)], self._asks)
        self._reread("roll")
        return True

    def _practise(self, record: Record, dice: list[int]) -> None:
        if record.hidden:  # the same dice, or any with the same sum, would show the answer
            raise Illegal(ANSWER_FIRST)
        edit = edits.Edit(record.latest)
        for action in (*edit.game.implied_choices(dice, (), None), Action("roll", dice)):
            edit.play(action, by_robot=robot.has_the_turn(edit.game))
        self.practice = last_fields(edit.game) | {"fuss": []}
        self.note("practice")

    @property
    def _asks(self) -> bool:
        return bool(self.switches.think_first or self.seats)

    def _reread(self, change: str) -> None:
        was = self.record
        self.read()
        if not (self.record and was and self.record.latest.game.choices() == was.latest.game.choices()):
            self.adjusted = None
        self.practice, self.feedback, self.example, self.fault = None, None, [], ""
        self.note(change)

    @contextmanager
    def _keeping_the_secret(self) -> Iterator[None]:
        """A refusal such as "The game is over" would give a hidden result away."""
        try:
            yield
        except Illegal as error:
            if self.in_play().hidden and not error.field:
                raise Illegal(ANSWER_FIRST) from error
            raise

    def _table_view(self) -> TableView:
        record, placing, throws, database = self.record, self.placing(), self.throws, self.saved.store.database
        undoes = record and ("start" if record.replaced else record.latest.action.kind if record.can_undo else None)
        return TableView(
            mode=self.mode,
            moment=self.moment,
            change=self.change,
            situation=self.situation(),
            wanted=0 if throws.wanted.any_number else throws.wanted.whole(len(throws.progress.landed)),
            also=list(throws.wanted.also),
            forward=self.forward(),
            can_undo=bool(undoes),
            undoes=undoes or None,
            answer=self.feedback,
            example=self.example[0].progress if self.example else None,
            paused=self.mode == "paused",
            practice=self.practice,
            think_first=self.switches.think_first,
            camera_hidden=self.switches.camera_hidden,
            winding_up=bool(self.switches.winding_up),
            game_waiting=self.temporary and self.switches.game is not None,
            doubt=throws.shown_doubt(),
            offer_clip=throws.offer_clip,
            progress=throws.progress,
            placing=placing and placing.value | {"fits": self.in_play().latest.game.allows(placing)},
            camera=self.camera,
            storage=StorageStatus(saving=database.saving, notice=database.notice, fault=self.fault),
        )


def _digest(*values: object) -> str:
    return f"{zlib.crc32(repr(values).encode()):x}"

"""What is on the board: the game in play, and all about it that is not part of the game. Not thread-safe."""

import time
from contextlib import suppress
from dataclasses import asdict, replace

from companion.games.actions import Action
from companion.games.errors import Illegal
from companion.games.game import Game, Report
from companion.table import edits, hands_free
from companion.table.database import Database
from companion.table.errors import Missing, NotSaved
from companion.table.hands_free import Place
from companion.table.messages import CameraStatus
from companion.table.requests import MENDS
from companion.table.scorebook import Scorebook
from companion.table.state import NO_GAME, State, game_state
from companion.table.store import Record
from companion.throws.messages import Progress, Throw, Wanted

DEMO = "demo-"
# After these, the dice now lying have been dealt with or were never meant for this game.
FRESH_STARTS = ("start", "resume", "delete", "undo", "redo")


class Board:
    def __init__(self, database: Database) -> None:
        self.real = Scorebook(database)
        self.demo = Scorebook(Database(), DEMO)
        self.book = self.real
        self.record: Record | None = None
        self.wanted = Wanted(0)
        self.camera = CameraStatus()
        self.reported = Progress()
        self.counted: list[list[int]] = []  # dice that were typed or accepted, and may be lying there still
        self.last_seen_was_played = False  # whether the camera's latest throw is the game's latest too
        self.doubt: Throw | None = None
        self.practice: Report | None = None
        self.moved_to: Place | None = None
        self.paused = False
        self.think_first: bool | None = None  # None until the teacher has chosen
        self.camera_hidden = False
        self.fault = ""  # why the latest action could not be saved
        self.change = "start"
        self.moment = time.time_ns() // 1_000_000  # from the clock, so that a restart never repeats one
        self._game_state = NO_GAME

    def load(self) -> None:
        self.think_first = self.real.store.setting("think_first")
        self.camera_hidden = bool(self.real.store.setting("camera_hidden"))
        self.changed("resume")

    def recover(self) -> None:
        """Sets a damaged file aside, and carries the game in play, the switches and any classes to a new one."""
        classes, doubt = {}, self.doubt
        with suppress(NotSaved):
            classes = self.real.store.classes()
        self.real.database.set_aside()
        with self.real.database.transaction():
            self.real.store.set_setting("think_first", self.think_first)
            self.real.store.set_setting("camera_hidden", self.camera_hidden)
            for name, names in classes.items():
                self.real.store.set_class(name, names)
        if self.record and not self.in_demo:
            self.real.start(self.record.latest.game)
        self.changed("resume")
        self.doubt = doubt

    @property
    def in_demo(self) -> bool:
        return self.book is self.demo

    @property
    def progress(self) -> Progress:
        """As reported, less what no longer fits: the camera hears of a change only at its next frame."""
        landed, lying, wanted = self.reported.landed, self.reported.lying, self.wanted.dice
        return Progress(
            self.reported.message,
            landed if len(landed) < wanted else (),
            lying if len(lying) == wanted and sorted(lying) not in self.counted else (),
        )

    def in_play(self) -> Record:
        if not self.record:
            raise Missing("There is no game on the board. Start one first.")
        return self.record

    def find(self, id: str) -> tuple[Scorebook, Record]:
        if id == "current" or (self.record and id == self.record.id):
            return self.book, self.in_play()
        return self.real, self.real.store.record(id)

    def start(self, game: Game, demo: bool = False, remember_names: bool = True) -> None:
        book = self.demo if demo else self.real
        if demo:
            book.delete(None)
        book.start(game, remember_names)
        self.turn_to(book, "start")

    def turn_to(self, book: Scorebook, change: str) -> None:
        self.book, self.paused = book, False
        self.changed(change)

    def apply(self, action: Action) -> None:
        self.book.apply(self.in_play(), action, bool(self.think_first))
        self.changed(action.kind)
        if action.kind == "roll":
            self.typed(action.value)

    def throw(self, dice: list[int], stayed: tuple[int, ...] = (), corrects: bool = False) -> None:
        """Plays dice as thrown at the table. During a pause it only explains them."""
        record = self.in_play()
        actions = hands_free.actions_for(record.latest.game, dice, self.moved_to, stayed)
        if self.paused:
            report = edits.playing(record, actions).game.last
            report["fuss"] = []
            self.doubt, self.practice, self.last_seen_was_played = None, report, False
            self.note("practice")
        elif corrects:
            self.book.apply(record, Action("correct", dice), bool(self.think_first))
            self.changed("correct")
        else:
            self.book.play(record, actions, bool(self.think_first))
            self.changed("roll")
            self.last_seen_was_played = True

    def ask(self, doubt: Throw | None) -> None:
        self.doubt = doubt
        if doubt and not doubt.corrects:
            self.last_seen_was_played = False
        self.note("doubt" if doubt else "dismiss")

    def reveal(self) -> None:
        if not self.in_play().curtain:
            raise Illegal("There is no answer waiting to be shown.")
        self.book.reveal(self.in_play())
        self.changed("reveal")

    def changed(self, change: str) -> None:
        """Reads the game in play again, after it has been saved."""
        was, self.record = self.record, self.book.current()
        game = self.record.latest.game if self.record else None
        self._game_state = game_state(self.book.store, self.record) if self.record else NO_GAME
        dice = hands_free.dice_wanted(game) if game else 0
        mended = change in MENDS and self.doubt and self.doubt.corrects
        if dice != self.wanted.dice or change in ("roll", *FRESH_STARTS) or mended:
            self.doubt = None  # else it stays: the next child may throw just before a hold or a correction
        if not (game and was and game.choices() == was.latest.game.choices()):
            self.moved_to = None
        if change in ("roll", "remove", *FRESH_STARTS):
            self.counted, self.last_seen_was_played = [], False
        self.wanted = Wanted(dice, tuple(game.kept()) if game else (), self.wanted.fresh_start)
        self.practice, self.fault = None, ""
        if change in FRESH_STARTS:
            self.start_afresh()
        self.note(change)

    def start_afresh(self) -> None:
        self.wanted = Wanted(self.wanted.dice, self.wanted.kept, self.wanted.fresh_start + 1)
        self.reported = replace(self.reported, landed=())

    def typed(self, dice: list[int]) -> None:
        """Whatever lies under the camera now has been dealt with."""
        self.counted = [sorted(dice), sorted(self.reported.lying)]
        self.start_afresh()

    def note(self, change: str) -> None:
        self.change = change
        self.moment += 1

    def placing(self) -> Place | None:
        """Where the waiting rectangle is now, once the class can see it."""
        if not self.record or self.record.curtain:
            return None
        return self.moved_to or hands_free.suggested_place(self.record.latest.game)

    def forward(self) -> str | None:
        """What a clicker's forward key would do now."""
        if not self.record:
            return None
        if self.record.curtain:
            return "reveal"
        if self.doubt:
            return "accept"
        if self.placing() and not self.paused:
            return "place"
        if edits.HOLD in self.record.latest.game.choices() and not self.paused:
            return "hold"
        return "accept" if self.progress.lying else None

    def state(self, id: str = "current") -> State:
        """With no id, the game in play or the lack of one."""
        if id == "current" or (self.record and id == self.record.id):
            return self._game_state | {"current": bool(self.record), "table": self._table_state()}
        book, record = self.find(id)
        return game_state(book.store, record) | {"current": False, "table": self._table_state()}

    def _table_state(self) -> State:
        place, doubt, database = self.placing(), self.doubt, self.real.database
        return {
            "moment": self.moment,
            "change": self.change,
            "wanted": self.wanted.dice,
            "forward": self.forward(),
            "paused": self.paused,
            "practice": self.practice,
            "think_first": self.think_first,
            "doubt": doubt
            and {"text": doubt.doubt, "dice": doubt.values, "unsure": doubt.unsure, "corrects": doubt.corrects},
            "placing": place and place | {"fits": hands_free.fits(self.in_play().latest.game, place)},
            "progress": asdict(self.progress),
            "camera": asdict(self.camera),
            "camera_hidden": self.camera_hidden,
            "storage": {"saving": database.saving, "notice": database.notice, "fault": self.fault},
        }

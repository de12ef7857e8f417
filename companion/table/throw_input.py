"""Turns what the camera reports and what people type into whole throws, and holds the open question about one."""

from collections.abc import Callable
from dataclasses import asdict, replace

from companion.games.errors import Illegal
from companion.games.game import Game
from companion.storage.errors import NotSaved
from companion.table.requests import EDITS
from companion.table.state import State
from companion.throws.messages import Progress, Throw, Wanted

# After these, the dice now lying have been dealt with or were never meant for this game.
FRESH_STARTS = ("start", "resume", "delete", "undo", "redo")


class ThrowInput:
    def __init__(self, play: Callable[[Throw], bool], note: Callable[[str], None]) -> None:
        """`play` plays a whole throw and says whether it counted. `note` tells the pages that something happened."""
        self.wanted = Wanted(0)
        self.doubt: Throw | None = None
        self.reported = Progress()
        self._play, self._note = play, note
        self._together = False  # whether two players throw at once
        self._counted: list[list[int]] = []  # dice that were typed or accepted, and may be lying there still
        self._last_seen_was_played = False  # whether the camera's latest throw is the game's latest too

    @property
    def progress(self) -> Progress:
        """As reported, less what no longer fits: the camera hears of a change only at its next frame."""
        landed, lying, wanted = self.reported.landed, self.reported.lying, self.wanted.dice
        return Progress(
            self.reported.message,
            landed if len(landed) < wanted else (),
            lying if len(lying) == wanted and sorted(lying) not in self._counted else (),
        )

    def state(self) -> State:
        doubt = self.doubt
        return {
            "wanted": self.wanted.dice,
            "doubt": doubt
            and {"text": doubt.doubt, "dice": doubt.values, "unsure": doubt.unsure, "corrects": doubt.corrects},
            "progress": asdict(self.progress),
        }

    def seen(self, throw: Throw, wanted: Wanted) -> None:
        """A throw from the camera. It is dropped if the game has moved on from `wanted`."""
        if wanted.fresh_start != self.wanted.fresh_start or not (throw.corrects or 0 < wanted.dice == self.wanted.dice):
            return
        if throw.corrects and not self._last_seen_was_played:
            # The knocked die belongs to a throw that is still in question, or to one that never counted.
            if self.doubt:
                self._ask(replace(throw, corrects=False))
        elif not throw.sure:
            self._ask(throw)
        else:
            try:
                self._throw(throw)
            except NotSaved:
                self._ask(replace(throw, doubt="This throw could not be saved. Accept it to try again."))
                raise

    def type(self, dice: list[int]) -> None:
        """A whole throw, the right values for a doubtful one, or the dice that a partial one lacks."""
        landed = list(self.progress.landed)
        if not self.doubt and landed and len(landed + dice) == self.wanted.dice:
            dice = landed + dice
            if self._together:
                self._start_afresh()
                return self._ask(Throw(tuple(dice), "Check whose dice are whose: the first player's come first."))
        self._throw(replace(self.doubt or Throw(()), values=tuple(dice)))
        self.typed(dice)

    def accept(self) -> None:
        dice = self.doubt.values if self.doubt else self.progress.lying
        if not dice:
            raise Illegal("There are no dice to accept.")
        self.type(list(dice))

    def dismiss(self) -> None:
        if not self.doubt:
            raise Illegal("There is no question to dismiss.")
        self._ask(None)

    def typed(self, dice: list[int]) -> None:
        """Whatever lies under the camera now has been dealt with."""
        self._counted = [sorted(dice), sorted(self.reported.lying)]
        self._start_afresh()

    def pause_changed(self) -> None:
        self.doubt, self._last_seen_was_played = None, False
        self._start_afresh()

    def game_changed(self, game: Game | None, change: str) -> None:
        dice = game.dice_wanted() if game else 0
        edited = change in EDITS and self.doubt and self.doubt.corrects
        if dice != self.wanted.dice or change in ("roll", *FRESH_STARTS) or edited:
            self.doubt = None  # else it stays: the next child may throw just before a hold or a correction
        if change in ("roll", "remove", *FRESH_STARTS):
            self._counted, self._last_seen_was_played = [], False
        self.wanted = Wanted(dice, tuple(game.kept()) if game else (), self.wanted.fresh_start)
        self._together = bool(game and game.throws_at_once() > 1)
        if change in FRESH_STARTS:
            self._start_afresh()

    def _throw(self, throw: Throw) -> None:
        self._last_seen_was_played = self._play(throw)
        self.doubt = None

    def _ask(self, doubt: Throw | None) -> None:
        self.doubt = doubt
        if doubt and not doubt.corrects:
            self._last_seen_was_played = False
        self._note("doubt" if doubt else "dismiss")

    def _start_afresh(self) -> None:
        self.wanted = replace(self.wanted, fresh_start=self.wanted.fresh_start + 1)
        self.reported = replace(self.reported, landed=())

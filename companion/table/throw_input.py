"""Joins the table to its collector: plays the throws that the camera sees, and those that people type or accept."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import takewhile

from companion.games.errors import Illegal
from companion.games.game import Game
from companion.storage.errors import NotSaved
from companion.table.requests import EDITS
from companion.table.state import State
from companion.throws.collector import ThrowCollector
from companion.throws.events import Observation
from companion.throws.messages import Progress, Throw, Wanted

OTHER_GAME = ("start", "resume", "delete")  # dice that lie there uncounted may be accepted as its next throw
DONE_WITH_THE_DICE = ("undo", "redo", "skip", "leave")


class ThrowInput:
    def __init__(self, play: Callable[[Throw], bool], note: Callable[[str], None]) -> None:
        """`play` plays a whole throw and says whether it counted. `note` tells the pages that something happened."""
        self._collector = ThrowCollector(Wanted(0))
        self._play, self._note = play, note
        self._next_wanted: Wanted | None = None  # while the answer to a question is being played
        self._together = False  # whether two players throw at once
        self._went_wrong = False  # whether the latest throw was asked about or corrected
        self.skip = self._collector.skip

    @property
    def wanted(self) -> Wanted:
        return self._collector.wanted

    @property
    def doubt(self) -> Throw | None:
        return self._collector.question

    @property
    def progress(self) -> Progress:
        return self._collector.progress

    @property
    def busy(self) -> bool:
        return self._collector.busy

    def state(self) -> State:
        doubt = self.doubt
        return {
            "wanted": self.wanted.whole(len(self.progress.landed)),
            "also": self.wanted.also,
            "doubt": doubt
            and {
                "text": doubt.doubt,
                "dice": doubt.values,
                "unsure": doubt.unsure,
                "corrects": doubt.corrects,
                "next": [throw.values for throw in self._collector.behind_question],
            },
            "progress": asdict(self.progress),
            "offer_clip": self._went_wrong or bool(doubt),
        }

    def observe(self, observation: Observation, counts: bool) -> None:
        with self._noting_what_is_shown():
            self._collector.observe(observation)
            if not counts:
                self._collector.clear()
            self._play_ready()

    def type(self, dice: list[int]) -> None:
        """A whole throw, the right values for a doubtful one, or the dice that a partial one lacks."""
        landed = self.progress.landed
        if self.doubt:
            self._answer(replace(self.doubt, values=tuple(dice)))
        elif not landed or len(landed) + len(dice) != self.wanted.whole(len(landed)):
            self._play_typed(Throw(tuple(dice)))
        elif self._together:
            self._collector.clear()
            self._collector.ask(Throw((*landed, *dice), "Check whose dice are whose: the first player's come first."))
            self._note("doubt")
        else:
            self._play_typed(Throw((*landed, *dice)))

    def accept(self) -> None:
        if self.doubt:
            self._answer(self.doubt)
        elif self.progress.lying:
            self._play_typed(Throw(self.progress.lying))
        else:
            raise Illegal("There are no dice to accept.")

    def dismiss(self) -> None:
        if not self.doubt:
            raise Illegal("There is no question to dismiss.")
        self._collector.dismiss()
        self._went_wrong = True
        self._note("dismiss")
        self._play_ready()

    def start_afresh(self) -> None:
        """The dice that lie there, any partial throw and any question are done with."""
        self._collector.clear()

    def game_changed(self, game: Game | None, change: str, recent: list[State]) -> None:
        """`recent` are the game's latest throws, newest first."""
        wanted = _wanted(game, recent) if game else Wanted(0)
        self._together = bool(game and game.throws_at_once() > 1)
        if self._next_wanted:
            self._next_wanted = wanted
            return
        if change in (*OTHER_GAME, *DONE_WITH_THE_DICE):
            self._collector.clear(offer_lying=change in OTHER_GAME)
        self._collector.want(wanted)
        if change in EDITS:
            self._collector.corrected()
        if change in (*EDITS, *OTHER_GAME, "roll"):
            self._went_wrong = change in EDITS

    def _play_typed(self, throw: Throw) -> None:
        self._play(throw)
        self._collector.clear()

    def _answer(self, throw: Throw) -> None:
        """If the game refuses the answer, the question stays open."""
        self._next_wanted = self.wanted
        try:
            self._play(throw)
            self._collector.answered(self._next_wanted)
        finally:
            self._next_wanted = None
        self._went_wrong = True
        self._play_ready()

    def _play_ready(self) -> None:
        while throw := self._collector.take():
            try:
                if not self._play(throw):
                    self._collector.corrected()  # it was only explained, so there is nothing to correct
            except Illegal as error:
                self._collector.ask(replace(throw, doubt=str(error)))
            except NotSaved:
                self._collector.ask(replace(throw, doubt="This throw could not be saved. Accept it to try again."))
                raise

    @contextmanager
    def _noting_what_is_shown(self) -> Iterator[None]:
        """A key or tap that was meant for another question, or for other dice, must be refused as out of date."""
        doubt, behind, landed = self.doubt, self._collector.behind_question, self.progress.landed
        try:
            yield
        finally:
            if self.doubt and (self.doubt is not doubt or behind != self._collector.behind_question):
                self._note("doubt")
            elif self.progress.landed not in ((), landed):
                self._note("landed")


def _wanted(game: Game, recent: list[State]) -> Wanted:
    last_turn = list(takewhile(lambda throw: throw["player"] == recent[0]["player"], recent))
    last = tuple(value for throw in recent[: max(len(last_turn), game.throws_at_once())] for value in throw["dice"])
    return Wanted(game.dice_wanted(), tuple(game.kept()), tuple(game.other_counts()), last)

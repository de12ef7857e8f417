"""The table's side of the collector. It hands out throws, seen or typed, and is told what became of each."""

from dataclasses import replace
from itertools import takewhile

from companion.games.game import Game
from companion.messages import Illegal, Words, msg
from companion.storage.steps import Step
from companion.table import robot
from companion.table.requests import EDITS
from companion.table.view import Doubt
from companion.throws.collector import ThrowCollector
from companion.throws.events import Observation
from companion.throws.messages import Progress, Throw, Wanted

OTHER_GAME = ("start", "resume", "delete")  # dice that lie there uncounted may be accepted as its next throw
DONE_WITH_THE_DICE = ("undo", "redo", "skip", "leave", "paused", "lab")


class ThrowInput:
    def __init__(self) -> None:
        self._collector = ThrowCollector(Wanted(0))
        self._went_wrong = False  # whether the latest throw was asked about or corrected
        self._noted: tuple[Throw | None, tuple[Throw, ...], tuple[int, ...]] = (None, (), ())
        self.skip, self.take = self._collector.skip, self._collector.take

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

    @property
    def offer_clip(self) -> bool:
        return self._went_wrong or bool(self.doubt)

    def shown_doubt(self) -> Doubt | None:
        if not (doubt := self.doubt):
            return None
        return Doubt(
            text=doubt.doubt,
            dice=list(doubt.values),
            unsure=list(doubt.unsure),
            places=list(doubt.places),
            corrects=doubt.corrects,
            next=[list(throw.values) for throw in self._collector.behind_question],
        )

    def news(self) -> str | None:
        """A new doubt, or part of a throw, since the last call. Either puts an earlier tap out of date."""
        doubt, behind, landed = self._noted
        self._noted = self.doubt, self._collector.behind_question, self.progress.landed
        if self.doubt and (self.doubt is not doubt or behind != self._collector.behind_question):
            return "doubt"
        return "landed" if self.progress.landed not in ((), landed) else None

    def observe(self, observation: Observation, counts: bool) -> None:
        self._collector.observe(observation)
        if not counts:
            self._collector.clear()

    def typed(self, dice: list[int], together: bool) -> Throw | None:
        """A whole throw, the right values for a doubt, or the dice that a partial throw lacks. None if it must ask."""
        landed = self.progress.landed
        if self.doubt:
            return replace(self.doubt, values=tuple(dice))
        if not landed or len(landed) + len(dice) != self.wanted.whole(len(landed)):
            return Throw(tuple(dice))
        if not together:
            return Throw((*landed, *dice))
        self._collector.clear()
        self.ask(Throw((*landed, *dice)), msg("Check whose dice are whose: the first player's come first."))
        return None

    def offered(self) -> Throw:
        if not (self.doubt or self.progress.lying):
            raise Illegal(msg("There are no dice to accept."))
        return self.doubt or Throw(self.progress.lying)

    def ask(self, throw: Throw, why: Words) -> None:
        self._collector.ask(replace(throw, doubt=why))

    def dismiss(self) -> None:
        if not self.doubt:
            raise Illegal(msg("There is no question to dismiss."))
        self._collector.dismiss()
        self._went_wrong = True

    def entered(self, wanted: Wanted) -> None:
        """A throw from `typed` or `offered` has been played."""
        self._went_wrong = bool(self.doubt)
        if self.doubt:
            self._collector.answered(wanted)
        else:
            self._collector.want(wanted)
            self._collector.clear()

    def played(self, wanted: Wanted, counted: bool) -> None:
        """A throw from `take` has been played. If it was only explained, there is nothing to correct."""
        self._went_wrong = False
        self._collector.want(wanted)
        if not counted:
            self._collector.corrected()

    def follow(self, change: str, wanted: Wanted) -> None:
        """Something else has happened at the table."""
        if change in (*OTHER_GAME, *DONE_WITH_THE_DICE):
            self._collector.clear(offer_lying=change in OTHER_GAME)
        self._collector.want(wanted)
        if change in EDITS:
            self._collector.corrected()
        if change == "roll":
            self._collector.clear()
        if change in (*EDITS, *OTHER_GAME, "roll"):
            self._went_wrong = change in EDITS


def wanted_in(game: Game, recent: list[Step]) -> Wanted:
    """`recent` are the latest throws, newest first. The camera never throws for a robot."""
    real = [throw.game.last for throw in recent if not robot.is_robot(throw.thrower)]
    last_turn = list(takewhile(lambda throw: throw["player"] == real[0]["player"], real))
    last = tuple(value for throw in real[: max(len(last_turn), game.throws_at_once())] for value in throw["dice"])
    dice, also = game.dice_wanted(), game.other_counts()
    if robot.robots_in(game):
        dice //= game.throws_at_once()
        dice, also = dice * _is_a_persons(game, dice), [count for count in also if _is_a_persons(game, count)]
    return Wanted(dice, tuple(game.kept()), tuple(also), last)


def _is_a_persons(game: Game, count: int) -> bool:
    """Whether a person would be throwing so many dice, after the moves that the throw implies."""
    if not count or robot.has_the_turn(game):
        return False
    for choice in game.implied_choices([1] * count, (), None):
        game = game.after(choice)
    return not robot.has_the_turn(game)

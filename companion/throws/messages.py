"""What passes between the collector and the table."""

from dataclasses import dataclass

from companion.messages import Words
from companion.throws.events import Place

MAX_HANDFUL = 40


@dataclass(frozen=True)
class Wanted:
    """The throw that the table is waiting for."""

    dice: int  # 0 when no throw is wanted
    kept: tuple[int, ...] = ()  # the values set aside in this turn, which may still lie in view
    also: tuple[int, ...] = ()  # other numbers of dice that would be a legal throw now, and would imply a choice
    last: tuple[int, ...] = ()  # the last scored throw, which is never offered again
    any_number: bool = False  # every handful counts, and `dice` is only a suggestion

    @property
    def counts(self) -> tuple[int, ...]:
        """The numbers of dice that make a throw."""
        if not self.dice:
            return ()
        return tuple(range(1, MAX_HANDFUL + 1)) if self.any_number else (self.dice, *self.also)

    def whole(self, landed: int) -> int:
        """The number of dice in the throw that so many are part of."""
        return self.dice if landed < self.dice else min((n for n in self.counts if n > landed), default=self.dice)


@dataclass(frozen=True)
class Throw:
    values: tuple[int, ...]  # from left to right in the picture; in a question, the best guess at the wanted dice
    doubt: Words = ""  # why it is a question, as a sentence for the board; empty when it is sure
    unsure: tuple[int, ...] = ()  # the indices of the values in doubt
    stayed: tuple[int, ...] = ()  # the values from the last throw that were not thrown again
    corrects: bool = False  # a question about the last throw: a die that was played has been knocked over
    places: tuple[Place, ...] = ()  # of the values, if the camera saw them

    @property
    def sure(self) -> bool:
        return not self.doubt


@dataclass(frozen=True)
class Progress:
    """How far the next throw has got."""

    message: Words = ""  # "Throw 3 dice", "I see 2 of 3 dice"
    landed: tuple[int, ...] = ()  # part of a throw; typing the missing dice completes it
    lying: tuple[int, ...] = ()  # as many dice as are wanted, not seen thrown; one key accepts them

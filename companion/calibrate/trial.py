"""Test throws, which confirm a set-up and are never played."""

import time
from dataclasses import dataclass

from companion.calibrate.area import SetUpError
from companion.messages import Words, msg
from companion.throws.messages import Throw

NEEDED = 3  # read rightly, one after another
MOST_DICE = 8
LAPSES_AFTER = 5.0  # seconds without a look from the camera page: a closed tab must not go on swallowing throws


@dataclass
class Attempt:
    throw: Throw
    right: bool | None = None  # only the person can say


class Trial:
    def __init__(self, dice: int) -> None:
        self.dice = dice
        self.attempts: list[Attempt] = []
        self.hint: Words = ""  # how far the next throw has got
        self._looked_at = time.monotonic()

    @property
    def lapsed(self) -> bool:
        return time.monotonic() - self._looked_at > LAPSES_AFTER

    @property
    def streak(self) -> int:
        """Right answers in a row. A throw that would have been a question on the board does not count."""
        streak = 0
        for attempt in self.attempts:
            if attempt.right is not None:
                streak = streak + 1 if attempt.right else 0
        return streak

    @property
    def passed(self) -> bool:
        return self.streak >= NEEDED

    def keep_open(self) -> None:
        self._looked_at = time.monotonic()

    def thrown(self, throw: Throw) -> None:
        self.attempts.append(Attempt(throw, None if throw.sure else False))

    def judge(self, number: int, right: bool) -> None:
        """Throws are numbered from 1, so that a double click cannot judge the next one."""
        if not 1 <= number <= len(self.attempts) or not self.attempts[number - 1].throw.sure:
            raise SetUpError(msg("There is no such test throw to judge."))
        self.attempts[number - 1].right = right

"""What an experiment's throws come to, for the whole class and for each table."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from companion.lab.kinds import FACES, Experiment, Run, Tally
from companion.messages import Illegal, plural


class Results:
    """A `source` is the number of the table that threw: 0 for the laptop's, and a group's from 1."""

    def __init__(self, experiment: Experiment, size: int | None) -> None:
        self.experiment, self.size = experiment, size
        self.tally = Tally()
        self.by_source: dict[int, Tally] = defaultdict(Tally)
        self.runs: dict[int, Run] = defaultdict(Run)

    def wanted(self, source: int) -> int | None:
        return self.experiment.wanted(self.size, self.runs[source])

    def check(self, source: int, dice: Sequence[int]) -> None:
        wanted = self.wanted(source)
        if wanted and len(dice) != wanted:
            raise Illegal(
                plural(
                    "This throw needs {count} die, not {thrown}.",
                    "This throw needs {count} dice, not {thrown}.",
                    wanted,
                    thrown=len(dice),
                )
            )

    def add(self, source: int, dice: Sequence[int]) -> list[int]:
        """Returns the outcomes that it added to."""
        outcomes = self.experiment.outcomes(dice, self.size, self.runs[source])
        for tally in (self.tally, self.by_source[source]):
            tally.throws, tally.last = tally.throws + 1, dice
            self.experiment.count(tally, dice, outcomes, self.size)
        return outcomes

    def simulate(self, throws: int, random: Random) -> None:
        for _ in range(throws):
            self.add(0, random.choices(FACES, k=self.wanted(0) or 1))

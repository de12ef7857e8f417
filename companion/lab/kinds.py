"""The four ways in which throws become outcomes, each with its exact theory. An experiment is one of these."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import ClassVar, NamedTuple

from companion.messages import Text, Words, maths, msg, plural

FACES = range(1, 7)
LONGEST_RUN = 20  # a die shows no six in so many throws about 1 time in 40


class Chance(NamedTuple):
    exact: Fraction
    written: str  # as a class would work it out, such as "6/36"


@dataclass
class Tally:
    """What some throws come to."""

    throws: int = 0
    counts: Counter[int] = field(default_factory=Counter)
    started: Counter[int] = field(default_factory=Counter)  # decay: the dice of the runs that got this far
    trials: list[int] = field(default_factory=list)  # in order, for the share that settles
    last: Sequence[int] = ()  # the latest throw


@dataclass
class Run:
    """Where one table has got to, in an experiment whose outcome takes several throws."""

    throws: int = 0
    sixes: int = 0


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """Each die is an outcome: its face."""

    id: str
    title: Text
    question: Text  # what the class predicts
    heading: Text  # what an outcome is
    sizes: Sequence[int] = ()  # the numbers of dice to choose from; none when any number may be thrown
    size: int | None = None
    tests_fairness: bool = False
    shares_add_up: ClassVar[bool] = True

    def chances(self, size: int | None) -> dict[int, Chance]:
        return {face: Chance(Fraction(1, 6), "1/6") for face in FACES}

    def working(self, size: int | None) -> list[Text]:
        return [msg("A fair die has six faces, and each is as likely as the others: 1 in 6.")]

    def grid(self, size: int | None) -> list[list[int]]:
        """The outcome of each throw of two dice."""
        return []

    def label(self, value: int) -> Words:
        return str(value)

    def wanted(self, size: int | None, run: Run) -> int | None:
        """How many dice the next throw has, or None for any number."""
        return size

    def prompt(self, wanted: int | None, last: Sequence[int]) -> Text:
        return plural("Throw {count} die", "Throw {count} dice", wanted) if wanted else msg("Throw a handful of dice")

    def outcomes(self, dice: Sequence[int], size: int | None, run: Run) -> list[int]:
        """What this throw adds to the chart. It moves the run on."""
        return list(dice)

    def count(self, tally: Tally, dice: Sequence[int], outcomes: list[int], size: int | None) -> None:
        tally.counts.update(outcomes)
        tally.trials += outcomes

    def result(self, dice: Sequence[int], outcomes: list[int]) -> int | None:
        """A throw's one figure for the export, if it has one."""
        return outcomes[0] if len(outcomes) == 1 else None

    def out_of(self, tally: Tally, value: int) -> int:
        return len(tally.trials)

    def followable(self, size: int | None) -> dict[int, Chance]:
        """The trials whose share can be watched as it settles."""
        return self.chances(size)


@dataclass(frozen=True, kw_only=True)
class OneThrow(Experiment):
    """Each throw is an outcome, whatever the order of its dice."""

    outcome: Callable[[Sequence[int]], int]
    labels: dict[int, Text] = field(default_factory=dict)
    shortcut: Callable[[int], Text] | None = None  # a way to the theory that needs no counting

    def chances(self, size: int | None) -> dict[int, Chance]:
        assert size
        ways: Counter[int] = Counter()
        for dice in combinations_with_replacement(FACES, size):
            ways[self.outcome(dice)] += factorial(size) // prod(map(factorial, Counter(dice).values()))
        return {value: Chance(Fraction(ways[value], 6**size), f"{ways[value]}/{6**size}") for value in sorted(ways)}

    def working(self, size: int | None) -> list[Text]:
        assert size
        ways = maths(f"{' × '.join('6' * size)} = {6**size}") if size > 1 else "6"
        counting = plural(
            "{count} die can land in {ways} ways, all equally likely. Count the ways that give each outcome.",
            "{count} dice can land in {ways} ways, all equally likely. Count the ways that give each outcome.",
            size,
            ways=ways,
        )
        return [counting, self.shortcut(size)] if self.shortcut else [counting]

    def grid(self, size: int | None) -> list[list[int]]:
        return [[self.outcome((row, column)) for column in FACES] for row in FACES] if size == 2 else []

    def label(self, value: int) -> Words:
        return self.labels.get(value, str(value))

    def outcomes(self, dice: Sequence[int], size: int | None, run: Run) -> list[int]:
        return [self.outcome(dice)]


@dataclass(frozen=True, kw_only=True)
class UntilASix(Experiment):
    """The last outcome stands for every longer wait, so that run ends as soon as it is certain to get there."""

    def chances(self, size: int | None) -> dict[int, Chance]:
        chances = {
            wait: Chance(Fraction(5, 6) ** (wait - 1) / 6, f"{_power(wait - 1)} × 1/6" if wait > 1 else "1/6")
            for wait in range(1, LONGEST_RUN)
        }
        return chances | {LONGEST_RUN: _no_six_in(LONGEST_RUN - 1)}

    def working(self, size: int | None) -> list[Text]:
        return [
            msg("To wait 3 throws, you must miss twice and then throw a six: {sum}.", sum=maths("5/6 × 5/6 × 1/6")),
            msg("So the likeliest wait is 1 throw, although the mean wait is 6."),
        ]

    def label(self, value: int) -> Words:
        return f"{value}+" if value == LONGEST_RUN else str(value)

    def outcomes(self, dice: Sequence[int], size: int | None, run: Run) -> list[int]:
        run.throws += 1
        if 6 not in dice and run.throws < LONGEST_RUN - 1:
            return []
        wait, run.throws = run.throws if 6 in dice else LONGEST_RUN, 0
        return [wait]


@dataclass(frozen=True, kw_only=True)
class Decay(Experiment):
    """An outcome is a number of throws, and its count is the dice that were left after them."""

    shares_add_up: ClassVar[bool] = False

    def chances(self, size: int | None) -> dict[int, Chance]:
        return {throws: _no_six_in(throws) for throws in range(LONGEST_RUN + 1)}

    def working(self, size: int | None) -> list[Text]:
        return [
            msg("Each die survives a throw 5 times in 6, so each throw leaves about 5/6 of the dice."),
            msg("Half are gone after about {throws:.1f} throws, however many there were: the half-life.", throws=3.8),
        ]

    def wanted(self, size: int | None, run: Run) -> int | None:
        assert size
        return size - run.sixes

    def prompt(self, wanted: int | None, last: Sequence[int]) -> Text:
        if wanted and 6 in last and wanted == len(last) - last.count(6):
            return plural(
                "Take out the sixes, and throw {count} die", "Take out the sixes, and throw {count} dice", wanted
            )
        return super().prompt(wanted, last)

    def outcomes(self, dice: Sequence[int], size: int | None, run: Run) -> list[int]:
        """The numbers of throws for which this run's dice left are now known: all the later ones once none is."""
        first = run.throws + 1 if run.throws else 0
        run.throws, run.sixes = run.throws + 1, run.sixes + dice.count(6)
        last = LONGEST_RUN if run.sixes == size else run.throws
        if last == LONGEST_RUN:
            run.throws = run.sixes = 0
        return list(range(first, last + 1))

    def count(self, tally: Tally, dice: Sequence[int], outcomes: list[int], size: int | None) -> None:
        assert size
        for throws in outcomes:
            tally.counts[throws] += len(dice) - dice.count(6) if throws else size
            tally.started[throws] += size
        tally.trials += dice

    def result(self, dice: Sequence[int], outcomes: list[int]) -> int | None:
        return len(dice) - dice.count(6)

    def out_of(self, tally: Tally, value: int) -> int:
        return tally.started[value]

    def followable(self, size: int | None) -> dict[int, Chance]:
        return {6: Chance(Fraction(1, 6), "1/6")}


def _no_six_in(throws: int) -> Chance:
    return Chance(Fraction(5, 6) ** throws, _power(throws) if throws else "1")


def _power(times: int) -> str:
    return "(5/6)" + str(times).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) if times > 1 else "5/6"

"""The faces and sums that were really thrown, against what fair dice would give."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from companion.messages import Words, msg, plural

FEWEST_TO_TEST = 30  # the chi-squared test needs five of each face to be expected
FEWEST_TO_TRUST = 120
SURPRISING = 0.01


class ValueCount(TypedDict):
    value: int
    count: int
    share: float
    expected: Annotated[float, Meta(description="The share that fair dice would give.")]


class SumCounts(TypedDict):
    dice: int
    throws: int
    values: list[ValueCount]


class Fairness(TypedDict):
    verdict: Literal["too few", "fair", "uneven"]
    text: Words
    p: Annotated[float | None, Meta(description="The chance that fair dice are at least this uneven.")]


class DiceStatistics(TypedDict):
    throws: int
    dice: int
    faces: list[ValueCount]
    sums: Annotated[list[SumCounts], Meta(description="One for each number of dice.")]
    fairness: Fairness


def statistics(throws: Mapping[str, int]) -> DiceStatistics:
    """From how often each throw was made, such as {"125": 2}."""
    faces: Counter[int] = Counter()
    sums: dict[int, Counter[int]] = {}
    for throw, times in throws.items():
        dice = [int(digit) for digit in throw]
        for die in dice:
            faces[die] += times
        sums.setdefault(len(dice), Counter())[sum(dice)] += times
    return {
        "throws": sum(throws.values()),
        "dice": faces.total(),
        "faces": _against_expected(faces, 1),
        "sums": [
            {"dice": size, "throws": sums[size].total(), "values": _against_expected(sums[size], size)}
            for size in sorted(sums)
            if size > 1
        ],
        "fairness": fairness([faces[face] for face in range(1, 7)]),
    }


def fairness(faces: list[int]) -> Fairness:
    """From how often each of the six faces came up."""
    total = sum(faces)
    chance = chance_of_being_so_uneven(faces) if total >= FEWEST_TO_TEST else None
    if chance is not None and chance < SURPRISING:
        text = msg(
            "These dice look uneven: {face} came up {times} times in {total}, where about {expected} were expected. "
            "Fair dice are this uneven less than 1 time in {odds}. "
            "It could still be luck, or mistyped or misread throws: throw more, and see if it lasts.",
            face=faces.index(max(faces)) + 1,
            times=max(faces),
            total=total,
            expected=round(total / 6),
            odds=1000 if chance < 0.001 else 100,
        )
        return {"verdict": "uneven", "text": text, "p": chance}
    if chance is None or total < FEWEST_TO_TRUST:
        text = plural(
            "Too few throws to tell: {count} die so far. It takes {needed} to see even a large bias.",
            "Too few throws to tell: {count} dice so far. It takes {needed} to see even a large bias.",
            total,
            needed=FEWEST_TO_TRUST,
        )
        return {"verdict": "too few", "text": text, "p": chance}
    # About the smallest share of one face that this test finds four times in five (non-centrality 18).
    visible = 1 / 6 + math.sqrt(18 * 5 / 36 / total)
    text = msg(
        "These dice look fair: fair dice are at least this uneven about {times} times in 100. That is not proof. "
        "With {total} dice, a face that came up less than {percent}% of the time, instead of 17%, could go unnoticed.",
        times=max(1, round(100 * chance)),
        total=total,
        percent=round(100 * visible),
    )
    return {"verdict": "fair", "text": text, "p": chance}


def chance_of_being_so_uneven(faces: list[int]) -> float:
    """Pearson's chi-squared test, whose tail has a closed form for five degrees of freedom."""
    expected = sum(faces) / 6
    x = sum((seen - expected) ** 2 / expected for seen in faces)
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def _against_expected(seen: Counter[int], size: int) -> list[ValueCount]:
    total = seen.total()
    return [
        {"value": value, "count": seen[value], "share": seen[value] / (total or 1), "expected": ways / 6**size}
        for value, ways in sorted(_ways(size).items())
    ]


@cache
def _ways(size: int) -> Counter[int]:
    return Counter(map(sum, product(range(1, 7), repeat=size)))

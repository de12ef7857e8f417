"""The faces and sums that were really thrown, against what fair dice would give."""

import math
from collections import Counter
from functools import cache
from itertools import product

from companion.games.words import dice_count
from companion.table.state import State

FEWEST_TO_TEST = 30  # the chi-squared test needs five of each face to be expected
FEWEST_TO_TRUST = 120
SURPRISING = 0.01


def statistics(throws: dict[str, int]) -> State:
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


def fairness(faces: list[int]) -> State:
    total = sum(faces)
    chance = chance_of_being_so_uneven(faces) if total >= FEWEST_TO_TEST else None
    if chance is not None and chance < SURPRISING:
        commonest = faces.index(max(faces)) + 1
        verdict = "uneven"
        text = (
            f"These dice look uneven: {commonest} came up {max(faces)} times in {total}, where about {total / 6:.0f} "
            f"were expected. Fair dice are this uneven less than 1 time in {1000 if chance < 0.001 else 100}. "
            "It could still be luck, or mistyped or misread throws: throw more, and see if it lasts."
        )
    elif total < FEWEST_TO_TRUST:
        verdict = "too few"
        text = (
            f"Too few throws to tell: {dice_count(total)} so far. It takes {FEWEST_TO_TRUST} to see even a large bias."
        )
    else:
        assert chance is not None
        # About the smallest share of one face that this test finds four times in five (non-centrality 18).
        visible = 1 / 6 + math.sqrt(18 * 5 / 36 / total)
        verdict = "fair"
        text = (
            f"These dice look fair: fair dice are at least this uneven about {max(1, round(100 * chance))} times in "
            f"100. That is not proof. With {total} dice, a face that came up less than {visible:.0%} of the time, "
            "instead of 17%, could go unnoticed."
        )
    return {"verdict": verdict, "text": text, "p": chance}


def chance_of_being_so_uneven(faces: list[int]) -> float:
    """Pearson's chi-squared test, whose tail has a closed form for five degrees of freedom."""
    expected = sum(faces) / 6
    x = sum((seen - expected) ** 2 / expected for seen in faces)
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def _against_expected(seen: Counter[int], size: int) -> list[State]:
    total = seen.total()
    return [
        {"value": value, "count": seen[value], "share": seen[value] / (total or 1), "expected": ways / 6**size}
        for value, ways in sorted(_ways(size).items())
    ]


@cache
def _ways(size: int) -> Counter[int]:
    return Counter(map(sum, product(range(1, 7), repeat=size)))

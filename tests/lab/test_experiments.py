from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from companion.lab.experiments import EXPERIMENTS, find_experiment
from companion.lab.results import Results
from companion.messages import Illegal

PLAINLY = {
    "sum": sum,
    "difference": lambda dice: sorted(dice)[-1] - sorted(dice)[0],
    "product": prod,
    "highest": lambda dice: sorted(dice)[-1],
    "at-least-one-six": lambda dice: int(any(die == 6 for die in dice)),
}


def theory(id, size):
    return {value: chance.exact for value, chance in find_experiment(id).chances(size).items()}


def every_throw(size):
    return product(range(1, 7), repeat=size)


@pytest.mark.parametrize(
    ("id", "size"), [(id, size) for id in PLAINLY for size in find_experiment(id).sizes if size <= 5]
)
def test_the_theory_of_one_throw_is_what_enumeration_gives(id, size):
    ways = Counter(map(PLAINLY[id], every_throw(size)))
    assert theory(id, size) == {value: Fraction(count, 6**size) for value, count in ways.items()}


@pytest.mark.parametrize("id", ["faces", "fair"])
def test_every_face_is_as_likely(id):
    assert theory(id, None) == dict.fromkeys(range(1, 7), Fraction(1, 6))


def test_waiting_and_decay_are_what_enumeration_gives():
    runs = list(every_throw(5))
    for throws in range(1, 6):
        first_six = sum(6 in run and run.index(6) + 1 == throws for run in runs)
        survived = sum(6 not in run[:throws] for run in runs)
        assert theory("until-a-six", 1)[throws] == Fraction(first_six, len(runs))
        assert theory("decay", 30)[throws] == Fraction(survived, len(runs))
    assert sum(theory("until-a-six", 1).values()) == 1


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda each: each.id)
def test_counted_throws_approach_the_theory(experiment):
    results = Results(experiment, experiment.size)
    results.simulate(10_000, Random(1))
    assert results.tally.throws == 10_000
    for value, chance in experiment.chances(experiment.size).items():
        share = results.tally.counts[value] / experiment.out_of(results.tally, value)
        assert share == pytest.approx(float(chance.exact), abs=0.025)


def test_each_table_waits_for_its_own_six():
    results = Results(find_experiment("until-a-six"), 1)
    for source, die in [(1, 2), (2, 3), (1, 4), (2, 6), (1, 6)]:
        results.add(source, [die])
    assert results.tally.counts == {2: 1, 3: 1}
    assert results.by_source[1].counts == {3: 1}


def test_decay_wants_the_dice_that_are_left_and_starts_again_when_none_is():
    results = Results(find_experiment("decay"), 3)
    results.add(0, [6, 1, 2])
    with pytest.raises(Illegal, match="2 dice, not 3"):
        results.check(0, [1, 2, 3])
    results.add(0, [6, 6])
    results.add(0, [1, 2, 3])
    tally = results.tally
    assert [(tally.counts[throws], tally.started[throws]) for throws in range(4)] == [(6, 6), (5, 6), (0, 3), (0, 3)]

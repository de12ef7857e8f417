import random

import pytest

from companion.reports.statistics import chance_of_being_so_uneven, fairness, statistics


def test_faces_and_sums_stand_beside_their_expected_shares():
    found = statistics({"125": 2, "34": 1, "6": 1})
    assert [face["count"] for face in found["faces"]] == [2, 2, 1, 1, 2, 1]
    assert [(sums["dice"], sums["throws"]) for sums in found["sums"]] == [(2, 1), (3, 2)]
    assert found["sums"][0]["values"][5] == {"value": 7, "count": 1, "share": 1, "expected": 1 / 6}


def test_the_chance_is_that_of_the_chi_squared_test():
    assert chance_of_being_so_uneven([5, 8, 9, 8, 10, 20]) == pytest.approx(0.019905, abs=1e-6)  # 13.4 on 5 degrees


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([0] * 6, "too few"),
        ([0, 0, 0, 0, 0, 9], "too few"),
        ([10] * 6, "too few"),
        ([20] * 6, "fair"),
        ([5] * 5 + [40], "uneven"),
    ],
)
def test_verdicts(faces, verdict):
    assert fairness(faces)["verdict"] == verdict


def test_fair_dice_are_seldom_accused_and_the_stated_bias_is_usually_found():
    rng = random.Random(0)

    def accused(six):
        throws = [rng.choices(range(6), [(1 - six) / 5] * 5 + [six], k=600) for _ in range(300)]
        return sum(fairness([dice.count(face) for face in range(6)])["verdict"] == "uneven" for dice in throws) / 300

    assert "less than 23%" in str(fairness([100] * 6)["text"])
    assert accused(1 / 6) < 0.03
    assert accused(0.23) > 0.7

import pytest

from companion.messages import Illegal, Malformed

THREE = ("Ada", "Bo", "Cy")


@pytest.fixture
def skunk(lesson):
    return lambda *actions, **options: lesson.start("skunk", *actions, players=THREE, **options)


def test_sitting_banks_the_total_and_a_one_ends_the_round(skunk):
    state = skunk(34, {"sit": [0]}, 56, {"sit": [1]}, 12)
    assert (state["scores"], state["round"], state["turn"]) == ([7, 18, 0], 2, 0)
    assert state["view"][0]["rounds"] == [{"total": 18, "sat": [7, 18, None], "wiped": []}]


def test_two_ones_wipe_only_those_standing_and_the_dice_go_on_round(skunk):
    state = skunk(34, {"sit": [0, 1, 2]}, 22, {"sit": [1]}, 11, 66)
    assert (state["scores"], state["round"], state["turn"]) == ([0, 11, 0], 3, 1)


def test_the_last_round_ends_the_game_and_ties_share(skunk):
    assert skunk(34, {"sit": [0, 2]}, 15, rounds=1)["winners"] == [0, 2]


@pytest.mark.parametrize(
    ("actions", "refusal"),
    [
        ([{"sit": [0]}], Illegal),
        ([34, {"sit": [0]}, {"sit": [1, 0]}], Illegal),
        ([34, {"sit": [0]}, 22, {"stand": [0]}], Illegal),
        *(([34, {"sit": players}], Malformed) for players in ([], [0, 0], [3], [True], 0, [[0]])),
    ],
)
def test_refusals(skunk, actions, refusal):
    with pytest.raises(refusal):
        skunk(*actions)


def test_a_slip_is_taken_back_without_touching_the_others(skunk):
    state = skunk(34, {"sit": [0]}, {"sit": [1]})
    assert state["view"][0]["actions"] == [{"stand": [0]}, {"stand": [1]}, {"sit": [2]}]
    assert skunk(34, {"sit": [0]}, {"sit": [1]}, {"stand": [0]})["scores"] == [0, 7, 0]


@pytest.mark.parametrize(
    ("edit", "scores"),
    [({"correct": [3, 5]}, [12, 12, 0]), ({"remove": 1}, [7, 7, 0]), ({"correct": [3, 1]}, [0, 0, 0])],
)
def test_those_who_sat_stay_sitting_when_a_throw_is_put_right(skunk, edit, scores):
    assert skunk(22, 34, {"sit": [0]}, {"sit": [1]}, edit)["scores"] == scores


def test_a_round_ends_when_the_last_one_standing_leaves(skunk):
    assert skunk(34, {"sit": [0, 1]}, {"leave": 2})["round"] == 2

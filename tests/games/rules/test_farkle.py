from itertools import product

import pytest

from companion.games.actions import Action
from companion.games.rules.farkle import farkles, legal_sets, points, scoring_groups
from companion.messages import Illegal


@pytest.mark.parametrize(
    ("size", "nothing", "total"),
    [(1, 4, 150), (2, 16, 1800), (3, 60, 18750), (4, 204, 186100), (5, 600, 1758250), (6, 1080, 19837500)],
)
def test_the_exact_figures(size, nothing, total):
    scores = [points(scoring_groups(dice)) for dice in product(range(1, 7), repeat=size)]
    assert (scores.count(0), farkles(size), sum(scores)) == (nothing, nothing, total)


@pytest.mark.parametrize(("dice", "score"), [("123335", 450), ("111123", 1100), ("222244", 1500), ("234466", 0)])
def test_dice_are_split_in_the_way_that_scores_most(dice, score):
    assert points(scoring_groups(map(int, dice))) == score


def test_fewer_may_be_set_aside_until_the_next_throw_and_holding_counts_them_all(lesson):
    assert lesson.start("farkle", 123335, entry=0)["dice"] == 1
    state = lesson.act({"set_aside": [3, 3, 3]}, {"set_aside": [1]})
    assert (state["dice"], state["kept"], state["view"][0]["total"], state["view"][0]["to_bank"]) == (5, [1], 100, 450)
    assert lesson.act("hold")["scores"] == [450, 0]


@pytest.mark.parametrize(("dice", "said"), [([2], "must score"), ([3, 3], "must score"), ([1, 1], "last throw was")])
def test_only_scoring_dice_of_the_last_throw_are_set_aside(lesson, dice, said):
    with pytest.raises(Illegal, match=said):
        lesson.start("farkle", 123335, {"set_aside": dice})


def test_dice_never_combine_with_an_earlier_throw_and_a_farkle_loses_the_turn(lesson):
    state = lesson.start("farkle", 222346, 234)
    assert (state["scores"], state["turn"], state["dice"], state["last"]["result"]) == ([0, 0], 1, 6, "Farkle")


def test_all_six_are_thrown_again_and_the_first_hold_needs_the_entry(lesson):
    with pytest.raises(Illegal, match="needs 500"):
        lesson.start("farkle", 123335, "hold")
    assert (lesson.act(5)["dice"], lesson.state["kept"]) == (6, [])
    assert lesson.act(523466, "hold", 234466, 523466, "hold")["scores"] == [600, 0]


def test_each_other_player_gets_one_last_turn(lesson):
    state = lesson.start("farkle", 234466, 123456, "hold", players=("Ada", "Bo", "Cy"), target=1000)
    assert (state["turn"], state["last_round"]) == (2, True)
    assert lesson.act(111555, "hold")["turn"] == 0
    assert lesson.act(222333, "hold")["winners"] == [0, 2]


@pytest.mark.parametrize(
    ("second", "scores", "total"),
    [
        (1, [0, 0], 550),
        (12, [0, 0], 500),
        (124, [0, 0], 400),
        (1246, [0, 0], 250),
        (12466, [0, 0], 200),
        (123466, [450, 0], 100),
    ],
)
def test_the_number_of_dice_thrown_says_what_was_kept(lesson, second, scores, total):
    lesson.start("farkle", 123335, entry=0)
    state = lesson.type(second)
    assert (state["scores"], state["view"][0]["total"]) == (scores, total)
    assert lesson.act("undo")["view"][0]["total"] == 450


def test_a_number_of_dice_that_no_choice_explains_is_refused(lesson, table):
    lesson.start("farkle", 222346)
    with table.opened("current") as (_, record):
        assert record.latest.game.other_counts() == []
    for dice in (12345, 123456):
        with pytest.raises(Illegal):
            lesson.type(dice)


def test_they_held_is_offered_only_when_the_throw_could_be_the_next_players(lesson):
    assert not lesson.start("farkle", 123335, 5, entry=0)["may_have_held"]
    assert lesson.act(123466)["may_have_held"]
    assert lesson.act("they_held")["scores"] == [500, 0]


@pytest.mark.parametrize("dice", [111555, 123456, 222215, 223344, 111123])
def test_taps_reach_every_choice_that_is_worth_making(lesson, table, dice):
    lesson.start("farkle", dice)
    with table.opened("current") as (_, record):
        reached, games = set(), [record.latest.game]
    for game in games:
        piece = game.view()[0]
        for die in [*piece["rest"], *(die for group in piece["groups"] for die in group["dice"])]:
            if die["action"] and tuple(chosen := die["action"]["set_aside"]) not in reached:
                reached.add(tuple(chosen))
                games.append(game.after(Action("set_aside", chosen)))
    assert reached | {tuple(games[0].chosen)} == set(legal_sets(tuple(games[0].thrown)))

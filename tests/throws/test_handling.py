"""The collector's rules for dice that were moved or snatched rather than seen to roll."""

from dataclasses import replace

import pytest

from companion.throws.events import Hidden, How, RolledOut
from companion.throws.messages import Wanted
from tests.throws.events import Watching


def after_a_throw(*values):
    camera = Watching(len(values))
    dice = camera.settle([replace(d, x=5.0 * k) for k, d in enumerate(Watching(0).land(values))], How.ROLLED)
    assert camera.said() == "".join(map(str, values))
    return camera, dice


@pytest.mark.parametrize(("how", "second", "said"), [(How.SLID, 2, "12"), (How.TURNED, 6, "16"), (How.RETURNED, 2, "")])
def test_a_cup_is_rattled_over_the_last_dice(how, second, said):
    camera, (one, two) = after_a_throw(1, 2)
    camera.settle([one], How.RETURNED if how is How.RETURNED else How.SLID, rattled=True)
    camera.settle([replace(two, value=second)], how, rattled=True)
    assert camera.said() == said


def test_a_die_that_a_rattled_cup_left_as_it_was_is_asked_about():
    camera, (one, _) = after_a_throw(1, 2)
    camera.settle([one], How.RETURNED, rattled=True)
    camera.land([6], How.ROLLED)
    assert camera.said() == "16?"


def test_a_rattled_cup_that_changes_only_one_die_is_asked_about():
    camera, (one, two) = after_a_throw(1, 2)
    camera.settle([one], How.RETURNED, rattled=True)
    camera.settle([replace(two, value=6)], How.TURNED, rattled=True)
    assert camera.said() == "16?"


def test_a_partial_throw_that_goes_under_a_rattled_cup_is_thrown_afresh():
    camera = Watching(2)
    (die,) = camera.land([1])
    camera.wait(2)
    camera.change(die, How.TURNED, 6, rattled=True)
    camera.land([2], How.UNCOVERED, rattled=True)
    assert camera.said() == "62"


@pytest.mark.parametrize(
    ("places", "apart_s", "said"),
    [
        ([(-2, 0), (9, 3)], 0, "12?"),
        ([(3, 3), (8, 3)], 0, ""),
        ([(2, 0), (3.5, 0)], 0, ""),
        ([(-2, 0), (9, 3)], 0.4, ""),
    ],
    ids=["scattered", "pushed as one", "gathered", "moved one after another"],
)
def test_the_same_values_in_new_places(places, apart_s, said):
    camera, dice = after_a_throw(1, 2)
    for die, (x, y) in zip(dice, places, strict=True):
        camera.settle([replace(die, x=x, y=y)], How.SLID)
        camera.wait(apart_s)
    assert camera.said() == said


@pytest.mark.parametrize(("thrown", "turned", "said"), [(1, 1, ""), (2, 2, "66?"), (3, 2, "")])
def test_dice_that_are_turned_by_hand_are_a_question_only_if_they_could_be_a_whole_throw(thrown, turned, said):
    camera, dice = after_a_throw(*[1] * thrown)
    camera.settle([replace(die, value=6) for die in dice[:turned]], How.TURNED)
    assert (camera.said(), camera.collector.progress.landed) == (said, ())


def test_dice_that_are_knocked_apart_long_after_their_throw_are_only_a_question():
    camera, (one, two) = after_a_throw(1, 2)
    camera.wait(6)
    camera.settle([replace(one, x=-3), replace(two, x=9, value=6)], How.KNOCKED)
    assert camera.said() == "16?"


def test_a_new_die_and_one_that_repeats_are_a_question():
    camera, (one, _) = after_a_throw(1, 2)
    camera.settle([one], How.SLID)
    camera.land([6], How.UNCOVERED)
    assert camera.said() == "16?"


@pytest.mark.parametrize(("wanted", "said"), [(1, "4?"), (2, "")])
def test_one_die_from_under_a_hand_may_be_a_spare(wanted, said):
    camera = Watching(wanted)
    camera.land([4], How.UNCOVERED, covered_s=1)
    assert (camera.said(), camera.collector.progress.landed) == (said, ())


def test_dice_that_were_put_down_make_a_later_throw_a_question():
    camera = Watching(3)
    camera.land([6, 6], How.SLID_IN)
    camera.wait(2)
    camera.land([2])
    assert camera.said() == "662?"


@pytest.mark.parametrize(("by_hand", "said"), [(True, "4?"), (False, "")])
def test_a_doubtful_throw_that_is_snatched_up_is_asked_about(by_hand, said):
    camera = Watching(1)
    camera.tell(Hidden(camera.land([4], unsure=(0,))[0].number, by_hand))
    assert camera.said() == said


def test_a_hand_at_some_other_die_does_not_hurry_a_decision():
    camera = Watching(1)
    (spare,) = camera.find([6])
    (die,) = camera.land([4], unsure=(0,))
    camera.tell(Hidden(spare.number, by_hand=True))
    camera.reread(die, sure=True)
    assert camera.said() == "4"


@pytest.mark.parametrize(("how", "after_a_second"), [(How.ROLLED, "12"), (How.APPEARED, "")])
def test_dice_that_were_not_seen_to_roll_wait_a_while_for_a_hand_to_let_go(how, after_a_second):
    camera = Watching(2)
    camera.land([1, 2], how, moving=True)
    camera.wait(1, held=True)
    assert camera.said(wait=0) == after_a_second
    camera.wait(1, held=True)
    assert after_a_second + camera.said(wait=0) == "12"


@pytest.mark.parametrize(
    ("wanted", "landing"),
    [(Wanted(2), {"unsure": (0,)}), (Wanted(2), {"how": How.APPEARED}), (Wanted(2, also=(6,)), {})],
)
def test_any_but_a_plain_throw_waits_longer_for_a_moving_die(wanted, landing):
    camera = Watching(0)
    camera.collector.want(wanted)
    camera.land([1, 2], moving=True, **landing)
    camera.wait(3, moving=True)
    assert camera.said(wait=0) == ""
    camera.wait(2, moving=True)
    assert camera.said(wait=0).startswith("12")


def test_a_plain_throw_is_played_at_once():
    camera = Watching(2)
    camera.land([1, 2])
    assert camera.said(wait=0) == "12"


def test_a_stray_die_is_not_added_to_more_dice_than_are_wanted():
    camera = Watching(1, also=(6,))
    camera.land([1, 1])
    camera.tell(RolledOut())
    camera.wait(6)
    camera.land([2, 2])
    assert (camera.said(), camera.collector.progress.landed) == ("", (2, 2))


def test_a_die_knocked_over_in_an_earlier_throw_casts_no_doubt():
    camera = Watching(1)
    camera.change(camera.find([2, 5])[0], How.KNOCKED, 6)
    camera.wait(1.2)
    camera.land([3])
    assert camera.said() == "3"


@pytest.mark.parametrize(
    ("wanted", "first", "gap", "then", "said"), [(2, [6], 2, [1, 2], "12"), (3, [1, 2], 6, [3], "123")]
)
def test_earlier_dice_join_only_a_short_throw_where_a_larger_would_be_legal(wanted, first, gap, then, said):
    camera = Watching(wanted, also=(6,))
    camera.land(first)
    camera.wait(gap)
    camera.land(then)
    assert camera.said() == said


def test_a_scored_die_that_a_hand_passed_over_makes_up_no_throw():
    camera, (one, _) = after_a_throw(1, 2)
    camera.change(one, How.RETURNED)
    camera.land([6])
    assert (camera.said(), camera.collector.progress.landed) == ("", (6,))


def test_dice_from_a_cup_may_be_slid_before_they_count():
    camera = Watching(2)
    one, _ = camera.land([1, 2], How.UNCOVERED, covered_s=1, moving=True)
    camera.settle([one], How.SLID)
    assert camera.said() == "12"


def test_dice_from_a_cup_may_not_be_turned_before_they_count():
    camera = Watching(2)
    one, _ = camera.land([1, 2], How.UNCOVERED, covered_s=1, moving=True)
    camera.settle([replace(one, value=6)], How.TURNED)
    assert camera.said().endswith("?")

"""Each rule of the collector, from the tracker's events alone."""

from dataclasses import replace

import pytest

from companion.throws.collector import ThrowCollector
from companion.throws.events import Hidden, How, RolledOut
from companion.throws.messages import Wanted
from companion.throws.settings import DEFAULTS
from tests.throws.events import Camera, Watching


@pytest.mark.parametrize(
    ("how", "covered_s", "said"),
    [
        (How.ROLLED, 0, "12"),
        (How.APPEARED, 0, "12"),
        (How.UNCOVERED, 0.6, "12"),
        (How.UNCOVERED, 0.2, "12?"),
        (How.UNCOVERED, 0, "12"),
        (How.SLID_IN, 0, "12?"),
        (How.SET_DOWN, 0.6, "12?"),
        (How.FOUND, 0, ""),
    ],
)
def test_two_dice_that_come_together(how, covered_s, said):
    camera = Watching(2)
    camera.land([1, 2], how, covered_s=covered_s)
    assert camera.said() == said


@pytest.mark.parametrize(("how", "said"), [(How.UNCOVERED, "12"), (How.SET_DOWN, "12?"), (How.FOUND, "")])
def test_a_die_that_was_not_seen_to_roll_beside_one_that_was(how, said):
    camera = Watching(2)
    camera.land([1], how)
    camera.land([2])
    assert camera.said() == said


@pytest.mark.parametrize(("kept", "said"), [((), "12"), ((1,), "12?")])
def test_a_die_that_repeats_a_missing_one_is_thrown_unless_that_was_kept(kept, said):
    camera = Watching(2, kept)
    camera.change(camera.find([1])[0], How.PUT_BACK)
    camera.land([2])
    assert camera.said() == said


def test_kept_dice_that_are_put_back_are_no_cup():
    camera = Watching(2, (5, 5))
    camera.land([5, 5], How.UNCOVERED, covered_s=1)
    assert camera.said() == "55?"


def test_a_die_that_is_put_down_after_a_partial_throw_completes_it_only_by_a_question():
    camera = Watching(2)
    camera.land([1])
    camera.wait(2)
    camera.land([2], How.UNCOVERED, covered_s=1)
    assert camera.said() == "12?"


def test_two_spare_dice_that_were_put_down_join_no_throw_unasked():
    camera = Watching(3)
    camera.land([6, 6], How.UNCOVERED, covered_s=1)
    camera.wait(2)
    camera.land([2])
    assert camera.said() == "662?"


@pytest.mark.parametrize(
    ("first", "rolled_out", "gap", "said"),
    [
        ([1], False, 3, "123"),
        ([1], False, 6, "123?"),
        ([1], True, 6, "123"),
        ([1, 2], False, 6, "123"),
        ([1, 2], False, 40, "123?"),
    ],
)
def test_how_long_a_partial_throw_waits(first, rolled_out, gap, said):
    camera = Watching(3)
    camera.land(first)
    camera.tell(*[RolledOut()] * rolled_out)
    camera.wait(gap)
    camera.land([1, 2, 3][len(first) :])
    assert camera.said() == said


def test_a_stray_die_gives_way_to_dice_that_land_one_by_one():
    camera = Watching(2)
    for value, gap in ((6, 6), (1, 1.5), (2, 0)):
        camera.land([value])
        camera.wait(gap)
    assert camera.said() == "12"


@pytest.mark.parametrize(("gap", "said", "landed"), [(2, "212?", ()), (6, "", (1, 2))])
def test_two_partial_throws_that_make_too_many(gap, said, landed):
    camera = Watching(3)
    camera.land([1, 2])
    camera.wait(gap)
    camera.land([1, 2])
    assert (camera.said(), camera.collector.progress.landed) == (said, landed)


def test_a_die_that_is_out_of_sight_completes_nothing():
    camera = Watching(2)
    camera.tell(Hidden(camera.land([1])[0].number))
    camera.land([2])
    assert camera.said() == ""


@pytest.mark.parametrize(("how", "said"), [(How.SLID, "12"), (How.KNOCKED, "62"), (How.TURNED, "12?")])
def test_a_die_of_a_partial_throw_is_moved(how, said):
    camera = Watching(2)
    camera.change(camera.land([1])[0], how, None if how is How.SLID else 6)
    camera.land([2])
    assert camera.said() == said


def test_a_die_that_struck_an_old_one_may_have_been_confused_with_it():
    camera = Watching(1)
    camera.land([2], struck=camera.find([2])[0].number)
    assert camera.said() == "2?"


def test_a_die_knocked_over_long_after_its_throw_is_a_question_and_no_correction():
    camera = Watching(1)
    (die,) = camera.throw([2])
    camera.wait(DEFAULTS.just_played_s)
    camera.change(die, How.KNOCKED, 6)
    assert (camera.said(), camera.collector.question.corrects) == ("2 6?", False)


@pytest.mark.parametrize(("values", "faint", "said"), [([1, 2, 3], [0], "23"), ([1, 2], [0, 1], "12?")])
def test_a_faint_find_gives_way_to_dice_and_is_never_played_alone(values, faint, said):
    camera = Watching(2)
    dice = Camera(lambda _: None).land(values)
    camera.settle([replace(die, faint=k in faint) for k, die in enumerate(dice)], How.ROLLED)
    assert camera.said() == said


def test_a_full_throw_waits_for_a_moving_die_but_not_for_ever():
    camera = Watching(1)
    camera.tell(moving=True)
    camera.land([4], moving=True)
    camera.wait(1, moving=True)
    assert camera.said(wait=0) == ""
    camera.wait(1, moving=True)
    assert camera.said(wait=0) == "4"


def test_an_unsure_die_gets_time_to_become_clear():
    camera = Watching(1)
    (die,) = camera.land([4], unsure=(0,))
    camera.wait(0.4)
    camera.reread(die, sure=True)
    assert camera.said() == "4"


@pytest.mark.parametrize(("taken", "said"), [(slice(0, 1), "12? 26"), (slice(0, 0), "12?"), (slice(0, 2), "12?")])
def test_one_more_die_completes_a_question_only_in_place_of_the_doubtful_one(taken, said):
    camera = Watching(2)
    camera.take(camera.throw([1, 2], unsure=(0,))[taken])
    camera.land([6])
    assert camera.said() == said


def test_dice_thrown_while_none_are_wanted_do_not_count_later():
    camera = Watching(0)
    camera.land([1, 2])
    camera.collector.want(Wanted(2))
    assert (camera.said(), camera.collector.progress.lying) == ("", ())


def test_a_partial_throw_is_no_throw_of_fewer_dice_after_a_correction():
    camera = Watching(3)
    camera.land([1, 2])
    camera.collector.want(Wanted(2))
    assert camera.said() == ""


def test_a_die_that_set_off_before_a_typed_throw_starts_no_new_one():
    camera = Watching(1)
    started = camera.now()
    camera.tell(moving=True)
    camera.collector.clear()
    camera.land([3], started=started)
    assert camera.said() == ""


def test_only_so_many_throws_wait_behind_a_question():
    collector = ThrowCollector(Wanted(1))
    camera = Camera(collector.observe)
    for count in range(DEFAULTS.max_waiting_throws + 2):
        camera.throw([1], unsure=() if count else (0,))
    assert len(collector.behind_question) == DEFAULTS.max_waiting_throws
    assert "Answer the question" in str(collector.progress.message)


def after_six_dice(left_lying):
    """Three of six were set aside, but keeping fewer is legal, and so is holding."""
    camera = Watching(6)
    dice = camera.throw([1, 1, 5, 2, 3, 4])
    camera.collector.want(Wanted(3, (1, 1, 5), also=(4, 5, 6)))
    camera.take(dice[left_lying:])
    camera.said()
    return camera


@pytest.mark.parametrize(
    ("left_lying", "thrown", "said"),
    [(3, 3, "222"), (2, 4, "2222"), (0, 6, "222222"), (0, 3, "222"), (0, 4, "2222?"), (0, 5, "22222?"), (2, 3, "222?")],
)
def test_a_die_that_may_be_out_of_sight_is_never_taken_for_a_choice(left_lying, thrown, said):
    camera = after_six_dice(left_lying)
    camera.land([2] * thrown)
    assert camera.said() == said


def test_the_wanted_dice_are_a_question_if_one_more_was_seen_to_roll_out():
    camera = after_six_dice(0)
    camera.tell(RolledOut())
    camera.land([2, 2, 2])
    assert camera.said() == "222?"


@pytest.mark.parametrize(("first", "gap", "said"), [(3, 0.5, "222222"), (5, 3, "22222? 222222")])
def test_the_rest_of_six_dice_may_be_still_to_come(first, gap, said):
    camera = after_six_dice(0)
    camera.land([2] * first)
    camera.wait(gap)
    camera.land([2] * (6 - first))
    assert camera.said() == said


def test_a_die_that_was_not_seen_to_roll_makes_up_the_larger_throw():
    camera = Watching(1, also=(2, 6))
    camera.land([4], How.APPEARED)
    camera.land([2] * 5)
    assert camera.said() == "422222"


def test_more_dice_than_wanted_are_part_of_the_next_legal_number():
    camera = Watching(1, also=(2, 6))
    camera.land([2] * 5)
    assert (camera.said(), str(camera.collector.progress.message)) == ("", "I see 5 of 6 dice")
    camera.land([3])
    assert camera.said() == "222223"


def test_a_die_too_many_is_a_question_even_if_it_was_not_seen_to_roll():
    camera = Watching(2)
    camera.land([1, 2], moving=True)
    camera.land([6], How.APPEARED)
    assert camera.said() == "12?"


def test_scored_dice_are_not_offered_after_a_restart_even_beside_another():
    camera = Watching(2)
    camera.throw([1, 2])
    camera.change(camera.find([1, 2])[0], How.TURNED, 6)
    assert (camera.said(), camera.collector.progress.lying) == ("12", ())


def test_dice_from_a_cup_do_not_settle_the_open_question():
    camera = Watching(1)
    camera.throw([1, 2])
    camera.land([3, 4], How.UNCOVERED, covered_s=1)
    assert camera.said() == "2? 4?"

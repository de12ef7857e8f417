"""The collector's rules for open questions, and for what the board says between throws."""

from dataclasses import replace

import pytest

from companion.throws.collector import INTERRUPTED, UNREAD, ThrowCollector
from companion.throws.events import Guessed, Hidden, How, NothingRead, Observation, Restarted, RestingDie, Stopped
from companion.throws.messages import Wanted
from tests.throws.events import Camera


def watch(*wanted, **more):
    collector = ThrowCollector(Wanted(*wanted, **more))
    return collector, Camera(collector.observe)


def test_a_throw_behind_a_question_that_no_longer_fits_is_explained():
    collector, camera = watch(2)
    camera.throw([1, 2], unsure=(0,))
    camera.throw([3, 4])
    collector.answered(Wanted(3))
    assert (collector.take(), str(collector.progress.message)) == (
        None,
        "The throw of 3 4 no longer fits, and was not played.",
    )


def test_a_die_thrown_during_a_question_starts_no_throw_once_it_is_answered():
    collector, camera = watch(2)
    camera.throw([1, 2], unsure=(0,))
    camera.throw([3])
    collector.answered(Wanted(2))
    assert collector.progress.landed == ()


def test_a_partial_throw_outlasts_a_change_that_wants_the_same_dice():
    collector, camera = watch(2)
    camera.throw([3])
    collector.want(Wanted(2))
    assert collector.progress.landed == (3,)


def test_dice_that_are_still_landing_outlast_an_answer():
    collector, camera = watch(2)
    camera.throw([1, 2], unsure=(0,))
    camera.take()
    camera.land([3], moving=True)
    collector.answered(Wanted(3))
    camera.land([4, 5])
    assert collector.take().values == (3, 4, 5)


@pytest.mark.parametrize(("again", "settled"), [([6], True), ([6, 6], False)])
def test_throwing_the_doubtful_die_again_takes_the_place_of_the_question(again, settled):
    collector, camera = watch(3)
    camera.take(camera.throw([1, 2, 3], unsure=(0,))[:1])
    camera.land(again)
    camera.wait(2)
    assert (collector.question is None, collector.behind_question) == (settled, ())


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize(("value", "offered"), [(6, (6, 2)), (1, None)])
def test_a_die_knocked_over_just_after_its_throw_is_offered_as_a_correction(value, offered, accepted):
    collector, camera = watch(2)
    one, _ = camera.throw([1, 2])
    collector.take()
    camera.change(one, How.KNOCKED, value, moving=True)
    assert collector.question is None
    camera.wait(0.1)
    assert (collector.question and collector.question.values) == offered
    if accepted and offered:
        collector.answered(Wanted(2))
        assert (collector.question, collector.take()) == (None, None)


def test_the_dice_of_an_accepted_question_may_be_kept():
    collector, camera = watch(3)
    camera.take(camera.throw([1, 2, 3], unsure=(0,))[1:])
    collector.answered(Wanted(2, (1,)))
    camera.land([4, 5])
    assert collector.take().stayed == (1,)


def test_a_correction_is_not_offered_over_an_open_question():
    collector, camera = watch(1)
    (die,) = camera.throw([1])
    collector.take()
    camera.land([3], unsure=(0,))
    camera.wait(1.5)
    camera.change(die, How.KNOCKED, 6)
    assert (collector.question.values, collector.question.corrects, collector.behind_question) == ((3,), False, ())


@pytest.mark.parametrize(
    ("state", "message"),
    [({}, "Throw 2 dice"), ({"moving": True}, "Watching the dice"), ({"held": True}, "Let go of the dice")],
)
def test_the_board_says_what_it_waits_for(state, message):
    collector, camera = watch(2)
    camera.tell(Restarted(), **state)
    assert str(collector.progress.message) == message
    assert collector.busy == ("moving" in state)


def test_a_partial_throw_stays_on_show_while_a_hand_moves():
    collector, camera = watch(2)
    camera.land([1], moving=True)
    assert str(collector.progress.message) == "Watching the dice"
    camera.wait(0.1)
    camera.wait(0.1, moving=True)
    assert collector.progress.landed == (1,)


def test_more_frames_are_wanted_until_a_throw_is_taken_but_not_for_an_answer():
    collector, camera = watch(1)
    camera.land([1], unsure=(0,))
    assert (collector.busy, str(collector.progress.message)) == (True, "Watching the dice")
    camera.wait(1)
    assert not collector.busy
    collector.dismiss()
    camera.throw([2])
    assert collector.busy


@pytest.mark.parametrize(("state", "skipped"), [({}, True), ({"moving": True}, False), ({"held": True}, False)])
def test_only_a_frame_that_changes_nothing_is_skipped(state, skipped):
    assert watch(1)[0].skip(Observation(1, **state)) == skipped


@pytest.mark.parametrize(("how", "message"), [(How.FOUND, str(UNREAD)), (How.SET_DOWN, "Throw 2 dice")])
def test_a_notice_stands_until_a_die_arrives(how, message):
    collector, camera = watch(2)
    camera.tell(NothingRead())
    camera.land([1], how)
    assert str(collector.progress.message) == message


@pytest.mark.parametrize(
    ("values", "how", "hidden", "told"),
    [
        ([1], How.ROLLED, 0, True),
        ([1], How.ROLLED, 1, False),
        ([1], How.SET_DOWN, 0, False),
        ([1, 2], How.ROLLED, 0, False),
    ],
)
def test_a_restart_that_costs_a_partial_throw_says_so(values, how, hidden, told):
    collector, camera = watch(2)
    camera.tell(*(Hidden(die.number) for die in camera.land(values, how)[:hidden]))
    camera.tell(Restarted())
    assert (collector.progress.message == INTERRUPTED) == told


@pytest.mark.parametrize(("reason", "offered"), [("", (1, 2)), ("The camera page is open", ())])
def test_dice_put_down_to_set_the_camera_up_are_not_offered(reason, offered):
    collector, camera = watch(2)
    camera.tell(Stopped(reason))
    assert str(collector.progress.message) == reason
    camera.find([1, 2])
    assert collector.progress.lying == offered


@pytest.mark.parametrize(
    ("found", "wanted", "offered"),
    [
        ([1, 2], Wanted(2), (1, 2)),
        ([1, 2, 3], Wanted(2), ()),
        ([5, 1, 2], Wanted(2, (5,)), (1, 2)),
        ([5, 1], Wanted(2, (5,)), (5, 1)),
        ([3, 1, 2], Wanted(2, (5,)), ()),
        ([1, 2], Wanted(2, last=(2, 1)), ()),
    ],
)
def test_which_dice_that_lie_there_are_offered(found, wanted, offered):
    collector = ThrowCollector(wanted)
    Camera(collector.observe).find(found)
    assert collector.progress.lying == offered


def test_the_last_scored_throw_is_not_offered_in_a_new_game():
    collector, camera = watch(2)
    collector.want(Wanted(2, last=(1, 2)))
    collector.want(Wanted(2))
    camera.find([1, 2])
    assert collector.progress.lying == ()


@pytest.mark.parametrize(("offer_lying", "offered"), [(False, ()), (True, (1, 2))])
def test_dice_that_were_set_aside_are_not_offered_after_a_restart(offer_lying, offered):
    collector, camera = watch(2)
    camera.find([1, 2])
    collector.clear(offer_lying)
    camera.take()
    camera.find([1, 2])
    assert collector.progress.lying == offered


def test_scored_dice_are_not_offered_in_a_new_game_or_once_one_is_turned_and_the_camera_restarts():
    collector, camera = watch(2)
    one, _ = camera.throw([1, 2])
    collector.take()
    collector.clear(offer_lying=True)
    assert collector.progress.lying == ()
    camera.settle([replace(one, value=6)], How.TURNED)
    camera.find([6, 2])
    assert collector.progress.lying == ()


def test_dice_that_are_hidden_or_lie_beside_a_question_are_not_offered():
    collector, camera = watch(1)
    (spare,) = camera.find([6])
    camera.tell(Hidden(spare.number))
    assert collector.progress.lying == ()
    camera.land([1], unsure=(0,))
    camera.wait(1)
    camera.land([5], How.FOUND)
    assert (collector.question.values, collector.progress.lying) == ((1,), ())


@pytest.mark.parametrize(("how", "turned"), [(How.UNCOVERED, False), (How.ROLLED, True)])
def test_a_question_is_settled_only_by_dice_that_rolled_beside_others_that_were_left_alone(how, turned):
    collector, camera = watch(3)
    *doubtful, firm = camera.throw([1, 2, 3], unsure=(0, 1))
    camera.take(doubtful)
    if turned:
        camera.change(firm, How.TURNED, 6)
        camera.wait(2)
    camera.land([4, 5], how, covered_s=1)
    camera.wait(3)
    assert collector.question.values == (1, 2, 3)


def test_the_first_reason_for_a_question_is_the_one_given():
    collector, camera = watch(2, also=(6,))
    camera.land([1, 2, 3, 4, 5, 6, 1], unsure=range(7))
    camera.wait(3)
    assert str(collector.question.doubt) == "I see 7 dice, but this throw is of 6 dice."


def test_a_scored_die_that_was_turned_has_not_stayed():
    collector, camera = watch(3)
    one, two, three = camera.throw([1, 2, 3])
    collector.take()
    collector.want(Wanted(1, (1,)))
    camera.take([three])
    camera.change(two, How.TURNED, 6)
    camera.land([4])
    assert collector.take().stayed == (one.value,)


def test_dice_that_were_typed_in_while_the_camera_was_down_are_not_offered():
    collector, camera = watch(2)
    camera.tell(Restarted())
    camera.tell(Stopped())
    collector.clear()
    camera.find([1, 2])
    assert collector.progress.lying == ()
    camera.take()
    camera.find([3, 4])
    assert collector.progress.lying == (3, 4)


def test_a_test_throw_is_not_offered_though_the_camera_stops_again_before_it_restarts():
    collector, camera = watch(2)
    camera.tell(Stopped("Testing"))
    camera.tell(Stopped())
    camera.find([1, 2])
    assert collector.progress.lying == ()


@pytest.mark.parametrize(("thrown", "asked"), [([1, 2], (1, 2, 6)), ([1], None), ([1, 2, 3], None)])
def test_what_else_arrived_is_asked_about_only_if_it_makes_up_the_number(thrown, asked):
    collector, camera = watch(3)
    camera.land(thrown, moving=True)
    camera.tell(Guessed((RestingDie(0, 6, sure=False, x=1e9, faint=True),)))
    camera.wait(2)
    assert (collector.question and collector.question.values) == asked


def test_a_faint_thing_is_not_played_in_place_of_another():
    collector, camera = watch(2)
    camera.settle([RestingDie(-1, 1, faint=True), RestingDie(-2, 3)], How.ROLLED, moving=True)
    camera.settle([RestingDie(-3, 3, faint=True)], How.APPEARED)
    camera.wait(2)
    assert collector.question

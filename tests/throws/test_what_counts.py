"""What counts as a throw, staged on the demo table and seen through the real reader."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from companion.camera.demo.kit import Kit
from companion.camera.demo.scenery import Scenery, felt
from companion.camera.demo.stage import Stage
from companion.throws.lookout import Lookout
from companion.throws.messages import Wanted
from companion.vision.reader import DiceReader

ROW = [(150, 150), (300, 220), (460, 140)]
OTHER_ROW = [(110, 290), (260, 110), (520, 280)]


class Classroom:
    def __init__(self, stage=None, dice=3):
        self.stage, self.lookout, self.wanted = stage or Stage(seed=3), Lookout(), Wanted(dice)

    def watch(self, *scripts, then=0.6):
        frames = chain(*scripts, self.stage.wait(then))
        return [throw for frame in frames if (throw := self.lookout.see(frame.picture, frame.time, self.wanted))]

    def played(self, *scripts, then=0.6):
        throws = self.watch(*scripts, then=then)
        assert all(throw.sure for throw in throws), throws
        return [throw.values for throw in throws]

    def question(self, *scripts):
        (throw,) = self.watch(*scripts, then=1.2)
        assert not throw.sure
        return throw

    def start_afresh(self):
        self.wanted = replace(self.wanted, fresh_start=self.wanted.fresh_start + 1)


@pytest.fixture
def room():
    room = Classroom()
    room.watch(then=0.3)
    return room


@pytest.fixture
def thrown(room):
    """A room in which 1 2 5 has been thrown and played."""
    assert room.played(room.stage.throw([1, 2, 5], ROW)) == [(1, 2, 5)]
    return room


def test_a_throw_counts_once_however_long_it_lies(thrown):
    assert thrown.watch(then=12) == []
    assert thrown.lookout.progress.message == "Throw 3 dice"
    assert thrown.lookout.progress.lying == ()


@pytest.mark.parametrize("fps", [5, 30])
def test_slow_and_fast_cameras(fps):
    room = Classroom(Stage(seed=1, fps=fps))
    stage = room.stage
    assert room.played(stage.wait(0.4), stage.throw([6, 3, 4]), stage.wait(0.6), stage.collect()) == [(6, 3, 4)]


def test_half_a_second_of_rest_is_enough(room):
    assert room.played(room.stage.throw([4, 4, 6]), room.stage.wait(0.2), room.stage.collect()) == [(4, 4, 6)]


def test_a_spinning_die_is_waited_for(room):
    assert room.watch(room.stage.throw([2, 3, 6], spin=1), then=0) == []
    assert room.played() == [(2, 3, 6)]


@pytest.mark.parametrize("places", [ROW, OTHER_ROW])
def test_the_same_values_thrown_again(thrown, places):
    assert thrown.played(thrown.stage.collect(), thrown.stage.throw([1, 2, 5], places)) == [(1, 2, 5)]


def test_the_same_values_after_the_table_was_seen_empty(thrown):
    thrown.watch(thrown.stage.collect())
    thrown.stage.put([1, 2, 5], OTHER_ROW)
    assert thrown.played() == [(1, 2, 5)]


def test_the_same_values_not_seen_to_roll_or_leave_are_a_question(thrown):
    thrown.stage.dice.clear()
    thrown.stage.put([5, 1, 2], OTHER_ROW)
    question = thrown.question()
    assert question.values == (5, 1, 2)
    assert "same as before" in question.doubt


def test_dice_lying_at_start_up_are_offered_not_played():
    room = Classroom()
    room.stage.put([3, 6, 2], ROW)
    assert room.watch(then=2) == []
    assert room.lookout.progress.lying == (3, 6, 2)
    assert room.played(room.stage.collect(), room.stage.throw([4, 1, 1])) == [(4, 1, 1)]


def test_dice_lying_after_a_reconnect(room):
    room.stage.put([3, 6, 2], ROW)
    room.lookout.restart()
    assert room.watch() == []
    assert room.lookout.progress.lying == (3, 6, 2)


def test_dice_lying_when_the_picture_changes_size(room):
    room.stage = Stage(scenery=Scenery(felt((800, 450)), Kit.shipped("red"), 34))
    room.stage.index = 100
    room.stage.put([3, 6, 2], ROW)
    assert room.watch() == []
    assert room.lookout.progress.lying == (3, 6, 2)


def test_dice_that_appear_when_the_lights_come_on(room):
    room.watch(room.stage.change_light(0.02))
    room.stage.put([3, 6, 2], ROW)
    assert room.watch(room.stage.change_light(1)) == []


@pytest.mark.parametrize(
    "disturbance",
    [
        pytest.param(lambda stage: stage.pass_hand(), id="a hand passes"),
        pytest.param(lambda stage: stage.pass_hand(linger=3), id="a hand rests on a die"),
        pytest.param(lambda stage: stage.pass_shadow(), id="a shadow passes"),
        pytest.param(lambda stage: stage.change_light((0.7, 0.5, 0.4)), id="the light changes"),
        pytest.param(lambda s: chain(s.change_light(0.02), s.wait(3), s.change_light(1)), id="a power cut"),
        pytest.param(lambda stage: stage.bump((12, -9)), id="a small bump"),
        pytest.param(lambda stage: stage.bump((-48, 48)), id="a large bump"),
        pytest.param(lambda stage: stage.slide([(stage.dice[0], (175, 160))]), id="a nudge"),
        pytest.param(lambda s: s.slide(list(zip(s.dice, OTHER_ROW, strict=True))), id="all slid in view"),
        pytest.param(
            lambda s: s.slide(list(zip(s.dice, [(270, 300), (320, 300), (370, 305)], strict=True)), hidden=True),
            id="pushed together under the hand",
        ),
        pytest.param(
            lambda s: chain(*(chain(s.collect([d]), s.wait(0.5)) for d in list(s.dice))), id="taken one by one"
        ),
        pytest.param(lambda s: chain(s.collect(), s.show_in_palm([6, 6, 3], 3)), id="held in a palm"),
        pytest.param(lambda s: chain(s.collect(), s.show_in_palm([6, 6, 3], 1.5, shake=True)), id="shaken"),
    ],
)
def test_no_throw(thrown, disturbance):
    stage = thrown.stage
    assert thrown.watch(disturbance(stage), then=1) == []
    assert thrown.played(stage.collect(), stage.throw([5, 3, 1])) == [(5, 3, 1)]


def test_a_bump_that_puts_each_die_where_its_neighbour_lay(room):
    assert room.played(room.stage.throw([1, 2, 5], [(200, 200), (245, 245), (290, 290)])) == [(1, 2, 5)]
    assert room.watch(room.stage.bump((-45, -45)), then=1) == []


def test_white_ones_on_white_paper_are_played_at_once():
    room = Classroom(Stage(scenery=Scenery(felt((640, 480), (222, 232, 235)), Kit.shipped(), 32)))
    stage = room.stage
    for _ in range(2):
        assert room.played(stage.wait(0.3), stage.throw([1, 1, 1]), stage.wait(0.3), stage.collect()) == [(1, 1, 1)]


def test_a_palm_over_a_wooden_table():
    room = Classroom(Stage(scenery=Scenery(felt((640, 480), (90, 140, 185)), Kit.shipped(), 38)))
    assert room.watch(room.stage.wait(0.3), room.stage.show_in_palm([6, 6, 3], 1.3)) == []
    assert room.played(room.stage.throw([2, 3, 4])) == [(2, 3, 4)]


def test_dice_land_one_after_another_and_a_late_one_knocks_an_early_one(room):
    stage = room.stage
    assert room.watch(stage.throw([3], ROW[:1]), stage.wait(2), stage.throw([6], ROW[2:])) == []
    (values,) = room.played(stage.knock(stage.dice[0], 2, late=4))
    assert sorted(values) == [2, 4, 6]


def test_a_late_die_starts_the_next_throw(thrown):
    stage = thrown.stage
    assert thrown.watch(stage.throw([6], OTHER_ROW[:1])) == []
    assert thrown.lookout.progress.landed == (6,)
    assert thrown.played(stage.collect(stage.dice[:3]), stage.throw([3, 4], OTHER_ROW[1:])) == [(6, 3, 4)]


def test_a_late_die_that_knocks_a_played_one_over_is_a_question(thrown):
    question = thrown.question(thrown.stage.knock(thrown.stage.dice[1], 6, late=3))
    assert (question.values, question.unsure, question.corrects) == ((1, 6, 5), (1,), True)


def test_a_die_rolls_out_of_view_and_is_thrown_back(room):
    assert room.watch(room.stage.throw([2, 6, 3], [*ROW[:2], (900, 100)])) == []
    assert room.lookout.progress.message == "I see 2 of 3 dice"
    assert room.lookout.progress.landed == (2, 6)
    assert room.played(room.stage.pass_hand(), room.stage.throw([4], ROW[2:])) == [(2, 6, 4)]


def test_a_partial_throw_holds_only_dice_still_lying_there(room):
    room.watch(room.stage.throw([2, 6], ROW[:2]))
    room.stage.dice.pop(0)  # with no hand seen
    assert room.watch(room.stage.throw([4], ROW[2:])) == []
    assert room.lookout.progress.landed == (6, 4)


def test_spare_dice_and_chips_are_ignored():
    room = Classroom()
    room.stage.put([6, 6], OTHER_ROW[:2])
    room.stage.scenery.add_chip(OTHER_ROW[2], (40, 40, 220))
    assert room.played(room.stage.wait(0.5), room.stage.throw([6, 2, 3], ROW)) == [(6, 2, 3)]


def test_a_spare_die_put_down_during_the_game_is_no_part_of_a_later_throw(room):
    room.stage.put([6], OTHER_ROW[:1])
    assert room.played(room.stage.wait(4), room.stage.throw([1, 2, 3], ROW)) == [(1, 2, 3)]


def test_dice_outside_the_throwing_area_are_ignored(room):
    room.lookout.area = [(0, 0), (0.6, 0), (0.6, 1), (0, 1)]
    room.wanted = Wanted(2)
    assert room.played(room.stage.wait(0.3), room.stage.throw([1, 2, 5], ROW)) == [(1, 2)]


def test_too_many_dice_are_a_question_and_a_new_throw_replaces_it(room):
    question = room.question(room.stage.throw([1, 2, 3, 4]))
    assert len(question.values) == 3
    assert "I see 4 dice" in question.doubt
    assert room.watch(room.stage.collect(room.stage.dice[:1])) == []
    assert room.played(room.stage.collect(), room.stage.throw([6, 5, 4])) == [(6, 5, 4)]


def test_a_cocked_die_is_a_question_and_throwing_it_again_completes_the_throw(room):
    question = room.question(room.stage.throw([3, 2, 5], ROW, cocked=1))
    assert (question.values[1:], question.unsure) == ((2, 5), (0,))
    assert room.played(room.stage.collect(room.stage.dice[:1]), room.stage.throw([6], OTHER_ROW[:1])) == [(6, 2, 5)]


@pytest.mark.parametrize("keeping", ["stays", "slid", "slid unseen", "taken"])
@pytest.mark.parametrize("second", [(3, 4), (5, 2)])
def test_only_the_thrown_dice_count_beside_a_kept_one(thrown, keeping, second):
    stage, (one, two, five) = thrown.stage, thrown.stage.dice
    thrown.wanted = Wanted(2, kept=(5,))
    keep = {
        "stays": stage.wait(0.1),
        "slid": stage.slide([(five, (590, 60))]),
        "slid unseen": stage.slide([(five, (590, 330))], hidden=True),
        "taken": stage.collect([five]),
    }[keeping]
    assert thrown.watch(keep, stage.collect([one, two])) == []
    assert thrown.played(stage.throw(second, OTHER_ROW[:2])) == [second]


@pytest.mark.parametrize("hidden", [False, True])
def test_moving_a_kept_die_is_no_throw_of_one(thrown, hidden):
    thrown.wanted = Wanted(1, kept=(5, 2))
    assert thrown.watch(thrown.stage.slide([(thrown.stage.dice[2], (560, 330))], hidden=hidden), then=2) == []


def test_a_throw_says_which_dice_stayed(room):
    room.wanted = Wanted(5)
    assert room.played(room.stage.throw([2, 2, 5, 5, 1])) == [(2, 2, 5, 5, 1)]
    room.wanted = Wanted(3, kept=(5, 5))
    (throw,) = room.watch(room.stage.collect(room.stage.showing([5, 5, 1])), room.stage.throw([2, 4, 6]))
    assert (throw.values, throw.stayed) == ((2, 4, 6), (2, 2))


def test_dice_are_not_counted_after_a_typed_throw_an_undo_or_a_pause(room):
    room.watch(room.stage.throw([2, 6], ROW[:2]))
    room.start_afresh()
    assert room.watch(room.stage.pass_hand(), room.stage.throw([4], ROW[2:])) == []
    assert room.lookout.progress.landed == (4,)


def test_dice_thrown_while_none_are_wanted_do_not_count_later(room):
    room.wanted = Wanted(0)
    room.watch(room.stage.throw([1, 2, 3]))
    room.wanted = Wanted(3)
    assert room.watch() == []


def test_a_still_table_is_read_only_now_and_then(thrown, monkeypatch):
    thrown.watch(then=1)
    reads = []
    monkeypatch.setattr(DiceReader, "find", lambda *_: reads.append(1) or [])
    thrown.watch(then=4)
    assert len(reads) <= 1
    assert sorted(die.value for die in thrown.lookout.dice) == [1, 2, 5]


def test_a_doubtful_throw_that_is_picked_up_at_once_is_still_asked_about(room):
    stage = room.stage
    assert room.question(stage.throw([3, 2, 5], ROW, cocked=1), stage.wait(0.1), stage.collect()).unsure == (0,)


def test_small_white_dice_on_white_paper():
    room = Classroom(Stage(scenery=Scenery(felt((1280, 720), (222, 232, 235)), Kit.shipped(), 20)))
    assert room.played(room.stage.wait(0.3), room.stage.throw([1, 2, 6]), then=1.5) == [(1, 2, 6)]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 700, 3), (40, 30, 3)])
def test_tiny_pictures_are_survived(shape):
    lookout, noise = Lookout(), np.random.default_rng(0)
    assert not any(lookout.see(noise.integers(0, 255, shape, np.uint8), k / 10, Wanted(2)) for k in range(8))

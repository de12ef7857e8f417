"""Dice that are tossed in a tray, box or dome, and a camera that sways."""

from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from benchmarks.children import Children
from companion.camera.demo.kit import Kit
from companion.camera.demo.scenery import Scenery
from companion.throws.detector import ThrowDetector
from companion.throws.events import Hidden, How, Restarted, Settled
from companion.throws.messages import Wanted
from companion.throws.settings import DEFAULTS
from companion.throws.steadier import Steadier
from tests.throws.events import Watching
from tests.throws.room import ROW, shared_reader
from tests.throws.test_handling import after_a_throw


@pytest.mark.parametrize("pause", [0, 6])
@pytest.mark.parametrize(
    ("values", "hows", "said"),
    [
        ([6], [How.KNOCKED], "6"),
        ([6], [How.TURNED], ""),
        ([1], [How.SLID], "1?"),
        ([5, 6], [How.KNOCKED, How.KNOCKED], "56"),
        ([1, 6], [How.SLID, How.KNOCKED], "16"),
        ([5, 6], [How.KNOCKED, How.ROLLED], "56"),
        ([5, 6], [How.KNOCKED, How.SLID_IN], "56"),
        ([1, 2], [How.KNOCKED, How.KNOCKED], "12"),
        ([1, 2], [How.SLID, How.SLID], "12?"),
    ],
)
def test_all_the_dice_tumble_and_land_anew(values, hows, said, pause):
    camera, _ = after_a_throw(*range(1, len(values) + 1))
    camera.wait(pause)
    camera.shake(values, hows)
    assert camera.said() == said


@pytest.mark.parametrize(("pause", "corrects"), [(0, True), (6, False)])
def test_a_bump_that_turns_only_some_is_a_question(pause, corrects):
    camera, (one, two) = after_a_throw(1, 2)
    camera.wait(pause)
    camera.tell(Hidden(one.number, by_hand=False), Hidden(two.number, by_hand=False))
    camera.settle([replace(one, value=6, y=2)], How.KNOCKED, tossed=True, moving=True)
    camera.settle([replace(two, y=0.3)], How.SLID)
    assert (camera.said(), camera.collector.question.corrects) == ("62?", corrects)


def test_a_die_that_sends_an_old_one_tumbling_is_no_shake():
    camera = Watching(2)
    (spare,) = camera.find([1])
    camera.change(spare, How.KNOCKED, 6, tossed=True, moving=True)
    camera.land([3])
    assert camera.said() == "63?"


def speckled(size=(800, 640)):
    grains = np.random.default_rng(0).integers(60, 200, (size[1] // 16, size[0] // 16, 3), np.uint8)
    return cv2.resize(grains, size, interpolation=cv2.INTER_CUBIC)


@pytest.mark.slow
def test_under_a_swaying_camera_each_die_settles_once_and_is_drawn_where_it_is():
    stage = Children(3, 15, Scenery(speckled(), Kit.shipped(), 38))
    detector, events, throws = ThrowDetector(Wanted(3), shared_reader()), [], []
    for frame in stage.sway(chain(stage.wait(1), stage.throw([1, 2, 5], ROW), stage.wait(2))):
        throws.append(detector.see(frame.picture, frame.time))
        events += map(type, detector.observation.events)
    assert [(throw.values, throw.sure) for throw in throws if throw] == [((1, 2, 5), True)]
    assert events == [Restarted, Settled, Settled, Settled]
    drawn = sorted((die.x, die.y) for die in detector.observer.dice)
    assert np.array(drawn) == pytest.approx(np.array([(d.x, d.y) for d in shared_reader().read(frame.picture)]), abs=4)


@pytest.mark.parametrize(
    ("shifts", "made_up"),
    [([0, 1, 2, 3, 4, 5], True), ([0, 0, 0, 3, 3, 3], False)],
    ids=["a sway", "a bump"],
)
def test_only_a_lasting_movement_is_made_up_for(shifts, made_up):
    steadier, surface = Steadier(DEFAULTS), speckled((400, 300))
    for frame, shift in enumerate(shifts):
        steadier.follow(surface[:168, shift : shift + 224], 0.3 * frame, np.zeros((168, 224), bool))
    assert steadier.in_camera(100, 100, 1) == pytest.approx((95 if made_up else 100, 100), abs=0.3)


def test_a_camera_that_wanders_off_is_followed_and_one_that_is_put_down_is_let_go():
    steadier, surface = Steadier(DEFAULTS), speckled((400, 300))
    for frame in range(40):
        steadier.follow(surface[:168, 2 * frame : 2 * frame + 224], frame / 10, np.zeros((168, 224), bool))
    assert steadier.in_camera(100, 100, 1)[0] == pytest.approx(100 - 224 * DEFAULTS.max_sway_share, abs=0.5)
    steadier.let_go(10)
    assert steadier.steady(surface, 1, changed=True) is surface


def test_a_die_that_never_stopped_after_one_shake_is_part_of_the_next():
    camera, (one, two) = after_a_throw(1, 2)
    camera.tell(Hidden(one.number, by_hand=False), Hidden(two.number, by_hand=False), moving=True)
    camera.wait(0.7, moving=True)
    camera.settle([replace(one, value=4, y=4)], How.KNOCKED, tossed=True, moving=True)
    camera.tell(Hidden(one.number, by_hand=False), moving=True)
    camera.wait(0.7, moving=True)
    camera.settle([replace(one, value=5, y=8), replace(two, value=6, y=8)], How.KNOCKED, tossed=True)
    assert camera.said() == "56"


def test_dice_that_are_shaken_again_as_soon_as_they_stop_have_been_thrown():
    camera = Watching(2)
    dice = camera.land([3, 4], moving=True)
    camera.tell(*(Hidden(die.number, by_hand=False) for die in dice), moving=True)
    assert camera.said() == "34"


def test_a_die_that_stops_just_as_another_is_picked_up_completes_the_throw():
    camera = Watching(2)
    (first,) = camera.land([3], moving=True)
    second = replace(first, number=-1, value=4, x=first.x + 5)
    camera.tell(Hidden(first.number), Settled(second, How.ROLLED, camera.now(), camera.now()))
    assert camera.said() == "34"

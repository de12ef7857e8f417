"""What the tracker and the hand detector make of doubtful evidence: a reading that may be no die, a hand half seen."""

import numpy as np
import pytest

from companion.throws.events import How
from companion.throws.hands import HandDetector
from companion.throws.motion import MotionDetector
from companion.throws.origins import origin
from companion.throws.settings import DEFAULTS
from companion.throws.tracked_die import TrackedDie
from companion.vision.readings import Reading
from tests.throws.test_hands import show

TABLE = np.full((480, 640, 3), 150, np.uint8)


def read(value=6, x=310, edge=36, presence=1.0, strength=0.9):
    probabilities = np.zeros(7)
    probabilities[[0, value]] = 1 - presence, presence
    return Reading(x, 240, edge, probabilities, 0, (0, 0), strength)


def detectors():
    motion = MotionDetector(TABLE, 0, DEFAULTS)
    return motion, HandDetector(motion, DEFAULTS)


def test_a_hand_that_passes_for_a_doubtful_die_is_still_a_hand():
    motion, hands = detectors()
    picture = TABLE.copy()
    picture[150:330, 220:400] = (130, 160, 215)
    for frame, readings in enumerate([[], [read(edge=150, presence=0.93, strength=0.37)]], 1):
        show(motion, np.roll(picture, 6 * frame, axis=1), frame / 15)
        hands.update(readings, 36, [])
    assert hands.in_view


@pytest.mark.parametrize(("edge", "how"), [(40, How.SLID), (150, How.APPEARED)])
def test_a_die_is_not_a_missing_thing_of_another_size(edge, how):
    old, new = (TrackedDie(reading, TABLE, *detectors(), DEFAULTS) for reading in (read(edge=edge), read(x=330)))
    old.hidden_at = 0
    assert origin(new, [old], DEFAULTS)[0] is how


@pytest.mark.parametrize(("rolling", "faint"), [(0.99, False), (0.85, True)])
def test_a_die_that_was_clear_as_it_rolled_is_not_faint_where_it_stops(rolling, faint):
    motion, hands = detectors()
    die, chance = TrackedDie(read(x=200, presence=rolling), TABLE, motion, hands, DEFAULTS), np.random.default_rng(0)
    for frame, (x, presence) in enumerate([(220, rolling), (240, rolling), (260, 0.85)], 1):
        picture = TABLE.copy()
        picture[222:258, x - 18 : x + 18] = chance.integers(0, 2, (6, 6, 1)).repeat(6, 0).repeat(6, 1) * 255
        show(motion, picture, frame / 15)
        die.follow(read(x=x, presence=presence), picture)
    assert die.faint is faint


def test_a_die_is_turned_over_though_the_hand_was_noticed_only_as_it_left():
    old, new = (TrackedDie(read(value), TABLE, *detectors(), DEFAULTS) for value in (6, 2))
    old.hidden_at, new.journey.from_hand = 0, True
    assert origin(new, [old], DEFAULTS) == (How.TURNED, old)


def test_a_die_rests_where_it_was_last_seen_though_the_camera_drifted():
    motion, hands = detectors()
    die = TrackedDie(read(x=310), TABLE, motion, hands, DEFAULTS)
    die.follow(read(x=315), TABLE)
    die.settle(arrived=True)
    assert (die.journey.moves, die.reading.x) == (0, 315)

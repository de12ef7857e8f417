"""What is a hand and what is a change, on the kinds of surface that real footage shows."""

import cv2
import numpy as np
import pytest

from companion.throws.hands import HandDetector
from companion.throws.motion import MotionDetector, thumbnail_of
from companion.throws.settings import DEFAULTS

SKIN, BAIZE, GREY = (130, 160, 215), (150, 190, 30), (150, 150, 150)
TAN = (120, 160, 190)
PALM = np.s_[150:330, 220:400]


def plain(colour):
    return np.full((480, 640, 3), colour, np.uint8)


def tartan():
    """Irregular stripes, some of them the colour of skin."""
    shades, chance = np.array([(60, 50, 110), (200, 210, 220), (90, 120, 60), SKIN]), np.random.default_rng(1)
    across, down = (shades[chance.integers(0, 4, count)].repeat(16, axis=0) for count in (44, 34))
    return ((across[None] + down[:, None]) // 2).astype(np.uint8)


def weave(contrast, thread):
    """A tan cloth, larger than the picture, with threads this many pixels wide."""
    shades = np.random.default_rng(2).uniform(1 - contrast, 1 + contrast, (560 // thread + 1, 720 // thread + 1, 1))
    return (shades.repeat(thread, 0).repeat(thread, 1) * TAN).clip(0, 255).astype(np.uint8)


def painted(picture, colour):
    picture = picture.copy()
    picture[PALM] = colour
    return picture


def show(motion, picture, time):
    motion.update(thumbnail_of(picture, motion.scale), time)


def sees_a_hand(*pictures):
    hands = HandDetector(motion := MotionDetector(pictures[0], 0, DEFAULTS), DEFAULTS)
    for frame, picture in enumerate(pictures):
        show(motion, picture, frame / 15)
        hands.update([], 36, [])
    return hands.in_view


@pytest.mark.parametrize("table", [plain(BAIZE), plain(GREY), plain((62, 40, 180)), tartan()[:480, :640]])
@pytest.mark.parametrize("skin", [SKIN, (80, 110, 150)])
def test_a_hand_is_seen(table, skin):
    assert sees_a_hand(table, painted(table, skin))


def test_baize_is_no_hand_when_its_weak_red_drifts():
    table = plain(BAIZE)
    assert not sees_a_hand(table, painted(table, SKIN), painted(table, (150, 188, 38)))


@pytest.mark.parametrize("colour", [BAIZE, GREY])
def test_a_shadow_is_no_hand_as_it_falls_or_lifts(colour):
    lit, shaded = plain(colour), painted(plain(colour), np.multiply(colour, 0.6))
    assert not sees_a_hand(lit, shaded)
    assert not sees_a_hand(shaded, lit)


def test_a_hand_that_rests_is_still_a_hand():
    assert sees_a_hand(plain(GREY), *[painted(plain(GREY), SKIN)] * 60)


def test_specks_beside_a_hand_are_no_part_of_it():
    hands = HandDetector(motion := MotionDetector(plain(GREY), 0, DEFAULTS), DEFAULTS)
    picture = painted(plain(GREY), SKIN)
    for y in range(160, 320, 24):
        picture[y : y + 6, 429:432] = BAIZE
    show(motion, picture, 0.1)
    hands.update([], 36, [])
    beside = motion.window(433, 240, 15)
    assert hands.in_view
    assert hands.background.foreground[beside].any()
    assert not hands.mask[beside].any()


def test_fingertips_at_the_border_are_a_hand():
    table = plain(BAIZE)
    assert sees_a_hand(table, cv2.line(table.copy(), (640, 200), (590, 200), SKIN, 34))


def test_a_tan_floor_is_no_hand_where_something_has_been_picked_up():
    floor = plain(TAN)
    assert not sees_a_hand(painted(floor, (40, 40, 40)), *[floor] * 6)


@pytest.mark.parametrize(("contrast", "thread"), [(0.25, 9), (0.25, 16), (0.35, 6)])
def test_a_hand_that_was_there_from_the_start_leaves_no_ghost_on_a_cloth(contrast, thread):
    cloth = weave(contrast, thread)[:480, :640]
    assert not sees_a_hand(painted(cloth, (80, 110, 150)), *[cloth] * 10)


def test_a_hand_with_a_faint_outline_leaves_no_ghost():
    table, cover = plain(TAN), np.zeros((480, 640), np.float32)
    cover[PALM] = 1
    cover = cv2.GaussianBlur(cover, (0, 0), 30)[..., None]
    blurred = (table * (1 - cover) + cover * (70, 95, 160)).astype(np.uint8)
    assert not sees_a_hand(table, *[blurred] * 8, table)


def test_a_fine_weave_is_no_hand_after_many_bumps():
    views = [weave(0.25, 6)[bump * 7 % 40 :, bump * 11 % 50 :][:480, :640].copy() for bump in range(10)]
    assert not sees_a_hand(*[view for view in views for _ in range(3)])


def test_a_bumped_cloth_is_no_hand_and_hides_none():
    before, after = tartan()[:480, :640], tartan()[23:503, 17:657]
    assert not sees_a_hand(before, after)
    assert sees_a_hand(before, after, painted(after, (70, 95, 150)))


def test_a_hand_over_the_one_bold_mark_is_no_bump_and_leaves_no_hand_behind():
    table = cv2.ellipse(plain((60, 110, 90)), (520, 240), (90, 60), 0, 0, 360, (235, 240, 235), -1)
    covered = cv2.rectangle(table.copy(), (330, 140), (550, 480), (70, 105, 170), -1)
    assert sees_a_hand(table, covered)
    assert not sees_a_hand(table, covered, *[table] * 3)


def test_specks_are_looked_into_only_now_and_then_but_a_die_at_once():
    chance, motion, looks = np.random.default_rng(0), MotionDetector(plain(GREY), 0, DEFAULTS), 0

    def speckled():
        picture = plain(GREY)
        for at in chance.integers(0, 480, (30, 2)).tolist():
            cv2.circle(picture, at, 4, (172, 150, 150), -1)
        return picture

    for frame in range(30):
        show(motion, speckled(), frame / 30)
        looks += motion.changed.any()
    assert 2 <= looks <= 5
    show(motion, cv2.rectangle(speckled(), (560, 100), (596, 136), (240, 240, 240), -1), 1)
    assert motion.changed_near(578, 118, 10)


@pytest.mark.parametrize(("frames", "seen"), [(8, True), (1, False), (0, False)])
def test_a_hand_that_has_stayed_is_still_found_when_it_shows_only_in_patches(frames, seen):
    table = plain(GREY)
    patchy = painted(table, SKIN)
    for left in range(255, 400, 56):
        patchy[:, left : left + 16] = GREY
    assert sees_a_hand(table, *[painted(table, SKIN)] * frames, patchy) == seen


def test_clutter_that_a_hand_leaves_behind_is_no_hand():
    table = plain(GREY)
    clutter = cv2.rectangle(table.copy(), (280, 180), (322, 300), SKIN, -1)
    assert not sees_a_hand(table, *[painted(table, SKIN)] * 10, *[clutter] * 6)

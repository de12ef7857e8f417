import math

import cv2
import pytest

from companion.calibrate.coach import coach
from companion.calibrate.measures import measure
from companion.vision.die import Die
from tests.camera.fakes import table_with

pytestmark = pytest.mark.slow

DICE = [(2, 200, 120), (5, 320, 200), (6, 440, 140)]
LEFT_HALF = ((0, 0), (0.5, 0), (0.5, 1), (0, 1))


def advice(picture, edge=40, tilt=20, fps=30, area=None, dice=DICE):
    """The first sentence of each complaint."""
    read = [Die(value, 1, True, x, y, edge, (0, -math.sin(math.radians(tilt)))) for value, x, y in dice]
    return [str(found.words).split(".")[0] for found in coach(measure(picture, read, area, fps)) if not found.good]


@pytest.mark.parametrize("cloth", [(70, 120, 60), (10, 10, 10), (225, 225, 225)], ids=["green", "black", "white"])
def test_a_good_set_up_gets_no_complaint(cloth):
    assert advice(table_with(*DICE, cloth=cloth)) == []


def test_too_dark():
    assert advice(table_with(*DICE) // 4) == ["Too dark"]


def test_blurred():
    assert advice(cv2.GaussianBlur(table_with(*DICE), (0, 0), 3.5)) == ["Blurred"]


def test_glare_counts_only_on_the_table_inside_the_area():
    picture = cv2.circle(table_with(*DICE), (540, 270), 60, (255, 255, 255), cv2.FILLED)
    assert advice(picture) == ["Glare on the table"]
    assert advice(picture, area=LEFT_HALF) == []
    assert advice(cv2.convertScaleAbs(table_with(*DICE, edge=70), alpha=1.2), edge=70) == []


def test_dice_too_small_or_too_large():
    assert advice(table_with(*DICE, edge=17), edge=17) == ["The dice are too small"]
    assert advice(table_with(DICE[1], edge=150), edge=150, dice=DICE[1:2]) == ["The dice are too large"]


def test_camera_too_low():
    assert advice(table_with(*DICE), tilt=58) == ["The camera is too low"]


def test_too_slow():
    assert advice(table_with(*DICE), fps=6) == ["Too few pictures a second"]


def test_without_dice_in_the_area_it_asks_for_some():
    assert advice(table_with(DICE[2]), area=LEFT_HALF, dice=DICE[2:]) == ["I see no dice"]

import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from companion.camera.demo.kit import COCKED, Kit
from companion.camera.demo.scenery import Scenery, felt
from companion.camera.demo.stage import Stage
from companion.vision.crops import CROP, crop
from companion.vision.die import Die
from companion.vision.known_dice import KnownDice
from companion.vision.reader import DiceReader

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


def stage_of(edge=40, kit="ivory", colour=(78, 116, 44), size=(1280, 720)):
    return Stage(scenery=Scenery(felt(size, colour), Kit.shipped(kit), edge))


def photo(stage):
    return next(stage.wait(1)).picture


@pytest.mark.parametrize("edge", [16, 24, 48, 90])
@pytest.mark.parametrize(
    ("kit", "colour"), [("ivory", (78, 116, 44)), ("ivory", (225, 230, 230)), ("red", (80, 130, 180))]
)
def test_every_face_at_every_size(reader, edge, kit, colour):
    stage = stage_of(edge, kit, colour)
    placed = stage.put([4, 1, 6, 3, 5, 2], [(140 + 200 * k, 200 + 300 * (k % 2)) for k in range(6)])
    dice = reader.read(photo(stage))
    assert [(die.value, die.sure) for die in dice] == [(piece.value, True) for piece in placed]
    for die, piece in zip(dice, placed, strict=True):
        assert die.box[0] < piece.at[0] < die.box[2] and die.box[1] < piece.at[1] < die.box[3]
        assert die.edge == pytest.approx(edge, rel=0.2)


def test_a_die_a_third_of_the_picture_wide(reader):
    stage = stage_of(100, size=(300, 300))
    stage.put([5], [(150, 150)])
    assert [die.value for die in reader.read(cv2.resize(photo(stage), (1500, 1500)))] == [5]


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_that_fills_the_picture(reader, value):
    stage = stage_of(100, size=(300, 300))
    stage.put([value], [(150, 150)])[0].pose = 0
    close = cv2.resize(photo(stage)[80:220, 88:212], None, fx=5, fy=5)
    assert [die.value for die in reader.read(close)] == [value]


def test_touching_dice(reader):
    stage = stage_of()
    for piece in stage.put([6, 6, 4, 1], [(400 + 44 * k, 300) for k in range(4)]):
        piece.pose = 0
    assert [die.value for die in reader.read(photo(stage))] == [6, 6, 4, 1]


def test_a_hand_and_chips_are_not_dice(reader):
    stage = stage_of()
    stage.scenery.hand = np.array([900, 400])
    for k, colour in enumerate([(30, 30, 220), (240, 240, 240), (20, 20, 20)]):
        stage.scenery.add_chip((200 + 90 * k, 200), colour)
    assert reader.read(photo(stage)) == []


@pytest.mark.parametrize("value", range(1, 7))
def test_a_cocked_die_is_not_sure(reader, value):
    stage = stage_of()
    stage.put([value, 2, 5], [(300, 300), (600, 400), (800, 250)])[0].pose = COCKED
    assert [die.value for die in reader.read(photo(stage)) if die.sure] == [2, 5]


@pytest.mark.parametrize("value", range(1, 7))
@pytest.mark.parametrize("hidden_by", ["a card", "the edge of the picture"])
def test_a_half_hidden_die_is_not_sure(reader, value, hidden_by):
    stage = stage_of()
    stage.put([value], [(600, 300)])
    picture = photo(stage)
    picture[:, 602:] = (200, 170, 90)
    assert not any(die.sure for die in reader.read(picture if hidden_by == "a card" else picture[:, :602]))


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (17, 17)])
def test_odd_shapes_hold_no_dice(reader, shape):
    assert reader.read(np.zeros((*shape, 3), np.uint8)) == []


@pytest.mark.parametrize("edge", [10, 26, 200])
def test_a_crop_is_centred_on_its_spot(edge):
    y, x = np.mgrid[:700, :700] + 0.5
    blob = 255 * np.exp(-((x - 333.3) ** 2 + (y - 350.8) ** 2) / (edge / 3) ** 2)
    moments = cv2.moments(crop(cv2.merge([blob.astype(np.uint8)] * 3), 333.3, 350.8, edge)[..., 0])
    centre = (moments["m10"] / moments["m00"] + 0.5, moments["m01"] / moments["m00"] + 0.5)
    assert centre == pytest.approx((CROP / 2, CROP / 2), abs=0.1)


def test_dice_under_a_wide_lens_lean_outwards_without_being_cocked():
    dice = [Die(1, 1, True, x, 360, 40, ((x - 640) / 1100, 0)) for x in (60, 150, 1220)]
    assert not KnownDice().is_cocked(dice[2], dice, (720, 1280))
    assert KnownDice().is_cocked(Die(1, 1, True, 200, 360, 40, (-0.4, 0.6)), dice, (720, 1280))


def test_opencv_reads_the_same_where_onnx_runtime_has_no_build(reader, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    fallback = DiceReader()
    for size, values in (((1280, 720), [3, 6, 1]), ((500, 620), [2])):
        stage = stage_of(size=size)
        stage.put(values)
        picture = photo(stage)
        dice = fallback.read(picture)
        assert [die.value for die in dice] == values
        assert [die.x for die in dice] == pytest.approx([die.x for die in reader.read(picture)], abs=0.05)


@pytest.mark.parametrize("runtime", ["onnxruntime", "opencv"])
def test_threads_can_share_a_reader(runtime, monkeypatch):
    if runtime == "opencv":
        monkeypatch.setitem(sys.modules, "onnxruntime", None)
    shared, stages = DiceReader(), [stage_of(size=(320, 240)) for _ in range(6)]
    for value, stage in enumerate(stages, 1):
        stage.put([value], [(40 + 35 * value, 120)])
    with ThreadPoolExecutor(4) as pool:
        read = list(pool.map(shared.read, [photo(stage) for stage in stages] * 3))
    assert [[die.value for die in dice] for dice in read] == [[1], [2], [3], [4], [5], [6]] * 3

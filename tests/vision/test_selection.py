"""Which finds count as dice, given what the rest of the picture and the camera's earlier throws say."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.camera.demo.kit import COCKED
from companion.vision.die import Die
from companion.vision.known_dice import KnownDice
from companion.vision.reader import DiceReader
from companion.vision.readings import Reading
from companion.vision.selection import select_dice
from tests.vision.test_reader import photo, stage_of

CLOTH = np.full((720, 1280, 3), (60, 110, 50), np.uint8)


def find(value, x, edge=40, presence=1.0, strength=0.9, lean=(0, -0.3)):
    probabilities = np.zeros(7)
    probabilities[[0, value]] = 1 - presence, presence
    return Reading(x, 300, edge, probabilities, 0.0, lean, strength)


def selected(readings, known=None, picture=CLOTH):
    return sorted(
        (reading.value, reading.die().sure) for reading in select_dice(picture, readings, known or KnownDice())
    )


def test_a_weak_find_like_the_other_dice_is_unsure_and_one_unlike_them_is_dropped():
    clear, weak = find(3, 200), find(5, 600, presence=0.6, strength=0.3)
    assert selected([clear, weak]) == [(3, True), (5, False)]
    assert selected([clear, replace(weak, edge=56)]) == [(3, True)]
    assert selected([clear, replace(weak, lean=(0.7, 0.2))]) == [(3, True)]
    assert selected([weak]) == []


def test_a_die_that_only_the_classifier_believes_in_is_not_sure():
    assert selected([find(3, 200), find(5, 600, strength=0.15)]) == [(3, True), (5, False)]


def test_the_size_of_earlier_dice_counts_as_that_of_dice_in_view():
    known = KnownDice()
    known.note_size([find(3, 200)])
    assert selected([find(5, 600, presence=0.6, strength=0.3)], known) == [(5, False)]
    assert selected([find(5, 600, edge=90, presence=0.75)], known) == []
    assert selected([find(5, 600, edge=90)], known) == [(5, True)]
    known.remember([find(2, 100, edge=85).die()])
    assert selected([find(5, 600, edge=90, presence=0.75)], known) == [(5, False)]


def test_a_find_inside_a_larger_object_needs_more_evidence():
    tile = cv2.rectangle(CLOTH.copy(), (540, 250), (740, 350), (200, 230, 240), -1)
    middling = find(2, 600, edge=22, presence=0.6)
    assert selected([middling]) == [(2, False)]
    assert selected([middling], picture=tile) == []
    assert selected([find(2, 600, edge=22)], picture=tile) == [(2, True)]


def test_a_pip_does_not_hide_the_die_that_it_is_on():
    assert selected([find(1, 600, edge=50), find(5, 600, edge=240, presence=0.9)]) == [(5, True)]


def test_a_sheet_of_paper_does_not_hide_the_dice_on_it():
    dice = [find(1, 560), find(2, 640)]
    assert selected([*dice, find(6, 600, edge=270, presence=0.7, strength=0.5)]) == [(1, True), (2, True)]
    dice = [find(1, 560, strength=0.5), find(4, 640)]
    assert selected([*dice, find(6, 600, edge=270, presence=0.9)]) == [(1, True), (4, True)]


def test_of_two_faces_of_a_die_the_top_leans_as_the_other_dice_do():
    top, front = find(2, 600, presence=0.7, lean=(0, -0.7)), replace(find(6, 600, lean=(0, 0.7)), y=328)
    assert selected([find(3, 200, lean=(0, -0.7)), replace(top, y=300), replace(front, strength=0.4)])[0] == (2, False)


def test_a_second_look_rescues_a_still_die_from_a_poor_first_one():
    reader, stage = DiceReader(), stage_of()
    stage.put([4], [(600, 300)])
    picture = photo(stage)
    [die] = reader.read(picture)
    poor = replace(find(2, die.x + 9, presence=0.2, strength=0.25), y=die.y)
    assert reader.select(picture, [poor], KnownDice(), is_still=lambda _: False) == []
    assert [(r.value, r.die().sure) for r in reader.select(picture, [poor], KnownDice())] == [(4, True)]


@pytest.mark.parametrize("value", range(1, 7))
@pytest.mark.parametrize("earlier", [1, 3])
def test_a_lone_cocked_die_is_not_sure_once_a_flat_one_has_been_seen(value, earlier):
    reader, known, stage = DiceReader(), KnownDice(), stage_of(size=(640, 480))
    stage.put([2, 5, 3][:earlier], [(120, 120), (500, 350), (320, 240)][:earlier])
    known.remember(reader.read(photo(stage)))
    for cocked in (False, True):
        stage.dice.clear()
        [piece] = stage.put([value], [(420, 160)])
        piece.pose = COCKED if cocked else piece.pose
        picture = photo(stage)
        [die] = reader.read(picture)
        assert (die.sure and not known.is_cocked(die, [die], picture.shape)) != cocked


def test_a_camera_that_is_tilted_anew_soon_trusts_its_dice_again():
    known, tilted = KnownDice(), Die(1, 1, True, 640, 360, 40, (0, -0.8))
    known.remember([replace(tilted, lean=(0, 0))] * 50)
    assert known.is_cocked(tilted, [], CLOTH.shape)
    known.remember([replace(tilted)] * (known.settings.remembered_dice // 2 + 1))
    assert not known.is_cocked(tilted, [], CLOTH.shape)


@pytest.mark.parametrize(("value", "kept"), [(4, [(4, False)]), (1, [])])
def test_a_strong_find_with_a_clear_value_is_unsure_rather_than_dropped(value, kept):
    doubted = find(value, 600, presence=0.1, strength=0.7)
    assert selected([doubted]) == kept
    assert selected([find(3, 200), doubted]) == [(3, True), *kept]


def test_a_doubted_find_that_was_seen_to_arrive_is_a_die():
    doubted = find(1, 600, presence=0.1, strength=0.5)
    assert [die.value for die in select_dice(CLOTH, [doubted], KnownDice(), has_arrived=lambda _: True)] == [1]


def test_a_middling_find_is_sure_only_beside_a_clear_die():
    brick = find(4, 600, presence=0.85, strength=0.5)
    assert selected([brick]) == [(4, False)]
    assert selected([find(3, 200), brick]) == [(3, True), (4, True)]


@pytest.mark.parametrize(("value", "edge"), [(2, 60), (2, 110), (1, 60)])
def test_a_tray_is_not_a_one_with_the_die_as_its_pip(value, edge):
    dice = select_dice(CLOTH, [find(value, 600, edge=edge), find(1, 600, edge=560, presence=0.96)], KnownDice())
    assert [(die.value, die.edge) for die in dice] == [(value, edge)]


def test_a_tray_that_fills_the_picture_is_no_die():
    assert selected([find(1, 600, edge=700)]) == []

"""Handfuls of any number of dice."""

from dataclasses import replace
from itertools import chain

import pytest

from companion.throws.detector import ThrowDetector
from companion.throws.events import Guessed, How, RestingDie
from companion.throws.messages import MAX_HANDFUL, Wanted
from tests.throws.events import Watching
from tests.throws.room import shared_reader, stage_on


@pytest.fixture
def camera():
    return Watching(1, any_number=True)


@pytest.mark.parametrize("count", [1, 7, MAX_HANDFUL])
def test_a_handful_counts_once_and_within_a_second(camera, count):
    camera.land([3] * count)
    assert camera.said(wait=0.8) == "3" * count
    assert camera.said() == ""


def test_dice_that_land_one_just_after_another_are_one_handful(camera):
    for value in (1, 2, 3):
        camera.land([value])
        camera.wait(0.1)
    assert camera.said() == "123"


@pytest.mark.parametrize("how", [How.RETURNED, How.SLID])
def test_dice_that_stay_are_not_counted_again(camera, how):
    one, two = camera.throw([1, 2])
    camera.change(one, how, moving=True)
    camera.change(two, how, moving=True)
    camera.land([5, 6])
    assert camera.said() == "12 56"


def test_an_old_die_that_is_knocked_over_is_not_counted_and_marks_the_nearest_new_one(camera):
    (old,) = camera.throw([1])
    started = camera.now()
    camera.change(old, How.KNOCKED, 4, moving=True)
    camera.land([5, 6], started=started)
    assert (camera.said(), camera.collector.question.unsure) == ("1 56?", (0,))


def test_an_old_die_that_turns_up_far_away_may_be_a_new_one(camera):
    (old,) = camera.throw([1])
    camera.change(replace(old, y=9), How.SLID, moving=True)
    camera.land([5, 6])
    assert (camera.said(), camera.collector.question.unsure) == ("1 156?", (0,))


def test_unsure_and_dismissed_dice_are_marked(camera):
    camera.land([1, 2, 3], unsure=(1,))
    camera.tell(Guessed((RestingDie(0, 6, sure=False, x=1e9), RestingDie(-1, 5, sure=False, faint=True))))
    assert (camera.said(), camera.collector.question.unsure) == ("1236?", (1, 3))


def test_too_many_dice_are_a_question(camera):
    camera.land([2] * (MAX_HANDFUL + 1))
    assert camera.said() == "2" * MAX_HANDFUL + "?"


def test_a_tray_of_them_is_shaken(camera):
    camera.throw([1, 2, 3])
    camera.shake([4, 2, 6], [How.KNOCKED, How.SLID, How.ROLLED])
    assert camera.said() == "123 426"


def test_dice_that_lie_there_at_the_start_or_are_taken_away_are_nothing(camera):
    camera.take(camera.find([1, 2, 6])[2:])
    assert (camera.said(), camera.collector.progress.lying) == ("", ())


@pytest.mark.slow
def test_forty_dice_and_then_more_beside_those_that_stay():
    stage = stage_on((78, 116, 44), (960, 720), edge=30)
    grid = [(90 + 110 * column, 70 + 95 * row) for column in range(8) for row in range(5)]
    first, detector = stage.values(40), ThrowDetector(Wanted(1, any_number=True), shared_reader())

    def reports(*scripts):
        return [throw for frame in chain(*scripts) if (throw := detector.see(frame.picture, frame.time))]

    (throw,) = reports(stage.wait(0.5), stage.throw(first, grid), stage.wait(1))
    assert (sorted(throw.values), throw.sure) == (sorted(first), True)
    for value, place in zip(throw.values, throw.places, strict=True):
        nearest = min(stage.dice, key=lambda die: abs(die.at - stage.size * (place.x, place.y)).sum())
        assert (nearest.value, place.size) == (value, pytest.approx(30 / 960, rel=0.3))
    (throw,) = reports(stage.throw([6, 1, 4], [(200, 560), (450, 560), (760, 560)]), stage.wait(1))
    assert (throw.values, throw.sure) == ((6, 1, 4), True)


def test_a_guessed_die_that_is_found_later_is_not_counted_again(camera):
    camera.land([1, 2])
    camera.tell(Guessed((guess := RestingDie(0, 6, sure=False, x=1e9),)))
    assert camera.said() == "126?"
    camera.settle([replace(guess, number=-1, sure=True)], How.APPEARED)
    assert camera.said() == ""

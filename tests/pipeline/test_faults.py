"""Each fault is caused, must be explained, and must clear by itself. Dice that appeared meanwhile are no throw."""

import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.camera import webcam
from companion.pipeline import feed, reconnecting
from companion.throws.observer import DiceObserver
from tests.camera.fakes import loopback_stream, staged, throwing

pytestmark = pytest.mark.slow
BARE, DICE = staged(), staged(2, 5)


@pytest.fixture
def camera(rig, lesson, monkeypatch):
    """In use, and looking at a bare table."""
    monkeypatch.setattr(webcam, "FROZEN_AFTER", 0.5)
    camera = rig.plug_in("Webcam", picture=BARE)
    lesson.start()
    lesson.until(lambda: lesson.pipeline.sight and lesson.pipeline.status.state == "live")
    return camera


def assert_recovers(lesson):
    lesson.until_board_says("live")
    lesson.until_dice_are_offered(2, 5)
    assert lesson.table.throws == []


def test_missing(rig, lesson):
    lesson.start("Webcam")
    lesson.until_board_says("fault", 'There is no camera "Webcam"')
    rig.plug_in("USB Webcam", picture=DICE)
    assert_recovers(lesson)


@pytest.mark.parametrize(("system", "words"), [("linux", "is busy"), ("win32", "blocked"), ("darwin", "Click Allow")])
def test_busy_or_refused(rig, lesson, system, words):
    rig.run_on(system)
    camera = rig.plug_in("Webcam", picture=DICE, opens=False)
    lesson.start()
    lesson.until_board_says("fault", words)
    told = len(lesson.table.statuses)
    lesson.until(lambda: len(camera.captures) > 8)
    assert len(lesson.table.statuses) == told, "the message must not flicker while it tries again"
    camera.opens = True
    assert_recovers(lesson)


def test_slow_to_open(rig, lesson, monkeypatch):
    monkeypatch.setattr(reconnecting, "SLOW_AFTER", 0.1)
    camera = rig.plug_in("Webcam", picture=DICE, slow=True)
    lesson.start()
    lesson.until_board_says("opening", "slow to open")
    camera.slow = False
    assert_recovers(lesson)


def test_unplugged_and_then_a_real_throw_counts(rig, lesson, camera):

    rig.unplug(camera)
    lesson.until_board_says("fault", "Webcam stopped sending pictures")
    assert not camera.held
    assert lesson.pipeline.sight is None
    lesson.until_board_says("fault", "Webcam is unplugged")
    camera = rig.plug_in("Webcam", picture=DICE)
    assert_recovers(lesson)
    camera.script = throwing([3, 6])
    lesson.until(lambda: lesson.table.throws)
    assert lesson.table.throws == [([3, 6], False)]


def test_a_read_that_blocks_is_abandoned(lesson, camera, monkeypatch):
    monkeypatch.setattr(reconnecting, "SILENT_AFTER", 0.5)
    camera.blocked = True
    lesson.until_board_says("fault", "stopped sending pictures")
    camera.picture, camera.blocked = DICE, False
    assert_recovers(lesson)
    lesson.until(lambda: not camera.captures[0].opened)


def test_frozen_and_thawing_by_itself(lesson, camera):
    camera.frozen = True
    lesson.until_board_says("fault", "is frozen")
    camera.picture, camera.frozen = DICE, False
    assert_recovers(lesson)


def test_frozen_until_reopened(lesson, camera, monkeypatch):
    monkeypatch.setattr(reconnecting, "STUCK_AFTER", 0.05)
    camera.frozen = True
    lesson.until_board_says("fault", "is frozen")
    told = len(lesson.table.statuses)
    lesson.until(lambda: len(camera.captures) >= 3)
    assert len(lesson.table.statuses) == told
    camera.picture, camera.frozen = DICE, False
    assert_recovers(lesson)


def test_black(lesson, camera):
    camera.picture = np.zeros_like(BARE)
    lesson.until_board_says("fault", "is black. Open its cover")
    camera.picture = DICE
    assert_recovers(lesson)


def test_changing_size(lesson, camera):
    camera.picture = cv2.resize(DICE, (800, 600))
    assert_recovers(lesson)


def test_waking_from_sleep(lesson, camera, monkeypatch):
    monkeypatch.setattr(feed, "time", SimpleNamespace(monotonic=time.monotonic, time=lambda: time.time() + 3600))
    camera.picture = DICE
    lesson.until_board_says("fault", "while the computer slept")
    assert_recovers(lesson)


def test_a_stream_that_drops_keeps_its_password(lesson, tmp_path, capfd, caplog):
    with loopback_stream(BARE) as stream:
        lesson.start(f"http://ada:sesame@{stream.host}/video?pwd=sesame")
        lesson.until(lambda: lesson.pipeline.sight)
        lesson.pipeline.profiles.change(lesson.pipeline.sight.feed.profile, confirmed=True)
        stream.up = False
        lesson.until_board_says("fault", "has dropped")
        lesson.until_board_says("fault", "does not answer")
        stream.picture, stream.up = DICE, True
        assert_recovers(lesson)
    everything = [lesson.table.statuses, capfd.readouterr(), caplog.text, (tmp_path / "cameras.json").read_text()]
    assert "sesame" not in repr(everything)


def test_an_exception_in_the_camera_thread_is_logged_and_survived(lesson, camera, caplog):
    camera.error = RuntimeError("the driver fell over")
    lesson.until_board_says("fault", "Something went wrong with Webcam")
    camera.picture = DICE
    assert_recovers(lesson)
    assert "the driver fell over" in caplog.text


def test_an_exception_in_the_reader_is_logged_once_and_survived(lesson, camera, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(DiceObserver, "see", lambda *args: 1 / 0)
        lesson.until_board_says("fault", "The dice cannot be read")
        camera.picture = DICE
        sent = camera.sent
        lesson.until(lambda: camera.sent > sent + 2)
    assert_recovers(lesson)
    assert caplog.text.count("ZeroDivisionError") == 1

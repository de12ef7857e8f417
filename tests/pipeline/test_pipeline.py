import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.calibrate import trial
from companion.camera.source import CameraError
from companion.games.catalogue import new_game
from companion.pipeline import set_up
from companion.pipeline.preview import BLANK, preview
from companion.vision.drawing import SURE
from tests.camera.fakes import loopback_stream, staged, throwing, write_video

pytestmark = pytest.mark.slow
LAPTOP, USB = "Integrated Camera", "HD Webcam"


def test_with_no_camera_the_demo_plays_until_one_is_plugged_in(rig, lesson):
    lesson.start()
    lesson.until_board_says("demo", "simulated")
    lesson.until(lambda: lesson.table.throws)
    assert lesson.table.temporary
    rig.plug_in(USB, picture=staged(2, 5))
    lesson.until_board_says("live", USB)
    lesson.until_dice_are_offered(2, 5)
    assert not lesson.table.temporary
    assert all(simulated for _, simulated in lesson.table.throws)


def test_a_saved_game_keeps_the_demo_away(lesson):
    lesson.table.ensure_game()
    lesson.start()
    lesson.until_board_says("none", "No camera found")
    assert not lesson.table.temporary


@pytest.mark.parametrize("source", [None, "demo"])
def test_a_real_game_ends_the_demo_and_the_search_goes_on(rig, lesson, source):
    lesson.start(source)
    lesson.until_board_says("demo")
    lesson.table.start(new_game("fifty", ["Ada"]))
    lesson.until_board_says("none", "No camera found")
    assert not lesson.table.temporary
    rig.plug_in(USB)
    lesson.until_board_says("live", USB)


def test_none_opens_nothing(rig, lesson):
    camera = rig.plug_in(USB)
    lesson.start("none")
    lesson.until_board_says("none", "The camera is off")
    assert (camera.captures, lesson.table.temporary) == ([], False)


def test_no_camera_is_remembered_when_the_teacher_chooses_it_and_not_from_the_flag(rig, lesson):
    camera = rig.plug_in(USB)
    lesson.start("none")
    lesson.start()
    lesson.until_board_says("live", USB)
    lesson.pipeline.switch("none")
    lesson.start()
    lesson.until(lambda: not camera.held)
    assert lesson.pipeline.choice.kind == "none"
    lesson.pipeline.switch("demo")
    lesson.until_board_says("demo")
    lesson.table.end_temporary()
    lesson.until_board_says("none", "The camera is off")
    lesson.pipeline.switch(USB)
    lesson.start()
    lesson.until_board_says("live", USB)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_stream_can_be_forgotten(rig, lesson, tmp_path, restarted):
    rig.plug_in(USB)
    with loopback_stream(staged()) as stream:
        lesson.start(f"http://{stream.host}/video")
        lesson.until(lambda: lesson.pipeline.profiles.stream and lesson.pipeline.sight)
        set_up.act(lesson.pipeline, set_up.CameraRequest(area=[[0, 0], [1, 0], [1, 0.5], [0, 1]]))
        if restarted:
            lesson.start()
            lesson.until_board_says("live", stream.host)
        set_up.act(lesson.pipeline, set_up.CameraRequest(forget_stream=True))
        lesson.until_board_says("live", USB)
    assert stream.host not in (tmp_path / "cameras.json").read_text()


def test_a_double_click_on_the_last_test_throw_is_no_error(rig, lesson):
    rig.plug_in(USB, picture=staged())
    lesson.start()
    lesson.until(lambda: lesson.pipeline.sight)
    set_up.act(lesson.pipeline, set_up.CameraRequest(test=1))
    lesson.pipeline.watcher.trial.attempts = [trial.Attempt(SimpleNamespace(sure=True)) for _ in range(3)]
    for number in (1, 2, 3, 3):
        set_up.act(lesson.pipeline, set_up.CameraRequest(verdict=set_up.TrialVerdict(number, True)))
    assert set_up.report(lesson.pipeline)["confirmed"]


def test_a_file_plays_once_and_its_last_picture_stays(lesson, tmp_path):
    clip = write_video(tmp_path / "clip.avi", (frame.picture for frame in throwing([1, 4])), fps=15)
    lesson.start(str(clip))
    lesson.until_board_says("ended", "clip.avi has ended")
    assert lesson.table.throws == [([1, 4], False)]
    assert sorted(die.value for die in lesson.pipeline.sight.dice) == [1, 4]


def test_a_source_that_can_never_work_is_refused_at_once(lesson, tmp_path):
    (tmp_path / "empty.mp4").touch()
    for name, problem in (("gone.mp4", "no video file"), ("empty.mp4", "is empty")):
        with pytest.raises(CameraError, match=problem):
            lesson.start(str(tmp_path / name))


def test_a_chosen_camera_is_remembered_by_name_and_the_last_is_let_go(rig, lesson):
    laptop, usb = rig.plug_in(LAPTOP), rig.plug_in(USB)
    lesson.start()
    lesson.until_board_says("live", USB)
    lesson.pipeline.switch("0")
    lesson.until_board_says("live", LAPTOP)
    lesson.until(lambda: not usb.held)
    lesson.stop()
    lesson.until(lambda: not laptop.held)
    rig.cameras.reverse()
    lesson.start()
    lesson.until_board_says("live", LAPTOP)


def test_a_camera_plugged_in_late_takes_over_from_the_laptops_own(rig, lesson):
    rig.plug_in(LAPTOP)
    lesson.start()
    lesson.until_board_says("live", LAPTOP)
    rig.plug_in(USB)
    lesson.until_board_says("live", USB)


@pytest.mark.parametrize(("system", "on_main_thread"), [("darwin", True), ("win32", False)])
def test_only_macos_opens_cameras_on_the_main_thread(rig, lesson, system, on_main_thread):
    rig.run_on(system)
    camera = rig.plug_in(USB)
    lesson.start()
    lesson.until_board_says("live")
    assert (camera.captures[0].thread is threading.main_thread()) == on_main_thread


def test_stopping_does_not_wait_for_a_blocked_camera(rig, lesson):
    camera = rig.plug_in(USB)
    lesson.start()
    lesson.until_board_says("live")
    camera.blocked = True
    lesson.until(lambda: time.monotonic() - lesson.pipeline.watcher.feed.last_frame_at > 0.5)  # it is inside a read
    stopping = threading.Thread(target=lesson.stop)
    stopping.start()
    stopping.join(20)
    assert (stopping.is_alive(), camera.held) == (False, True)
    camera.blocked = False
    lesson.until(lambda: not camera.held)


def test_dice_outside_the_area_are_ignored_and_widening_it_throws_nothing(rig, lesson):
    rig.plug_in(USB, picture=staged(2, 5))
    lesson.start()
    lesson.until_dice_are_offered(2, 5)
    left, right = sorted(lesson.pipeline.sight.dice, key=lambda die: die.x)
    edge = (left.x + right.x) / 2 / 640
    set_up.act(lesson.pipeline, set_up.CameraRequest(area=[[0, 0], [edge, 0], [edge, 1], [0, 1]]))
    lesson.until(lambda: [die.value for die in lesson.pipeline.sight.dice] == [left.value])

    view = lesson.pipeline.sight
    untouched = view.picture.copy()
    shown = cv2.imdecode(np.frombuffer(preview(view, 640), np.uint8), cv2.IMREAD_COLOR)
    assert shown[:, -20:].mean() == pytest.approx(untouched[:, -20:].mean() / 2, abs=3)
    assert np.abs(shown[round(left.y), view.dice[0].box[0]].astype(int) - SURE).max() < 90
    assert (view.picture == untouched).all()

    set_up.act(lesson.pipeline, set_up.CameraRequest(area=None))
    lesson.until_dice_are_offered(2, 5)
    assert lesson.table.throws == []


def test_with_no_picture_the_preview_is_blank():
    assert (cv2.imdecode(np.frombuffer(preview(None, 640), np.uint8), cv2.IMREAD_COLOR) == BLANK).all()


def test_test_throws_are_not_played_and_end_when_the_page_is_closed(rig, lesson, monkeypatch, tmp_path):
    camera = rig.plug_in(USB, picture=staged())
    lesson.start()
    lesson.until(lambda: lesson.pipeline.sight)
    set_up.act(lesson.pipeline, set_up.CameraRequest(test=2))
    lesson.until(lambda: "not played" in str(lesson.table.shown.message))
    camera.script = throwing([3, 6])
    lesson.until(lambda: set_up.report(lesson.pipeline)["test"]["throws"])
    assert set_up.report(lesson.pipeline)["test"]["throws"] == [{"values": (3, 6), "doubt": "", "right": None}]

    monkeypatch.setattr(trial, "LAPSES_AFTER", 0)
    lesson.until(lambda: lesson.pipeline.watcher.trial is None and "not played" not in str(lesson.table.shown.message))
    lesson.until(lambda: len(lesson.pipeline.sight.dice) == 2 and str(lesson.table.shown.message) == "Throw 2 dice")
    assert lesson.table.shown.lying == ()
    assert lesson.table.throws == []
    assert [file.name for file in tmp_path.iterdir()] == ["cameras.json"], "no frame is ever stored"

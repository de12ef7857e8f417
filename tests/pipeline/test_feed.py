import threading
import time
from types import SimpleNamespace

import pytest

from companion.camera import health
from companion.camera.devices import list_cameras
from companion.camera.source import Frame
from companion.camera.webcam import Mode, open_webcam
from companion.pipeline.feed import Feed

pytestmark = pytest.mark.slow


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def feed_from_webcam():
    return Feed("Webcam", lambda: open_webcam(list_cameras()[0], Mode()))


def test_a_slow_reader_gets_the_newest_frame_and_not_a_queue(rig):
    camera, feed = rig.plug_in("Webcam"), feed_from_webcam()
    first = feed.take(30).frame.index
    wait_for(lambda: camera.sent > first + 20)
    assert feed.take(30).frame.index > first + 15
    feed.stop()


def test_a_still_table_has_most_of_its_frames_left_packed(rig, monkeypatch):
    monkeypatch.setattr(health, "STILL_AFTER", 0.1)
    monkeypatch.setattr(health, "STILL_RATE", 2)
    camera, feed = rig.plug_in("Webcam"), feed_from_webcam()
    wait_for(lambda: camera.captures and camera.sent > 1.5 * camera.captures[0].unpacked + 1)
    feed.stop(wait=30)
    assert not camera.held


def test_a_recording_loses_no_frame_and_is_never_early():
    frames, closed = (Frame(None, index / 20, index) for index in range(8)), threading.Event()
    started = time.monotonic()
    feed = Feed("clip", lambda: SimpleNamespace(read=lambda: next(frames, None), close=closed.set))
    for index in range(8):
        assert feed.take(30).frame.index == index
        assert time.monotonic() - started > index / 20 - 0.02
    assert (feed.take(30), feed.ended, closed.is_set()) == (None, True, True)

import numpy as np
import pytest

from companion.camera.health import CameraHealth
from companion.camera.source import Frame
from tests.camera.fakes import table_with, with_noise

TABLE, BLACK = table_with((3, 100, 100)), np.full((360, 640, 3), 16, np.uint8)


class Camera:
    """Sends frames to the health check on a made-up clock."""

    def __init__(self):
        self.health, self.index, self.time, self.asleep = CameraHealth(frozen_after=3), 0, 0.0, 0.0

    def send(self, picture, seconds, fps=30, noise=True):
        for _ in range(max(1, round(seconds * fps))):
            self.index, self.time = self.index + 1, self.time + 1 / fps
            frame = Frame(with_noise(picture, self.index * noise), self.time, self.index)
            self.health.update(frame, self.time + self.asleep)
        return self.health


@pytest.fixture
def camera():
    camera = Camera()
    camera.send(TABLE, 1)
    return camera


def test_a_still_table_is_neither_frozen_nor_broken_off(camera):
    health = camera.send(TABLE, 10)
    assert (health.frozen, health.black, health.usable, health.segment) == (False, False, True, 1)


def test_the_rate_is_measured(camera):
    assert camera.send(TABLE, 15, fps=5).fps == pytest.approx(5)


def test_a_few_repeated_frames_are_no_fault_but_seconds_of_them_are(camera):
    assert not camera.send(TABLE, 2, noise=False).frozen
    assert camera.send(TABLE, 1).segment == 1
    assert camera.send(TABLE, 4, noise=False).frozen
    assert (camera.send(TABLE, 1).frozen, camera.health.segment) == (False, 2)


def test_a_covered_lens_is_black_and_uncovering_it_is_a_break(camera):
    assert (camera.send(BLACK, 2).black, camera.health.usable) == (True, False)
    assert (camera.send(TABLE, 1).black, camera.health.usable, camera.health.segment) == (False, True, 2)


def test_one_black_frame_is_withheld_without_losing_the_throw(camera):
    assert not camera.send(BLACK, 0).usable
    assert (camera.send(TABLE, 0).usable, camera.health.segment) == (True, 1)


def test_one_small_die_on_a_black_cloth_is_not_a_black_picture(camera):
    assert not camera.send(table_with((6, 300, 200), edge=16, size=(1280, 720), cloth=(8, 8, 8)), 2).black


def test_stale_frames_after_a_gap_are_withheld(camera):
    camera.time += 2
    assert (camera.send(TABLE, 0.2).usable, camera.health.segment) == (False, 2)
    assert camera.send(TABLE, 0.2).usable


def test_sleep_is_noticed_although_the_steady_clock_stood_still(camera):
    camera.asleep = 600
    assert camera.send(TABLE, 0).slept


def test_frames_are_spared_only_while_nothing_moves_and_only_by_a_fast_camera(camera):
    assert camera.send(TABLE, 3).spare_frames == 2
    assert camera.send(table_with((3, 110, 100)), 0).spare_frames == 0
    assert camera.send(TABLE, 6, fps=12).spare_frames == 0

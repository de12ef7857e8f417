import time

import pytest

from companion.live import eye, pulse, supply
from companion.live.eye import Eye
from companion.throws.messages import Progress, Wanted
from tests.camera.fixtures import rig  # noqa: F401


class NotingTable:
    """Wants two dice, and notes all that it is told."""

    def __init__(self):
        self.saved_game = self.in_demo = False
        self.throws, self.statuses, self.shown, self.demo_steps = [], [], Progress(), 0

    def wanted(self):
        return Wanted(2)

    def thrown(self, throw, wanted, simulated=False):
        self.throws.append((sorted(throw.values), simulated))

    def progress(self, progress):
        self.shown = progress

    def camera(self, status):
        self.statuses.append(status)

    def has_saved_game(self):
        return self.saved_game

    def start_demo(self):
        self.in_demo = True

    def stop_demo(self):
        self.in_demo = False

    def demo_step(self):
        self.demo_steps += 1


class Lesson:
    """Plays the part of the main thread."""

    def __init__(self, data_dir):
        self.table, self.eye, self._data_dir = NotingTable(), None, data_dir

    def start(self, source=None):
        self.stop()
        self.eye = Eye(self.table, source, self._data_dir)
        self.eye.start()

    def stop(self):
        if self.eye:
            self.eye.stop()

    def until(self, condition):
        deadline = time.monotonic() + 40
        while not condition():
            assert time.monotonic() < deadline, (self.eye.status, vars(self.table))
            time.sleep(0.02)
            self.eye.tend()

    def until_board_says(self, state, words=""):
        self.until(lambda: (last := self.table.statuses[-1]).state == state and words in last.source + last.message)

    def until_dice_are_offered(self, *values):
        """They are seen lying there, for one key to accept."""
        self.until(lambda: sorted(self.table.shown.lying) == sorted(values))


@pytest.fixture
def lesson(rig, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(supply, "RETRIES", (0.05,))
    monkeypatch.setattr(eye, "LIST_EVERY", 0.05)
    monkeypatch.setattr(pulse, "BLACK_AFTER", 0.2)
    lesson = Lesson(tmp_path)
    yield lesson
    rig.over = True
    lesson.stop()

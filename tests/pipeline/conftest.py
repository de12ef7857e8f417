import time

import pytest

from companion.camera import health
from companion.pipeline import pipeline, reconnecting
from companion.pipeline.pipeline import CameraPipeline
from companion.storage.store import Store
from companion.table.table import Table
from companion.throws.collector import ThrowCollector
from companion.throws.detector import report
from companion.throws.messages import Wanted
from tests.camera.fixtures import rig  # noqa: F401
from tests.lesson import close_table


class NotingTable(Table):
    """Wants two dice, and notes all that the camera tells it."""

    def __init__(self):
        super().__init__(Store())
        self.throws, self.statuses, self.collector = [], [], ThrowCollector(Wanted(2))

    def wanted(self):
        return Wanted(2)

    def observe(self, observation, simulated=False):
        if throw := report(self.collector, observation):
            self.throws.append((sorted(throw.values), simulated))
        return self.collector.busy

    @property
    def shown(self):
        return self.collector.progress

    def camera(self, status):
        if [status] != self.statuses[-1:]:
            self.statuses.append(status)


class Lesson:
    """Plays the part of the main thread."""

    def __init__(self, data_dir):
        self.table, self.pipeline, self._data_dir = NotingTable(), None, data_dir

    def start(self, source=None):
        self.stop()
        self.pipeline = CameraPipeline(self.table, source, self._data_dir)
        self.pipeline.start()

    def stop(self):
        if self.pipeline:
            self.pipeline.stop()

    def until(self, condition):
        deadline = time.monotonic() + 40
        while not condition():
            assert time.monotonic() < deadline, (self.pipeline.status, vars(self.table))
            time.sleep(0.02)
            self.pipeline.poll()

    def until_board_says(self, state, words=""):
        self.until(lambda: (last := self.table.statuses[-1]).state == state and words in f"{last.source}{last.message}")

    def until_dice_are_offered(self, *values):
        """They are seen lying there, for one key to accept."""
        self.until(lambda: sorted(self.table.shown.lying) == sorted(values))


@pytest.fixture
def lesson(rig, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(reconnecting, "RETRIES", (0.05,))
    monkeypatch.setattr(pipeline, "LIST_EVERY", 0.05)
    monkeypatch.setattr(health, "BLACK_AFTER", 0.2)
    lesson = Lesson(tmp_path)
    table = lesson.table
    yield lesson
    rig.over = True
    lesson.stop()
    close_table(table)

"""The thread that runs throw detection on each frame, and reports to the table."""

import threading
from dataclasses import dataclass

import numpy as np

from companion.calibrate.area import Area
from companion.calibrate.profiles import Profiles
from companion.calibrate.trial import Trial
from companion.pipeline.error_log import ErrorLog
from companion.pipeline.feed import Feed, FeedFrame
from companion.table.table import Table
from companion.throws.lookout import Lookout
from companion.throws.messages import Progress, Wanted
from companion.vision.die import Die

TESTING = Progress("Testing the camera: throws are not played")


@dataclass(frozen=True, eq=False)
class View:
    """The last frame read. It is the only one kept, and only in memory."""

    feed: Feed
    picture: np.ndarray
    dice: tuple[Die, ...]
    area: Area | None


class FrameWorker:
    def __init__(self, table: Table, profiles: Profiles) -> None:
        self.feed: Feed | None = None
        self.trial: Trial | None = None  # while there is one, throws go to it and not to the table
        self.view: View | None = None
        self.errors = ErrorLog("Reading the dice")
        self._table, self._profiles = table, profiles
        self._lookout: Lookout | None = None
        self._conditions: object = None
        self._reported = Progress()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="worker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join(0.4)

    def wanted(self) -> Wanted:
        trial = self.trial
        return Wanted(trial.dice) if trial else self._table.wanted()

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._step()
            except Exception:
                self.errors.note()
                self._lookout = self._conditions = None  # what it knew of the dice can no longer be trusted
                self._stopped.wait(0.25)

    def _step(self) -> None:
        feed = self.feed
        if feed is None or feed.over:
            self._report(Progress())
            self._stopped.wait(0.05)
        elif item := feed.take(0.2):
            self._read(feed, item)
            self.errors.clear()
        elif feed.health and feed.health.black:
            self._report(Progress())

    def _read(self, feed: Feed, item: FeedFrame) -> None:
        lookout = self._lookout = self._lookout or Lookout()
        area, trial = self._profiles.get(feed.name).area, self.trial
        if (conditions := (feed, item.segment, area, trial)) != self._conditions:
            self._conditions = conditions
            lookout.area = area
            lookout.restart()  # the dice that lie there now were not seen thrown
        wanted = Wanted(trial.dice) if trial else self._table.wanted()
        throw = lookout.see(item.frame.picture, item.frame.time, wanted)
        self.view = View(feed, item.frame.picture, tuple(lookout.dice), area)
        if throw and feed is self.feed and not self._stopped.is_set():
            if trial:
                trial.thrown(throw)
            else:
                self._table.thrown(throw, wanted, simulated=feed.simulated)
        if trial:
            trial.hint = lookout.progress.message
        self._report(TESTING if trial else lookout.progress)

    def _report(self, progress: Progress) -> None:
        if progress != self._reported:
            self._table.progress(progress)
            self._reported = progress

"""The thread that runs throw detection on each frame, and reports to the table."""

import threading
from dataclasses import dataclass

import numpy as np

from companion.calibrate.area import Area
from companion.calibrate.profiles import Profiles
from companion.calibrate.trial import Trial
from companion.pipeline.error_log import ErrorLog
from companion.pipeline.feed import Feed, FeedFrame, FrameOrigin
from companion.table.table import Table
from companion.throws.lookout import Lookout
from companion.throws.messages import Progress, Wanted
from companion.vision.die import Die
from companion.vision.reader import DiceReader

TESTING = Progress("Testing the camera: throws are not played")
SETTING_UP = Progress("Setting up the camera: throws are not played")
BROKEN = "The dice cannot be read just now. Type the throws; the log has the details."


@dataclass(frozen=True, eq=False)
class View:
    """The last frame read. It is the only one kept, and only in memory."""

    feed: FrameOrigin
    picture: np.ndarray
    dice: tuple[Die, ...]
    area: Area | None
    busy: bool = False  # whether a decision is pending, for which more frames are needed soon


class FrameWorker:
    def __init__(self, table: Table, profiles: Profiles, reader: DiceReader | None = None) -> None:
        self.feed: FrameOrigin | None = None
        self.muted = False  # while the camera is being set up, dice are outlined but never played
        self.trial: Trial | None = None  # while there is one, throws go to it and not to the table
        self.view: View | None = None
        self.errors = ErrorLog("Reading the dice")
        self._table, self._profiles, self._reader = table, profiles, reader
        self._lock = threading.Lock()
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

    def read(self, feed: FrameOrigin, item: FeedFrame) -> bool:
        """False if reading failed. A browser's frames are given here directly, with no need to `start`."""
        with self._lock:
            try:
                self._read(feed, item)
            except Exception:
                self.errors.note()
                self._lookout = self._conditions = None  # what it knew of the dice can no longer be trusted
                return False
            self.errors.clear()
            return True

    def forget(self, feed: FrameOrigin) -> None:
        """Lets go of the last picture, if it came from this feed."""
        if (view := self.view) and view.feed is feed:
            self.view = None

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._step()

    def _step(self) -> None:
        feed = self.feed
        if feed and not isinstance(feed, Feed):
            self._stopped.wait(0.1)
        elif feed is None or feed.over:
            self._report(Progress())
            self._stopped.wait(0.05)
        elif item := feed.take(0.2):
            if not self.read(feed, item):
                self._stopped.wait(0.25)
        elif feed.health and feed.health.black:
            self._report(Progress())

    def _read(self, feed: FrameOrigin, item: FeedFrame) -> None:
        lookout = self._lookout = self._lookout or Lookout(self._reader)
        area, trial, muted = self._profiles.get(feed.profile).area, self.trial, self.muted
        if (conditions := (feed, item.segment, area, trial, muted)) != self._conditions:
            self._conditions = conditions
            lookout.area = area
            lookout.restart()  # the dice that lie there now were not seen thrown
        wanted = Wanted(trial.dice) if trial else self._table.wanted()
        throw = lookout.see(item.frame.picture, item.frame.time, wanted)
        self.view = View(feed, item.frame.picture, tuple(lookout.dice), area)
        if throw and feed is self.feed and not self._stopped.is_set():
            if trial:
                trial.thrown(throw)
            elif not muted:
                self._table.thrown(throw, wanted, simulated=feed.simulated)
        if trial:
            trial.hint = lookout.progress.message
        self._report(TESTING if trial else SETTING_UP if muted else lookout.progress)

    def _report(self, progress: Progress) -> None:
        if progress != self._reported:
            self._table.progress(progress)
            self._reported = progress

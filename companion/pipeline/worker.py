"""The thread that runs throw detection on each frame, and reports to the table."""

import threading
from dataclasses import dataclass

import numpy as np

from companion.calibrate.area import Area
from companion.calibrate.profiles import Profiles
from companion.calibrate.trial import Trial
from companion.pipeline.clips import RecentFrames
from companion.pipeline.error_log import ErrorLog
from companion.pipeline.feed import Feed, FeedFrame, FrameOrigin
from companion.pipeline.watcher import TableWatcher
from companion.table.table import Table
from companion.throws.messages import Wanted
from companion.vision.die import Die
from companion.vision.reader import DiceReader

BROKEN = "The dice cannot be read just now. Type the throws; companion.log in the data folder has the details."


@dataclass(frozen=True, eq=False)
class View:
    """The last frame read."""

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
        self.clip: RecentFrames | None = None  # only the laptop's own table keeps one
        self.errors = ErrorLog("Reading the dice")
        self._table, self._profiles, self._reader = table, profiles, reader
        self._lock = threading.Lock()
        self._watcher: TableWatcher | None = None  # made with the first frame, since the networks take a moment to load
        self._source: object = None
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
                self._source = None  # what it knew of the dice can no longer be trusted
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
        if feed is None or (isinstance(feed, Feed) and feed.over):
            self.stop_watching()
            self._stopped.wait(0.05)
        elif not isinstance(feed, Feed):
            self._stopped.wait(0.1)
        elif item := feed.take(0.2):
            if not self.read(feed, item):
                self._stopped.wait(0.25)
        elif feed.health and feed.health.black:
            self.stop_watching()

    def _read(self, feed: FrameOrigin, item: FeedFrame) -> None:
        watcher = self._watcher = self._watcher or TableWatcher(self._table, self._reader, self.clip)
        if (source := (feed, item.segment)) != self._source:
            self._source = source
            watcher.restart()
        watcher.area, watcher.simulated = self._profiles.get(feed.profile).area, feed.simulated
        watcher.trial, watcher.muted = self.trial, self.muted
        if feed is self.feed and not self._stopped.is_set():
            dice = watcher.see(item.frame.picture, item.frame.time)
            self.view = View(feed, item.frame.picture, tuple(dice), watcher.area, watcher.busy)

    def stop_watching(self) -> None:
        with self._lock:
            if self._watcher:
                self._watcher.stop()
        if self.clip and self.feed is None:
            self.clip.clear()

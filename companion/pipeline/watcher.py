"""Runs one camera's frames through the throw logic for one table. It has no thread of its own."""

import threading
from dataclasses import dataclass

import numpy as np

from companion.calibrate.area import Area
from companion.calibrate.trial import Trial
from companion.messages import Words, msg
from companion.pipeline.clips import RecentFrames
from companion.pipeline.error_log import ErrorLog
from companion.pipeline.feed import FeedFrame, FrameOrigin
from companion.table.table import Table
from companion.throws.collector import ThrowCollector
from companion.throws.detector import report
from companion.throws.events import Observation, Stopped
from companion.throws.messages import Wanted
from companion.throws.observer import DiceObserver
from companion.vision.die import Die
from companion.vision.reader import DiceReader

TESTING = msg("Testing the camera: throws are not played")
SETTING_UP = msg("Setting up the camera: throws are not played")
BROKEN = msg("The dice cannot be read just now. Type the throws; companion.log in the data folder has the details.")


@dataclass(frozen=True, eq=False)
class Sight:
    """The last frame read."""

    feed: FrameOrigin
    picture: np.ndarray
    dice: tuple[Die, ...]
    area: Area | None


class TableWatcher:
    def __init__(self, table: Table, reader: DiceReader | None = None, clip: RecentFrames | None = None) -> None:
        self.feed: FrameOrigin | None = None  # frames from any other are ignored
        self.area: Area | None = None
        self.trial: Trial | None = None  # while there is one, throws go to it and not to the table
        self.muted = False  # while the camera is being set up, dice are outlined but never played
        self.sight: Sight | None = None
        self.busy = False  # something moves or a decision is pending, so frames should keep coming quickly
        self.errors = ErrorLog("Reading the dice")
        self._table, self._reader, self._clip = table, reader, clip
        self._lock = threading.Lock()
        self._observer: DiceObserver | None = None  # made with the first frame, as the networks take a moment to load
        self._conditions: object = None  # when these change, the dice that lie there were not seen thrown
        self._stopped: Words | None = ""  # why the table hears nothing, or None while it does
        self._trial_collector = ThrowCollector(Wanted(0))

    def wanted(self) -> Wanted:
        trial = self.trial
        return Wanted(trial.dice) if trial else self._table.wanted()

    def read(self, feed: FrameOrigin, item: FeedFrame) -> bool:
        """Sees a frame of the feed in use, from any thread. False if reading failed."""
        with self._lock:
            if feed is not self.feed:
                return True
            try:
                dice = self.see(item.frame.picture, item.frame.time, (feed, item.segment), feed.simulated)
            except Exception:
                self.errors.note()
                self._conditions = None
                return False
            self.errors.clear()
            self.sight = Sight(feed, item.frame.picture, tuple(dice), self.area)
            return True

    def stop(self) -> None:
        """Tells the table that frames have stopped coming."""
        with self._lock:
            self._conditions = None
            self._stop_table("", simulated=self._table.temporary)

    def forget(self, feed: FrameOrigin) -> None:
        """Lets go of the last picture, if it came from this feed."""
        if (sight := self.sight) and sight.feed is feed:
            self.sight = None

    def see(self, picture: np.ndarray, time: float, run: object = None, simulated: bool = False) -> list[Die]:
        """Gives the dice in view. `run` differs from the last frame's when the pictures broke off in between."""
        observer = self._observer = self._observer or DiceObserver(self._reader)
        area, trial, muted = self.area, self.trial, self.muted
        if (conditions := (run, area, trial, muted)) != self._conditions:
            self._conditions, observer.area = conditions, area
            self._trial_collector = ThrowCollector(Wanted(trial.dice if trial else 0))
            observer.restart()
        observation = observer.see(picture, time)
        if self._clip:
            self._clip.add(picture, time, observer.changed_at, area)
        if trial:
            self._stop_table(TESTING, simulated)
            if throw := report(self._trial_collector, observation):
                trial.thrown(throw)
            trial.hint, deciding = self._trial_collector.progress.message, self._trial_collector.busy
        elif muted:
            self._stop_table(SETTING_UP, simulated)
            deciding = False
        else:
            deciding = self._play(observation, simulated)
        self.busy = deciding or observation.held
        return observer.dice

    def _play(self, observation: Observation, simulated: bool) -> bool:
        before = self._clip and self._last_outcome()
        self._stopped, deciding = None, self._table.observe(observation, simulated)
        if self._clip and self._last_outcome() != before:
            self._clip.keep_as_throw()
        return deciding

    def _last_outcome(self) -> object:
        """Changes when a throw is played or asked about."""
        view = self._table.view_for()
        return view.get("revision"), view["table"]["doubt"]

    def _stop_table(self, reason: Words, simulated: bool) -> None:
        if reason != self._stopped:
            self._stopped = reason
            self._table.observe(Observation(0, (Stopped(reason),)), simulated)

"""Runs one camera's frames through the throw logic for one table. It has no thread, and suits one at a time."""

import numpy as np

from companion.calibrate.area import Area
from companion.calibrate.trial import Trial
from companion.pipeline.clips import RecentFrames
from companion.table.table import Table
from companion.throws.collector import ThrowCollector
from companion.throws.detector import report
from companion.throws.events import Observation, Stopped
from companion.throws.messages import Wanted
from companion.throws.observer import DiceObserver
from companion.vision.die import Die
from companion.vision.reader import DiceReader

TESTING = "Testing the camera: throws are not played"
SETTING_UP = "Setting up the camera: throws are not played"


class TableWatcher:
    def __init__(self, table: Table, reader: DiceReader | None = None, clip: RecentFrames | None = None) -> None:
        self.area: Area | None = None
        self.trial: Trial | None = None  # while there is one, throws go to it and not to the table
        self.muted = False  # dice are found, but not played
        self.simulated = False
        self.busy = False  # something moves or a decision is pending, so frames should keep coming quickly
        self._table, self._observer, self._clip = table, DiceObserver(reader), clip
        self._conditions: object = None
        self._stopped: str | None = ""  # why the table hears nothing, or None while it does
        self._trial_collector = ThrowCollector(Wanted(0))

    def restart(self) -> None:
        """The dice in the next frame were not seen thrown."""
        self._conditions = None

    def stop(self) -> None:
        """Tells the table that frames have stopped coming."""
        self.restart()
        self._stop_table("")

    def see(self, picture: np.ndarray, time: float) -> list[Die]:
        """Gives the dice in view."""
        observer, trial, muted = self._observer, self.trial, self.muted
        if (conditions := (self.area, trial, muted, self.simulated)) != self._conditions:
            self._conditions, observer.area = conditions, self.area
            self._trial_collector = ThrowCollector(Wanted(trial.dice if trial else 0))
            observer.restart()
        observation = observer.see(picture, time)
        if self._clip:
            self._clip.add(picture, time, observer.changed_at, self.area)
        if trial:
            self._stop_table(TESTING)
            if throw := report(self._trial_collector, observation):
                trial.thrown(throw)
            trial.hint, deciding = self._trial_collector.progress.message, self._trial_collector.busy
        elif muted:
            self._stop_table(SETTING_UP)
            deciding = False
        else:
            self._stopped, deciding = None, self._table.observe(observation, self.simulated)
        self.busy = deciding or observation.held
        return observer.dice

    def _stop_table(self, reason: str) -> None:
        if reason != self._stopped:
            self._stopped = reason
            self._table.observe(Observation(0, (Stopped(reason),)), self.simulated)

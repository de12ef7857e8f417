"""Frames in, events out: all of the throw logic that looks at pixels."""

from collections.abc import Sequence

import numpy as np

from companion.throws.events import Event, Observation, Restarted
from companion.throws.hands import HandDetector
from companion.throws.motion import MotionDetector
from companion.throws.scanner import Scanner
from companion.throws.settings import SETTINGS
from companion.throws.tracked_die import State
from companion.throws.tracker import DieTracker
from companion.vision.die import Die
from companion.vision.known_dice import KnownDice
from companion.vision.reader import DiceReader


class DiceObserver:
    def __init__(self, reader: DiceReader | None = None) -> None:
        self._reader = reader or DiceReader()
        self.area: Sequence[tuple[float, float]] | None = None  # corners as shares of the picture
        self.changed_at = 0.0  # when the picture last changed
        self._view: object = None
        self._moving = self._held = False

    def restart(self) -> None:
        """Forgets the surface, so that the dice in the next frame are no throw."""
        self._view = None

    @property
    def dice(self) -> list[Die]:
        """Those in view, to be drawn."""
        in_view = self._tracker.having(State.MOVING, State.IN_HAND, State.AT_REST) if self._view else []
        return [die.reading.die() for die in in_view if die.state is State.AT_REST or die.seen == self._motion.time]

    def see(self, picture: np.ndarray, time: float) -> Observation:
        events: list[Event] = []
        view = (picture.shape, tuple(self.area or ()))
        if view != self._view or time < self._motion.time:
            self._begin(picture, time)
            self._view, events = view, [Restarted()]
        elif time - self._motion.time < self._frame_gap() and not self._tracker.due(time):
            return Observation(time, (), self._moving, self._held)
        motion, hands, tracker = self._motion, self._hands, self._tracker
        unwatched = motion.dark or time - motion.time > SETTINGS.max_frame_gap_s
        motion.update(picture, time)
        if motion.any_change:
            self.changed_at = time
        if unwatched:
            tracker.unwatched_until = time + SETTINGS.lost_s
        if not motion.dark:
            readings = self._scanner.scan(picture, tracker.edge, tracker.unsettled(), hands.objects)
            held = [die.reading for die in tracker.having(State.IN_HAND)]
            hands.update(readings, tracker.edge or self._known.edge, held)
            events += tracker.update(readings, picture)
            self._moving, self._held = tracker.moving, tracker.held
        return Observation(time, tuple(events), self._moving, self._held)

    def _frame_gap(self) -> float:
        idle = self._motion.time - self.changed_at > SETTINGS.quiet_s and not self._tracker.unsettled()
        return SETTINGS.idle_frame_gap_s if idle else SETTINGS.min_frame_gap_s

    def _begin(self, picture: np.ndarray, time: float) -> None:
        corners = self.area or ((0, 0), (1, 0), (1, 1), (0, 1))
        border = np.array(corners, np.float32) * np.array(picture.shape[1::-1], np.float32)
        self._motion: MotionDetector = MotionDetector(picture, time)
        self._hands: HandDetector = HandDetector(self._motion)
        known = self._known = KnownDice()
        self._scanner = Scanner(self._reader, self._motion, known)
        self._tracker: DieTracker = DieTracker(self._motion, self._hands, known, border)
        self.changed_at, self._moving, self._held = time, False, False

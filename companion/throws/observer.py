"""Frames in, events out: all of the throw logic that looks at pixels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.throws.events import Observation, Restarted
from companion.throws.hands import HandDetector
from companion.throws.motion import MotionDetector, thumbnail_of
from companion.throws.scanner import Scanner
from companion.throws.settings import DEFAULTS, Settings
from companion.throws.steadier import Steadier
from companion.throws.tracked_die import State
from companion.throws.tracker import DieTracker
from companion.vision.die import Die
from companion.vision.known_dice import KnownDice
from companion.vision.reader import DiceReader

Corners = Sequence[tuple[float, float]]  # as shares of the picture
WHOLE_PICTURE = ((0, 0), (1, 0), (1, 1), (0, 1))


class DiceObserver:
    def __init__(self, reader: DiceReader | None = None, settings: Settings = DEFAULTS) -> None:
        self._reader, self._settings = reader or DiceReader(), settings
        self.area: Corners | None = None
        self.changed_at = 0.0  # when the picture last changed
        self._watch: _Watch | None = None

    def restart(self) -> None:
        """Forgets the surface, so that the dice in the next frame are no throw."""
        self._watch = None

    @property
    def dice(self) -> list[Die]:
        """Those in view, to be drawn."""
        return self._watch.dice() if self._watch else []

    def see(self, picture: np.ndarray, time: float) -> Observation:
        watch, area = self._watch, tuple(self.area or WHOLE_PICTURE)
        if watch and (watch.shape, watch.area) == (picture.shape, area) and time >= watch.latest.time:
            observation = (
                watch.see(picture, time) if watch.is_due(time) else replace(watch.latest, time=time, events=())
            )
        else:
            watch = self._watch = _Watch(picture, time, area, self._reader, self._settings)
            observation = watch.see(picture, time)
            observation = replace(observation, events=(Restarted(), *observation.events))
        self.changed_at = watch.changed_at
        return observation


class _Watch:
    """One unbroken run of frames."""

    def __init__(self, picture: np.ndarray, time: float, area: Corners, reader: DiceReader, settings: Settings) -> None:
        self.shape, self.area, self._settings = picture.shape, area, settings
        self.latest, self.changed_at = Observation(time), time
        border = np.array(area, np.float32) * np.array(picture.shape[1::-1], np.float32)
        self._known, self._steadier = KnownDice(reader.settings), Steadier(settings)
        self._motion = MotionDetector(picture, time, settings)
        self._hands = HandDetector(self._motion, settings)
        self._scanner = Scanner(reader, self._motion, self._hands, self._known, settings)
        self._tracker = DieTracker(self._motion, self._hands, self._scanner, self._known, border, settings)

    def is_due(self, time: float) -> bool:
        gap = self._settings.idle_frame_gap_s if self._idle else self._settings.min_frame_gap_s
        return time - self.latest.time >= gap or self._tracker.due(time)

    def see(self, picture: np.ndarray, time: float) -> Observation:
        motion, hands, tracker, steadier = self._motion, self._hands, self._tracker, self._steadier
        if motion.dark or time - motion.time > self._settings.max_frame_gap_s:
            tracker.unwatched_until = time + self._settings.moment_s
        thumbnail = thumbnail_of(picture, motion.scale)
        if not self._idle or steadier.swaying(time):
            steadier.follow(thumbnail, time, hands.mask | hands.objects)
        elif not tracker.having(State.AT_REST):
            steadier.let_go(time)
        motion.update(steadier.steady_thumbnail(thumbnail, motion.thumbnail), time)
        if motion.any_change:
            self.changed_at = time
        if motion.dark:
            self.latest = replace(self.latest, time=time, events=())
            return self.latest
        read_again = tracker.to_read_again()
        picture = steadier.steady(picture, motion.scale, changed=motion.any_change or bool(read_again))
        readings = self._scanner.scan(picture, tracker.edge, read_again)
        held = [die.reading for die in tracker.having(State.IN_HAND)]
        hands.update(readings, tracker.edge or self._known.edge, held, tracker.still_among(readings))
        events = tracker.update(readings, picture)
        self.latest = Observation(time, tuple(events), tracker.moving, tracker.held, tracker.unsettled)
        return self.latest

    def dice(self) -> list[Die]:
        in_view = self._tracker.having(State.MOVING, State.IN_HAND, State.AT_REST)
        dice = [die.reading.die() for die in in_view if die.state is State.AT_REST or die.seen == self._motion.time]
        places = (self._steadier.in_camera(die.x, die.y, self._motion.scale) for die in dice)
        return [replace(die, x=x, y=y) for die, (x, y) in zip(dice, places, strict=True)]

    @property
    def _idle(self) -> bool:
        return self.latest.time - self.changed_at > self._settings.quiet_s and not self._tracker.to_read_again()

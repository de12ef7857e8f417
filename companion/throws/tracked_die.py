"""One die as the tracker knows it: its state, its reading, and the evidence of how it got where it is."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import cv2
import numpy as np

from companion.throws.events import RestingDie
from companion.throws.hands import HandDetector
from companion.throws.motion import MotionDetector
from companion.throws.settings import Settings
from companion.vision.crops import crop
from companion.vision.readings import Reading


class State(Enum):
    MOVING = auto()
    IN_HAND = auto()  # still, but in a palm or between fingers
    AT_REST = auto()
    COVERED = auto()  # not seen where it lay, and not yet known to have left
    GONE = auto()


def apart(a: Reading, b: Reading) -> float:
    """The distance between two dice, in edges."""
    return math.hypot(a.x - b.x, a.y - b.y) / max(a.edge, b.edge)


def size_ratio(a: float, b: float) -> float:
    return max(a / b, b / a)


def appearance(picture: np.ndarray, die: Reading, edge: float) -> np.ndarray:
    grey = cv2.cvtColor(crop(picture, die.x, die.y, edge), cv2.COLOR_BGR2GRAY)
    # Features the size of pips remain; noise goes, and so does the soft edge of a shadow.
    small = cv2.resize(grey, (32, 32)).astype(np.float32)
    return cv2.GaussianBlur(small, (5, 5), 1.1) / (cv2.blur(small, (11, 11)) + 8)


@dataclass
class Journey:
    """What was seen of a die from its first sighting until it settled."""

    _settings: Settings
    first: Reading
    began: float
    released: float  # when a hand last touched it, or else when it began
    from_hand: bool  # a hand was at it when it was first seen
    after_blur: bool  # something had just been rolling
    overlooked: bool  # it was lying there before the reader found it
    covered_s: float
    rattled: bool
    carried_edges: float = 0.0  # how far it moved with a hand at it
    free_edges: float = 0.0  # and with none
    longest_step: float = 0.0  # edges from one frame to the next, more than a hand-held camera drifts
    held: bool = False  # it lay still in a hand
    clear_as_it_rolled: bool = False  # turning, with no hand at it, and plainly a die
    moves: int = 0  # frames in which it had moved or turned
    turns: int = 0  # those in which it had turned
    free_moves: int = 0  # those with no hand at it, before or after
    faces: set[int] = field(default_factory=set)

    @property
    def tumbled(self) -> bool:
        return len(self.faces) > 1

    @property
    def slid(self) -> bool:
        """Whether it was seen travelling with one face up all the way, and hardly turning."""
        return self.longest_step > self._settings.roll_edges and not self.tumbled and self.turns < self.moves / 2

    @property
    def carried(self) -> bool:
        """Whether fingers were seen to hold it, or to move it without letting it turn."""
        return self.held or (self.carried_edges > self._settings.roll_edges and self.turns < self.moves / 2)

    @property
    def rolled(self) -> bool:
        settings = self._settings
        if self.free_moves or self.free_edges > settings.roll_edges:
            return True
        if self.from_hand:  # perhaps thrown from close by, so that the hand or its shadow was still beside it
            least = 0 if self.tumbled else settings.same_place_edges
            return self.free_edges > least and self.covered_s < settings.moment_s
        return self.after_blur


class TrackedDie:
    reading: Reading  # all the frames since it last stopped, combined
    appearance: np.ndarray  # how it looked as it stopped
    stopped: float

    def __init__(
        self, reading: Reading, picture: np.ndarray, motion: MotionDetector, hands: HandDetector, settings: Settings
    ) -> None:
        self._motion, self._hands, self._settings, time = motion, hands, settings, motion.time
        self.state, self.latest, self.seen = State.MOVING, reading, time
        self.reported: RestingDie | None = None  # as the collector knows it
        self.arrived = False  # it was seen to come, and has settled
        self.hidden_at = self.vacant_since = math.inf
        self.hidden_by_hand, self._touched = False, hands.touching(reading)
        evidence = hands.touched(reading), hands.just_rolled(), motion.long_there(reading), *hands.cover(reading)
        self.journey = Journey(settings, reading, time, time, *evidence)
        self._stop(reading, picture, time)

    @property
    def faint(self) -> bool:
        """Whether it may be no die at all. A pawn's highlight can pass for a one, but never shows another face."""
        if self.journey.tumbled or self.journey.clear_as_it_rolled:
            return False
        return self._weak or self.reading.presence < self._settings.clear_presence

    @property
    def sure(self) -> bool:
        """Of its value. A thing that rolls in is a die, so only the reader's doubt about the value counts then."""
        reading = self.reading
        clear = (
            reading.clarity * (1 - reading.hidden) > self._settings.clear_value
            and reading.promise > self._settings.thrown_promise
        )
        return reading.sure or (
            clear and self.arrived and self.journey.rolled and (self.journey.moves > 0 or reading.value > 2)
        )

    def looks_the_same(self, picture: np.ndarray, at: Reading | None = None) -> bool:
        """Whether the picture shows the same face turned the same way, whatever the light."""
        now = appearance(picture, at or self.reading, self.reading.edge)
        match = cv2.matchTemplate(now[4:-4, 4:-4], self.appearance[7:-7, 7:-7], cv2.TM_CCOEFF_NORMED)
        return bool(match.max() > self._settings.same_look)

    def may_lie_at(self, reading: Reading, picture: np.ndarray) -> bool:
        """Whether this is its place, or so near it that a drifting camera or tray would explain the gap."""
        gap, settings = apart(reading, self.reading), self._settings
        if settings.drift_edges < gap <= settings.same_place_edges:
            return reading.value == self.reading.value and self.looks_the_same(picture, reading)
        return gap <= settings.drift_edges

    def follow(self, reading: Reading, picture: np.ndarray) -> None:
        """Takes in a frame of a die that has yet to settle."""
        motion, hands, settings = self._motion, self._hands, self._settings
        fresh, self.latest, self.seen = reading is not self.latest, reading, motion.time
        if not fresh:
            return
        step, journey = apart(reading, self.reading), self.journey
        was_touched, self._touched = self._touched, hands.touching(reading)
        turned = motion.changed_on(reading) and not self.looks_the_same(picture, reading)
        # A tray or a camera that someone holds never stops drifting.
        drift = settings.drift_edges * max(1, 2 * min((motion.time - self.stopped) / settings.moment_s, 1))
        if step <= drift and not turned:
            self._average(reading)
            return
        journey.moves, journey.turns = journey.moves + 1, journey.turns + turned
        journey.longest_step = max(journey.longest_step, step)
        if self._touched:
            journey.carried_edges += step
            journey.released = motion.time
        else:
            journey.free_edges += step
            journey.free_moves += not was_touched
            journey.clear_as_it_rolled |= turned and not reading.weak and reading.presence >= settings.clear_presence
        self.state, journey.overlooked = State.MOVING, False
        self._stop(reading, picture, motion.time)

    def settle(self, arrived: bool) -> None:
        """Where it was last seen, since a hand-held camera may have drifted since it stopped."""
        self.arrived = arrived
        self.state, self.reading = State.AT_REST, replace(self.reading, x=self.latest.x, y=self.latest.y)

    def stay(self, reading: Reading, time: float) -> None:
        """Takes in a frame of a die at rest."""
        fresh, self.latest, self.seen = reading is not self.latest, reading, time
        if fresh:
            self._average(reading)
            x, y = self.reading.x, self.reading.y  # a hand-held camera drifts
            self.reading = replace(self.reading, x=(x + reading.x) / 2, y=(y + reading.y) / 2)

    def _stop(self, reading: Reading, picture: np.ndarray, time: float) -> None:
        self.reading, self._weak, self.stopped = reading, True, time
        self._weight = self._votes = 0.0
        self.appearance = appearance(picture, reading, reading.edge)
        self.journey.faces.add(reading.value)
        self._average(reading)

    def _average(self, new: Reading) -> None:
        """Clear views and late ones count for more."""
        weight, old = (1.02 - new.hidden) ** 2, self.reading
        self._weight = self._settings.older_frames_share * self._weight + weight
        # With no hand near, every view counts alike towards `hidden`, or one lucky crop would clear a cocked die.
        vote = weight if self._hands.touching(new) else 1
        self._votes = self._settings.older_frames_share * self._votes + vote
        share = weight / self._weight
        across, down = (a + share * (b - a) for a, b in zip(old.lean, new.lean, strict=True))
        probabilities = old.probabilities + share * (new.probabilities - old.probabilities)
        self._weak &= new.weak
        self.reading = replace(
            old,
            probabilities=probabilities,
            # With a clear face it is only faint, and the rest of its throw can vouch for it.
            weak=self._weak and 1 - probabilities[0] < self._settings.clear_presence,
            hidden=old.hidden + (new.hidden - old.hidden) * vote / self._votes,
            strength=max(old.strength, new.strength),
            lean=(across, down),
        )

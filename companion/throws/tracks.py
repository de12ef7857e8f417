"""Follows each die from frame to frame, and notes how it moved before it came to rest."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.throws.surface import Surface
from companion.vision.crops import crop
from companion.vision.readings import SURE, Reading

REST = 0.19  # seconds without movement; dice may lie only half a second before a hand takes them
LOST = 0.25  # seconds out of sight after which a die is no longer followed
DRIFT = 0.16  # edges that a resting die may seem to move


def apart(a: Reading, b: Reading) -> float:
    """The distance between two dice, in edges."""
    return math.hypot(a.x - b.x, a.y - b.y) / max(a.edge, b.edge)


def likeness(picture: np.ndarray, die: Reading, edge: float) -> np.ndarray:
    grey = cv2.cvtColor(crop(picture, die.x, die.y, edge), cv2.COLOR_BGR2GRAY)
    # Features the size of pips remain; noise goes, and so does the soft edge of a shadow.
    small = cv2.resize(grey, (32, 32)).astype(np.float32)
    return cv2.GaussianBlur(small, (5, 5), 1.1) / (cv2.blur(small, (11, 11)) + 8)


def alike(now: np.ndarray, then: np.ndarray) -> float:
    """Up to 1 for the same face turned the same way, whatever the light."""
    return float(cv2.matchTemplate(now[4:-4, 4:-4], then[7:-7, 7:-7], cv2.TM_CCOEFF_NORMED).max())


class Track:
    reading: Reading  # all the frames since it last stopped, combined
    likeness: np.ndarray  # how it looked as it stopped

    def __init__(self, reading: Reading, picture: np.ndarray, surface: Surface) -> None:
        self.latest, self.seen = reading, surface.time
        self.was_there = surface.was_there(reading)  # it did not arrive: the reader had overlooked it
        self.origin, self.began, self.travelled = reading, surface.time, False
        self._faces: set[int] = set()
        self._stop(reading, picture, surface)
        self.note_journey(surface)

    def set_off(self, origin: Reading, time: float) -> None:
        """Starts the story of a new journey."""
        self.origin, self.began, self.travelled = origin, time, False
        self._faces = {origin.value} if origin.confidence >= SURE else set()

    @property
    def tumbled(self) -> bool:
        return len(self._faces) > 1

    @property
    def resting(self) -> bool:
        return self.seen - self.since >= REST

    def follow(self, reading: Reading, picture: np.ndarray, surface: Surface) -> bool:
        """Takes in a frame. Gives whether the die moved."""
        # Once a die has stopped, only a new place or a new face is movement. Before that, so is spinning.
        settled = self.resting and reading.value == self.reading.value
        fresh, self.latest, self.seen = reading is not self.latest, reading, surface.time
        if not fresh:
            return False
        moved = apart(reading, self.reading) > DRIFT or (
            not settled
            and surface.changed_near(reading.x, reading.y, 0.6 * reading.edge)
            and alike(likeness(picture, reading, self.reading.edge), self.likeness) < 0.85
        )
        if moved:
            self.was_there = False
            self._stop(reading, picture, surface)
        else:
            self._add(reading)
            if settled:  # a hand-held camera drifts
                x, y = self.reading.x, self.reading.y
                self.reading = replace(self.reading, x=x + 0.3 * (reading.x - x), y=y + 0.3 * (reading.y - y))
        return moved

    def note_journey(self, surface: Surface) -> None:
        self.travelled |= apart(self.latest, self.origin) > 0.6
        # A finger over a pip can turn a five into a three, so only a face seen clear of hands counts.
        if self.latest.confidence >= SURE and not surface.touched(self.latest):
            self._faces.add(self.latest.value)

    def _stop(self, reading: Reading, picture: np.ndarray, surface: Surface) -> None:
        self.reading, self._weight, self.since = reading, 0.0, surface.time
        self.likeness, self.touched = likeness(picture, reading, reading.edge), surface.touched(reading)
        self._add(reading)

    def _add(self, new: Reading) -> None:
        """Combines the frames of a resting die. Clear views and late ones count for more."""
        weight, old = (1.02 - new.hidden) ** 2, self.reading
        self._weight = 0.8 * self._weight + weight
        share = weight / self._weight
        across, down = (a + share * (b - a) for a, b in zip(old.lean, new.lean, strict=True))
        probabilities, hidden = (
            old.probabilities + share * (new.probabilities - old.probabilities),
            old.hidden + share * (new.hidden - old.hidden),
        )
        self.reading = replace(old, probabilities=probabilities, hidden=hidden, lean=(across, down))


def pair_up(tracks: Sequence[Track], readings: Sequence[Reading]) -> dict[Track, Reading]:
    """The reading that continues each track, nearest first."""
    gaps = [
        (gap + 0.3 * (track.latest.value != reading.value) * (gap > DRIFT), t, r)
        for t, track in enumerate(tracks)
        for r, reading in enumerate(readings)
        if (gap := apart(track.latest, reading)) < 1.6 and 0.6 < reading.edge / track.latest.edge < 1.6
    ]
    pairs: dict[Track, Reading] = {}
    for _, t, r in sorted(gaps):
        if tracks[t] not in pairs and readings[r] not in pairs.values():
            pairs[tracks[t]] = readings[r]
    return pairs

"""Keeps the dice in view up to date, reading only where the picture changed and at the size the dice have had."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.throws.surface import Surface
from companion.vision.networks import Candidate
from companion.vision.reader import MIN_STRENGTH, DiceReader, every_scale, scale_for
from companion.vision.readings import SURE, Reading, credible, same_face

# Seconds between reads of the whole picture at every scale, which find dice of a new size: when busy, and when still.
BUSY_SWEEP, STILL_SWEEP = 0.8, 5.0
MOST_SPOTS, MOST_STUDIES = 48, 3
CLOSE_EDGE = 26  # pixels: the size at which the finder sees best


class Scanner:
    def __init__(self, reader: DiceReader) -> None:
        self._reader, self._swept_at, self._busy, self._look = reader, -math.inf, False, 0
        self._changing = False
        self._last_spots: list[Candidate] = []
        self._inspected: list[Reading] = []
        self.edge: float | None = None
        self.readings: list[Reading] = []

    def scan(self, picture: np.ndarray, surface: Surface, unsettled: Sequence[Reading]) -> list[Reading]:
        """The dice in view. One that was not read again is the same object as before."""
        spots = self._find(picture, surface)
        disturbed = [r for r in self.readings if surface.changed_near(r.x, r.y, 0.7 * r.edge)]
        lying = [reading for reading in self.readings if reading not in disturbed]
        # Left to follow a doubtful reading on its own, the reader can wander until it settles on something.
        followed = [r for r in disturbed if r.confidence >= SURE or any(same_face(r, spot) for spot in spots)]
        # A die that has not moved is read where it was, which is better centred than the finder's spot.
        spots = [s for s in spots if not any(same_face(s, r) for r in lying) and not any(_same(s, r) for r in followed)]
        self._look += 1
        read = self._reader.classify(picture, [*followed, *spots[:MOST_SPOTS]], self._look)
        # One crop is too little on which to refuse something that lies still and might be a die.
        doubtful = [
            r for r in read if r.presence < 0.9 and r.strength > 0.4 and not surface.changed_near(r.x, r.y, r.edge)
        ]
        doubtful = sorted(doubtful, key=lambda reading: -reading.evidence)[:MOST_STUDIES]
        read = [reading for reading in read if reading not in doubtful] + self._reader.classify_averaged(
            picture, doubtful
        )
        again = [reading for reading in lying if reading in unsettled]
        read += [reading for reading in lying if reading not in again]
        for before, now in zip(again, self._reader.classify(picture, again, self._look), strict=True):
            # Nothing has changed there, so a crop that shows no die is a poor crop.
            read.append(now if now.presence > min(before.presence, 0.8) else replace(before))
        read += self._inspect(picture, again)
        self.readings = credible(read, picture.shape, self.edge)
        if edges := [reading.edge for reading in self.readings if reading.confidence >= SURE]:
            self.edge = max(min(edges), max(edges) / 2.2)
        return self.readings

    def _inspect(self, picture: np.ndarray, stopped: list[Reading]) -> list[Reading]:
        """Rival readings from one closer search round each die that has stopped: half a four can pass for a two."""
        self._inspected = [old for old in self._inspected if any(_same(old, die) for die in self.readings)]
        spots: list[Candidate] = []
        for die in stopped:
            if not any(_same(old, die) for old in self._inspected):
                self._inspected.append(die)
                reach = 1.8 * die.edge
                box = (die.x - reach, die.y - reach, die.x + reach, die.y + reach)
                found = self._find_in(picture, box, [CLOSE_EDGE / die.edge])
                spots += [s for s in found if s.strength > 0.4 and same_face(s, die) and not _same(s, die)]
        return self._reader.classify_averaged(picture, spots)

    def _find(self, picture: np.ndarray, surface: Surface) -> list[Candidate]:
        was_changing, self._changing = self._changing, bool(surface.changed.any())
        self._busy |= surface.stirred
        if surface.time - self._swept_at >= (BUSY_SWEEP if self._busy else STILL_SWEEP):
            self._swept_at, self._busy = surface.time, False
            return self._reader.find(picture, list(every_scale(picture.shape)), MIN_STRENGTH)
        if self._changing:
            self._last_spots = self._find_changed(picture, surface)
        # When all has just stopped, the last spots get a second look.
        return self._last_spots if self._changing or was_changing else []

    def _find_changed(self, picture: np.ndarray, surface: Surface) -> list[Candidate]:
        x, y, width, height = (at / surface.scale for at in cv2.boundingRect(surface.changed.view(np.uint8)))
        margin = 1.5 * self.edge if self.edge else 0.15 * min(picture.shape[:2])
        box = (x - margin, y - margin, x + width + margin, y + height + margin)
        spots = self._find_in(picture, box, [scale_for(self.edge)] if self.edge else list(every_scale(picture.shape)))
        return [spot for spot in spots if surface.changed_near(spot.x, spot.y, spot.edge)]

    def _find_in(self, picture: np.ndarray, box: Sequence[float], scales: list[float]) -> list[Candidate]:
        left, top, right, bottom = (int(max(side, 0)) for side in box)
        part = picture[top:bottom, left:right]
        spots = self._reader.find(part, scales, MIN_STRENGTH) if part.size else []
        return [replace(spot, x=spot.x + left, y=spot.y + top) for spot in spots]


def _same(spot: Candidate | Reading, reading: Reading) -> bool:
    return math.hypot(spot.x - reading.x, spot.y - reading.y) < 0.15 * reading.edge < 0.2 * spot.edge

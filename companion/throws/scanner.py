"""Keeps the dice in view up to date, reading only where the picture changed and at the size the dice have had."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.throws.surface import Surface
from companion.vision.networks import Spot
from companion.vision.reader import LEAST_STRENGTH, DiceReader, every_scale, scale_for
from companion.vision.readings import SURE, Reading, credible, one_die

# Seconds between reads of the whole picture at every scale, which find dice of a new size: when busy, and when still.
BUSY_SWEEP, STILL_SWEEP = 0.8, 5.0
MOST_SPOTS = 48


class Scanner:
    def __init__(self, reader: DiceReader) -> None:
        self._reader, self._swept_at, self._busy, self._look = reader, -math.inf, False, 0
        self.edge: float | None = None
        self.readings: list[Reading] = []

    def scan(self, picture: np.ndarray, surface: Surface, unsettled: Sequence[Reading]) -> list[Reading]:
        """The dice in view. One that was not read again is the same object as before."""
        changed = bool(surface.changed.any())
        self._busy |= changed
        spots: list[Spot] = []
        if surface.time - self._swept_at >= (BUSY_SWEEP if self._busy else STILL_SWEEP):
            self._swept_at, self._busy = surface.time, False
            spots = self._reader.find(picture, list(every_scale(picture.shape)), LEAST_STRENGTH)
        elif changed:
            spots = self._find_changed(picture, surface)
        stale = [r for r in self.readings if r in unsettled or surface.changed_near(r.x, r.y, 0.7 * r.edge)]
        kept = [reading for reading in self.readings if reading not in stale]
        # Left to follow a doubtful reading on its own, the reader can wander until it settles on something.
        stale = [
            r
            for r in stale
            if r.confidence >= SURE or any(one_die(r, s) for s in spots) or not surface.changed_near(r.x, r.y, r.edge)
        ]
        # A die that has not moved is read where it was, which is better centred than the finder's spot.
        spots = [s for s in spots if not any(one_die(s, r) for r in kept) and not any(_same(s, r) for r in stale)]
        self._look += 1
        read = self._reader.glance(picture, [*stale, *spots[:MOST_SPOTS]], self._look)
        self.readings = credible(kept + read, picture.shape, self.edge)
        if edges := [reading.edge for reading in self.readings if reading.confidence >= SURE]:
            self.edge = max(min(edges), max(edges) / 2.2)
        return self.readings

    def _find_changed(self, picture: np.ndarray, surface: Surface) -> list[Spot]:
        x, y, width, height = (at / surface.scale for at in cv2.boundingRect(surface.changed.view(np.uint8)))
        margin = 1.5 * self.edge if self.edge else 0.15 * min(picture.shape[:2])
        left, top = int(max(x - margin, 0)), int(max(y - margin, 0))
        part = picture[top : int(y + height + margin), left : int(x + width + margin)]
        scales = [scale_for(self.edge)] if self.edge else list(every_scale(picture.shape))
        spots = (replace(s, x=s.x + left, y=s.y + top) for s in self._reader.find(part, scales, LEAST_STRENGTH))
        return [spot for spot in spots if surface.changed_near(spot.x, spot.y, spot.edge)]


def _same(spot: Spot, reading: Reading) -> bool:
    return math.hypot(spot.x - reading.x, spot.y - reading.y) < 0.15 * reading.edge < 0.2 * spot.edge

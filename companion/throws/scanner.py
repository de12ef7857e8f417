"""Keeps the readings of the dice in view up to date, running the networks only where the picture has changed."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.throws.motion import MotionDetector
from companion.throws.settings import SETTINGS
from companion.vision.known_dice import KnownDice
from companion.vision.networks import Candidate
from companion.vision.reader import MIN_STRENGTH, DiceReader, every_scale, scale_for
from companion.vision.readings import SURE, Reading, same_face


class Scanner:
    def __init__(self, reader: DiceReader, motion: MotionDetector, known: KnownDice) -> None:
        self._reader, self._motion, self._known = reader, motion, known
        self._swept_at = self._objects_searched_at = -math.inf
        self._changed_since_sweep, self._was_changing, self._look = True, False, 0
        self._last_found: list[Candidate] = []
        self._inspected: list[Reading] = []
        self.readings: list[Reading] = []

    def scan(
        self, picture: np.ndarray, edge: float | None, unsettled: Sequence[Reading], objects: np.ndarray
    ) -> list[Reading]:
        """The dice in view. One that was not read again is the same object as before.

        `edge` is the size of this table's dice, once known. `unsettled` are read again even if nothing changed there.
        `objects` marks new things that are not known dice, and may be dice of another size.
        """
        motion, reader = self._motion, self._reader
        found = self._find(picture, edge, objects)
        disturbed = [r for r in self.readings if motion.changed_near(r.x, r.y, 0.7 * r.edge)]
        if not (found or disturbed or unsettled):
            return self.readings
        lying = [reading for reading in self.readings if reading not in disturbed]
        # Left to follow a doubtful reading on its own, the reader can wander until it settles on something.
        followed = [r for r in disturbed if r.confidence >= SURE or any(same_face(r, c) for c in found)]
        # A die that has not moved is read where it was, which is better centred than the finder's candidate.
        found = [c for c in found if not any(same_face(c, r) for r in lying) and not any(_same(c, r) for r in followed)]
        self._look += 1
        read = reader.classify(picture, [*followed, *found[: SETTINGS.max_candidates]], self._look)
        again = [reading for reading in lying if reading in unsettled]
        read += [reading for reading in lying if reading not in again]
        for before, now in zip(again, reader.classify(picture, again, self._look), strict=True):
            # Nothing has changed there, so a crop that shows no die is a poor crop.
            read.append(now if now.presence > min(before.presence, SETTINGS.likely_presence) else replace(before))
        self.readings = reader.select(
            picture,
            read + self._inspect(picture, again),
            self._known,
            is_still=lambda reading: not motion.changed_near(reading.x, reading.y, reading.edge),
        )
        return self.readings

    def _inspect(self, picture: np.ndarray, stopped: list[Reading]) -> list[Reading]:
        """Rival readings from one closer search round each die that has stopped: half a four can pass for a two."""
        self._inspected = [old for old in self._inspected if any(_same(old, die) for die in self.readings)]
        rivals: list[Candidate] = []
        for die in stopped:
            if not any(_same(old, die) for old in self._inspected):
                self._inspected.append(die)
                found = self._reader.find_near(picture, die, SETTINGS.rival_strength)
                rivals += [c for c in found if same_face(c, die) and not _same(c, die)]
        return self._reader.classify_averaged(picture, rivals)

    def _find(self, picture: np.ndarray, edge: float | None, objects: np.ndarray) -> list[Candidate]:
        motion, all_scales = self._motion, list(every_scale(picture.shape))
        was_changing, self._was_changing = self._was_changing, motion.any_change
        self._changed_since_sweep |= motion.any_change
        if self._changed_since_sweep and motion.time - self._swept_at >= SETTINGS.sweep_interval_s:
            self._swept_at, self._changed_since_sweep = motion.time, False
            return self._reader.find(picture, all_scales, MIN_STRENGTH)
        if motion.any_change:
            found = self._find_round(picture, motion.changed, edge, [scale_for(edge)] if edge else all_scales)
            self._last_found = [c for c in found if motion.changed_near(c.x, c.y, c.edge)]
        # When all has just stopped, the last candidates get a second look.
        found = self._last_found if motion.any_change or was_changing else []
        if motion.time - self._objects_searched_at >= SETTINGS.object_search_interval_s and objects.any():
            still = objects & ~motion.changed & (motion.changed_at >= self._objects_searched_at)
            still = cv2.erode(still.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)
            if still.any():
                self._objects_searched_at = motion.time
                return found + self._find_round(picture, still, edge, all_scales)
        return found

    def _find_round(
        self, picture: np.ndarray, mask: np.ndarray, edge: float | None, scales: list[float]
    ) -> list[Candidate]:
        x, y, width, height = (at / self._motion.scale for at in cv2.boundingRect(mask.view(np.uint8)))
        margin = SETTINGS.search_margin_edges * (edge or 0.1 * min(picture.shape[:2]))
        box = (x - margin, y - margin, x + width + margin, y + height + margin)
        return self._reader.find_in(picture, box, scales, MIN_STRENGTH)


def _same(found: Candidate | Reading, reading: Reading) -> bool:
    near = SETTINGS.drift_edges * reading.edge
    return math.hypot(found.x - reading.x, found.y - reading.y) < near and found.edge > 0.75 * reading.edge

"""Keeps the readings of the dice in view up to date, running the networks only where the picture has changed."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.throws.hands import HandDetector
from companion.throws.motion import MotionDetector, dilated, patches
from companion.throws.settings import Settings
from companion.vision.known_dice import KnownDice
from companion.vision.networks import Candidate
from companion.vision.reader import DiceReader
from companion.vision.readings import Reading, distinct, same_face


class Scanner:
    def __init__(
        self, reader: DiceReader, motion: MotionDetector, hands: HandDetector, known: KnownDice, settings: Settings
    ) -> None:
        self._reader, self._motion, self._hands, self._known, self._settings = reader, motion, hands, known, settings
        self._swept_at = self._objects_searched_at = -math.inf
        self._changed_since_sweep, self._look = True, 0
        self._last_found: list[Candidate] = []  # where the picture changed in the frame before
        self._inspected: list[Reading] = []
        self._dismissed: list[Reading] = []
        self.readings: list[Reading] = []

    def scan(self, picture: np.ndarray, edge: float | None, read_again: Sequence[Reading]) -> list[Reading]:
        """The dice in view. One that was not read again is the same object as before.

        `edge` is the size of this table's dice, once known. `read_again` are read even if nothing changed there.
        """
        reader = self._reader
        found = self._find(picture, edge or self._known.edge)
        disturbed = [reading for reading in self.readings if self._motion.changed_on(reading)]
        self._dismissed = [reading for reading in self._dismissed if not self._motion.changed_on(reading)]
        if not (found or disturbed or read_again):
            return self.readings
        lying = [reading for reading in self.readings if reading not in disturbed]
        # A die that has not moved is read where it was, which is better centred than the finder's candidate.
        followed = [each for reading in disturbed if (each := self._follow(reading, found))]
        found = [c for c in found if not any(same_face(c, r) for r in lying)]
        found = [c for c in found if not any(self._same(c, r) for r in followed)]
        self._look += 1
        again = [reading for reading in lying if reading in read_again]
        fresh = reader.classify(picture, [*again, *followed, *found], self._look)
        read = fresh[len(again) :] + [reading for reading in lying if reading not in again]
        for before, now in zip(again, fresh, strict=False):
            # Nothing has changed there, so a crop that shows no die is a poor crop.
            read.append(now if now.presence > min(before.presence, self._settings.likely_presence) else replace(before))
        read += self._inspect(picture, again)
        self.readings = reader.select(picture, read, self._known, self._is_still, self._has_arrived)
        dismissed = [reading for reading in read if reading not in self.readings]
        self._dismissed = dismissed + [old for old in self._dismissed if not any(same_face(old, r) for r in dismissed)]
        return self.readings

    def look_again(self, picture: np.ndarray, edge: float, dice: Sequence[Reading]) -> list[Reading]:
        """Things of this size that have just arrived beside these dice and were not taken for dice, likeliest first."""
        reader, settings = self._reader, self._settings

        def fits(thing: Reading) -> bool:
            alike = max(thing.edge / edge, edge / thing.edge) < settings.same_die_ratio
            apart = all(math.dist(thing.body, die.body) > settings.die_radius_edges * edge for die in dice)
            # An unread die at the border can pass for a fingertip, so only a whole hand rules it out.
            return alike and apart and self._is_new(thing) and not self._hands.holding(thing)

        things: list[Candidate | Reading] = [*distinct(filter(fits, self._dismissed))]
        for blob in self._hands.die_sized_objects(edge):
            if not any(same_face(blob, thing) for thing in things):
                nearby = reader.find_near(picture, blob, reader.settings.photo_strength)
                things += [c for c in nearby if same_face(c, blob)][:1]
        guesses = distinct(filter(fits, reader.classify_averaged(picture, things)))
        return sorted(guesses, key=lambda guess: -guess.promise)

    def _is_still(self, reading: Reading) -> bool:
        return not self._motion.changed_near(reading.x, reading.y, reading.edge)

    def _is_new(self, reading: Reading) -> bool:
        return self._hands.background.new_share(reading) > self._settings.filled_share

    def _has_arrived(self, reading: Reading) -> bool:
        return self._is_new(reading) and not self._hands.touching(reading)

    def _follow(self, reading: Reading, found: Sequence[Candidate]) -> Reading | None:
        """Left to follow a doubtful reading without the finder, the classifier can wander off the die."""
        if strengths := [candidate.strength for candidate in found if same_face(candidate, reading)]:
            return replace(reading, strength=max(reading.strength, *strengths))
        return reading if reading.sure else None

    def _same(self, found: Candidate | Reading, reading: Reading) -> bool:
        near = math.hypot(found.x - reading.x, found.y - reading.y) < self._settings.drift_edges * reading.edge
        return near and found.edge > self._settings.clearly_less_ratio * reading.edge

    def _inspect(self, picture: np.ndarray, stopped: list[Reading]) -> list[Reading]:
        """Rival readings from one closer search round each die that has stopped: half a four can pass for a two."""
        self._inspected = [old for old in self._inspected if any(self._same(old, die) for die in self.readings)]
        rivals: list[Candidate] = []
        for die in stopped:
            if not any(self._same(old, die) for old in self._inspected):
                self._inspected.append(die)
                found = self._reader.find_near(picture, die, self._settings.rival_strength)
                rivals += [c for c in found if same_face(c, die) and not self._same(c, die)]
        return self._reader.classify_averaged(picture, rivals)

    def _find(self, picture: np.ndarray, edge: float | None) -> list[Candidate]:
        motion, settings, every_scale = self._motion, self._settings, self._reader.every_scale(picture.shape)
        found, self._last_found = self._last_found, []  # when all has just stopped, these get a second look
        self._changed_since_sweep |= motion.any_change
        if self._changed_since_sweep and motion.time - self._swept_at >= settings.sweep_interval_s:
            self._swept_at, self._changed_since_sweep = motion.time, False
            return self._reader.find(picture, every_scale, self._reader.settings.frame_strength)
        if motion.any_change:
            scales = [self._reader.scale_for(edge)] if edge else every_scale
            found = self._find_round(picture, motion.changed, edge, scales)
            found = self._last_found = [c for c in found if motion.changed_near(c.x, c.y, c.edge)]
        # A new thing that is no known die may be a die of another size.
        if motion.time - self._objects_searched_at >= settings.quiet_s and self._hands.objects.any():
            still = self._hands.objects & ~motion.changed & (motion.changed_at >= self._objects_searched_at)
            if (still := cv2.erode(still.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)).any():
                self._objects_searched_at = motion.time
                return found + self._find_round(picture, still, edge, every_scale)
        return found

    def _find_round(
        self, picture: np.ndarray, mask: np.ndarray, edge: float | None, scales: list[float]
    ) -> list[Candidate]:
        """Searches a box round each patch of the mask, or one round them all if that is little more."""
        scale, settings = self._motion.scale, self._settings
        edge = edge or settings.small_share * min(picture.shape[:2])
        wider = dilated(mask, 2 * math.ceil(settings.search_margin_edges * edge * scale) + 1)
        whole, boxes = cv2.boundingRect(wider.view(np.uint8)), patches(wider)
        if sum(width * height for *_, width, height in boxes) > settings.clearly_less_ratio * whole[2] * whole[3]:
            boxes = [whole]
        found = []
        for x, y, width, height in boxes:
            box = [side / scale for side in (x, y, x + width, y + height)]
            found += self._reader.find_in(picture, box, scales, self._reader.settings.frame_strength)
        return found

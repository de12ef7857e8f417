"""Finds what has changed from frame to frame, on a thumbnail."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from companion.throws.colours import strongest
from companion.throws.settings import Settings
from companion.vision.readings import Reading


def dilated(mask: np.ndarray, width: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), np.ones((width, width), np.uint8)).view(bool)


def patches(mask: np.ndarray) -> list[Sequence[int]]:
    """The left, top, width and height of each."""
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [cv2.boundingRect(outline) for outline in outlines]


def thumbnail_of(picture: np.ndarray, scale: float) -> np.ndarray:
    width, height = (max(round(side * scale), 1) for side in picture.shape[1::-1])
    return cv2.blur(cv2.resize(cv2.resize(picture, (2 * width, 2 * height)), (width, height)), (3, 3))


class MotionDetector:
    def __init__(self, picture: np.ndarray, time: float, settings: Settings) -> None:
        self._settings, self.time, self.scale = settings, time, settings.thumbnail_px / max(picture.shape[:2])
        self.thumbnail = thumbnail_of(picture, self.scale)
        self._reference = self.thumbnail.copy()  # each pixel as it was when it last changed
        self.changed = np.zeros(self.thumbnail.shape[:2], bool)
        self.changed_at = np.full(self.changed.shape, -math.inf)
        self.any_change = self.dark = False
        self._noise, self._specks_at = 1.0, -math.inf

    def update(self, thumbnail: np.ndarray, time: float) -> None:
        before, self.thumbnail, self.time = self.thumbnail, thumbnail, time
        # Capped, so that movement does not pass for noise.
        noise = min(cv2.mean(cv2.absdiff(self.thumbnail, before))[1], 1.5 * self._noise + 0.1)
        self._noise += 0.1 * (min(noise, self._settings.max_noise_levels) - self._noise)
        self.dark = bool(self.thumbnail.max() < self._settings.dark_levels)
        self._find_changes()
        self.any_change = bool(np.count_nonzero(self.changed) >= self._settings.min_change_px)
        if not self.any_change:
            self.changed[:] = False

    def changed_near(self, x: float, y: float, reach: float) -> bool:
        return self.any_change and bool(self.changed[self.window(x, y, reach)].any())

    def changed_on(self, die: Reading) -> bool:
        return self.changed_near(die.x, die.y, self._settings.roll_edges * die.edge)

    def face(self, die: Reading) -> tuple[slice, slice]:
        return self.window(die.x, die.y, die.edge / 2)

    def long_there(self, die: Reading) -> bool:
        """Whether a newly found die had only been overlooked."""
        face, around = self.face(die), self.window(die.x, die.y, die.edge)
        mark = self.thumbnail[around][..., 1].astype(int) - self._reference[around][..., 1]
        faint = self._settings.faint_levels + 2 * self._settings.change_noise_ratio * self._noise
        quiet = (self.changed_at[face] < self.time - self._settings.quiet_s).all()
        return bool(quiet and mark.max(initial=0) - mark.min(initial=0) < faint)

    def window(self, x: float, y: float, reach: float) -> tuple[slice, slice]:
        """The part of the thumbnail that shows this square of the picture."""
        left, top, right, bottom = (max(int(at * self.scale), 0) for at in (x - reach, y - reach, x + reach, y + reach))
        return np.s_[top : bottom + 1, left : right + 1]

    def discs(self, dice: Iterable[Reading], edges: float) -> np.ndarray:
        mask = np.zeros(self.changed.shape, np.uint8)
        for die in dice:
            x, y = die.body
            centre = int(x * self.scale), int(y * self.scale)
            cv2.circle(mask, centre, math.ceil(edges * die.edge * self.scale), 1, -1)
        return mask.view(bool)

    def _find_changes(self) -> None:
        difference = strongest(cv2.absdiff(self.thumbnail, self._reference))
        brightness = self._settings.change_brightness_share * cv2.mean(self.thumbnail)[1]
        least = int(self._settings.change_levels + brightness + self._settings.change_noise_ratio * self._noise)
        self.changed = difference > least
        if not self.changed.any():
            return
        self.changed_at[self.changed] = self.time
        beside_marked = dilated(difference > 2 * least, self._settings.beside_px)
        # Cheaper than `patches` when a noisy frame has many specks. One of the components is the background.
        specks = cv2.connectedComponents((self.changed & ~beside_marked).view(np.uint8), ltype=cv2.CV_16U)[0] - 1
        # Flickering lamps speckle every frame. A white die on white paper is as faint, so specks are only put off.
        if specks >= self._settings.min_change_px:
            if self.time - self._specks_at < self._settings.moment_s:
                self.changed &= beside_marked
            else:
                self._specks_at = self.time
        cv2.copyTo(self.thumbnail, self.changed.view(np.uint8), self._reference)

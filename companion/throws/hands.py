"""Tells hands and cups from the surface, from shadows and from dice, and remembers where they have been."""

import math
from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from companion.throws.background import Background
from companion.throws.colours import shadow_like, skin_like
from companion.throws.motion import MotionDetector, dilated, patches
from companion.throws.settings import Settings
from companion.vision.networks import Candidate
from companion.vision.readings import Reading


class HandDetector:
    def __init__(self, motion: MotionDetector, settings: Settings) -> None:
        self._motion, self._settings, self._updated_at = motion, settings, motion.time
        self.background = Background(motion, settings)
        self.mask = np.zeros(motion.changed.shape, bool)
        self.objects = self.mask.copy()  # in front of the surface, and neither a hand nor a die that was read
        self._whole_hands = self.mask  # without fingertips at the border, which a shadow there can pass for
        self.in_view = False
        self.rolling_at = -math.inf  # when something the size of a die last moved on its own
        self._rolling_before = -math.inf
        self._covered_at, self._covered_since = np.full((2, *self.mask.shape), -math.inf)
        self._centre: np.ndarray | None = None
        self._heading = np.zeros(2)
        self._turns: deque[np.ndarray] = deque(maxlen=settings.rattle_turns)  # where the hand last turned back
        self._turned_at: deque[float] = deque(maxlen=settings.rattle_turns)
        self._rattled_from = -math.inf  # when the latest run of quick, small turns began

    def update(
        self, dice: Sequence[Reading], edge: float | None, held: Sequence[Reading] = (), still: Sequence[Reading] = ()
    ) -> None:
        """A palm round the `held` dice never becomes background, and a change at the `still` ones is no rolling."""
        motion, settings = self._motion, self._settings
        eventful = self.in_view or self.objects.any()
        if motion.any_change or motion.time - self._updated_at > (settings.moment_s if eventful else settings.quiet_s):
            self._updated_at, before = motion.time, self.mask
            usual = settings.usual_edge_share * min(self.mask.shape)
            size = min(edge * motion.scale, settings.max_edge_share * min(self.mask.shape)) if edge else usual
            self.background.update(spared=motion.discs(held, settings.rolling_span_edges), last_hands=before)
            things = self.background.foreground | self.background.still_hands
            # Knuckles can pass for a faint die, which must not leave a hole in the hand.
            clear = [die for die in dice if die.evidence > settings.likely_presence or not self.holding(die)]
            things &= ~motion.discs(clear, settings.die_radius_edges)
            self._find(things, size)
            self.objects, self.in_view = things & ~self.mask, bool(self.mask.any())
            self._covered_since[self.mask & ~before] = motion.time
            self._follow(size)
            if motion.any_change and self._rolling(size, still):
                self._rolling_before, self.rolling_at = self.rolling_at, motion.time
        if self.in_view:
            self._covered_at[self.mask] = motion.time

    def touching(self, die: Reading) -> bool:
        return self.in_view and bool(self.mask[self._grip(die)].any())

    def holding(self, die: Reading) -> bool:
        return self.in_view and bool(self._whole_hands[self._grip(die)].any())

    def touched(self, die: Reading) -> bool:
        """Whether a hand is at the die, or was a moment ago."""
        return bool((self._covered_at[self._grip(die)] > self._motion.time - self._settings.moment_s).any())

    def just_rolled(self) -> bool:
        """Whether something rolled shortly before this frame."""
        time = self._motion.time
        return (
            time - (self.rolling_at if self.rolling_at < time else self._rolling_before) < self._settings.roll_memory_s
        )

    def cover(self, die: Reading) -> tuple[float, bool]:
        """For how long the die's place was hidden until just now, and whether the cover was rattled meanwhile."""
        face = self._motion.face(die)
        lately = self._covered_at[face] > self._motion.time - self._settings.push_s
        if not lately.any():
            return 0.0, False
        since, until = self._covered_since[face][lately].min(), self._covered_at[face][lately].max()
        return float(until - since), bool(self._rattled_from >= since)

    def in_palm(self, die: Reading, dice: Sequence[Reading]) -> bool:
        """Whether the die lies on a hand, even on one too like the surface to have been found."""
        reach = self._settings.palm_edges if self.holding(die) else self._settings.faint_palm_edges
        return self.background.is_hidden(self._motion.discs([die], reach) & ~self._motion.discs(dice, 1.0))

    def die_sized_objects(self, edge: float) -> list[Candidate]:
        """New things of about this size that are neither hands nor dice that were read."""
        scale = self._motion.scale
        size, least = edge * scale, self._settings.min_area_edges
        _, _, boxes, centres = cv2.connectedComponentsWithStats(self.objects.view(np.uint8))
        return [
            Candidate(x / scale, y / scale, edge)
            for (*_, width, height, area), (x, y) in zip(boxes[1:].tolist(), centres[1:].tolist(), strict=True)
            if area > least * size**2 and max(width, height) < self._settings.handling_edges * size
        ]

    def _grip(self, die: Reading) -> tuple[slice, slice]:
        return self._motion.window(*die.body, self._settings.grip_edges * die.edge)

    def _find(self, things: np.ndarray, size: float) -> None:
        settings = self._settings
        if np.count_nonzero(things) <= settings.min_area_edges * size**2:
            self.mask = self._whole_hands = np.zeros_like(things)
            return
        # Closed, since lines in a pattern may have just the colour of the hand.
        solid = cv2.morphologyEx(things.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        width = int(settings.palm_edges * size) | 1
        # A palm is wider than any die; its fingers are not, but are near it.
        filled = cv2.blur(solid * np.uint8(255), (width, width), borderType=cv2.BORDER_CONSTANT)
        # A hand that stays long seeps into the background, and shows only in patches.
        stayed = self._whole_hands & (self._covered_since < self._motion.time - settings.cover_s)
        stayed &= np.count_nonzero(stayed) > (2 * width) ** 2  # less is only the clutter that it has left behind
        palm = (filled == 255) | ((filled > 255 * settings.clearly_less_ratio) & stayed)
        self._whole_hands = palm
        if palm.any():
            # Specks beside it, as when a mottled carpet slips under a hand-held camera, are too thin to be fingers.
            finger = np.ones((int(settings.finger_edges * size) | 1,) * 2, np.uint8)
            thick = cv2.morphologyEx(solid, cv2.MORPH_OPEN, finger).view(bool)
            self._whole_hands = dilated(palm, 4 * width + 1) & things & thick
        self.mask = self._whole_hands | (self._fingers(solid, size) & things)

    def _fingers(self, solid: np.ndarray, size: float) -> np.ndarray:
        """Skin that reaches in from the border, where the palm is out of view."""
        settings = self._settings
        fingers = np.zeros(solid.shape, bool)
        if not _rim(solid).any():
            return fingers
        labels = cv2.connectedComponents(solid, ltype=cv2.CV_16U)[1]
        for label in set(_rim(labels).tolist()) - {0}:
            if np.count_nonzero(part := labels == label) > settings.min_area_edges * size**2:
                colour, surface = (
                    np.array([[cv2.mean(colours, part.view(np.uint8))[:3]]])
                    for colours in (self.background.colours, self.background.slow)
                )
                if (skin_like(colour, settings) & ~shadow_like(colour, surface, settings)).all():
                    fingers |= part
        return fingers

    def _follow(self, size: float) -> None:
        if not self.in_view:
            self._centre, self._heading = None, np.zeros(2)
            return
        moments = cv2.moments(self.mask.view(np.uint8), binaryImage=True)
        centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        if self._centre is None:
            self._centre = centre
        elif math.hypot(*(step := centre - self._centre)) > self._settings.rattle_step_edges * size:
            if step @ self._heading < 0:
                self._turn(centre, size)
            self._centre, self._heading = centre, step

    def _turn(self, centre: np.ndarray, size: float) -> None:
        settings = self._settings
        self._turns.append(centre)
        self._turned_at.append(self._motion.time)
        quick = len(self._turns) == settings.rattle_turns and self._motion.time - self._turned_at[0] < settings.quiet_s
        if quick and np.ptp(self._turns, axis=0).max() < settings.rattle_span_edges * size:
            self._rattled_from = self._turned_at[0]

    def _rolling(self, size: float, still: Sequence[Reading]) -> bool:
        """A tumbling die is often too blurred to be read."""
        settings = self._settings
        motion, least = self._motion, settings.min_area_edges * size**2
        moved = motion.changed & self.background.foreground & ~self.mask
        if np.count_nonzero(moved) > least:
            moved &= ~motion.discs(still, self._settings.die_radius_edges)
        if np.count_nonzero(moved) <= least:
            return False
        joined = dilated(motion.changed, int(size) | 1)
        for x, y, width, height in patches(joined):
            box = np.s_[y : y + height, x : x + width]
            if max(width, height) < settings.rolling_span_edges * size and np.count_nonzero(moved[box]) > least:
                handled = self.mask[box] | (self._covered_at[box] > motion.time - settings.moment_s)
                if not handled.any():
                    return True
        return False


def _rim(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])

"""Remembers how the surface looks with nothing on the move, and marks what is in front of it."""

import cv2
import numpy as np

from companion.throws.colours import comparable, shadow_like, skin_like, strongest, typical, unlike
from companion.throws.motion import MotionDetector, dilated
from companion.throws.settings import Settings
from companion.vision.readings import Reading

SAMPLE = np.s_[::6, ::6]
SQUARE = np.ones((3, 3), np.uint8)


class Background:
    def __init__(self, motion: MotionDetector, settings: Settings) -> None:
        self._motion, self._settings, self._began = motion, settings, motion.time
        self.colours = comparable(motion.thumbnail, settings)
        self.quick, self.slow = self.colours.copy(), self.colours.copy()
        self.foreground = np.zeros(motion.changed.shape, bool)
        self.still_hands = self.foreground.copy()

    def update(self, spared: np.ndarray, last_hands: np.ndarray) -> None:
        """`spared` pixels never become background. `last_hands` marks where the previous frame had hands."""
        motion, settings = self._motion, self._settings
        self.colours = comparable(motion.thumbnail, settings)
        for memory, seconds in ((self.quick, settings.quick_background_s), (self.slow, settings.slow_background_s)):
            # A change of exposure or white balance is the same nearly everywhere.
            gain = typical(self.colours[SAMPLE] / memory[SAMPLE])
            cv2.transform(memory, np.diag(gain.ravel()), memory)
            # Widened, since the middle of a plain hand does not change as the hand trembles.
            busy = dilated(motion.changed_at > motion.time - seconds, settings.fringe_px)
            cv2.copyTo(self.colours, (~(busy | spared)).view(np.uint8), memory)
        self._find_foreground()
        much = settings.small_share * self.foreground.size
        if np.count_nonzero(self.foreground) > much and np.count_nonzero(motion.changed) > much / 2:
            self._follow_camera()
        self.still_hands = self._find_still_hands(last_hands)
        self._absorb_traces()

    def is_pattern(self, die: Reading) -> bool:
        """Whether the surface has long looked just like this here. Plain paper does even with a white die on it."""
        settings = self._settings
        face = self._motion.face(die)
        now, then = self.colours[face], self.slow[face]
        if not now.size or np.abs(now / then - 1).max() > settings.same_colour_share:
            return False
        patterned = (then.max(axis=(0, 1)) > settings.unlike_ratio * then.min(axis=(0, 1))).any()
        return bool(die.presence < settings.clear_presence or patterned)

    def new_share(self, die: Reading) -> float:
        """How much of this face has lately come to lie in front of the surface."""
        face = self.foreground[self._motion.face(die)]
        return float(face.mean()) if face.size else 0.0

    def is_hidden(self, patch: np.ndarray) -> bool:
        """Whether something, such as a palm, is in front of the surface in this patch."""
        settings = self._settings
        if not patch.any() or self.foreground[patch].mean() < settings.filled_share:
            return False
        # Averages, which a patterned surface keeps when the camera slips.
        colour, quick, slow = (c[patch].mean(axis=0)[None, None] for c in (self.colours, self.quick, self.slow))
        skin = skin_like(colour, settings).all()
        now, then = ((c[patch].std(axis=0) / c[patch].mean(axis=0)).mean() for c in (self.colours, self.quick))
        if skin and now < settings.clearly_less_ratio * then - settings.min_pattern_share:
            return True  # it hides the surface's pattern, as no shadow does
        # The usual colour counts too: the background may hold a hand that was there from the start.
        early = self._motion.time - self._began < 2 * settings.quick_background_s
        usual = typical(self.colours[SAMPLE]) if early or not skin else slow
        return all(unlike(colour, surface, settings).all() for surface in (quick, slow, usual))

    def _find_foreground(self) -> None:
        """Pixels like neither background, nor like the surface where a shadow has fallen or lifted."""
        settings = self._settings
        self.foreground = unlike(self.colours, self.quick, settings)
        if not (at := np.flatnonzero(self.foreground)).size:
            return
        colours, quick, slow = (c.reshape(-1, 1, 3).take(at, axis=0) for c in (self.colours, self.quick, self.slow))
        brightest = settings.unlike_ratio * typical(self.colours[SAMPLE]).max()
        lighting = shadow_like(colours, quick, settings) | (
            shadow_like(quick, colours, settings) & (strongest(colours) < brightest)
        )
        # On a surface the colour of skin, a hand cannot be told from a shadow, and is the safer guess.
        self.foreground.flat[at] = (
            unlike(colours, slow, settings) & (~lighting | skin_like(colours, settings))
        ).ravel()

    def _find_still_hands(self, last_hands: np.ndarray) -> np.ndarray:
        """What was hand and has not moved. The quick background takes it in, but it still hides the surface."""
        unmoved = self._motion.changed_at < self._motion.time - self._settings.quick_background_s
        still = np.zeros_like(last_hands)
        if (at := np.flatnonzero(last_hands & unmoved)).size:
            now, then = (colours.reshape(-1, 1, 3).take(at, axis=0) for colours in (self.colours, self.slow))
            still.flat[at] = unlike(now, then, self._settings).ravel()
        return still

    def _absorb_traces(self) -> None:
        """Where a thing has been taken away, or only the light has changed, the picture has no outline."""
        settings = self._settings
        things = self.foreground | self.still_hands
        if not (things & ~self._motion.changed).any():
            return
        count, labels = cv2.connectedComponents(things.view(np.uint8))
        outline = np.flatnonzero(things > cv2.erode(things.view(np.uint8), SQUARE))
        part = labels.take(outline)

        def mean(along_outline: np.ndarray) -> np.ndarray:
            return np.bincount(part, along_outline, count) / np.maximum(np.bincount(part, minlength=count), 1)

        now, then = (mean(_contrast(colours, outline)) for colours in (self.colours, self.quick))
        still = mean(self._motion.changed.take(outline)) < settings.small_share
        trace = still & (now < then * settings.trace_ratio)
        # On a patterned surface every line has contrast, so a large trace is told by its average colour.
        areas = np.bincount(labels[things], minlength=count)
        for label in np.flatnonzero(still & ~trace & (areas > settings.large_share * things.size)):
            trace[label] = self._blends_in(labels == label)
        # A hand of the surface's colour may have no outline either. In the slow background it would leave a ghost.
        faint = still & (now < settings.same_colour_share)
        for memory, parts in ((self.quick, trace | faint), (self.slow, trace)):
            if parts[1:].any():
                absorbed = parts.take(labels) & things
                self.foreground &= ~absorbed
                self.still_hands &= ~absorbed
                cv2.copyTo(self.colours, absorbed.view(np.uint8), memory)

    def _blends_in(self, patch: np.ndarray) -> bool:
        """Whether the patch now looks like what is round it, in colour and pattern, and did not in the background."""
        settings = self._settings
        # A ring round the patch, clear of its blurred edge.
        around = (dilated(patch, settings.beside_px) & ~dilated(patch, settings.fringe_px)).view(np.uint8)

        def difference(colours: np.ndarray) -> float:
            (mean, spread), (mean_around, spread_around) = (
                cv2.meanStdDev(colours, mask=mask) for mask in (patch.view(np.uint8), around)
            )
            return float(((abs(mean - mean_around) + abs(spread - spread_around)) / (mean + mean_around)).max()) * 2

        now = difference(self.colours)
        return now < settings.same_colour_share and now < settings.trace_ratio * difference(self.slow)

    def _follow_camera(self) -> None:
        """Moves the backgrounds after a bump, or a patterned surface would be all hand."""
        if not (shift := _shift(self.quick[..., 1], self.colours[..., 1], self._settings)):
            return
        quick, slow, foreground = self.quick, self.slow, self.foreground
        matrix, size = np.column_stack([np.eye(2), shift]), foreground.shape[::-1]
        self.quick, self.slow = (
            # Linear interpolation would blur a fine weave a little more at each bump, until it passed for a hand.
            cv2.warpAffine(memory, matrix, size, self.colours.copy(), cv2.INTER_LANCZOS4, cv2.BORDER_TRANSPARENT)
            for memory in (quick, slow)
        )
        self._find_foreground()
        # A hand over the surface's one bold mark also fits better once that mark is shifted away, but is still there.
        if np.count_nonzero(self.foreground) > self._settings.clearly_less_ratio * np.count_nonzero(foreground):
            self.quick, self.slow, self.foreground = quick, slow, foreground


def _contrast(colours: np.ndarray, at: np.ndarray) -> np.ndarray:
    """The step in colour across each of these pixels, as a share of its brightness."""
    width, pixels = colours.shape[1], colours.reshape(-1, 3)
    left, right, above, below = (pixels.take(at + step, axis=0, mode="clip") for step in (-2, 2, -2 * width, 2 * width))
    steps = np.maximum(np.abs(left - right) / (left + right), np.abs(above - below) / (above + below))
    return 2 * strongest(steps[:, None]).ravel()


def _shift(then: np.ndarray, now: np.ndarray, settings: Settings) -> tuple[float, float] | None:
    """How far the whole picture has moved, across and down, if that explains much of what has changed."""
    reach = min(now.shape) // 6
    if not reach:
        return None
    misfit = cv2.matchTemplate(then, now[reach:-reach, reach:-reach], cv2.TM_SQDIFF)
    column, row = np.add(cv2.minMaxLoc(misfit[1:-1, 1:-1])[2], 1)
    if not misfit[row, column] < settings.clearly_less_ratio * misfit[reach, reach]:
        return None

    def lowest(line: np.ndarray, at: int) -> float:
        before, here, after = line[at - 1 : at + 2].tolist()
        return float(reach - at - np.clip((before - after) / 2 / max(before - 2 * here + after, 1), -0.5, 0.5))

    return lowest(misfit[row], column), lowest(misfit[:, column], row)

"""Checks a live source by its frames: how fast they come, and whether they are black, frozen or late."""

from collections import deque

import cv2
import numpy as np

from companion.camera.source import Frame

GAP = 1.5  # seconds without a usable frame, in which a throw could have gone unseen
SLEEP = 5.0  # a gap so long that the source is better opened afresh
SETTLE = 0.3  # after a gap the first frames may be old ones from a buffer
BLACK_AFTER = 1.0
STILL_AFTER = 2.0
STILL_RATE = 9.5  # frames a second are enough to notice that something has begun to move


def sample_of(picture: np.ndarray) -> np.ndarray:
    height, width = picture.shape[:2]
    return cv2.resize(picture, (160, max(1, 160 * height // width)), interpolation=cv2.INTER_NEAREST)


def is_black(sample: np.ndarray) -> bool:
    return bool(np.count_nonzero(sample > 32) < 6)


class CameraHealth:
    def __init__(self, frozen_after: float) -> None:
        self.frozen_after = frozen_after
        self.segment = 0  # rises at every break in the pictures
        self.usable = False  # whether the last frame is worth reading
        self.slept = False
        self.has_changed = False
        self.black_for = self.same_for = self.still_for = 0.0
        self.fps = 0.0
        self._sample: np.ndarray | None = None
        self._time = self._wall = self._settled = 0.0
        self._recent: deque[tuple[int, float]] = deque(maxlen=60)

    @property
    def black(self) -> bool:
        return self.black_for > BLACK_AFTER

    @property
    def frozen(self) -> bool:
        return self.same_for > self.frozen_after

    @property
    def spare_frames(self) -> int:
        """How many frames may go by unseen. Decoding them all is most of what a still table would cost."""
        return max(0, int(min(self.fps, 60) / STILL_RATE) - 1) if self.still_for > STILL_AFTER else 0

    def update(self, frame: Frame, wall: float) -> None:
        """`wall` is the time of day, the only clock that keeps running in a sleeping laptop on every system."""
        sample = sample_of(frame.picture)
        before, self._sample = self._sample, sample
        step, wall_step = (0.0, 0.0) if before is None else (frame.time - self._time, wall - self._wall)
        self._time, self._wall = frame.time, wall

        change = cv2.absdiff(before, sample) if before is not None and before.shape == sample.shape else None
        same = change is not None and not change.any()
        still = change is not None and np.count_nonzero(change > 40) < 3
        black = is_black(sample)
        late = max(step, wall_step)
        if before is None or late > GAP or (self.frozen and not same) or (self.black and not black):
            self.segment += 1
            self._settled = frame.time + SETTLE
            self._recent.clear()
        self.slept = late > SLEEP
        self.black_for = self.black_for + step if black else 0.0
        self.same_for = self.same_for + step if same else 0.0
        self.still_for = self.still_for + step if still else 0.0
        self.has_changed |= before is not None and not same and not black
        self.usable = not black and frame.time >= self._settled
        if frame.time >= self._settled:
            self._count(frame)

    def _count(self, frame: Frame) -> None:
        self._recent.append((frame.index, frame.time))
        index, time = self._recent[0]
        if frame.time - time >= 0.5:
            self.fps = (frame.index - index) / (frame.time - time)

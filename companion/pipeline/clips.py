"""Holds the latest frames in memory, and writes them to a video file only when someone asks."""

import bisect
import itertools
import json
import threading
from collections import deque
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import cv2
import numpy as np

from companion.calibrate.area import Area, SetUpError, parse_area
from companion.messages import Illegal, msg
from companion.storage.errors import NotSaved
from companion.vision.reader import shrunk

SECONDS = 20.0
AFTER_A_THROW = 2.0  # seconds of its last frame, so that a replay has time to come to the same result
FPS = 15
LONG_SIDE = 960  # pixels
JPEG = [cv2.IMWRITE_JPEG_QUALITY, 85]


@dataclass(frozen=True)
class Clip:
    frames: list[tuple[float, np.ndarray]]  # each JPEG, with its time
    end: float
    area: Area | None


class RecentFrames:
    """Kept as JPEGs, and only when the picture has changed, so that a still table costs nothing."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, np.ndarray]] = deque()
        self._time = 0.0
        self._area: Area | None = None
        self._shape: tuple[int, ...] = ()
        self._throw: Clip | None = None
        self._lock = threading.Lock()

    def add(self, picture: np.ndarray, time: float, changed_at: float, area: Area | None) -> None:
        with self._lock:
            frames = self._frames
            if time < self._time or picture.shape != self._shape:
                frames.clear()
            self._time, self._shape, self._area = time, picture.shape, area
            if not frames or (changed_at > frames[-1][0] and time - frames[-1][0] > 0.85 / FPS):
                small = shrunk(picture, LONG_SIDE / side) if (side := max(picture.shape)) > LONG_SIDE else picture
                frames.append((time, cv2.imencode(".jpg", small, JPEG)[1]))
            while len(frames) > 1 and frames[1][0] <= time - SECONDS:
                frames.popleft()

    def keep_as_throw(self) -> None:
        """Holds these frames until the next throw, since a question about them may stand for minutes."""
        with self._lock:
            self._throw = Clip(list(self._frames), self._time + AFTER_A_THROW, self._area)

    def clear(self) -> None:
        with self._lock:
            self._frames.clear()
            self._throw = None

    def save(self, folder: Path, dice: int, of_the_throw: bool = False) -> Path:
        """The last throw, or the last seconds. Raises Illegal or NotSaved."""
        with self._lock:
            clip = self._throw if of_the_throw else Clip(list(self._frames), self._time, self._area)
        if not clip or not clip.frames:
            raise Illegal(msg("There is nothing to save: no camera has been watching this table."))
        stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{dice}-dice"
        names = (folder / f"{stem}{f'-{k}' * (k > 1)}.mp4" for k in itertools.count(1))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = next(name for name in names if not name.exists())
            _write(path, clip.frames, max(clip.frames[0][0], clip.end - SECONDS), clip.end)
            if clip.area:
                path.with_suffix(".json").write_text(json.dumps({"version": 1, "area": clip.area}), "utf-8")
        except OSError as error:
            raise NotSaved(msg("The clip could not be saved: {cause}.", cause=error.strerror or str(error))) from error
        return path


def area_of(clip: Path) -> Area | None:
    """The throwing area that was saved beside a clip, if any."""
    try:
        return parse_area(json.loads(clip.with_suffix(".json").read_text("utf-8"))["area"])
    except (OSError, ValueError, KeyError, TypeError, SetUpError):
        return None


def _write(path: Path, frames: list[tuple[float, np.ndarray]], start: float, end: float) -> None:
    """At an even rate, showing each frame until the next is due."""
    writer, times = cv2.VideoWriter(), [time for time, _ in frames]
    shown = (bisect.bisect_right(times, start + (k + 0.5) / FPS) - 1 for k in range(round((end - start) * FPS) + 1))
    try:
        for index, repeats in itertools.groupby(shown):
            picture = np.asarray(cv2.imdecode(frames[index][1], cv2.IMREAD_COLOR))
            size = picture.shape[1::-1]
            if not writer.isOpened() and not writer.open(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, size):
                raise OSError(f"{path} cannot be written")
            for _ in repeats:
                writer.write(picture)
    finally:
        writer.release()

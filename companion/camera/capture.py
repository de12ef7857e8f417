"""What webcams, streams and video files share: OpenCV's `VideoCapture`, kept quiet and made to give plain pictures."""

import os
import time

import cv2
import numpy as np

from companion.camera.health import is_black, sample_of
from companion.camera.source import CameraError, Frame
from companion.messages import Words

READ_TIMEOUT = 1.0  # seconds of failed reads after which a camera is lost; one spoilt frame is common


def prepare_opencv() -> None:
    """Call before opening anything. OpenCV and FFmpeg would print a stream's address, password and all."""
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # else a dead camera is held for 10 s
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # older versions keep it at the top level


def next_picture(capture: cv2.VideoCapture) -> np.ndarray | None:
    """The next picture as blue-green-red bytes, or None when there is none or it is spoilt."""
    picture: np.ndarray | None
    try:
        ok, picture = capture.read()
        if ok and picture is not None and len(picture) == 1:  # a single row is a JPEG that has not been decoded
            picture = cv2.imdecode(picture, cv2.IMREAD_COLOR)
    except cv2.error:
        return None
    if not ok or picture is None or min(picture.shape[:2]) < 2:
        return None
    if picture.dtype == np.uint16:
        picture = (picture // 256).astype(np.uint8)
    if picture.ndim == 2 or picture.shape[2] == 1:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    return cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR) if picture.shape[2] == 4 else picture


def await_picture(capture: cv2.VideoCapture, seconds: float, may_be_black: bool = True) -> np.ndarray | None:
    deadline = time.monotonic() + seconds
    while (picture := next_picture(capture)) is None or (not may_be_black and is_black(sample_of(picture))):
        if time.monotonic() >= deadline:
            return None
        time.sleep(0.02)
    return picture


class LiveCapture:
    """A webcam or a stream: it sends frames at its own pace, and has no last one."""

    def __init__(
        self,
        capture: cv2.VideoCapture,
        lost: Words,
        frozen_after: float,
        can_skip: bool = True,
        may_repeat: bool = False,
    ) -> None:
        self.may_repeat = may_repeat  # whether it can be working though no picture has differed yet
        self.lost = lost  # what to say when the pictures stop
        self.frozen_after = frozen_after  # identical pictures for longer than this are not just a still table
        self._capture = capture
        self._can_skip = can_skip
        self._opened = time.monotonic()
        self._index = -1

    def read(self) -> Frame:
        picture = await_picture(self._capture, READ_TIMEOUT)
        if picture is None:
            raise CameraError(self.lost)
        self._index += 1
        return Frame(picture, time.monotonic() - self._opened, self._index)

    def skip(self) -> None:
        """Lets a frame go by without the cost of decoding it."""
        if self._can_skip and self._capture.grab():
            self._index += 1

    def close(self) -> None:
        self._capture.release()

"""Frames that a browser, or any program, posts as JPEGs: checking them, decoding them, and whose clock they follow."""

import io
import warnings
from collections import deque

import cv2
import numpy as np
from PIL import JpegImagePlugin

from companion.messages import Illegal, Malformed, msg

MAX_BYTES = 2 * 2**20
MIN_SIDE, MAX_SIDE, MAX_PIXELS = 32, 4096, 13_000_000
MAX_ASPECT = 8
MAX_SCANS = 32  # a progressive JPEG has about ten; thousands would take minutes to decode
WORKING_SIDE = 1024  # pixels: a frame is decoded at half or a quarter of its size if that leaves this much
REDUCTIONS = {4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}
START_OF_SCAN, END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
OVERTAKEN_WITHIN = 1.0  # seconds: a frame this much older than the last came out of order; any older is a new clock
DAMAGED = msg("The frame is damaged or cut short.")


class BadFrameError(Malformed):
    """The message says what is wrong with the frame."""


class FrameTooLargeError(BadFrameError):
    pass


class Jpeg:
    def __init__(self, data: bytes) -> None:
        """Reads only the header. Raises BadFrameError."""
        try:
            with warnings.catch_warnings(action="ignore"):  # about odd EXIF
                width, height = JpegImagePlugin.JpegImageFile(io.BytesIO(data)).size
        except (SyntaxError, OSError, ValueError):
            raise BadFrameError(msg("The request's body must be one JPEG picture.")) from None
        short, long = sorted((width, height))
        if long > MAX_SIDE or width * height > MAX_PIXELS:
            raise FrameTooLargeError(
                msg(
                    "The frame is {width} x {height} pixels: the limit is {side} a side and {area} megapixels.",
                    width=width,
                    height=height,
                    side=MAX_SIDE,
                    area=MAX_PIXELS // 10**6,
                )
            )
        if short < max(MIN_SIDE, long / MAX_ASPECT):
            raise BadFrameError(
                msg(
                    "The frame is {width} x {height} pixels, which is too small or too narrow.",
                    width=width,
                    height=height,
                )
            )
        # OpenCV would fill the rest of a cut picture with grey.
        if data.rfind(END_OF_IMAGE) < data.rfind(START_OF_SCAN) or data.count(START_OF_SCAN) > MAX_SCANS:
            raise BadFrameError(DAMAGED)
        self._data = data
        self._flags = next((flag for by, flag in REDUCTIONS.items() if long / by >= WORKING_SIDE), cv2.IMREAD_COLOR)

    def decode(self) -> np.ndarray:
        picture = cv2.imdecode(np.frombuffer(self._data, np.uint8), self._flags)
        if picture is None:
            raise BadFrameError(DAMAGED)
        return picture


class ReplacedError(Illegal):
    """Another camera has taken this sender's place."""


class Senders:
    """One sender at a time is a table's camera. A new one takes over, so that a stuck device never holds a table."""

    def __init__(self) -> None:
        self.current: str | None = None
        self._replaced: deque[str] = deque(maxlen=32)

    def admit(self, sender: str, in_use: bool) -> bool:
        """Whether the sender is new. One that was replaced may come back only when no camera is `in_use`."""
        if sender == self.current:
            return False
        if in_use:
            self.refuse_if_replaced(sender)
        self.replace(sender)
        return True

    def refuse_if_replaced(self, sender: str) -> None:
        if sender in self._replaced:
            raise ReplacedError(msg("Another camera is now in use for this table."))

    def replace(self, sender: str | None) -> None:
        if self.current is not None:
            self._replaced.append(self.current)
        self.current = sender

    def leave(self) -> None:
        self.current = None


class SenderClock:
    """Turns a sender's times, which may start anywhere and start again, into times from 0 that only rise."""

    def __init__(self) -> None:
        self.segment = 0  # rises whenever the clock starts again
        self._zero = self._last = float("inf")

    def restart(self) -> None:
        self._last = float("inf")

    def elapsed(self, time: float) -> float | None:
        """None for a frame that was sent twice, or overtaken by a later one."""
        if time < self._last - OVERTAKEN_WITHIN:
            self.segment, self._zero = self.segment + 1, time
        elif time <= self._last:
            return None
        self._last = time
        return time - self._zero

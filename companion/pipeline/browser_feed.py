"""The frames posted for one table. Each is read before its sender gets a reply, which is all the flow control."""

import math
import threading
import time
from dataclasses import dataclass
from typing import TypedDict

from companion.calibrate.coach import first_advice
from companion.calibrate.measures import measure, prepare_to_measure
from companion.camera.browser import Jpeg, SenderClock, Senders
from companion.camera.choice import BROWSER_NAME
from companion.camera.health import CameraHealth
from companion.camera.source import Frame
from companion.messages import Refusal, Words, msg
from companion.pipeline.fair_pool import Account, FairPool
from companion.pipeline.feed import FeedFrame
from companion.pipeline.watcher import BROKEN, Sight, TableWatcher
from companion.table.camera_status import CameraStatus

MAX_IN_FLIGHT = 3  # frames of one table, each of which holds one of the server's threads
MAX_WAIT = 10.0  # seconds that a frame may wait for its turn
SILENT_AFTER = 8.0  # seconds; a page sends a frame every two even when nothing moves
COACH_EVERY = 3.0  # seconds; measuring a picture costs as much as reading it

SOURCE = msg("Browser camera")
WAITING = CameraStatus(SOURCE, "opening", msg("Press “Use this device’s camera” here, or on a paired phone."))
LIVE = CameraStatus(SOURCE, "live", "")
SILENT = CameraStatus(
    SOURCE, "fault", msg("The device has stopped sending pictures. Wake it and open this page, or tap in the throws.")
)


class OverloadError(Refusal):
    """The frame was dropped. The sender should go on with a newer one."""


class NotReadError(Refusal):
    """A fault in the reader, which has been logged."""


@dataclass(frozen=True)
class PostedFrame:
    jpeg: Jpeg
    time: float  # seconds on the sender's clock
    sender: str


class DieOutline(TypedDict):
    value: int
    sure: bool
    box: list[float]  # left, top, right and bottom, as shares of the picture


class FrameReply(TypedDict):
    read: bool
    dice: list[DieOutline]
    busy: bool
    advice: Words


class BrowserFeed:
    name = profile = BROWSER_NAME
    simulated = False
    health: CameraHealth | None = None

    def __init__(self, watcher: TableWatcher, pool: FairPool) -> None:
        self.senders = Senders()
        self.last_frame_at: float | None = None
        self._watcher, self._pool = watcher, pool
        self._clock, self._account = SenderClock(), Account()
        self._in_flight = threading.Semaphore(MAX_IN_FLIGHT)
        self._reading = threading.Lock()
        self._count = 0
        self._advice: Words = ""
        self._last_finding: Words = ""
        self._measured_at = -float("inf")

    @property
    def status(self) -> CameraStatus:
        if self.senders.current is None or self.last_frame_at is None:
            return WAITING
        return LIVE if time.monotonic() - self.last_frame_at < SILENT_AFTER else SILENT

    def receive(self, frame: PostedFrame) -> FrameReply:
        """The reply for the sender. Raises BadFrameError, ReplacedError, OverloadError or NotReadError."""
        if not self._in_flight.acquire(blocking=False):
            raise OverloadError(msg("Frames are coming too fast. Send each when the last has been answered."))
        try:
            if not self._count:
                prepare_to_measure()  # outside the pool, which would charge it to this table
            arrived = time.monotonic()
            if frame.sender == self.senders.current:
                self.last_frame_at = arrived  # a sender that is kept waiting is not silent
            with self._reading:
                urgent = self._watcher.busy  # children wait for a throw to be read, but not for a pick-up
                return self._pool.run(self._account, lambda: self._read(frame, arrived), urgent)
        finally:
            self._in_flight.release()

    def stop(self, sender: str) -> bool:
        """Whether it was the sender in use."""
        if stopped := sender == self.senders.current:
            self.senders.leave()
            self.drop_picture()
            self._watcher.stop()
        return stopped

    def close(self) -> None:
        """Whoever is sending is refused from now on."""
        self.senders.replace(None)
        self.drop_picture()

    def drop_picture(self) -> None:
        self._watcher.forget(self)

    def _read(self, frame: PostedFrame, arrived: float) -> FrameReply:
        if time.monotonic() - arrived > MAX_WAIT:
            raise OverloadError(msg("The computer is too busy to read this frame."))
        picture = frame.jpeg.decode()
        if self.senders.admit(frame.sender, in_use=self.status == LIVE or self._watcher.feed is not self):
            self._clock.restart()
        self.last_frame_at, before = time.monotonic(), self._watcher.sight
        elapsed = self._clock.elapsed(frame.time)
        if elapsed is not None:
            self._count += 1
            if not self._watcher.read(self, FeedFrame(Frame(picture, elapsed, self._count), self._clock.segment)):
                raise NotReadError(BROKEN)
        sight, busy = self._watcher.sight, self._watcher.busy
        if sight is None or sight.feed is not self:
            return {"read": False, "dice": [], "busy": False, "advice": ""}
        if before and not busy and _at_rest(before, sight) and time.monotonic() - self._measured_at >= COACH_EVERY:
            self._coach(sight)
        return {"read": elapsed is not None, "dice": _outlines(sight), "busy": busy, "advice": self._advice}

    def _coach(self, sight: Sight) -> None:
        """Advice is given when two measurements agree, so that a passing hand or shadow brings none."""
        finding = first_advice(measure(sight.picture, sight.dice, sight.area))
        self._advice = finding if finding == self._last_finding else ""
        self._last_finding, self._measured_at = finding, time.monotonic()


def _at_rest(before: Sight, now: Sight) -> bool:
    """A rolling die is blurred through no fault of the camera."""
    return all(
        any(math.hypot(die.x - old.x, die.y - old.y) < 0.1 * die.edge for old in before.dice) for die in now.dice
    )


def _outlines(sight: Sight) -> list[DieOutline]:
    height, width = sight.picture.shape[:2]
    return [
        {
            "value": int(die.value),
            "sure": bool(die.sure),
            "box": [round(side / size, 4) for side, size in zip(die.box, (width, height) * 2, strict=True)],
        }
        for die in sight.dice
    ]

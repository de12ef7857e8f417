"""One opening of a source, with the thread that reads it.

Drivers can block for ever and cannot be interrupted, so nothing waits long for a feed: one that goes quiet is
abandoned, and lets go of its camera if ever it wakes.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from companion.camera.capture import LiveCapture
from companion.camera.health import CameraHealth
from companion.camera.source import CameraError, Frame, Source
from companion.messages import Words, msg

log = logging.getLogger(__name__)

MOST_BEHIND = 1.0  # seconds that a recording may hurry to catch up


@dataclass(frozen=True)
class FeedFrame:
    frame: Frame
    segment: int = 0  # differs from the last frame's when the pictures broke off in between


class FrameOrigin(Protocol):
    """Where frames come from: a feed that is read here, or one that a browser posts."""

    name: str
    profile: str  # the key of its saved set-up
    simulated: bool
    health: CameraHealth | None


class Feed:
    def __init__(
        self,
        name: str,
        open_source: Callable[[], Source],
        real_time: bool = True,
        simulated: bool = False,
        profile: str = "",
    ) -> None:
        self.name, self.profile, self.simulated = name, profile or name, simulated
        self.source: Source | None = None
        self.health: CameraHealth | None = None  # only a live source has one
        self.fault: Words = ""
        self.ended = False
        self.started = time.monotonic()
        self.last_frame_at: float | None = None  # when the last frame came
        self._open, self._real_time = open_source, real_time
        self._waiting: FeedFrame | None = None
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def over(self) -> bool:
        """No more frames will come."""
        return (self.ended or bool(self.fault) or self._stopped.is_set()) and self._waiting is None

    def take(self, timeout: float) -> FeedFrame | None:
        """The newest frame of a live source, or the next of a recording; None if there is none in time."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self.over, timeout)
            item, self._waiting = self._waiting, None
            self._changed.notify_all()
            return item

    def stop(self, wait: float = 0.5) -> None:
        with self._changed:
            self._stopped.set()
            self._waiting = None
            self._changed.notify_all()
        self._thread.join(wait)

    def _run(self) -> None:
        fault: Words = ""
        try:
            self.source = source = self._open()
            try:
                self._drain(source) if isinstance(source, LiveCapture) else self._play(source)
            finally:
                source.close()
        except CameraError as error:
            fault = error.message
        except Exception:
            log.exception("Reading %s failed", self.name)
            fault = msg(
                "Something went wrong with {camera}. Trying again; type the throws meanwhile.", camera=self.name
            )
        with self._changed:
            self.fault, self.ended = fault, not fault
            self._changed.notify_all()

    def _drain(self, source: LiveCapture) -> None:
        """Reads as fast as frames come and keeps only the newest, or they would queue up and arrive seconds late."""
        self.health = health = CameraHealth(source.frozen_after)
        while not self._stopped.is_set():
            frame = source.read()
            health.update(frame, time.time())
            if health.slept:
                raise CameraError(
                    msg("{camera} paused, perhaps while the computer slept. Reconnecting.", camera=self.name)
                )
            self.last_frame_at = time.monotonic()
            if health.usable:
                self._offer(FeedFrame(frame, health.segment))
            for _ in range(health.spare_frames):
                source.skip()

    def _play(self, source: Source) -> None:
        """Hands over every frame, so that a slow computer sees the same throws as a fast one."""
        zero = -float("inf")  # when the recording's clock started, by ours
        while not self._stopped.is_set() and (frame := source.read()):
            self.last_frame_at = now = time.monotonic()
            if self._real_time:
                zero = max(zero, now - frame.time - (MOST_BEHIND if frame.index > 1 else 0))
                self._stopped.wait(max(0, zero + frame.time - now))
            self._offer(FeedFrame(frame))
            with self._changed:
                self._changed.wait_for(lambda: self._waiting is None)

    def _offer(self, item: FeedFrame) -> None:
        with self._changed:
            if not self._stopped.is_set():
                self._waiting = item
                self._changed.notify_all()

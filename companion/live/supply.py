"""Keeps pictures coming from one choice of source: notices a fault, says what it is, and reopens with back-off."""

import time
from collections.abc import Callable, Generator

from companion.camera.capture import LiveCapture
from companion.camera.search import NoCameraError
from companion.camera.source import CameraError
from companion.live.feed import Feed, Sight
from companion.live.opening import Opener
from companion.live.pulse import Pulse
from companion.table.messages import CameraStatus

RETRIES = (0.5, 1.0, 2.0, 3.0)  # seconds between tries; the last repeats
SLOW_AFTER = 6.0
GIVE_UP_OPENING = 45.0
SILENT_AFTER = 3.0
STUCK_AFTER = 4.0  # of black or frozen pictures before the first reopening; doubles each time that it does not help
RECOVERED_AFTER = 10.0
LOST_AFTER = 10.0  # how long a command waits for a source to come back; the board waits for ever

BLACK = "The picture from {} is black. Open its cover, or switch on a light."
FROZEN = "The picture from {} is frozen. Unplug it and plug it in, or type the throws."


class Supply:
    def __init__(self, opener: Opener) -> None:
        self.opener = opener
        self.feed: Feed | None = None
        self.status = CameraStatus(opener.choice.name, "opening", "Looking for the camera.")
        self._failures = 0
        self._retry_at = 0.0

    def tend(self) -> None:
        """Call it often, on the main thread."""
        if self.feed is None and time.monotonic() >= self._retry_at:
            try:
                self.feed = self.opener.open()
            except NoCameraError as error:
                self._give_up(CameraStatus("", "none", str(error)))
            except CameraError as error:
                self._give_up(CameraStatus(self.status.source, "fault", str(error)))
        if self.feed:
            self._judge(self.feed)

    def drop(self) -> None:
        """Lets go of the source. The next `tend` opens it, or a better one, again."""
        feed, self.feed = self.feed, None
        if feed:
            feed.stop()

    def _judge(self, feed: Feed) -> None:
        now = time.monotonic()
        if feed.over and (feed.ended or self.opener.choice.kind == "file"):  # playing it again would double its throws
            message = feed.fault or f"{feed.name} has ended. Type the throws, or choose a camera."
            self.status = CameraStatus(feed.name, "fault" if feed.fault else "ended", message)
        elif feed.over:
            self._give_up(CameraStatus(feed.name, "fault", feed.fault))
        elif feed.heard is None:
            self._judge_opening(feed, now - feed.started)
        elif isinstance(feed.source, LiveCapture) and now - feed.heard > SILENT_AFTER:
            self._give_up(CameraStatus(feed.name, "fault", feed.source.lost))
        elif feed.pulse:
            self._judge_pictures(feed, feed.pulse)
        else:
            self.status = CameraStatus(feed.name, "live", "")

    def _judge_opening(self, feed: Feed, waited: float) -> None:
        slow = f"{feed.name} is slow to open. Wait, or unplug it and plug it in; type the throws meanwhile."
        if waited > GIVE_UP_OPENING:
            self._give_up(CameraStatus(feed.name, "fault", slow))
        elif self.status.state != "fault":  # a fault stays on the board until it is cured
            self.status = CameraStatus(feed.name, "opening", slow if waited > SLOW_AFTER else f"Opening {feed.name}.")

    def _judge_pictures(self, feed: Feed, pulse: Pulse) -> None:
        if pulse.black or pulse.frozen:
            self.status = CameraStatus(feed.name, "fault", (BLACK if pulse.black else FROZEN).format(feed.name))
            if max(pulse.black_for, pulse.same_for - pulse.frozen_after) > STUCK_AFTER * 2 ** min(self._failures, 4):
                self._give_up(self.status)
        elif pulse.usable and (pulse.has_changed or self.status.state != "fault"):
            if self.status != (live := CameraStatus(feed.name, "live", "")):
                self.status = live
                self.opener.search.worked()
            if pulse.has_changed and time.monotonic() - feed.started > RECOVERED_AFTER:
                self._failures = 0

    def _give_up(self, status: CameraStatus) -> None:
        self.drop()
        self.status = status
        self._retry_at = time.monotonic() + RETRIES[min(self._failures, len(RETRIES) - 1)]
        self._failures += 1


def sights(opener: Opener, on_fault: Callable[[str], None]) -> Generator[tuple[Feed, Sight], None, None]:
    """Frames for a command that has the main thread to itself, until the source ends.

    Raises CameraError if the source does not open, or fails and stays away.
    """
    supply, last_seen, told = Supply(opener), None, ""
    try:
        while supply.status.state != "ended":
            supply.tend()
            message = supply.status.message if supply.status.state in ("fault", "none") else ""
            if message and (not last_seen or opener.choice.kind == "file" or time.monotonic() - last_seen > LOST_AFTER):
                raise CameraError(message)
            if message and message != told:
                on_fault(message)
            told = message
            if not supply.feed:
                time.sleep(0.1)
            elif sight := supply.feed.take(0.1):
                last_seen = time.monotonic()
                yield supply.feed, sight
    finally:
        supply.drop()

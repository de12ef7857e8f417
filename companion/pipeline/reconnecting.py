"""Keeps pictures coming from one choice of source: notices a fault, says what it is, and reopens with back-off."""

import time
from collections.abc import Callable, Generator

from companion.camera.capture import LiveCapture
from companion.camera.health import CameraHealth
from companion.camera.search import NoCameraError
from companion.camera.source import USE_BROWSER, CameraError
from companion.messages import Text, joined, msg
from companion.pipeline.feed import Feed, FeedFrame
from companion.pipeline.opener import Opener
from companion.table.camera_status import CameraStatus

RETRIES = (0.5, 1.0, 2.0, 3.0)  # seconds between tries; the last repeats
SLOW_AFTER = 6.0
GIVE_UP_OPENING = 45.0
SILENT_AFTER = 3.0
STUCK_AFTER = 4.0  # of black or frozen pictures before the first reopening; doubles each time that it does not help
RECOVERED_AFTER = 10.0
LOST_AFTER = 10.0  # how long a command waits for a source to come back; the board waits for ever


def only_a_still(name: str) -> Text:
    advice = msg(
        "{camera} shows only one still picture. If it is a virtual camera, start its program, or else "
        "plug in a webcam. If it is real, check its shutter or camera key.",
        camera=name,
    )
    return joined([advice, USE_BROWSER])


class ReconnectingSource:
    def __init__(self, opener: Opener) -> None:
        self.opener = opener
        self.feed: Feed | None = None
        self.status = CameraStatus(opener.choice.name, "opening", msg("Looking for the camera."))
        self._failures = 0
        self._retry_at = 0.0

    def poll(self) -> None:
        """Call it often, on the main thread."""
        if self.feed is None and time.monotonic() >= self._retry_at:
            try:
                self.feed = self.opener.open()
            except NoCameraError as error:
                self._give_up(CameraStatus("", "none", error.message))
            except CameraError as error:
                self._give_up(CameraStatus(self.status.source, "fault", error.message))
        if self.feed:
            self._check(self.feed)

    def drop(self) -> None:
        """Lets go of the source. The next `poll` opens it, or a better one, again."""
        feed, self.feed = self.feed, None
        if feed:
            feed.stop()

    def _check(self, feed: Feed) -> None:
        now = time.monotonic()
        if feed.over and (feed.ended or self.opener.choice.kind == "file"):  # playing it again would double its throws
            message = feed.fault or msg("{camera} has ended. Type the throws, or choose a camera.", camera=feed.name)
            self.status = CameraStatus(feed.name, "fault" if feed.fault else "ended", message)
        elif feed.over:
            self._give_up(CameraStatus(feed.name, "fault", feed.fault))
        elif feed.last_frame_at is None:
            self._check_opening(feed, now - feed.started)
        elif isinstance(feed.source, LiveCapture) and now - feed.last_frame_at > SILENT_AFTER:
            self._give_up(CameraStatus(feed.name, "fault", feed.source.lost))
        elif feed.health:
            self._check_pictures(feed, feed.health)
        else:
            self.status = CameraStatus(feed.name, "live", "")

    def _check_opening(self, feed: Feed, waited: float) -> None:
        slow = msg(
            "{camera} is slow to open. Wait, or unplug it and plug it in; type the throws meanwhile.", camera=feed.name
        )
        if waited > GIVE_UP_OPENING:
            self._give_up(CameraStatus(feed.name, "fault", slow))
        elif self.status.state != "fault" and (self.status.source, self.status.state) != (feed.name, "none"):
            # A fault stays on the board until it is cured.
            self.status = CameraStatus(
                feed.name, "opening", slow if waited > SLOW_AFTER else msg("Opening {camera}.", camera=feed.name)
            )

    def _check_pictures(self, feed: Feed, health: CameraHealth) -> None:
        may_repeat = isinstance(feed.source, LiveCapture) and feed.source.may_repeat
        if health.black or health.frozen:
            self.status = self._stuck_status(feed, health, may_repeat)
            if max(health.black_for, health.same_for - health.frozen_after) > STUCK_AFTER * 2 ** min(self._failures, 4):
                self._give_up(self.status)
        elif health.usable and (health.has_changed or (may_repeat and self.status.state != "fault")):
            if self.status != (live := CameraStatus(feed.name, "live", "")):
                self.status = live
                self.opener.search.worked()
            if health.has_changed and time.monotonic() - feed.started > RECOVERED_AFTER:
                self._failures = 0

    def _stuck_status(self, feed: Feed, health: CameraHealth, may_repeat: bool) -> CameraStatus:
        if health.black:
            return CameraStatus(
                feed.name,
                "fault",
                msg("The picture from {camera} is black. Open its cover, or switch on a light.", camera=feed.name),
            )
        if may_repeat or self.opener.search.has_worked(feed.name):
            return CameraStatus(
                feed.name,
                "fault",
                msg(
                    "The picture from {camera} is frozen. Unplug it and plug it in, or type the throws.",
                    camera=feed.name,
                ),
            )
        self.opener.search.shows_a_still()
        return CameraStatus(
            feed.name, "none" if self.opener.search.is_second_best else "fault", only_a_still(feed.name)
        )

    def _give_up(self, status: CameraStatus) -> None:
        self.drop()
        self.status = status
        self._retry_at = time.monotonic() + RETRIES[min(self._failures, len(RETRIES) - 1)]
        self._failures += 1


def frames_from(opener: Opener, on_fault: Callable[[str], None]) -> Generator[tuple[Feed, FeedFrame], None, None]:
    """Frames for a command that has the main thread to itself, until the source ends.

    Raises CameraError if the source does not open, or fails and stays away.
    """
    source, last_seen, told = ReconnectingSource(opener), None, ""
    try:
        while source.status.state != "ended":
            source.poll()
            message = str(source.status.message) if source.status.state in ("fault", "none") else ""
            if message and (not last_seen or opener.choice.kind == "file" or time.monotonic() - last_seen > LOST_AFTER):
                raise CameraError(message)
            if message and message != told:
                on_fault(message)
            told = message
            if not source.feed:
                time.sleep(0.1)
            elif item := source.feed.take(0.1):
                last_seen = time.monotonic()
                yield source.feed, item
    finally:
        source.drop()

"""Joins one table to the source that was chosen for it, and tells the table how that source is doing."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from companion.calibrate.area import SetUpError
from companion.calibrate.profiles import Profiles
from companion.camera import devices
from companion.camera.choice import Choice, choose
from companion.camera.video import open_video
from companion.pipeline.browser_feed import LIVE, BrowserFeed
from companion.pipeline.clips import RecentFrames
from companion.pipeline.error_log import ErrorLog
from companion.pipeline.opener import Opener
from companion.pipeline.reconnecting import ReconnectingSource
from companion.pipeline.thumbnails import Thumbnails
from companion.pipeline.worker import BROKEN, FrameWorker, View
from companion.table.camera_status import CameraStatus
from companion.table.table import Table

log = logging.getLogger(__name__)

LIST_EVERY = 2.0  # seconds between listings of the cameras, while anyone needs them
OFF = CameraStatus("", "none", "The camera is off. Type the throws.")
MUTE_FOR = 5.0  # seconds after the last word from the camera page: a closed tab must not go on swallowing throws
SWITCH_TIMEOUT = 8.0  # seconds; on macOS, opening a camera can hold up the main thread


def checked_choice(source: str | None) -> Choice:
    """Raises CameraError for a source that can never work."""
    choice = choose(source)
    if choice.kind == "file":
        open_video(Path(choice.address)).close()
    return choice


class CameraPipeline:
    """`start`, `poll` and `stop` belong to the main thread, where macOS must open cameras. The rest suit any thread."""

    def __init__(self, table: Table, source: str | None, data_dir: Path | None) -> None:
        self.profiles = Profiles(data_dir)
        self.worker = FrameWorker(table, self.profiles)
        self.worker.clip = RecentFrames()
        self.thumbnails = Thumbnails()
        self.browser = BrowserFeed(self.worker)
        self.choice = self._before_browser = Choice("none")
        self.status = OFF
        # For whoever plugs in: called at each poll with the source's status, it returns the one to show.
        self.on_poll: Callable[[CameraStatus], CameraStatus] = lambda status: status
        self.table, self._first_source = table, source
        self._switches: queue.SimpleQueue[Choice] = queue.SimpleQueue()
        self._polled = threading.Condition()
        self._source: ReconnectingSource | None = None
        self._remembered = False
        self._cameras: list[devices.Device] = []
        self._list_wanted = False
        self._listed_at = self._muted_until = -float("inf")
        self._errors = ErrorLog("Polling the camera")

    def start(self) -> None:
        """Raises CameraError for a source that can never work."""
        cv2.setNumThreads(1)  # our pictures are small, and idle workers spin
        self.switch(self._first_source)
        self.worker.start()
        self.poll()

    def switch(self, source: str | None) -> None:
        """Takes effect at the next `poll`. Raises CameraError, and changes nothing, if it can never work."""
        self._switches.put(checked_choice(source))

    def poll(self) -> None:
        try:
            while not self._switches.empty():
                self._use(self._switches.get())
            if self._source:
                self._source.poll()
            self._remember_choice()
            self._poll_cameras()
            self.worker.muted = time.monotonic() < self._muted_until
            if (trial := self.worker.trial) and trial.lapsed:
                self.worker.trial = None
            self._report()
        except Exception:
            self._errors.note()
        with self._polled:
            self._polled.notify_all()

    def mute(self, muted: bool) -> None:
        """While the camera is being set up, nothing under it is played. It lapses unless it is repeated."""
        self._muted_until = time.monotonic() + MUTE_FOR * muted
        self.worker.muted = muted

    def browser_for(self, sender: str) -> BrowserFeed:
        """A browser that starts to send becomes the source. Raises ReplacedError if another was chosen over it."""
        if self.worker.feed is not self.browser:
            self.browser.senders.refuse_if_replaced(sender)
            self.switch("browser")
            with self._polled:
                self._polled.wait_for(lambda: self.worker.feed is self.browser, SWITCH_TIMEOUT)
        return self.browser

    def browser_stopped(self, sender: str) -> None:
        """Goes back to the source that was in use before."""
        self.browser.stop(sender)
        if self.choice.kind == "browser" and self.browser.senders.current is None and self._switches.empty():
            self._switches.put(self._before_browser)

    def stop(self) -> None:
        self._use(Choice("none"))
        self.worker.stop()

    @property
    def view(self) -> View | None:
        """What the source in use last showed, unless it has failed since."""
        view = self.worker.view
        return view if view and view.feed is self.worker.feed and self.status.state != "fault" else None

    def cameras(self) -> list[devices.Device]:
        """As last listed. Asking has them listed again soon."""
        self._list_wanted = True
        return self._cameras

    def _use(self, choice: Choice) -> None:
        if choice.kind == "browser":
            if self.choice.kind == "browser":
                return
            # A recording would play its throws again.
            self._before_browser = Choice("auto") if self.choice.kind in ("file", "demo") else self.choice
        self.browser.close()
        self.thumbnails.poll([])
        self.worker.feed = self.worker.trial = None
        if self._source:
            self._source.drop()
        self.choice, self._remembered, self._source = choice, False, None
        if choice.kind not in ("none", "browser"):
            opener = Opener(choice, self.profiles, lambda: ((wanted := self.worker.wanted()).dice, wanted.kept))
            opener.before_opening = self.thumbnails.release
            self._source = ReconnectingSource(opener)

    def _remember_choice(self) -> None:
        """Once it has worked. A file on a server is not remembered, since it would play its throws again."""
        feed = self._source.feed if self._source and self._source.status.state == "live" else None
        if feed and feed.health and not self._remembered:
            self._remembered = True
            try:
                if self.choice.kind == "camera":
                    self.profiles.remember(camera=feed.name)
                elif self.choice.kind == "stream":
                    self.profiles.remember(stream=self.choice.address)
            except SetUpError as error:
                log.warning("The choice of camera could not be remembered. %s", error)

    def _poll_cameras(self) -> None:
        source = self._source
        second_best = source is not None and source.feed is not None and source.opener.search.is_second_best
        if (second_best or self._list_wanted) and time.monotonic() - self._listed_at >= LIST_EVERY:
            self._cameras, self._list_wanted, self._listed_at = devices.list_cameras(), False, time.monotonic()
            if source and second_best and source.opener.search.sees_better(self._cameras):
                source.drop()
        self.profiles.save_arrivals()
        in_use = {source.status.source, source.feed and source.feed.name} if source else set()
        # A browser on this computer may want any of them.
        self.thumbnails.poll(
            [] if self.choice.kind == "browser" else [c for c in self._cameras if c.name not in in_use]
        )

    def _report(self) -> None:
        browser = self.browser if self.choice.kind == "browser" else None
        status = self._source.status if self._source else browser.status if browser else OFF
        if browser and status != LIVE:
            browser.drop_picture()
        if status.state == "live" and self.worker.errors.persistent:
            status = CameraStatus(status.source, "fault", BROKEN)
        self.status = self.on_poll(status)
        self.table.camera(self.status)
        self.worker.feed = self._source.feed if self._source else browser

"""This computer's camera: joins one table to the source chosen for it, and tells the table how that source is doing."""

import logging
import queue
import threading
import time
from pathlib import Path

import cv2

from companion.calibrate.profiles import ProfileNotSavedError, Profiles
from companion.camera import devices
from companion.camera.choice import KEYWORDS, Choice, choose
from companion.camera.video import open_video
from companion.games.game import Game
from companion.messages import msg
from companion.pipeline.browser_feed import LIVE, BrowserFeed, FrameReply, PostedFrame
from companion.pipeline.clips import RecentFrames
from companion.pipeline.demo import Demo
from companion.pipeline.error_log import ErrorLog
from companion.pipeline.fair_pool import FairPool
from companion.pipeline.feed import Feed
from companion.pipeline.opener import Opener
from companion.pipeline.reconnecting import ReconnectingSource
from companion.pipeline.thumbnails import Thumbnails
from companion.pipeline.watcher import BROKEN, Sight, TableWatcher
from companion.table.camera_status import CameraStatus
from companion.table.table import Table

log = logging.getLogger(__name__)

LIST_EVERY = 2.0  # seconds between listings of the cameras, while anyone needs them
OFF = CameraStatus("", "none", msg("The camera is off. Type the throws."))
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

    def __init__(self, table: Table, source: str | None, data_dir: Path | None, demo_game: Game | None = None) -> None:
        self.table, self.profiles = table, Profiles(data_dir)
        self.clip, self.thumbnails = RecentFrames(), Thumbnails()
        self.watcher = TableWatcher(table, clip=self.clip)
        self.choice, self.status = KEYWORDS["none"], OFF
        self._usual = KEYWORDS["none" if self.profiles.off else "auto"]  # returned to after a browser or the demo
        self._first_source = source
        self._browser, self._demo = BrowserFeed(self.watcher, FairPool(1)), Demo(table, demo_game)
        self._switches: queue.SimpleQueue[Choice] = queue.SimpleQueue()
        self._polled, self._stopped = threading.Condition(), threading.Event()
        self._reading = threading.Thread(target=self._read_frames, name="reader", daemon=True)
        self._source: ReconnectingSource | None = None
        self._remembered = False
        self._cameras: list[devices.Device] = []
        self._list_wanted = False
        self._listed_at = self._muted_until = -float("inf")
        self._errors = ErrorLog("Polling the camera")

    def start(self, groups_playing: bool = False) -> None:
        """Raises CameraError for a source that can never work."""
        cv2.setNumThreads(1)  # our pictures are small, and idle workers spin
        self._switches.put(self._usual if self._first_source is None else checked_choice(self._first_source))
        self._reading.start()
        self.poll(groups_playing)

    def poll(self, groups_playing: bool = False) -> None:
        try:
            while not self._switches.empty():
                self._use(self._switches.get())
            if self._source:
                self._source.poll()
            self._remember_choice()
            self._poll_cameras()
            self.watcher.muted = time.monotonic() < self._muted_until
            if (trial := self.watcher.trial) and trial.lapsed:
                self.watcher.trial = None
            self._report(self._with_demo(self._source_status(), groups_playing))
        except Exception:
            self._errors.note()
        with self._polled:
            self._polled.notify_all()

    def stop(self) -> None:
        self._use(KEYWORDS["none"])
        self._stopped.set()
        if self._reading.is_alive():
            self._reading.join(0.4)

    def switch(self, source: str) -> None:
        """The teacher's choice, from the next `poll` on. Raises CameraError, and changes nothing, if it cannot work."""
        choice = checked_choice(source)
        self._switches.put(choice)
        if choice.kind in ("none", "auto", "camera", "stream"):
            self.profiles.turn_off(choice.kind == "none")

    def forget_stream(self) -> None:
        if self._usual.kind == "stream":
            self._usual = KEYWORDS["auto"]
        self._remembered = True  # or the next poll would save it again
        try:
            self.profiles.forget_stream()
        finally:
            if self.choice.kind in ("stream", "auto"):
                self._switches.put(self._usual)

    def mute(self, muted: bool) -> None:
        """While the camera is being set up, nothing under it is played. It lapses unless it is repeated."""
        self._muted_until = time.monotonic() + MUTE_FOR * muted
        self.watcher.muted = muted

    def receive(self, frame: PostedFrame) -> FrameReply:
        """A browser that starts to send becomes the source. Raises ReplacedError if another was chosen over it."""
        if self.watcher.feed is not self._browser:
            self._browser.senders.refuse_if_replaced(frame.sender)
            self._switches.put(KEYWORDS["browser"])
            with self._polled:
                self._polled.wait_for(lambda: self.watcher.feed is self._browser, SWITCH_TIMEOUT)
        return self._browser.receive(frame)

    def sender_stopped(self, sender: str) -> None:
        self._browser.stop(sender)
        if self.choice.kind == "browser" and self._browser.senders.current is None and self._switches.empty():
            self._switches.put(self._usual)

    @property
    def sight(self) -> Sight | None:
        """What the source in use last showed, unless it has failed since."""
        sight = self.watcher.sight
        return sight if sight and sight.feed is self.watcher.feed and self.status.state != "fault" else None

    def cameras(self) -> list[devices.Device]:
        """As last listed. Asking has them listed again soon."""
        self._list_wanted = True
        return self._cameras

    def _read_frames(self) -> None:
        """A browser's frames are read as they are posted, and not here."""
        while not self._stopped.is_set():
            feed = self.watcher.feed
            if feed is None or (isinstance(feed, Feed) and feed.over):
                self.watcher.stop()
                self._stopped.wait(0.05)
            elif not isinstance(feed, Feed):
                self._stopped.wait(0.1)
            elif item := feed.take(0.2):
                if not self.watcher.read(feed, item):
                    self._stopped.wait(0.25)
            elif feed.health and feed.health.black:
                self.watcher.stop()

    def _use(self, choice: Choice) -> None:
        if choice.kind == self.choice.kind == "browser":
            return
        if choice.kind not in ("browser", "demo", "file"):  # a recording would play its throws again
            self._usual = choice
        self._browser.close()
        self.thumbnails.poll([])
        self.watcher.feed = self.watcher.trial = None
        if self._source:
            self._source.drop()
        self.choice, self._remembered, self._source = choice, False, None
        if choice.kind not in ("none", "browser"):
            opener = Opener(choice, self.profiles, self._dice_wanted, before_opening=self.thumbnails.release)
            self._source = ReconnectingSource(opener)

    def _dice_wanted(self) -> tuple[int, tuple[int, ...]]:
        wanted = self.watcher.wanted()
        return wanted.dice, wanted.kept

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
            except ProfileNotSavedError as error:
                log.warning("The choice of camera could not be remembered. %s", error)

    def _poll_cameras(self) -> None:
        source = self._source
        second_best = source is not None and source.feed is not None and source.opener.search.is_second_best
        wanted = second_best or self._list_wanted or self._demo.stands_in
        if wanted and time.monotonic() - self._listed_at >= LIST_EVERY:
            self._cameras, self._list_wanted, self._listed_at = devices.list_cameras(), False, time.monotonic()
            if source and second_best and source.opener.search.sees_better(self._cameras):
                source.drop()
        self.profiles.save_arrivals()
        in_use = {source.status.source, source.feed and source.feed.name} if source else set()
        # A browser on this computer may want any of them.
        self.thumbnails.poll(
            [] if self.choice.kind == "browser" else [c for c in self._cameras if c.name not in in_use]
        )

    def _source_status(self) -> CameraStatus:
        status = self._source.status if self._source else self._browser.status if self.choice.kind == "browser" else OFF
        if status != LIVE:
            self._browser.drop_picture()
        if status.state == "live" and self.watcher.errors.persistent:
            return CameraStatus(status.source, "fault", BROKEN)
        return status

    def _with_demo(self, status: CameraStatus, groups_playing: bool) -> CameraStatus:
        """A demo that stands in for a camera ends when one is plugged in, or when groups' cameras need the CPU."""
        demo, no_camera = self._demo, self.choice.kind == "auto" and status.state == "none"
        if demo.may_stand_in(no_camera and not groups_playing):
            self._switches.put(KEYWORDS["demo"])
        elif self.choice.kind != "demo":
            demo.stop()
            return status
        feed = self.watcher.feed
        idle = isinstance(feed, Feed) and getattr(feed.source, "idle", False) and not self.watcher.trial
        if not demo.play(idle) or (demo.stands_in and (groups_playing or self._cameras)):
            self._switches.put(self._usual)
        return status if status.state == "fault" else demo.status

    def _report(self, status: CameraStatus) -> None:
        self.status = status
        self.table.camera(status)
        feed = self._source.feed if self._source else self._browser if self.choice.kind == "browser" else None
        if feed:
            self.watcher.area = self.profiles.get(feed.profile).area
        else:
            self.clip.clear()
        self.watcher.feed = feed

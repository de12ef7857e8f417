"""The tables whose camera is a browser: each has a feed of its own, and all share one reader and one pool."""

import functools
import threading
import time
from typing import Any

from companion.calibrate.profiles import Profiles
from companion.pipeline.browser_feed import LIVE, SILENT, BrowserFeed, PostedFrame
from companion.pipeline.fair_pool import FairPool
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.worker import FrameWorker
from companion.table.camera_status import CameraStatus
from companion.table.table import Table
from companion.vision.reader import DiceReader

CHECK_EVERY = 1.0  # seconds between looks for a sender that has gone silent


class BrowserCameras:
    def __init__(self, laptop: CameraPipeline | None) -> None:
        self.laptop = laptop  # which has other sources to weigh a browser against
        self._pool = FairPool()
        self._feeds: dict[Table, BrowserFeed] = {}
        self._shared_reader = functools.cache(DiceReader)
        self._watching: set[Table] = set()
        self._lock = threading.RLock()

    def receive(self, table: Table, frame: PostedFrame) -> dict[str, Any]:
        """Raises what `BrowserFeed.receive` does."""
        if self.laptop and table is self.laptop.table:
            return self.laptop.browser_for(frame.sender).receive(frame, self._pool)
        feed = self._feed_for(table)
        reply = feed.receive(frame, self._pool)
        table.camera(LIVE)
        with self._lock:
            if table not in self._watching:
                self._watching.add(table)
                threading.Thread(target=self._watch, args=(table, feed), name="browser", daemon=True).start()
        return reply

    def stop(self, table: Table, sender: str) -> None:
        """The sender has turned its camera off."""
        if self.laptop and table is self.laptop.table:
            self.laptop.browser_stopped(sender)
        elif (feed := self._feeds.get(table)) and feed.stop(sender):
            table.camera(CameraStatus())

    def forget(self, table: Table) -> None:
        """Call it when a table closes."""
        with self._lock:
            if feed := self._feeds.pop(table, None):
                feed.close()

    def _feed_for(self, table: Table) -> BrowserFeed:
        with self._lock:
            if table not in self._feeds:
                worker = FrameWorker(table, Profiles(None), self._shared_reader())
                self._feeds[table] = worker.feed = BrowserFeed(worker)
            return self._feeds[table]

    def _watch(self, table: Table, feed: BrowserFeed) -> None:
        while True:
            time.sleep(CHECK_EVERY)
            with self._lock:
                if feed.status != LIVE:
                    self._watching.discard(table)
                    break
        if feed.status == SILENT:
            feed.drop_picture()
            table.camera(SILENT)

"""Every table's camera behind one interface, whether its frames come from a webcam or from a browser."""

import functools
import threading
import time
from typing import Protocol

from companion.pipeline.browser_feed import LIVE, SILENT, BrowserFeed, FrameReply, PostedFrame
from companion.pipeline.fair_pool import FairPool
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.watcher import TableWatcher
from companion.table.camera_status import CameraStatus
from companion.table.table import Table
from companion.vision.reader import DiceReader

CHECK_EVERY = 1.0  # seconds between looks for a sender that has gone silent


class Camera(Protocol):
    def receive(self, frame: PostedFrame) -> FrameReply:
        """Reads a frame from a browser, which thereby becomes the camera. Raises what `BrowserFeed.receive` does."""

    def sender_stopped(self, sender: str) -> None:
        """That browser has turned its camera off."""

    def stop(self) -> None: ...


class BrowserCamera:
    """The camera of a table that has no source but a browser."""

    def __init__(self, table: Table, reader: DiceReader, pool: FairPool) -> None:
        self._table, watcher = table, TableWatcher(table, reader)
        self._feed = watcher.feed = BrowserFeed(watcher, pool)
        self._lock = threading.Lock()
        self._awaiting_silence = False

    def receive(self, frame: PostedFrame) -> FrameReply:
        reply = self._feed.receive(frame)
        with self._lock:
            if not self._awaiting_silence:
                self._awaiting_silence = True
                threading.Thread(target=self._await_silence, name="browser", daemon=True).start()
            self._table.camera(LIVE)
        return reply

    def sender_stopped(self, sender: str) -> None:
        if self._feed.stop(sender):
            self._table.camera(CameraStatus())

    def stop(self) -> None:
        self._feed.close()

    def _await_silence(self) -> None:
        while True:
            time.sleep(CHECK_EVERY)
            with self._lock:
                if (status := self._feed.status) == SILENT:
                    self._feed.drop_picture()
                    self._table.camera(SILENT)
                if status != LIVE:
                    self._awaiting_silence = False
                    return


class Cameras:
    """The tables whose camera is a browser share one reader, and one pool of threads."""

    def __init__(self, own: CameraPipeline | None = None) -> None:
        self.own = own  # this computer's
        self._by_table: dict[Table, Camera] = {own.table: own} if own else {}
        self._pool, self._reader = FairPool(), functools.cache(DiceReader)
        self._lock = threading.Lock()

    def of(self, table: Table) -> Camera:
        with self._lock:
            if table not in self._by_table:
                self._by_table[table] = BrowserCamera(table, self._reader(), self._pool)
            return self._by_table[table]

    def forget(self, table: Table) -> None:
        """Call it when a table closes."""
        with self._lock:
            if camera := self._by_table.pop(table, None):
                camera.stop()

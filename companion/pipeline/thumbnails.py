"""Small live pictures from the cameras that are not in use. Each is open only while a page keeps asking for it."""

import time
from dataclasses import dataclass

import numpy as np

from companion.camera.devices import Device
from companion.camera.source import CameraError
from companion.camera.webcam import Mode
from companion.pipeline.feed import Feed
from companion.pipeline.opener import webcam_feed

MODE = Mode(320, 240, 15)  # small, so that several cameras fit on one USB bus
LAPSES_AFTER = 3.0  # seconds without a request
RETRY_AFTER = 8.0
MAX_OPEN = 6


@dataclass
class _Thumbnail:
    asked_at: float = 0.0
    retry_at: float = 0.0
    feed: Feed | None = None
    picture: np.ndarray | None = None
    failed: bool = False

    def close(self) -> None:
        feed, self.feed, self.picture = self.feed, None, None
        if feed:
            feed.stop()


class Thumbnails:
    """`poll` and `release` belong to the main thread."""

    def __init__(self) -> None:
        self._by_name: dict[str, _Thumbnail] = {}

    def picture(self, name: str) -> np.ndarray | None:
        """The newest, if there is one yet. Asking has the camera opened, and kept open."""
        thumbnail = self._by_name.get(name)
        if thumbnail is None:
            return None
        thumbnail.asked_at = time.monotonic()
        if (feed := thumbnail.feed) and (item := feed.take(0)):
            thumbnail.picture, thumbnail.failed = item.frame.picture, False
        return thumbnail.picture

    @property
    def failed(self) -> list[str]:
        return [name for name, thumbnail in self._by_name.items() if thumbnail.failed]

    def poll(self, devices: list[Device]) -> None:
        """`devices` are the cameras that may be opened now."""
        free = {device.name: device for device in devices[-MAX_OPEN:]}
        for name in self._by_name.keys() - free.keys():
            self._by_name[name].close()
        self._by_name = {name: self._by_name.get(name) or _Thumbnail() for name in free}
        for name, thumbnail in self._by_name.items():
            now = time.monotonic()
            if now - thumbnail.asked_at > LAPSES_AFTER:
                thumbnail.close()
            elif thumbnail.feed and thumbnail.feed.over:
                self._fail(thumbnail)
            elif not thumbnail.feed and now >= thumbnail.retry_at:
                try:
                    thumbnail.feed = webcam_feed(free[name], MODE)
                except CameraError:
                    self._fail(thumbnail)

    def release(self, name: str) -> None:
        """Most cameras can be opened only once at a time."""
        if thumbnail := self._by_name.get(name):
            thumbnail.close()

    def _fail(self, thumbnail: _Thumbnail) -> None:
        thumbnail.close()
        thumbnail.failed, thumbnail.retry_at = True, time.monotonic() + RETRY_AFTER

"""Starts a feed from whatever was chosen."""

from collections.abc import Callable
from pathlib import Path

from companion.calibrate.profiles import Profiles
from companion.camera import devices
from companion.camera.address import safe_name, without_password
from companion.camera.choice import Choice
from companion.camera.search import Search
from companion.camera.source import CameraError, Source
from companion.camera.stream import open_stream
from companion.camera.video import open_video
from companion.camera.webcam import Mode, needs_main_thread, open_webcam
from companion.pipeline.feed import Feed

DiceWanted = Callable[[], tuple[int, tuple[int, ...]]]  # how many dice the demo should throw, and the values kept


def webcam_feed(device: devices.Device, mode: Mode) -> Feed:
    """Call it on the main thread. Raises CameraError, or leaves the reason in the feed's `fault`."""
    if needs_main_thread():
        webcam = open_webcam(device, mode)
        return Feed(device.name, lambda: webcam)
    return Feed(device.name, lambda: open_webcam(device, mode))


class Opener:
    def __init__(
        self,
        choice: Choice,
        profiles: Profiles,
        wanted: DiceWanted,
        unpaced: bool = False,
        before_opening: Callable[[str], None] = lambda name: None,
    ) -> None:
        """With `unpaced`, a recording is not held to real time. `before_opening` is given each webcam's name."""
        self.choice = choice
        self.search = Search(choice.name if choice.kind == "camera" else None, profiles.remembered, profiles.arrivals)
        self._before_opening = before_opening
        self._profiles, self._wanted, self._unpaced = profiles, wanted, unpaced
        self._has_tried = False

    def open(self) -> Feed:
        """Call it on the main thread. Raises CameraError, or leaves the reason in the feed's `fault`."""
        choice = self.choice
        match choice.kind:
            case "file":
                return Feed(choice.name, lambda: open_video(Path(choice.address)), real_time=not self._unpaced)
            case "stream":
                return self._stream_feed(choice.address)
            case "demo":
                return Feed(choice.name, self._open_demo, simulated=True)
            case "none" | "browser":
                advice = "Name a camera, a video file, a stream or demo."  # only commands get here
                raise CameraError(f"The source {choice.kind} has no pictures here. {advice}")
        cameras, stream = devices.list_cameras(), self._profiles.stream
        is_retry, self._has_tried = self._has_tried, True
        # A remembered stream is waited for, since its app may start later, unless a camera has just been plugged in.
        if choice.kind == "auto" and stream and not (self.search.sees_a_new_one(cameras) and is_retry):
            return self._stream_feed(stream)
        device = self.search.pick(cameras)
        self._before_opening(device.name)
        return webcam_feed(device, self._profiles.get(device.name).mode)

    def _stream_feed(self, address: str) -> Feed:
        profile = without_password(address) or ""
        return Feed(safe_name(address), lambda: open_stream(address), real_time=not self._unpaced, profile=profile)

    def _open_demo(self) -> Source:
        from companion.camera.demo.player import DemoSource  # most runs never need it

        return DemoSource(self._wanted)

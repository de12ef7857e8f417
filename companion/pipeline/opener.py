"""Starts a feed from whatever was chosen."""

from collections.abc import Callable
from pathlib import Path

from companion.calibrate.profiles import Profiles
from companion.camera import devices
from companion.camera.choice import Choice
from companion.camera.search import Search
from companion.camera.source import CameraError, Source
from companion.camera.stream import open_stream
from companion.camera.video import open_video
from companion.camera.webcam import needs_main_thread, open_webcam
from companion.pipeline.feed import Feed

DiceWanted = Callable[[], tuple[int, tuple[int, ...]]]  # how many dice the demo should throw, and the values kept


class Opener:
    def __init__(self, choice: Choice, profiles: Profiles, wanted: DiceWanted, unpaced: bool = False) -> None:
        """With `unpaced`, a recording is not held to real time."""
        self.choice = choice
        self.search = Search(choice.name if choice.kind == "camera" else None, profiles.remembered)
        self._profiles, self._wanted, self._unpaced = profiles, wanted, unpaced

    def open(self) -> Feed:
        """Call it on the main thread. Raises CameraError, or leaves the reason in the feed's `fault`."""
        choice = self.choice
        match choice.kind:
            case "file":
                return Feed(choice.name, lambda: open_video(Path(choice.address)), real_time=not self._unpaced)
            case "stream":
                return Feed(choice.name, lambda: open_stream(choice.address), real_time=not self._unpaced)
            case "demo":
                return Feed(choice.name, self._open_demo, simulated=True)
            case "none" | "browser":
                advice = "Name a camera, a video file, a stream or demo."
                raise CameraError(f"The source {choice.kind} has no pictures here. {advice}")
        device = self.search.pick(devices.list_cameras())
        mode = self._profiles.get(device.name).mode
        if needs_main_thread():
            webcam = open_webcam(device, mode)
            return Feed(device.name, lambda: webcam)
        return Feed(device.name, lambda: open_webcam(device, mode))

    def _open_demo(self) -> Source:
        from companion.camera.demo.player import DemoSource  # most runs never need it

        return DemoSource(self._wanted)

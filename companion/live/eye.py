"""The table's eye: decides which source is in use, the demo included, and tells the board how it is doing."""

import logging
import queue
import time
from pathlib import Path

import cv2

from companion.calibrate.area import SetUpError
from companion.calibrate.profiles import Profiles
from companion.camera import devices
from companion.camera.choice import Choice, choose
from companion.camera.video import open_video
from companion.live.looker import Looker, View
from companion.live.mishaps import Mishaps
from companion.live.opening import Opener
from companion.live.supply import Supply
from companion.table.messages import CameraStatus
from companion.table.table import Table

log = logging.getLogger(__name__)

LIST_EVERY = 2.0  # seconds between listings of the cameras, while anyone needs them
DEMO_STEP_EVERY = 1.0
OFF = CameraStatus("", "none", "The camera is off. Type the throws.")
BROKEN = "The dice cannot be read just now. Type the throws; the terminal has the details."


class Eye:
    """`start`, `tend` and `stop` belong to the main thread, where macOS must open cameras. The rest suit any thread."""

    def __init__(self, table: Table, source: str | None, data_dir: Path) -> None:
        self.profiles = Profiles(data_dir)
        self.looker = Looker(table, self.profiles)
        self.choice = Choice("none")
        self.status = OFF
        self._table, self._source = table, source
        self._switches: queue.SimpleQueue[Choice] = queue.SimpleQueue()
        self._supply: Supply | None = None
        self._demo: Supply | None = None  # beside the supply, which goes on looking for a camera
        self._may_demo = source is None
        self._remembered = False
        self._cameras: list[devices.Device] = []
        self._list_wanted = False
        self._listed_at = self._stepped_at = -float("inf")
        self._told: CameraStatus | None = None
        self._mishaps = Mishaps("Tending the camera")

    def start(self) -> None:
        """Raises CameraError for a source that can never work."""
        cv2.setNumThreads(1)  # our pictures are small, and idle workers spin
        self.switch(self._source)
        self.looker.start()
        self.tend()

    def switch(self, source: str | None) -> None:
        """Takes effect at the next `tend`. Raises CameraError, and changes nothing, if it can never work."""
        choice = choose(source)
        if choice.kind == "file":
            open_video(Path(choice.address)).close()
        self._switches.put(choice)

    def tend(self) -> None:
        try:
            while not self._switches.empty():
                self._adopt(self._switches.get())
            if self._supply:
                self._supply.tend()
            self._tend_demo()
            self._tend_cameras()
            if (trial := self.looker.trial) and trial.lapsed:
                self.looker.trial = None
            self._report()
        except Exception:
            self._mishaps.note()

    def stop(self) -> None:
        self.looker.feed = None
        for supply in filter(None, (self._supply, self._demo)):
            supply.drop()
        self._supply = self._demo = None
        self.looker.stop()

    @property
    def view(self) -> View | None:
        """What the source in use last showed, unless it has failed since."""
        view = self.looker.view
        return view if view and view.feed is self.looker.feed and self.status.state != "fault" else None

    def cameras(self) -> list[devices.Device]:
        """As last listed. Asking has them listed again soon."""
        self._list_wanted = True
        return self._cameras

    def _adopt(self, choice: Choice) -> None:
        self.looker.feed = self.looker.trial = None
        if self._supply:
            self._supply.drop()
        self.choice, self._remembered = choice, False
        self._supply = None if choice.kind in ("demo", "none") else self._new_supply(choice)
        if choice.kind == "demo":
            self._start_demo()
        else:
            self._stop_demo()

    def _new_supply(self, choice: Choice) -> Supply:
        return Supply(Opener(choice, self.profiles, lambda: ((wanted := self.looker.wanted()).dice, wanted.kept)))

    def _start_demo(self) -> None:
        if not self._demo:
            self._table.start_demo()
            self._demo = self._new_supply(choose("demo"))

    def _stop_demo(self) -> None:
        if self._demo:
            self.looker.feed = None
            self._demo.drop()
            self._demo = None
            if self._table.in_demo:
                self._table.stop_demo()

    def _tend_demo(self) -> None:
        no_camera = bool(self._supply and self._supply.status.state == "none")
        if self._may_demo and no_camera and not self._table.has_saved_game():
            self._start_demo()
        self._may_demo = False  # only at start-up: later it would push a lesson off the board
        if self._demo and not self._table.in_demo and not self._supply:  # the teacher has started a real game
            self._adopt(Choice("auto"))
        elif self._demo and (not self._table.in_demo or (self._supply and not no_camera)):
            self._stop_demo()
        if self._demo:
            self._demo.tend()
            idle = self._demo.feed and getattr(self._demo.feed.source, "idle", False)
            if idle and not self.looker.trial and time.monotonic() - self._stepped_at >= DEMO_STEP_EVERY:
                self._stepped_at = time.monotonic()
                self._table.demo_step()

    def _tend_cameras(self) -> None:
        supply = self._supply if self._supply and self._supply.status.state == "live" else None
        if supply and self.choice.kind == "camera" and not self._remembered:
            self._remembered = True
            try:
                self.profiles.remember(supply.status.source)
            except SetUpError as error:
                log.warning("The choice of camera could not be remembered. %s", error)
        making_do = supply is not None and self.choice.kind == "auto" and supply.opener.search.making_do
        if (making_do or self._list_wanted) and time.monotonic() - self._listed_at >= LIST_EVERY:
            self._cameras, self._list_wanted, self._listed_at = devices.list_cameras(), False, time.monotonic()
            if supply and making_do and supply.opener.search.sees_better(self._cameras):
                supply.drop()

    def _report(self) -> None:
        supply = self._demo or self._supply
        self.looker.feed = supply.feed if supply else None
        status = supply.status if supply else OFF
        if status.state == "live" and self.looker.mishaps.persistent:
            status = CameraStatus(status.source, "fault", BROKEN)
        elif self._demo and status.state != "fault":
            looking = " No camera found: plug one in to use real dice." if self._supply else ""
            status = CameraStatus(self._demo.opener.choice.name, "demo", f"These dice are simulated.{looking}")
        self.status = status
        if status != self._told:
            self._table.camera(status)
            self._told = status

"""What is remembered about each camera, by name, in cameras.json in the data folder."""

import itertools
import json
import logging
import operator
import os
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from companion.calibrate.area import Area, SetUpError, parse_area
from companion.camera.address import safe_name, without_password
from companion.camera.choice import DEMO_NAME, choose
from companion.camera.search import Arrivals
from companion.camera.source import CameraError
from companion.camera.webcam import Mode
from companion.messages import Words, joined, msg
from companion.shipped import shipped
from companion.storage.errors import NotSaved

log = logging.getLogger(__name__)

VERSION = 3


class ProfileNotSavedError(NotSaved):
    """The change holds until Dice Companion stops."""


@dataclass(frozen=True)
class Profile:
    mode: Mode
    area: Area | None  # None for the whole picture
    confirmed: bool  # by test throws, since the area was last changed


def _parse(fields: dict[str, Any]) -> Profile:
    mode = Mode(**fields["mode"])
    if not all(type(number) is int and 0 < number <= 8192 for number in asdict(mode).values()):
        raise ValueError("the mode must be whole numbers from 1 to 8192")
    area = None if fields["area"] is None else parse_area(fields["area"])
    return Profile(mode, area, fields["confirmed"] is True)


def _stream_address(saved: object) -> str | None:
    with suppress(CameraError):
        if isinstance(saved, str) and (choice := choose(saved)).kind == "stream":
            return choice.address
    return None


class Profiles:
    def __init__(self, data_dir: Path | None) -> None:
        """With no folder, every camera has the default profile and nothing is saved."""
        self.remembered: str | None = None  # the camera that was last chosen
        self.stream: str | None = None  # or the stream; its password is held only in memory
        self.off = False  # the teacher chose to play with no camera
        self.arrivals: Arrivals = {}
        self._saved_arrivals: Arrivals = {}
        self.problem: Words = ""  # why the file was not used
        self._default = json.loads(shipped("calibration/default-profile.json").read_bytes())
        self._path = data_dir / "cameras.json" if data_dir else None
        self._profiles: dict[str, Profile] = {}
        self._damaged = self._off_limits = False
        self._lock = threading.Lock()
        if self._path:
            self._load(self._path)
        if self.problem:
            log.warning("%s", self.problem)

    def get(self, camera: str) -> Profile:
        """`camera` is a name, or a stream's address without its password."""
        # Version 1 had one profile for all the streams of a host.
        shared = self._profiles.get(safe_name(camera)) if "://" in camera else None
        return self._profiles.get(camera) or shared or _parse(self._default)

    def change(self, camera: str, **changes: Any) -> None:
        """The change holds for this run even when it cannot be saved, which raises ProfileNotSavedError."""
        with self._lock:
            self._profiles[camera] = replace(self.get(camera), **changes)
            if camera != DEMO_NAME:
                self._save()

    def remember(self, camera: str | None = None, stream: str | None = None) -> None:
        with self._lock:
            if (camera, stream, False) != (self.remembered, self.stream, self.off):
                self.remembered, self.stream, self.off = camera, stream, False
                self._save()

    def turn_off(self, off: bool) -> None:
        """If it cannot be saved, the camera merely comes on again at the next start."""
        with self._lock, suppress(ProfileNotSavedError):
            if off != self.off:
                self.off = off
                self._save()

    def forget_stream(self) -> None:
        """Its address, and the profile that is saved under that."""
        with self._lock:
            if self.stream:
                self._profiles.pop(without_password(self.stream) or "", None)
                self.stream = None
                self._save()

    def save_arrivals(self) -> None:
        """Only if they have changed. They are a mere hint, so a failure is not worth a message or a second try."""
        with self._lock, suppress(ProfileNotSavedError):
            if self.arrivals != self._saved_arrivals and not self._damaged:
                self._saved_arrivals = dict(self.arrivals)
                self._save()

    def _load(self, path: Path) -> None:
        try:
            saved = json.loads(path.read_bytes())
            if saved["version"] > VERSION:
                self._off_limits = True
                self.problem = msg(
                    "{file} is from a newer Dice Companion, so it is left alone. Update to use it.", file=path.name
                )
                return
            arrivals = {name: operator.index(order) for name, order in saved.get("arrivals", {}).items()}
            self._profiles = {name: _parse(self._default | fields) for name, fields in saved["profiles"].items()}
            self.arrivals, self._saved_arrivals = arrivals, dict(arrivals)
            self.stream, self.off = _stream_address(saved.get("stream")), saved.get("off") is True
            self.remembered = saved["camera"] if isinstance(saved.get("camera"), str) else None
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._off_limits = True
            self.problem = msg("{file} cannot be read: {cause}.", file=path.name, cause=error.strerror)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError, SetUpError):
            self._damaged = True
            self.problem = msg(
                "{file} is damaged, so the camera's set-up starts afresh. The old file will be kept.", file=path.name
            )

    def _save(self) -> None:
        if self._off_limits:
            raise ProfileNotSavedError(joined([msg("This holds until you stop, but was not saved."), self.problem]))
        if self._path is None:
            return
        profiles = {name: asdict(profile) for name, profile in self._profiles.items() if name != DEMO_NAME}
        saved = {
            "version": VERSION,
            "camera": self.remembered,
            "stream": self.stream and without_password(self.stream),
            "off": self.off,
            "arrivals": dict(self.arrivals),
            "profiles": profiles,
        }
        draft = self._path.with_suffix(".new")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("w", encoding="utf-8") as file:
                json.dump(saved, file, indent=2)
                file.flush()
                os.fsync(file.fileno())
            if self._damaged and self._path.exists():
                names = (self._path.with_suffix(f".damaged-{number}.json") for number in itertools.count(1))
                self._path.rename(next(name for name in names if not name.exists()))
            self._damaged, self.problem = False, ""
            draft.replace(self._path)
        except OSError as error:
            raise ProfileNotSavedError(
                msg("This holds until you stop, but was not saved: {cause}.", cause=error.strerror)
            ) from None

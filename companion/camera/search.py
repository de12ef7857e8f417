"""Decides which of the cameras to try next."""

import re

from companion.camera.devices import Device
from companion.camera.source import CameraError

# A laptop's own camera faces the teacher, so one that was plugged in is more likely to face the table.
BUILT_IN = re.compile(r"integrated|built.?in|internal|facetime|macbook|facing|front|rear|truevision|easycam", re.I)
UNLIKELY = re.compile(r"virtual|\bIR\b|infrared|iphone|desk view|dummy", re.I)


class NoCameraError(CameraError):
    """There is no camera at all, and none was asked for."""


class Search:
    def __init__(self, asked: str | None = None, remembered: str | None = None) -> None:
        """`asked` is a name, part of one or a number; without it any camera will do, the remembered one first."""
        self._asked, self._remembered = asked, remembered
        self._tried: Device | None = None
        self._tries = 0
        self._in_use: str | None = None
        self._present: set[str] = set()
        self._passed_over: set[str] = set()

    def pick(self, devices: list[Device]) -> Device:
        self._present = {device.name for device in devices}
        candidates = self._candidates(devices)
        if not candidates:
            raise self._missing(devices)
        # Better to say that the likeliest is busy than to turn to a camera that faces the room.
        likeliest = [device for device in candidates if self._rank(device.name) == self._rank(candidates[0].name)]
        self._tried = likeliest[self._tries % len(likeliest)]
        self._tries += 1
        return self._tried

    def worked(self) -> None:
        """The last pick gave pictures. If it is unplugged, wait for it or a new one: the rest face elsewhere."""
        if self._tried:
            self._in_use, self._tries = self._tried.name, 0
            self._passed_over = self._present - {self._in_use}

    @property
    def is_second_best(self) -> bool:
        """Whether a better camera than the one in use may yet be plugged in."""
        if self._asked or not self._in_use:
            return False
        return self._rank(self._in_use) > (0 if self._remembered else 1)

    def sees_better(self, devices: list[Device]) -> bool:
        best = self._candidates(devices)[:1]
        return bool(best and self._in_use and self._rank(best[0].name) < self._rank(self._in_use))

    def _rank(self, name: str) -> int:
        return 0 if name == self._remembered else 3 if UNLIKELY.search(name) else 2 if BUILT_IN.search(name) else 1

    def _candidates(self, devices: list[Device]) -> list[Device]:
        if self._asked is None:
            devices = [device for device in devices if device.name not in self._passed_over]
            return sorted(devices, key=lambda device: self._rank(device.name))
        if self._in_use:
            return [device for device in devices if device.name == self._in_use]
        if self._asked.isdecimal():
            return [device for device in devices if device.number == int(self._asked)]
        asked = self._asked.casefold()
        exact = [device for device in devices if device.name.casefold() == asked]
        return exact or [device for device in devices if asked in device.name.casefold()]

    def _missing(self, devices: list[Device]) -> CameraError:
        if self._in_use:
            return CameraError(f"{self._in_use} is unplugged. Plug it in again, or type the throws.")
        if self._asked is None:
            return NoCameraError("No camera found. Plug one in, or type the throws.")
        others = ", ".join(f"{device.name} ({device.number})" for device in devices)
        choice = f", or choose one of these: {others}" if devices else ", or type the throws"
        return CameraError(f'There is no camera "{self._asked}". Plug it in{choice}.')

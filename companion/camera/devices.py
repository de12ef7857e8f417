"""The cameras that are plugged in, by name: their numbers change from one day to the next."""

import logging
import sys
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import cv2

log = logging.getLogger(__name__)

# Best first. On Windows, some document cameras and most virtual ones are known only to DirectShow.
BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,), "linux": (cv2.CAP_V4L2,)}
SYSTEM = sys.platform


@dataclass(frozen=True)
class Device:
    name: str
    number: int  # as `companion cameras` shows it
    ways: tuple[tuple[int, int], ...]  # OpenCV's (index, back end) for each way of opening it, best first
    path: str = ""


def _enumerate(backend: int) -> list[Any]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras  # slow to import on macOS, and files do not need it

        return enumerate_cameras(backend)
    except Exception as error:  # one broken driver or back end must not hide the others
        log.debug("Back end %d could not list its cameras: %r", backend, error)
        return []


def list_cameras() -> list[Device]:
    """Opens none of them. Call it on the main thread: only there does macOS hear of a camera being plugged in."""
    devices: dict[str, Device] = {}
    for backend in BACKENDS.get(SYSTEM, ()):
        seen: Counter[str] = Counter()
        for camera in sorted(_enumerate(backend), key=lambda camera: (str(camera.path), camera.index)):
            name = " ".join(str(camera.name or "Camera").split())
            seen[name] += 1
            if seen[name] > 1:
                name = f"{name} ({seen[name]})"
            way = (camera.index, backend)
            if known := devices.get(name):
                devices[name] = replace(known, ways=(*known.ways, way))
            else:
                taken = {device.number for device in devices.values()}
                number = max(taken) + 1 if camera.index in taken else camera.index
                devices[name] = Device(name, number, (way,), camera.path or "")
    return sorted(devices.values(), key=lambda device: device.number)

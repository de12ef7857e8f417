"""The cameras that are plugged in, by name: their numbers change from one day to the next."""

import functools
import logging
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2

log = logging.getLogger(__name__)

# Best first. On Windows, some document cameras and most virtual ones are known only to DirectShow.
BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,), "linux": (cv2.CAP_V4L2,)}
SYSTEM = sys.platform
SYSFS = Path("/sys/class/video4linux")
# Linux drivers whose video nodes are no webcams, by the names that the kernel gives those nodes. The first give
# a sensor's raw data, which only libcamera can develop. The last are codecs and image processors.
RAW_SENSORS = {
    "Built-in camera (Intel IPU)": re.compile(r"(intel )?ipu\d", re.I),
    "Raspberry Pi ribbon camera": re.compile(r"unicam(-|$)|rp1-cfe"),
}
NOT_CAMERAS = re.compile(r"bcm2835-(isp|codec)|pispbe|rpivid|rpi-hevc")
UNLISTED_NUMBERS = (0, 1)


@dataclass(frozen=True)
class Device:
    name: str
    number: int  # as `companion cameras` shows it
    ways: tuple[tuple[int, int], ...]  # OpenCV's (index, back end) for each way of opening it; a raw sensor has none
    path: str = ""
    usb_id: tuple[int, int] | None = None  # vendor and product; virtual cameras have none
    removable: bool = False  # only Linux says
    listed: bool = True  # false for a guess, made when the system cannot list its cameras


def list_cameras() -> list[Device]:
    """Opens none of them. Call it on the main thread: only there does macOS hear of a camera being plugged in."""
    backends = BACKENDS.get(SYSTEM, (cv2.CAP_ANY,))
    listings = {backend: found for backend in backends if (found := _listing(backend)) is not None}
    if not listings:
        return [Device(f"Camera {n}", n, tuple((n, each) for each in backends), listed=False) for n in UNLISTED_NUMBERS]
    devices: dict[str, Device] = {}
    for backend, found in listings.items():
        for device in _devices(found, backend):
            if known := devices.get(device.name):
                devices[device.name] = replace(known, ways=known.ways + device.ways)
            else:
                taken = {each.number for each in devices.values()}
                devices[device.name] = replace(device, number=max(taken) + 1) if device.number in taken else device
    return sorted(devices.values(), key=lambda device: device.number)


def _enumerate(backend: int) -> list[Any]:
    from cv2_enumerate_cameras import enumerate_cameras  # slow to import on macOS, and files do not need it

    return enumerate_cameras(backend)


def _listing(backend: int) -> list[Any] | None:
    """None if it fails, as on Windows for ARM. One broken back end must not hide the others."""
    try:
        return _enumerate(backend)
    except Exception as error:
        _warn_once(backend, type(error).__name__)
        return None


@functools.cache
def _warn_once(backend: int, error: str) -> None:
    log.warning("The cameras could not be listed (back end %d: %s).", backend, error)


def _devices(found: list[Any], backend: int) -> list[Device]:
    devices, seen = [], Counter[str]()
    for camera in sorted(found, key=lambda camera: (str(camera.path), camera.index)):
        name = " ".join(str(camera.name or "Camera").split())
        linux = backend == cv2.CAP_V4L2
        if linux and NOT_CAMERAS.match(name):
            continue
        if linux and (sensor := next((each for each, nodes in RAW_SENSORS.items() if nodes.match(name)), None)):
            devices.append(Device(sensor, camera.index, ()))
            continue
        seen[name] += 1
        vendor, product = getattr(camera, "vid", None), getattr(camera, "pid", 0)
        devices.append(
            Device(
                name if seen[name] == 1 else f"{name} ({seen[name]})",
                camera.index,
                ((camera.index, backend),),
                camera.path or "",
                (vendor, product) if vendor else None,
                removable=linux and _is_removable(camera.index),
            )
        )
    return devices


def _is_removable(index: int) -> bool:
    with suppress(OSError):
        return (SYSFS / f"video{index}" / "device" / ".." / "removable").read_text("ascii").strip() == "removable"
    return False

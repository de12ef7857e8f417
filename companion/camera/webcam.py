"""Opens a webcam on Windows, macOS or Linux, and says why when it cannot."""

import os
from dataclasses import dataclass

import cv2

from companion.camera import devices
from companion.camera.capture import LiveCapture, await_picture, prepare_opencv
from companion.camera.devices import Device
from companion.camera.source import CameraError

FIRST_PICTURE = 2.5  # seconds to wait for it
FROZEN_AFTER = 3.0  # a working sensor's noise makes every picture differ


@dataclass(frozen=True)
class Mode:
    """What a camera is asked for. It gives the nearest that it has."""

    width: int = 1280
    height: int = 720
    fps: int = 30


def needs_main_thread() -> bool:
    """macOS can show its permission prompt only from there."""
    return devices.SYSTEM == "darwin"


def open_webcam(device: Device, mode: Mode) -> LiveCapture:
    prepare_opencv()
    lost = f"{device.name} stopped sending pictures. Check its cable, or type the throws."
    # Last of all as it comes: some cameras accept a mode and then send nothing.
    for (index, backend), asked in [*((way, mode) for way in device.ways), (device.ways[0], None)]:
        capture = cv2.VideoCapture(index, backend)
        if _gives_pictures(capture, backend, asked):
            # DirectShow's grab() does not wait for a frame, so nothing can be skipped there.
            return LiveCapture(capture, lost, FROZEN_AFTER, can_skip=backend != cv2.CAP_DSHOW)
        capture.release()
    raise CameraError(_why_not(device))


def _gives_pictures(capture: cv2.VideoCapture, backend: int, mode: Mode | None) -> bool:
    if not capture.isOpened():
        return False
    try:
        for setting, value in _settings(backend, mode) if mode else ():
            capture.set(setting, value)
    except cv2.error:
        return False
    return await_picture(capture, FIRST_PICTURE) is not None  # on Windows a busy camera opens, then fails to read


def _settings(backend: int, mode: Mode) -> list[tuple[int, int]]:
    """Uncompressed 720p fits down a USB 2 cable only 10 times a second, so ask for MJPG where that can be done."""
    size = [(cv2.CAP_PROP_FRAME_WIDTH, mode.width), (cv2.CAP_PROP_FRAME_HEIGHT, mode.height)]
    rate = (cv2.CAP_PROP_FPS, mode.fps)
    mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    if backend == cv2.CAP_V4L2:
        return [mjpg, *size, rate]  # the sizes and rates on offer depend on the format
    if backend == cv2.CAP_DSHOW:
        return [*size, rate, mjpg]  # a change of size or rate forgets the format
    return [*size, rate]  # the others choose the format themselves; to Media Foundation, FOURCC means the output's


def _why_not(device: Device) -> str:
    if devices.SYSTEM == "darwin":
        return (
            f"macOS has not let me use {device.name}. Click Allow if it asks; otherwise switch on your terminal in "
            "System Settings > Privacy & Security > Camera, and start again."
        )
    if devices.SYSTEM == "win32":
        return (
            f"{device.name} is busy or blocked. Close other programs that use it, and let desktop apps use the camera "
            "in Settings > Privacy & security > Camera."
        )
    if os.access(device.path, os.F_OK) and not os.access(device.path, os.R_OK | os.W_OK):
        return f"You are not allowed to use {device.name}. Ask to be added to the video group, then log in again."
    return f"{device.name} is busy or not answering. Close other programs that use it, or unplug it and plug it in."

"""Opens a webcam on Windows, macOS or Linux, and says why when it cannot."""

import importlib
import os
from dataclasses import dataclass

import cv2

from companion.camera import devices
from companion.camera.capture import LiveCapture, await_picture, prepare_opencv
from companion.camera.devices import Device
from companion.camera.source import USE_BROWSER, CameraError
from companion.messages import Text, joined, msg

FIRST_PICTURE = 2.5  # seconds to wait for it
FROZEN_AFTER = 3.0  # a working sensor's noise makes every picture differ
MAC_RESTRICTED, MAC_AUTHORISED = 1, 3  # of AVAuthorizationStatus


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
    lost = msg("{camera} stopped sending pictures. Check its cable, or type the throws.", camera=device.name)
    # Last of all as it comes: some cameras accept a mode and then send nothing.
    for way, asked in [*((way, mode) for way in device.ways), *((way, None) for way in device.ways[:1])]:
        capture, backend = cv2.VideoCapture(*way), way[1]
        # Some cameras give only black through Media Foundation, and work through DirectShow.
        if _gives_pictures(capture, backend, asked, may_be_black=not asked or way == device.ways[-1]):
            # DirectShow's grab() does not wait for a frame, so nothing can be skipped there.
            return LiveCapture(capture, lost, FROZEN_AFTER, can_skip=backend != cv2.CAP_DSHOW)
        capture.release()
    raise CameraError(_why_not(device))


def _gives_pictures(capture: cv2.VideoCapture, backend: int, mode: Mode | None, may_be_black: bool) -> bool:
    if not capture.isOpened():
        return False
    try:
        for setting, value in _settings(backend, mode) if mode else ():
            capture.set(setting, value)
    except cv2.error:
        return False
    # On Windows a busy camera opens, then fails to read.
    return await_picture(capture, FIRST_PICTURE, may_be_black) is not None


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


def _why_not(device: Device) -> Text:
    if not device.ways:
        return joined(
            [
                msg("{camera} is of a kind that Dice Companion cannot open. Plug in a USB webcam.", camera=device.name),
                USE_BROWSER,
            ]
        )
    if not device.listed:
        return joined([msg("This computer cannot list its cameras, and none has answered."), USE_BROWSER])
    if devices.SYSTEM == "darwin" and (permission := _mac_permission()) != MAC_AUTHORISED:
        if permission == MAC_RESTRICTED:
            return msg("Cameras are switched off on this Mac by whoever manages it. Ask them, or type the throws.")
        return joined(
            [
                msg(
                    "macOS has not let me use {camera}. Click Allow if it asks; otherwise switch on Terminal in "
                    "System Settings > Privacy & Security > Camera, and start again.",
                    camera=device.name,
                ),
                USE_BROWSER,
            ]
        )
    if devices.SYSTEM == "win32":
        return joined(
            [
                msg(
                    "{camera} is busy or blocked. Close other programs that use it, and let desktop apps use the "
                    "camera in Settings > Privacy & security > Camera.",
                    camera=device.name,
                ),
                USE_BROWSER,
            ]
        )
    if os.access(device.path, os.F_OK) and not os.access(device.path, os.R_OK | os.W_OK):
        return msg(
            "You are not allowed to use {camera}. Ask to be added to the video group, then log in again.",
            camera=device.name,
        )
    return joined(
        [
            msg(
                "{camera} is busy or not answering. Close other programs that use it, or unplug it and plug it in.",
                camera=device.name,
            ),
            USE_BROWSER,
        ]
    )


def _mac_permission() -> int | None:
    try:
        framework = importlib.import_module("AVFoundation")  # installed with cv2-enumerate-cameras
    except ImportError:
        return None
    return framework.AVCaptureDevice.authorizationStatusForMediaType_(framework.AVMediaTypeVideo)

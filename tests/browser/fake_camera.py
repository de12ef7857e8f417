"""Cameras for Chromium, fed with rendered frames."""

import base64
from pathlib import Path

import cv2

from tests.camera.posting import jpeg_of

FPS = 10  # as the page sends them


def add_scripted_camera(page):
    """Call it before the page is opened."""
    page.context.add_init_script(path=Path(__file__).with_name("fake_camera.js"))


def start_showing(page, pictures):
    """Plays pictures to the scripted camera. The last stays in view."""
    jpegs = [base64.b64encode(jpeg_of(picture, 90)).decode() for picture in pictures]
    page.evaluate("(jpegs) => { window.shown = false; fakeCamera.show(jpegs).then(() => (shown = true)); }", jpegs)


def finish_showing(page):
    page.wait_for_function("() => window.shown", polling=100, timeout=180_000)


def show(page, pictures):
    start_showing(page, pictures)
    finish_showing(page)


def chromium_camera(path, picture):
    """Writes a Y4M file, and returns the arguments with which Chromium shows it as its only camera."""
    header = f"YUV4MPEG2 W{picture.shape[1]} H{picture.shape[0]} F{FPS}:1 Ip A1:1 C420jpeg\nFRAME\n"
    path.write_bytes(header.encode() + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
    ]

import os
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.camera.devices import list_cameras
from companion.camera.source import CameraError
from companion.camera.webcam import Mode, open_webcam

SIZE = [(cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)]
RATE, MJPG = (cv2.CAP_PROP_FPS, 30), (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))


def open_first():
    return open_webcam(list_cameras()[0], Mode())


@pytest.mark.parametrize(
    ("system", "backend", "settings"),
    [
        ("linux", cv2.CAP_V4L2, [MJPG, *SIZE, RATE]),
        ("win32", cv2.CAP_DSHOW, [*SIZE, RATE, MJPG]),
        ("win32", cv2.CAP_MSMF, [*SIZE, RATE]),
        ("darwin", cv2.CAP_AVFOUNDATION, [*SIZE, RATE]),
    ],
)
def test_each_back_end_is_asked_in_the_order_that_it_needs(rig, system, backend, settings):
    rig.run_on(system)
    camera = rig.plug_in("Webcam", backends=(backend,))
    open_first()
    assert [capture.settings for capture in camera.captures] == [settings]


def test_windows_falls_back_to_directshow(rig):
    rig.run_on("win32")
    camera = rig.plug_in("Webcam", chokes_on=lambda capture: capture.backend == cv2.CAP_MSMF)
    open_first()
    assert [(c.backend, c.opened) for c in camera.captures] == [(cv2.CAP_MSMF, False), (cv2.CAP_DSHOW, True)]


@pytest.mark.parametrize(
    ("camera", "backend"),
    [
        ({"black_on": (cv2.CAP_MSMF,)}, cv2.CAP_DSHOW),
        ({"black_on": (cv2.CAP_MSMF,), "chokes_on": lambda capture: capture.backend == cv2.CAP_DSHOW}, cv2.CAP_MSMF),
    ],
)
def test_black_from_media_foundation_is_taken_only_if_directshow_fails(rig, camera, backend):
    rig.run_on("win32")
    camera = rig.plug_in("Webcam", **camera)
    open_first()
    assert [capture.backend for capture in camera.captures if capture.opened] == [backend]


@pytest.mark.parametrize(("status", "words"), [(0, "Allow"), (1, "manages it"), (2, "Allow"), (3, "is busy")])
def test_a_mac_blames_the_permission_only_when_it_is_missing(rig, monkeypatch, status, words):
    device = SimpleNamespace(authorizationStatusForMediaType_={"vide": status}.get)
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide"))
    rig.run_on("darwin")
    rig.plug_in("Webcam", opens=False)
    with pytest.raises(CameraError, match=words):
        open_first()


def test_a_camera_that_chokes_on_the_mode_is_taken_as_it_comes(rig):
    rig.plug_in("Webcam", chokes_on=lambda capture: capture.settings)
    assert open_first().read().picture.shape == (90, 160, 3)


@pytest.mark.parametrize(
    ("system", "fault", "advice"),
    [
        ("linux", {"opens": False}, "busy or not answering"),
        ("win32", {"sends": False}, "busy or blocked.*Privacy"),
        ("darwin", {"opens": False}, "macOS has not let me.*Allow"),
    ],
)
def test_a_busy_or_refused_camera_is_explained_and_let_go(rig, system, fault, advice):
    rig.run_on(system)
    camera = rig.plug_in("Webcam", **fault)
    with pytest.raises(CameraError, match=advice):
        open_first()
    assert not camera.held


def test_linux_tells_refused_from_busy(rig, monkeypatch):
    rig.plug_in("Webcam", opens=False, path="/dev/video0")
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.F_OK)
    with pytest.raises(CameraError, match="video group"):
        open_first()


def test_one_spoilt_frame_is_passed_over(rig):
    camera = rig.plug_in("Webcam")
    webcam = open_first()
    camera.error = cv2.error("imdecode failed")
    assert [webcam.read().index for _ in range(2)] == [0, 1]


@pytest.mark.parametrize(
    "picture",
    [np.full((9, 16), 120, np.uint8), np.full((9, 16, 4), 120, np.uint8), np.full((9, 16), 120 * 257, np.uint16)],
    ids=["grey", "alpha", "16-bit"],
)
def test_every_kind_of_frame_comes_as_three_bytes_a_pixel(rig, picture):
    rig.plug_in("Webcam", picture=picture, frozen=True)
    np.testing.assert_array_equal(open_first().read().picture, np.full((9, 16, 3), 120, np.uint8), strict=True)

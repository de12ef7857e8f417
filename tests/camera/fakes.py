"""Stand-ins for cameras: webcams behind a fake `cv2.VideoCapture`, a real stream on loopback, and drawn dice."""

import contextlib
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np

from companion.camera import capture, devices, webcam
from companion.camera.demo.stage import Stage
from companion.pipeline.feed import Feed

FRAME_SECONDS = 1 / 30
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
CORNERS, MIDDLE = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(0, 0)]
PIPS = {1: MIDDLE, 2: CORNERS[:2], 3: CORNERS[:2] + MIDDLE, 4: CORNERS, 5: CORNERS + MIDDLE}
PIPS[6] = [*CORNERS, (-1, 0), (1, 0)]


def table_with(*dice, edge=40, size=(640, 360), cloth=(70, 120, 60)):
    """White dice, each given as (value, x, y), seen from overhead."""
    fine = 3
    picture = np.full((size[1] * fine, size[0] * fine, 3), cloth, np.uint8)
    shadow, half, bend = tuple(0.6 * level for level in cloth), edge * fine // 2, edge * fine // 7
    for value, x, y in dice:
        for colour, shift in ((shadow, half // 5), ((228, 232, 235), 0)):
            square = SQUARE * (half - bend) + (x * fine + shift, y * fine + shift)
            cv2.fillPoly(picture, [square], colour)
            cv2.polylines(picture, [square], True, colour, 2 * bend)
        for across, down in PIPS[value]:
            centre = (x * fine + across * half // 2, y * fine + down * half // 2)
            cv2.circle(picture, centre, round(0.19 * half), (25, 25, 25), cv2.FILLED)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def staged(*values):
    """The demo's table, with these dice lying on it."""
    stage = Stage(seed=1)
    stage.put(values)
    return next(stage.wait(1)).picture


def throwing(*throws):
    """The frames of a hand that throws each set of values, and collects the one before."""
    stage = Stage(seed=1)
    for values in throws:
        yield from stage.collect()
        yield from stage.wait(0.7)
        yield from stage.throw(values)
        yield from stage.wait(1)


def with_noise(picture, number):
    """Like a sensor's, it differs from each frame to the next."""
    return cv2.add(picture, (number % 3,) * 4)


def write_video(path, pictures, fps=30, codec="MJPG"):
    pictures = list(pictures)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path


@dataclass
class Webcam:
    """Tests cause a fault by changing a field while it is in use."""

    name: str
    picture: np.ndarray = field(default_factory=lambda: np.full((90, 160, 3), 120, np.uint8))
    script: Iterator = field(default_factory=lambda: iter(()))  # frames to show; the last one stays
    in_script: bool = False
    path: str = ""
    usb: tuple | None = None  # vendor and product
    black_on: tuple = ()  # back ends
    backends: tuple = (cv2.CAP_V4L2, cv2.CAP_MSMF, cv2.CAP_DSHOW, cv2.CAP_AVFOUNDATION)
    opens: bool = True
    sends: bool = True
    frozen: bool = False
    chokes_on: object = None  # a function of the capture: true if it then sends nothing
    error: Exception | None = None  # raised by the next read
    slow: bool = False  # opening blocks
    blocked: bool = False  # reading blocks
    captures: list = field(default_factory=list)
    sent: int = 0

    @property
    def held(self):
        return any(capture.opened for capture in self.captures)


class Clock(threading.local):
    """The time in a camera's thread. In a script it moves only with the frames, so a busy computer sees the same."""

    script_time = None  # the time now, while a script runs
    lag = 0.0  # seconds behind the real clock
    sleep = staticmethod(time.sleep)

    def monotonic(self):
        return self.script_time or time.monotonic() - self.lag

    def next_frame(self, in_script):
        if in_script or self.script_time:
            now = self.monotonic() + FRAME_SECONDS
            self.script_time = now if in_script else None
            self.lag = time.monotonic() - now


class Capture:
    def __init__(self, rig, camera, backend):
        self.rig, self.camera, self.backend = rig, camera, backend
        self.settings, self.unpacked, self.thread = [], 0, threading.current_thread()
        while camera.slow and not rig.over:
            time.sleep(0.01)
        self.opened = camera.opens
        camera.captures.append(self)

    def isOpened(self):
        return self.opened

    def set(self, setting, value):
        self.settings.append((setting, value))

    def grab(self):
        camera = self.camera
        time.sleep(FRAME_SECONDS)
        while camera.blocked and not self.rig.over:
            time.sleep(0.01)
        if error := camera.error:
            camera.error = None
            raise error
        camera.sent += 1
        if camera.sent % 2:  # scripts run at 15 frames a second
            frame = next(camera.script, None)
            camera.in_script = frame is not None
            if frame:
                camera.picture = frame.picture
        self.rig.clock.next_frame(camera.in_script)
        plugged_in = any(camera is other for other in self.rig.cameras)
        return plugged_in and camera.sends and not (camera.chokes_on and camera.chokes_on(self))

    def read(self):
        if not self.grab():
            return False, None
        self.unpacked += 1
        if self.backend in self.camera.black_on:
            return True, self.camera.picture * 0
        return True, with_noise(self.camera.picture, 0 if self.camera.frozen else self.unpacked)

    def release(self):
        self.opened = False


class Rig:
    """A computer with no cameras but those that a test plugs in. Files and streams still go to the real OpenCV."""

    def __init__(self, monkeypatch):
        self.cameras, self.over, self.can_list = [], False, True
        self._monkeypatch, self._real = monkeypatch, cv2.VideoCapture
        monkeypatch.setattr(cv2, "VideoCapture", self._open)
        monkeypatch.setattr(devices, "_enumerate", self._enumerate)
        monkeypatch.setattr(devices, "SYSFS", Path("no sysfs"))
        monkeypatch.setattr(webcam, "FIRST_PICTURE", 0.1)
        monkeypatch.setattr(capture, "READ_TIMEOUT", 0.2)
        self.clock, offer = Clock(), Feed._offer

        def offer_when_wanted(feed, item):
            with feed._changed:
                feed._changed.wait_for(lambda: not (self.clock.script_time and feed._waiting))
            offer(feed, item)

        monkeypatch.setattr(capture, "time", self.clock)
        monkeypatch.setattr(Feed, "_offer", offer_when_wanted)  # so that no frame of a script is dropped
        self.run_on("linux")

    def run_on(self, system):
        self._monkeypatch.setattr(devices, "SYSTEM", system)

    def plug_in(self, name, **fields):
        self.cameras.append(camera := Webcam(name, **fields))
        return camera

    def unplug(self, camera):
        self.cameras = [other for other in self.cameras if other is not camera]

    def _known_to(self, backend):
        return [camera for camera in self.cameras if backend in camera.backends]

    def _enumerate(self, backend):
        if not self.can_list:
            raise ImportError("DLL load failed")
        return [
            SimpleNamespace(index=i, name=c.name, path=c.path, vid=c.usb and c.usb[0], pid=c.usb and c.usb[1])
            for i, c in enumerate(self._known_to(backend))
        ]

    def _open(self, what, *details):
        if isinstance(what, str):
            return self._real(what, *details)
        known = self._known_to(details[0])
        return Capture(self, known[what] if what < len(known) else Webcam("gone", opens=False), details[0])


@contextlib.contextmanager
def loopback_stream(picture):
    """Serves MJPEG, as a phone app does. Set `up` to False to drop it, `file` to serve those bytes instead, or
    `password` to the Authorization header that it demands.
    """
    stream = SimpleNamespace(
        picture=picture, up=True, password=None, file=None, content_type="video/x-msvideo", authorisations=[]
    )

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            stream.authorisations.append(self.headers.get("Authorization"))
            if self.path == "/missing" or not stream.up:
                return self.send_error(404 if stream.up else 503)
            if stream.password and self.headers.get("Authorization") != stream.password:
                self.send_response(401)
                self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                return self.end_headers()
            self.send_response(200)
            if stream.file:
                self.send_header("Content-Length", str(len(stream.file)))
                self.send_header("Content-Type", stream.content_type)
            else:
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with contextlib.suppress(OSError):
                self.wfile.write(stream.file) if stream.file else self._send_frames()

        def _send_frames(self):
            number = 0
            while stream.up:
                jpeg = cv2.imencode(".jpg", with_noise(stream.picture, number := number + 1))[1].tobytes()
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(1 / 30)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        stream.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield stream
        finally:
            stream.up = False
            server.shutdown()

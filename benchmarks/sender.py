"""A group's page, for the capacity benchmark: it sends frames as js/device-camera/sender.js does, and follows the
table's events. Frames are rendered, compared and compressed beforehand, so that it takes little of the two cores.
"""

import itertools
import json
import ssl
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPException, HTTPSConnection
from typing import Any

import cv2
import numpy as np

from companion.camera.demo.kit import Kit
from companion.camera.demo.scenery import Scenery, felt
from companion.camera.demo.stage import Stage

# As in sender.js and motion.js.
FRAME_S, STILL_FRAME_S, SETTLE_S, MAX_SETTLE_S, MAX_QUEUED, QUALITY = 0.1, 2.0, 0.45, 6.0, 3, 70
THUMBNAIL, CHANGE_LEVELS, LEAST_PIXELS = (160, 90), 20, 3

LOOK_S, PASS_S = 2.5, 1.5  # for which the dice lie, and for which the table is bare between turns


@dataclass(frozen=True)
class Shot:
    jpeg: bytes
    moved: bool
    completes: tuple[int, ...] = ()  # the throw whose last die stops in this frame


def render_turns(count: int, seed: int) -> tuple[list[list[Shot]], list[Shot]]:
    """Turns that begin and end on a bare table, and so can come in any order; and a few frames of that table."""
    stage = Stage(seed, 1 / FRAME_S, Scenery(felt((1280, 720)), Kit.shipped(), edge=48))
    before = np.zeros((*THUMBNAIL[::-1], 3), np.uint8)

    def shoot(frames: Iterable[Any], values: tuple[int, ...] = ()) -> Iterator[Shot]:
        nonlocal before
        for frame in frames:
            small = cv2.resize(frame.picture, THUMBNAIL, interpolation=cv2.INTER_AREA)
            moved = np.count_nonzero(cv2.absdiff(small, before).max(axis=2) > CHANGE_LEVELS) >= LEAST_PIXELS
            stopped = bool(values and stage.dice) and not any(np.any(die.speed) for die in stage.dice)
            jpeg = cv2.imencode(".jpg", frame.picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
            yield Shot(jpeg, bool(moved), values if stopped else ())
            before, values = small, () if stopped else values

    bare, turns = list(shoot(stage.wait(0.5)))[1:], []
    for _ in range(count):
        values = tuple(stage.random.integers(1, 7, 3).tolist())
        throw, lying = list(shoot(stage.throw(values), values)), list(shoot(stage.wait(0.5)))
        collect = list(shoot(itertools.chain(stage.collect(), stage.wait(FRAME_S))))
        turns.append([*throw, lying[0], *held(lying[1:], LOOK_S), *collect, *held(bare, PASS_S)])
    return turns, bare


def held(shots: list[Shot], seconds: float) -> list[Shot]:
    return list(itertools.islice(itertools.cycle(shots), round(seconds / FRAME_S)))


class Client:
    """One kept-alive HTTPS connection, as a device has. The server's certificate is its own, so is not checked."""

    def __init__(self, port: int, token: str = "") -> None:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self.connection = HTTPSConnection("127.0.0.1", port, timeout=60, context=context)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def post(self, path: str, body: object) -> Any:
        data, kind = (body, "image/jpeg") if isinstance(body, bytes) else (json.dumps(body), "application/json")
        self.connection.request("POST", path, data, self.headers | {"Content-Type": kind})
        return json.load(self.connection.getresponse())

    def events(self, path: str) -> Iterator[Any]:
        with suppress(OSError, HTTPException), closing(self.connection):
            self.connection.request("GET", path, headers=self.headers)
            yield from (json.loads(line[6:]) for line in self.connection.getresponse() if line.startswith(b"data: "))


class Page:
    def __init__(self, port: int, table: str, token: str) -> None:
        self.thrown: list[tuple[float, list[int]]] = []  # when the last die stopped, and the values
        self.played: dict[int, tuple[float, list[int]]] = {}  # by number: when the page heard, and the values
        self.sent = self.dropped = 0
        self._client, self._route = Client(port, token), f"/api/tables/{table}"
        self._queue: list[tuple[float, bytes]] = []
        self._changed = threading.Condition()
        self._busy = self._ended = False
        threading.Thread(target=self._follow, args=(Client(port, token),), daemon=True).start()

    def turn_on(self, shot: Shot) -> None:
        """The first frame, which is searched at every scale, and is not counted."""
        self._post(time.monotonic(), shot.jpeg)
        self.sent = 0

    def play(self, shots: list[Shot]) -> None:
        """In real time."""
        posting = threading.Thread(target=self._post_queued)
        posting.start()
        start, unsent = time.monotonic(), None
        moved_at = queued_at = start
        for index, shot in enumerate(shots):
            now = start + index * FRAME_S
            time.sleep(max(0, now - time.monotonic()))
            if shot.completes:
                self.thrown.append((now, sorted(shot.completes)))
            if shot.moved:
                moved_at = now
                if unsent:
                    self._enqueue(*unsent)
            unsent = (now, shot.jpeg)
            settling = now - moved_at < (MAX_SETTLE_S if self._busy else SETTLE_S)
            if settling or now - queued_at > STILL_FRAME_S - FRAME_S / 2:
                self._enqueue(now, shot.jpeg)
                queued_at, unsent = now, None
        with self._changed:
            self._ended = True
            self._changed.notify()
        posting.join()

    def flood(self, shots: list[Shot], seconds: float) -> None:
        """Every frame, as fast as replies come."""
        start = time.monotonic()
        for index, shot in enumerate(itertools.cycle(shots)):
            if time.monotonic() > start + seconds:
                break
            self._post(start + index * FRAME_S, shot.jpeg)

    def _enqueue(self, taken: float, jpeg: bytes) -> None:
        with self._changed:
            queue = self._queue
            queue.append((taken, jpeg))
            if len(queue) > MAX_QUEUED:
                del queue[min(range(1, len(queue) - 1), key=lambda at: queue[at + 1][0] - queue[at - 1][0])]
                self.dropped += 1
            self._changed.notify()

    def _post_queued(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._ended)
                if not self._queue:
                    return
                frame = self._queue.pop(0)
            self._post(*frame)

    def _post(self, taken: float, jpeg: bytes) -> None:
        reply = self._client.post(f"{self._route}/frames?time={taken:.3f}", jpeg)
        self._busy = reply.get("busy", False)
        self.sent += "error" not in reply
        self.dropped += "error" in reply

    def _follow(self, client: Client) -> None:
        for state in client.events(f"{self._route}/events"):
            for throw in state["recent"]:
                self.played.setdefault(throw["throw"], (time.monotonic(), sorted(throw["dice"])))

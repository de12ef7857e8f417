"""Everyone answers, for the capacity benchmark: the camera reads a throw, and a whole class answers it at once.

Each device holds an event stream and a connection for its answers, over plain HTTP, as a seat's page does.
"""

import csv
import io
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.sender import LOOK_S, Page, Shot
from companion.games.actions import Action
from companion.games.catalogue import new_game
from companion.games.questions import Level

HEADINGS = (
    "Devices | Last device has the question: median, worst | All answers saved: median, worst | Killed among them"
)
QUESTION_BAR, ANSWERS_BAR = 0.3, 1.0  # seconds
LEVELS: tuple[Level, ...] = ("support", "core", "stretch")


def start_server(folder: str, checkout: Path | None = None) -> tuple[subprocess.Popen[str], int]:
    options = ["--source", "none", "--port", "0", "--no-browser", "--data-dir", folder]
    command = [sys.executable, "-m", "companion", *options]
    server = subprocess.Popen(command, cwd=checkout, stdout=subprocess.PIPE, text=True)
    assert server.stdout
    return server, int(next(port for line in server.stdout for port in re.findall(r"127\.0\.0\.1:(\d+)", line)))


class Device:
    def __init__(self, port: int, token: str = "") -> None:
        self.headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.events: list[tuple[float, bytes]] = []  # with when each came; read later, to leave the cores to the server

    def call(self, path: str, body: object = None) -> Any:
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body))
        self.connection.request(method, path, sent, self.headers)
        response = self.connection.getresponse()
        data = response.read()
        assert response.status == 200, data
        return data.decode("utf-8-sig") if path.endswith(".csv") else json.loads(data)

    def follow(self) -> None:
        with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", self.connection.port)) as stream:
            stream.request("GET", "/api/events?as=board", headers=self.headers)
            for line in stream.getresponse():
                if line.startswith(b"data: "):
                    self.events.append((time.time(), line[6:]))

    def await_question(self) -> tuple[float, Any]:
        """When it came, and the view that held it."""
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            for when, event in self.events:
                if (view := json.loads(event))["question"]:
                    return when, view
            time.sleep(0.2)
        raise TimeoutError("The camera's throw was not played.")


class Class:
    """A fresh server, with a child at each device at one of three levels, and the board on the projector."""

    def __init__(self, folder: str, size: int) -> None:
        self.folder, self.names = folder, [f"Child {number}" for number in range(size)]
        self.server, self.port = start_server(folder)
        self.host = Device(self.port)
        [saved] = self.host.call("/api/classes", {"name": "4B", "names": self.names})["classes"]
        for number, child in enumerate(saved["children"]):
            self.host.call(f"/api/children/{child['id']}", {"level": LEVELS[number % 3]})
        self.host.call("/api/games", {"game": "martinetti", "players": self.names, "class": "4B"})
        self.host.call("/api/table", {"think_first": True})
        code = self.host.call("/api/seats", {})["code"]
        self.tokens = [self.host.call("/api/join", {"code": code, "player": seat})["token"] for seat in range(size)]
        self.devices = [Device(self.port, token) for token in self.tokens]
        for device in (self.host, *self.devices):
            device.call("/api/table")
            threading.Thread(target=device.follow, daemon=True).start()

    def throw(self, turn: list[Shot], kill: bool) -> tuple[float, float, int]:
        """Seconds until the last device had the question, seconds until all answers were saved, and how many were.

        The turn begins with a bare surface. The answers are sent while the camera watches a hand clear the dice away.
        """
        camera = Page(self.port, "laptop", "")
        camera.turn_on(turn[0])
        with ThreadPoolExecutor(len(self.devices) + 1) as pool:
            filming = pool.submit(camera.play, turn)
            time.sleep(1)  # the last throw's events have come by then
            for device in self.devices:
                device.events.clear()
            while not camera.thrown and not filming.done():
                time.sleep(0.05)
            time.sleep(LOOK_S - 1)
            asked, played = [device.await_question() for device in self.devices], self._played()
            self.answers = [self._answer(view, seat) for seat, (_, view) in enumerate(asked)]
            time.sleep(max(0, camera.thrown[0][0] + LOOK_S + 0.6 - time.monotonic()))
            if kill:
                filming.result()
            start = time.monotonic()
            sent = {pool.submit(each.call, "/api/table", self.answers[at]): at for at, each in enumerate(self.devices)}
            self.acknowledged = self._await(sent, kill)
            seconds = time.monotonic() - start
        if not kill:
            self.host.call("/api/table", {"reveal": True})
        return max(when for when, _ in asked) - played, seconds, len(self.acknowledged)

    def survives(self, earlier: int) -> bool:
        """After the kill: no answer that got a reply is lost, and when all are sent again each counts once."""
        self.server, self.port = start_server(self.folder)
        self.host = Device(self.port)
        kept = self._saved()
        for token, answer in zip(self.tokens, self.answers, strict=True):
            Device(self.port, token).call("/api/table", answer)
        none_lost = all(kept[self.names[seat]] == earlier + 1 for seat in self.acknowledged)
        return none_lost and self._saved() == dict.fromkeys(self.names, earlier + 1)

    def stop(self) -> None:
        self.server.kill()
        self.server.communicate()

    def _answer(self, view: Any, seat: int) -> dict[str, object]:
        return {"answer": seat % 4, "tap": f"{view['step']}-{seat}", "situation": view["table"]["situation"]}

    def _await(self, sent: dict[Future[Any], int], kill: bool) -> list[int]:
        for done, _ in enumerate(as_completed(sent), 1):
            if kill and done == len(sent) // 2:
                self.stop()
        return [seat for reply, seat in sent.items() if not (kill and reply.exception()) and reply.result()]

    def _played(self) -> float:
        """When the server played the throw, by its own record."""
        with closing(sqlite3.connect(Path(self.folder) / "games.sqlite3")) as saved:
            return saved.execute("SELECT max(played) FROM games").fetchone()[0]

    def _saved(self) -> Counter[str]:
        return Counter(row["player"] for row in csv.DictReader(io.StringIO(self.host.call("/api/answers.csv"))))


def asks(turn: list[Shot]) -> bool:
    """Whether its throw has a question at every level. One that teaches nothing has none."""
    [dice] = (list(shot.completes) for shot in turn if shot.completes)
    game = new_game("martinetti", ["Ada", "Bo"]).after(Action("roll", dice))
    return all(game.question(level) for level in LEVELS)


def measure(size: int, turns: list[list[Shot]]) -> bool:
    """Prints a row, and says whether it meets the bars. The server is killed among the last throw's answers."""
    with tempfile.TemporaryDirectory() as folder:
        lesson = Class(folder, size)
        try:
            questions, answers, _ = zip(*(lesson.throw(turn, kill=False) for turn in turns[:-1]), strict=True)
            replied = lesson.throw(turns[-1], kill=True)[2]
            survived = lesson.survives(earlier=len(questions))
        finally:
            lesson.stop()
    times = [f"{np.median(each):.2f} s, {max(each):.2f} s" for each in (questions, answers)]
    verdict = "none lost or counted twice" if survived else "LOST OR COUNTED TWICE"
    print(f"| {size} | {' | '.join(times)} | after {replied} replies: {verdict} |", flush=True)
    return survived and max(questions) < QUESTION_BAR and max(answers) < ANSWERS_BAR

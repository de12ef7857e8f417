"""Plays 10,000 actions against a real server that is killed at random, while its camera fails in every way.

Run as `python -m benchmarks.soak`. A table in this process, which is never killed, is given each action once; the
server must always agree with it. The camera is simulated and shows dice lying still, so any throw from it is a phantom.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.messages import Illegal
from companion.reports.export import game_csv
from companion.storage.store import Store
from companion.table.table import Table
from companion.table.view import View
from companion.table.viewer import HOST

COMPARED = ("game", "revision", "players", "scores", "turn", "winners", "step", "recent", "can_undo", "can_redo")
CUT_OFF = (OSError, HTTPException)
PAUSE = 0.03  # between actions, so that each server is long enough for the camera to fail and recover


class ServerRun:
    """One run of the server, from its start to its being killed, with a page open on it."""

    def __init__(self, folder: Path, seed: int, tally: Counter[str]) -> None:
        command = [sys.executable, "-m", "benchmarks.faulty_camera", str(seed), "--data-dir", str(folder)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.tally = tally
        self.host = next(host for line in self.process.stdout for host in re.findall(r"http://(\S+)", line))
        self.shown: dict[str, int] = {}  # the highest revision of each game that the page was sent
        self.page = threading.Thread(target=self._watch)
        self.page.start()

    def call(self, path: str, body: object = None) -> tuple[int, bytes]:
        with closing(HTTPConnection(self.host, timeout=60)) as connection:
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, path, data, {"Content-Type": "application/json"})
            response = connection.getresponse()
            return response.status, response.read()

    def end(self) -> None:
        self.process.kill()
        self.tally["camera faults caused"] += self.process.communicate()[0].count("fault")
        self.page.join()

    def _watch(self) -> None:
        camera = ""
        with suppress(*CUT_OFF, ValueError), closing(HTTPConnection(self.host, timeout=60)) as connection:
            connection.request("GET", "/api/events")
            for state in (json.loads(line[6:]) for line in connection.getresponse() if line.startswith(b"data: ")):
                self.shown[state["id"]] = state["revision"]
                before, camera = camera, state["table"]["camera"]["state"]
                self.tally["camera recoveries seen on the board"] += before in ("fault", "none") and camera == "live"


class Soak:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.rng = folder, random.Random(seed)
        self.tally = Counter({"actions": 0, "lost": 0, "doubled or phantom": 0, "different": 0})
        self.model = Table(Store())
        self.games: dict[str, str] = {}  # the server's id, and the model's
        self.server = ServerRun(folder, seed, self.tally)
        self._plan_a_kill()

    def run(self, actions: int) -> None:
        while self.tally["actions"] < actions and not self.failed:
            self._play_a_game(actions)
        self.killer.cancel()
        self.killer.join()
        for id, mine in self.games.items():
            with self.model.opened(mine) as (games, _):
                expected = game_csv(games.steps(mine), self.model.wording(mine, HOST))
            self.tally["different"] += self._call(f"/api/games/{id}/export.csv")[1] != expected
        self.killer.cancel()

    @property
    def failed(self) -> bool:
        return any(self.tally[fault] for fault in ("lost", "doubled or phantom", "different"))

    def _play_a_game(self, actions: int) -> None:
        kind = self.rng.choice(list(all_games().values())).about
        game = new_game(kind.id, ["Ada", "Bo", "Cy"][: self.rng.randint(max(2, kind.min_players), 3)], kind.short)
        id = json.loads(self._call("/api/games", {"game": kind.id, "players": game.players, "options": kind.short})[1])[
            "id"
        ]
        state = self.model.start(game)
        self.games[id] = str(state["id"])
        self.tally["games"] += 1
        while not state["over"] and self.tally["actions"] < actions and not self.failed:
            action = self._any_action(state) | {"revision": state["revision"]}
            with suppress(Illegal):
                state = self.model.act("current", action)
                self._send(id, action, state)
                time.sleep(PAUSE)

    def _any_action(self, state: View) -> dict[str, Any]:
        if state["recent"] and self.rng.random() < 0.2:
            throw = self.rng.choice(state["recent"])
            dice = [self.rng.randint(1, 6) for _ in throw["dice"]]
            edits: list[dict[str, Any]] = [
                {"correct": dice},
                {"fix": {"throw": throw["throw"], "dice": dice}},
                {"remove": throw["throw"]},
            ]
            return self.rng.choice([*edits, {"undo": True}, {"undo": True}, {"redo": True}, {"skip": True}])
        with self.model.opened("current") as (_, record):
            return dict([next_action(record.latest.game, lambda: self.rng.randint(1, 6))])

    def _send(self, id: str, action: dict[str, Any], expected: View) -> None:
        """As a page would: after a kill it sends the same action again, with the same revision."""
        kills = self.tally["kills"]
        status, reply = self._call(f"/api/games/{id}/actions", action)
        if status == 409:
            self.tally["saved just before a kill, and refused when sent again"] += self.tally["kills"] > kills
            reply = self._call(f"/api/games/{id}")[1]
        state = json.loads(reply)
        self.tally["actions"] += 1
        self.tally["lost"] += state["revision"] < expected["revision"]
        self.tally["doubled or phantom"] += state["revision"] > expected["revision"]
        self.tally["different"] += any(state[name] != expected.get(name) for name in COMPARED)

    def _call(self, path: str, body: object = None) -> tuple[int, bytes]:
        while True:
            try:
                return self.server.call(path, body)
            except CUT_OFF:
                self._restart()

    def _restart(self) -> None:
        self.tally["different"] += not self.killed.is_set()  # it stopped answering by itself
        self.killer.cancel()
        self.server.end()
        shown, self.server = self.server.shown, ServerRun(self.folder, self.rng.getrandbits(32), self.tally)
        self.tally["kills"] += 1
        for id in shown.keys() & self.games.keys():
            self.tally["lost"] += json.loads(self.server.call(f"/api/games/{id}")[1])["revision"] < shown[id]
        self._plan_a_kill()

    def _plan_a_kill(self) -> None:
        killed, process = threading.Event(), self.server.process

        def kill() -> None:
            killed.set()
            process.kill()

        self.killed, self.killer = killed, threading.Timer(self.rng.uniform(0.5, 15), kill)
        self.killer.start()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder), arguments.seed)
        try:
            soak.run(arguments.actions)
        finally:
            soak.killer.cancel()
            soak.server.end()
    for name, number in soak.tally.items():
        print(f"{number:7,}  {name}")
    sys.exit(soak.failed)


if __name__ == "__main__":
    main()

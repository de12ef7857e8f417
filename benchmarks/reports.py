"""What the reports cost as the school year goes on, and what they cost a group that is playing meanwhile.

Each data folder is served by a real process. Memory is read from /proc, so it is shown on Linux only.
"""

import json
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

REPORTS = {
    "report, everyone": "/api/report",
    "report, a class": "/api/report?class=C0",
    "a child's page": "/api/report/children/{child}",
    "history": "/api/games?thrown=1",
    "statistics": "/api/statistics",
    "one game's CSV": "/api/games/current/export.csv",
    "one game's Excel": "/api/games/current/export.xlsx",
}
EXPORTS = {"a class's answers": "/api/answers.csv?class=C0", "a class's Excel": "/api/export.xlsx?class=C0"}
REPEATS, THROWS, BETWEEN_THROWS = 5, 40, 0.05


class Served:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self.proc = Path(f"/proc/{process.pid}")
        self.host = next(host for line in process.stdout for host in re.findall(r"http://(\S+)", line))
        names = [f"Pupil {number}" for number in range(3)]
        game = {"game": "knock-out", "options": {"rounds": 10_000}}
        self.json("/api/games", {**game, "players": names})
        for _ in range(30):
            self.call("/api/games/current/actions", {"roll": [2, 3]})
        self.table = self.json("/api/tables", {**game, "groups": [names]})["tables"][0]["id"]
        if not self.json("/api/classes")["classes"]:
            self.call("/api/classes", {"name": "C0", "names": ["Ada"]})
        self.child = self.json("/api/classes")["classes"][0]["children"][0]["id"]

    def call(self, path: str, body: object = None) -> bytes:
        with closing(HTTPConnection(self.host, timeout=900)) as connection:
            method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, path, data, {"Content-Type": "application/json"})
            response = connection.getresponse()
            reply = response.read()
        assert response.status == 200, reply
        return reply

    def json(self, path: str, body: object = None) -> Any:
        return json.loads(self.call(path, body))

    def seconds(self, path: str, body: object = None) -> float:
        began = time.perf_counter()
        self.call(path.format(child=self.child), body)
        return time.perf_counter() - began

    def cost(self, path: str, repeats: int) -> str:
        """The median time, and how far the process's memory rose."""
        with suppress(OSError):
            (self.proc / "clear_refs").write_text("5")  # resets the peak
        before = self._peak()
        seconds = statistics.median(self.seconds(path) for _ in range(repeats))
        return f"{seconds:.3f} s {self._peak() - before:+4.0f} MB"

    def throw(self) -> float:
        time.sleep(BETWEEN_THROWS)
        return self.seconds(f"/api/tables/{self.table}/commands", {"throw": [2, 3]})

    def slowing(self, path: str) -> str:
        """A group's throw while this is asked for again and again, against one before and after: median and worst."""
        done = threading.Event()

        def ask() -> None:
            while not done.is_set():
                self.seconds(path)

        quiet = [self.throw() for _ in range(THROWS // 2)]
        (asking := threading.Thread(target=ask)).start()
        busy = [self.throw() for _ in range(THROWS)]
        done.set()
        asking.join()
        quiet += [self.throw() for _ in range(THROWS // 2)]
        return f"{statistics.median(busy) / statistics.median(quiet):.2f}x, {1000 * max(busy):.0f} ms"

    def _peak(self) -> float:
        with suppress(OSError):
            return int(re.findall(r"VmHWM:\s+(\d+)", (self.proc / "status").read_text())[0]) / 1024
        return float("nan")


@contextmanager
def served(folder: Path) -> Iterator[Served]:
    flags = ["--source", "none", "--port", "0", "--no-browser", "--data-dir", str(folder)]
    with subprocess.Popen([sys.executable, "-m", "companion", *flags], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Served(process)
        finally:
            process.kill()


def compare_reports(servers: dict[str, Served], exports: bool) -> None:
    def line(name: str, cells: list[str]) -> None:
        print(f"{name:32}" + "".join(f"{cell:>20}" for cell in cells), flush=True)

    line("", list(servers))
    paths = REPORTS | (EXPORTS if exports else {})
    for name, path in paths.items():
        line(name, [server.cost(path, REPEATS if name in REPORTS else 1) for server in servers.values()])
    for name, path in paths.items():
        line(f"a throw during {name}", [server.slowing(path) for server in servers.values()])

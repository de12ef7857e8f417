"""How many tables one laptop can watch, and how many devices can answer one throw, against a real server.

Run as `python -m benchmarks.capacity`, on Linux, with nothing else running. It takes about six minutes. It exits 1
unless 12 tables have every throw right, a median delay under 0.5 s and less than 1 GB of memory, and 40 devices have
each question within 0.3 s and their answers saved within 1 s, with none lost or counted twice through a kill.
"""

import argparse
import itertools
import os
import random
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks import seats
from benchmarks.sender import Client, Page, Shot, held, render_turns

HEADINGS = (
    "Tables | Throws right | Wrong | Delay: median, worst | Frames a second a table | Dropped "
    "| CPU a table | CPU a frame | Peak memory | Tap: median, worst"
)
TAP_EVERY = 0.5  # seconds


class Lesson:
    """A fresh server with its tables open, the room on the projector, and a teacher tapping at the laptop's table."""

    def __init__(self, folder: str, tables: int, checkout: Path | None) -> None:
        self.server, port = seats.start_server(folder, checkout)
        self.host, self.taps = Client(port), list[float]()
        opened = self.host.post("/api/tables", {"game": "martinetti", "groups": [["Ada", "Bo", "Cy"]] * tables})
        self.pages = [Page(port, **self._join(table["code"])) for table in opened["tables"]]
        threading.Thread(target=lambda: sum(1 for _ in Client(port).events("/api/room/events")), daemon=True).start()

    def run(self, send: Callable[[Page], None], first: Shot, tapping: bool = True) -> tuple[float, float]:
        """The seconds that it took, and the server's processor seconds."""
        for page in self.pages:
            page.turn_on(first)
        start, cpu = time.monotonic(), self._cpu()
        with ThreadPoolExecutor(len(self.pages)) as devices:
            sending = [devices.submit(send, page) for page in self.pages]
            while tapping and not all(each.done() for each in sending):
                tapped = time.monotonic()
                assert "error" not in self.host.post("/api/tables/laptop/commands", {"throw": [6, 6, 6]})
                self.taps.append(time.monotonic() - tapped)
                time.sleep(TAP_EVERY)
            for each in sending:
                each.result()
        return time.monotonic() - start, self._cpu() - cpu

    def peak_megabytes(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.server.pid}/status").read_text())[0]) / 1024

    def _join(self, code: str) -> dict[str, str]:
        joined = self.host.post("/api/join", {"code": code})
        return {"table": joined["table"], "token": joined["token"]}

    def _cpu(self) -> float:
        fields = Path(f"/proc/{self.server.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def delays_of(page: Page) -> list[float]:
    """For each throw that was played rightly, and in its turn."""
    delays, played = [], [page.played[number] for number in sorted(page.played)]
    for stopped, values in page.thrown:
        if match := next((each for each in played if each[1] == values and each[0] > stopped), None):
            delays.append(match[0] - stopped)
            played = played[played.index(match) + 1 :]
    return delays


def measure(
    label: str,
    tables: int,
    send: Callable[[Page], None],
    first: Shot,
    tapping: bool = True,
    checkout: Path | None = None,
) -> bool:
    """Prints a row, and says whether it meets the bar."""
    with tempfile.TemporaryDirectory() as folder:
        lesson = Lesson(folder, tables, checkout)
        try:
            seconds, cpu = lesson.run(send, first, tapping)
            memory = lesson.peak_megabytes()
        finally:
            lesson.server.kill()
            lesson.server.communicate()
    pages, taps = lesson.pages, lesson.taps
    delays = [delay for page in pages for delay in delays_of(page)]
    thrown, sent = sum(len(page.thrown) for page in pages), [page.sent for page in pages]
    wrong = sum(len(page.played) for page in pages) - len(delays)
    cells = [
        f"{tables}{label}",
        f"{len(delays)} of {thrown}" if thrown else "",
        f"{wrong}" if thrown else "",
        f"{np.median(delays):.2f} s, {max(delays):.2f} s" if delays else "",
        f"{min(sent) / seconds:.1f} to {max(sent) / seconds:.1f}",
        f"{sum(page.dropped for page in pages)}",
        f"{cpu / seconds / tables:.1%}",
        f"{1000 * cpu / sum(sent):.0f} ms",
        f"{memory:.0f} MB",
        f"{1000 * np.median(taps):.0f} ms, {1000 * max(taps):.0f} ms" if taps else "",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return len(delays) == thrown and not wrong and bool(delays and np.median(delays) < 0.5) and memory < 1000


def print_headings(headings: str) -> None:
    print(f"\n| {headings} |\n{'|---' * (headings.count('|') + 1)}|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="*", default=[1, 12, 20])
    parser.add_argument("--devices", type=int, nargs="*", default=[4, 10, 20, 40])
    parser.add_argument("--throws", type=int, default=6, choices=range(1, 13), help="at each table")
    parser.add_argument("--seconds", type=float, default=15, help="of still tables, and of overload; 0 for neither")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--against", type=Path, help="a checkout of another release, to measure in turn with this one")
    asked = parser.parse_args()
    rng = random.Random(asked.seed)
    turns, bare = render_turns(2 * asked.throws, asked.seed)

    def play(page: Page) -> None:
        time.sleep(rng.uniform(0, 0.1))
        page.play([*held(bare, rng.uniform(1, 6)), *itertools.chain(*rng.sample(turns, asked.throws))])

    print_headings(HEADINGS)
    met = {}
    for tables in asked.tables:
        met[tables] = measure("", tables, play, bare[0])
        if asked.against:
            measure(f", {asked.against.name}", tables, play, bare[0], checkout=asked.against)
    if asked.seconds:
        measure(", still", 12, lambda page: page.play(held(bare, asked.seconds)), bare[0], tapping=False)
        moving = [shot for turn in turns for shot in turn if shot.moved]
        measure(", flooding", 20, lambda page: page.flood(moving, asked.seconds), bare[0])
    print_headings(seats.HEADINGS)
    filmed = [[*held(bare, 1.5), *turn] for turn in turns if seats.asks(turn)][: asked.throws + 1]
    answered = [seats.measure(size, filmed) for size in asked.devices]
    sys.exit(not (met.get(12, True) and all(answered)))


if __name__ == "__main__":
    main()

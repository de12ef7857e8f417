"""Does anything cost more with 10,000 saved games, a game of 5,000 actions, a stalled page, or a year of answers?

Run as `python -m benchmarks.scale`. Where it can, it lets the cases take turns, so that a busy machine slows all alike.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.reports import compare_reports, served
from benchmarks.school_year import fill_weeks
from companion.games.actions import Action
from companion.games.catalogue import new_game
from companion.server.app import create_app
from companion.server.serving import Server, listen
from companion.storage.database import FILE_NAME
from companion.storage.store import Store
from companion.storage.tables import LAPTOP
from companion.table.camera_status import CameraStatus
from companion.table.edits import playing
from companion.table.table import Table

REPEATS = 60
CASES = {"10 games of 10": (10, 10), "10,000 games": (10_000, 10), "5,000 actions": (10, 5_000)}
ACTIONS = {"throw": {"roll": [2, 3]}, "correct": {"correct": [2, 4]}, "undo": {"undo": True}}


def fill(folder: Path, games: int, actions_in_the_last: int) -> None:
    with closing(Store(folder)) as store, store.database.transaction():
        start = new_game("knock-out", store.children.settle(["Ada", "Bo"]).players, {"rounds": 10_000})
        for length in [10] * (games - 1) + [actions_in_the_last]:
            id = store.games.add(start, LAPTOP)
            for step in playing(store.games.record(id), [Action("roll", [1, 2])] * length).steps:
                store.games.change(id, step.number, [step])
        store.tables.update(LAPTOP, game=id)


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def start_up(folder: Path) -> None:
    with closing(Store(folder)) as store:
        Table(store).state()


def report(name: str, times: dict[str, list[float]]) -> None:
    medians = {case: statistics.median(each) for case, each in times.items()}
    first = next(iter(medians.values()))
    print(f"{name:9}" + "".join(f"  {case}: {ms:.1f} ms ({ms / first:.2f}x)" for case, ms in medians.items()))


def compare_sizes(root: Path) -> None:
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case, size in CASES.items():
        fill(root / case, *size)
    for _ in range(REPEATS):
        for case in CASES:
            times["start-up"][case].append(milliseconds(partial(start_up, root / case)))
            with closing(Store(root / case)) as store:
                table = Table(store)
                for name, action in ACTIONS.items():
                    times[name][case].append(milliseconds(partial(table.act, "current", action)))
                table.act("current", ACTIONS["undo"])  # back to the same length
    for name, each in times.items():
        report(name, each)


def throw_over_http(connection: HTTPConnection) -> None:
    headers = {"Content-Type": "application/json"}
    connection.request("POST", "/api/games/current/actions", json.dumps(ACTIONS["throw"]), headers)
    assert "scores" in json.load(connection.getresponse())


def compare_pages(root: Path) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    with ExitStack() as running:
        clients = {}
        for case, pages in {"no page": 0, "a stalled page": 1}.items():
            fill(root / case, 1, 10)
            table = Table(running.enter_context(closing(Store(root / case))))
            server = Server(create_app(table), listen(0))
            running.callback(server.stop)
            host = server.url.removeprefix("http://")
            clients[case], *stalled = (running.enter_context(closing(HTTPConnection(host))) for _ in range(1 + pages))
            for page in stalled:
                page.request("GET", "/api/events")
                running.enter_context(page.getresponse())
                for number in range(100):  # fills every buffer on the way to it
                    table.camera(CameraStatus(message=f"{number}" * 200_000))
                table.camera(CameraStatus())
        for _ in range(REPEATS):
            for case, client in clients.items():
                times[case].append(milliseconds(partial(throw_over_http, client)))
    report("by HTTP", times)


def compare_years(root: Path, given: list[Path], exports: bool) -> None:
    folders = {"empty": root / "empty"}
    for weeks in () if given else (4, 38):
        fill_weeks(folders.setdefault(f"{weeks} weeks", root / str(weeks)), weeks)
    for number, folder in enumerate(given):
        folders[folder.name] = shutil.copytree(folder, root / f"given {number}")
    with ExitStack() as running:
        servers = {case: running.enter_context(served(folder)) for case, folder in folders.items()}
        print(*(f"{case}: {(path / FILE_NAME).stat().st_size / 1e6:.0f} MB." for case, path in folders.items()))
        compare_reports(servers, exports)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="data folders with a class C0, to report on copies of")
    parser.add_argument("--only", choices=("actions", "reports"))
    parser.add_argument("--exports", action="store_true", help="also export a class's year, which takes minutes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.only != "reports":
            compare_sizes(Path(scratch))
            compare_pages(Path(scratch))
        if arguments.only != "actions":
            compare_years(Path(scratch), arguments.folders, arguments.exports)

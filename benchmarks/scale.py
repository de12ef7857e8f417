"""Does an action or a start-up cost more with 10,000 saved games, a game of 5,000 actions, or a stalled page?

Run as `python -m benchmarks.scale`. The cases take turns, so that a busy machine slows them all alike.
"""

import json
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from companion.games.actions import Action
from companion.games.catalogue import new_game
from companion.server.app import create_app
from companion.server.serving import Server, listen
from companion.storage.store import Store
from companion.table.edits import playing
from companion.table.table import Table

REPEATS = 60
CASES = {"10 games of 10": (10, 10), "10,000 games": (10_000, 10), "5,000 actions": (10, 5_000)}
ACTIONS = {"throw": {"roll": [2, 3]}, "correct": {"correct": [2, 4]}, "undo": {"undo": True}}


def fill(folder: Path, games: int, actions_in_the_last: int) -> None:
    with closing(Store(folder)) as store, store.database.transaction():
        start = new_game("knock-out", ["Ada", "Bo"], {"rounds": 10_000})
        for length in [10] * (games - 1) + [actions_in_the_last]:
            id = store.games.add(start, "current")
            for step in playing(store.games.record(id), [Action("roll", [1, 2])] * length).steps:
                store.games.change(id, step.number, [step])
        store.settings.set("current", id)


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
                for _ in range(100):  # fills every buffer on the way to it
                    table.broadcast.publish(json.dumps("x" * 200_000))
        for _ in range(REPEATS):
            for case, client in clients.items():
                times[case].append(milliseconds(partial(throw_over_http, client)))
    report("by HTTP", times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare_sizes(Path(scratch))
        compare_pages(Path(scratch))

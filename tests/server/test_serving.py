"""The real server on loopback: races, many pages, closed ones and a stalled one."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from companion.games.catalogue import new_game
from companion.server.access import Role
from companion.server.routes import events
from companion.server.serving import listen
from companion.throws.messages import Throw


def connect(url):
    return closing(HTTPConnection(url.removeprefix("http://"), timeout=60))


def post(url, path, body):
    with connect(url) as connection:
        connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            return response.status, json.load(response)


@contextmanager
def stream(url):
    with connect(url) as connection:
        connection.request("GET", "/api/events")
        with connection.getresponse() as response:
            yield response


def next_state(response):
    return json.loads(next(line for line in response if line.startswith(b"data: "))[6:])


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def at_once(*calls):
    together = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (together.wait(), call())[1], calls))


def test_an_empty_board_sends_a_state_and_then_heartbeats(url, monkeypatch):
    monkeypatch.setattr(events, "HEARTBEAT_SECONDS", 0)
    with stream(url) as page:
        assert next_state(page)["id"] is None
        assert b": heartbeat\n" in page


def test_forty_pages_get_every_update_and_free_their_threads(url, table):
    table.start(new_game("knock-out", ["Ada", "Bo"]))
    with ExitStack() as open_pages:
        pages = [open_pages.enter_context(stream(url)) for _ in range(40)]
        for _ in range(10):
            assert post(url, "/api/games/current/actions", {"roll": [1, 2]})[0] == 200
        for page in pages:
            assert [next_state(page)["revision"] for _ in range(11)] == list(range(11))
    eventually(lambda: not table.broadcast.listeners)


def test_past_the_cap_a_page_is_refused_and_play_goes_on(url, monkeypatch):
    monkeypatch.setitem(events.MAX_STREAMS, Role.HOST, 2)
    with stream(url), stream(url), stream(url) as third:
        assert third.status == 429
        assert post(url, "/api/games", {"game": "fifty", "players": ["A"]})[0] == 200


def test_a_stalled_page_holds_up_nobody(url, table):
    with stream(url), stream(url) as lively:
        next_state(lively)
        padding = "x" * 200_000
        for number in range(100):  # far more than the stalled page's socket and buffers can take
            table.broadcast.publish(json.dumps({"number": number, "padding": padding}))
            assert next_state(lively)["number"] == number
        assert max(len(listener.unread) for listener in table.broadcast.listeners) > 0
        assert post(url, "/api/games", {"game": "fifty", "players": ["A"]})[0] == 200
        assert next_state(lively)["game"] == "fifty"
    eventually(lambda: not table.broadcast.listeners)


@pytest.mark.parametrize("path", ["/api/games/current/actions", "/api/table"])
def test_a_double_tap_or_two_remotes_apply_once(url, table, path):
    state = table.start(new_game("knock-out", ["Ada", "Bo"]))
    body = {"throw": [2, 3], "moment": state["table"]["moment"]} if "table" in path else {"roll": [2, 3], "revision": 0}
    statuses = at_once(*[lambda: post(url, path, body)[0]] * 8)
    assert (sorted(statuses), table.state()["scores"]) == ([200] + [409] * 7, [5, 0])


def test_a_correction_that_meets_a_camera_throw_never_lands_on_the_wrong_one(url, table):
    for _ in range(10):
        table.start(new_game("knock-out", ["Ada", "Bo"]))
        table.act("current", {"roll": [2, 3]})
        status, _ = at_once(
            lambda: post(url, "/api/games/current/actions", {"correct": [2, 4], "revision": 1})[0],
            lambda: (time.sleep(0.002), table.thrown(Throw((6, 6)), table.wanted())),
        )
        assert table.state()["scores"] == {200: [6, 12], 409: [5, 12]}[status]


def test_a_taken_port_is_passed_over_and_only_loopback_is_used():
    with socket.create_server(("127.0.0.1", 0)) as taken, listen(taken.getsockname()[1]) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
        assert listener.getsockname() != taken.getsockname()

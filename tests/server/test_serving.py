"""The real server on loopback: races, many pages, closed ones and a stalled one."""

import json
import os
import socket
import ssl
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection

import pytest

from companion.games.catalogue import new_game
from companion.server import serving
from companion.server.access import Role
from companion.server.app import create_app
from companion.server.routes import events
from companion.server.serving import listen
from companion.table.camera_status import CameraStatus
from tests.throws.events import Camera

pytestmark = pytest.mark.slow


def connect(url):
    scheme, address = url.split("://")
    if scheme == "https":
        return closing(HTTPSConnection(address, timeout=60, context=ssl._create_unverified_context()))
    return closing(HTTPConnection(address, timeout=60))


def certificate(server):
    return ssl.get_server_certificate(("127.0.0.1", server.port))


def post(url, path, body):
    with connect(url) as connection:
        connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            return response.status, json.load(response)


@contextmanager
def stream(url, path="/api/events"):
    with connect(url) as connection:
        connection.request("GET", path)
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
        assert [page.readline() for _ in range(3)] == [b"retry: 1000\n", b"\n", b": heartbeat\n"]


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
            table.camera(CameraStatus(str(number), "none", padding))
            assert next_state(lively)["table"]["camera"]["source"] == str(number)
        assert max(len(listener.unread) for listener in table.broadcast.listeners) > 10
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
            lambda: (time.sleep(0.002), Camera(table.observe).throw([6, 6])),
        )
        assert table.state()["scores"] == {200: [6, 12], 409: [5, 12]}[status]


def test_a_taken_port_is_passed_over_and_only_loopback_is_used():
    with socket.create_server(("127.0.0.1", 0)) as taken, listen(taken.getsockname()[1]) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
        assert listener.getsockname() != taken.getsockname()


def test_a_port_that_cannot_be_bound_again_is_refused_and_the_board_lives_on(url, monkeypatch):
    def refuse(*_):
        raise PermissionError(10013, "An attempt was made to access a socket in a way forbidden")

    monkeypatch.setattr(socket.socket, "bind", refuse)
    status, answer = post(url, "/api/network", {"lan": True})
    assert (status, "--lan" in answer["error"]) == (409, True)
    assert post(url, "/api/games", {"game": "fifty", "players": ["A"]})[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="It needs more than one loopback address")
def test_where_no_wildcard_may_stand_beside_loopback_each_address_is_listened_on(url, monkeypatch):
    def refuse(_):
        raise OSError("Address already in use")

    addresses = ["127.0.0.2"]
    monkeypatch.setattr(serving, "_wildcard_beside", refuse)
    monkeypatch.setattr(serving, "lan_addresses", lambda: addresses)
    assert post(url, "/api/network", {"lan": True})[0] == 200
    addresses.append("127.0.0.3")  # a hotspot is turned on while the QR code is up
    with stream(url, "/api/network") as status:
        assert status.status == 200
    for host in ("127.0.0.1", *addresses):
        assert post(url.replace("127.0.0.1", host), "/api/games", {"game": "fifty", "players": ["A"]})[0] == 200


def test_the_network_is_served_beside_loopback_and_the_port_stays_ours(url):
    port = int(url.rsplit(":", 1)[1])
    with stream(url) as board:
        for _ in range(2):
            assert post(url, "/api/network", {"lan": True})[1]["lan"]
        for host in ("127.0.0.1", "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"):
            assert post(f"http://{host}:{port}", "/api/games", {"game": "fifty", "players": ["A"]})[0] == 200
        assert [next_state(board)["game"] for _ in range(2)] == [None, "fifty"]
    with listen(port) as second_copy:
        assert second_copy.getsockname()[1] != port


def test_twenty_tables_with_five_devices_each_all_get_their_own_throw(url):
    tables = post(url, "/api/tables", {"game": "knock-out", "groups": [["Ada", "Bo"]] * 20})[1]["tables"]
    with ExitStack() as open_pages:
        for table in tables:
            path = f"/api/tables/{table['id']}"
            table["pages"] = [open_pages.enter_context(stream(url, f"{path}/events")) for _ in range(5)]
        for table in tables:
            assert post(url, f"/api/tables/{table['id']}/commands", {"throw": [2, 3]})[0] == 200
            for page in table["pages"]:
                _, after = next_state(page), next_state(page)
                assert (after["id"], after["scores"]) == (table["state"]["id"], [5, 0])


def test_https_shares_the_port_and_no_silent_caller_holds_it_up(url, table, caplog):
    secure, port = url.replace("http:", "https:"), int(url.rsplit(":", 1)[1])
    with socket.create_connection(("127.0.0.1", port)), socket.create_connection(("127.0.0.1", port)) as half_way:
        half_way.sendall(b"\x16\x03")
        with pytest.raises(ssl.SSLCertVerificationError), closing(HTTPSConnection("127.0.0.1", port)) as wary:
            wary.connect()
        with stream(secure) as page, connect(secure) as connection:
            for _ in range(2):  # on one connection, as a camera's frames are
                headers = {"Content-Type": "application/json", "Origin": secure}
                connection.request("POST", "/api/games", '{"game": "fifty", "players": ["A"]}', headers)
                with connection.getresponse() as response:
                    assert (response.status, response.will_close, bool(response.read())) == (200, False, True)
            assert [next_state(page)["game"] for _ in range(3)] == [None, "fifty", "fifty"]
    eventually(lambda: not table.broadcast.listeners)
    assert not caplog.records


def test_the_certificate_is_kept_until_it_is_damaged_or_old(table, data_dir, serve):
    def after_a_restart():
        return certificate(serve(create_app(table)))

    first = after_a_restart()
    assert after_a_restart() == first
    assert os.name == "nt" or (data_dir / "https.key").stat().st_mode & 0o077 == 0
    (data_dir / "https.key").write_text("")
    second = after_a_restart()
    os.utime(data_dir / "https.crt", (0, 0))
    assert len({first, second, after_a_restart()}) == 3


@pytest.mark.parametrize("chunked", [False, True])
def test_a_huge_request_gets_its_refusal_and_a_small_one_its_answer(url, chunked):
    for size, status, words in [(12_000_000, 413, "256 KB"), (0, 200, "Ada")]:
        body = b'{"game": "fifty", "players": ["Ada"]}' + b" " * size
        with connect(url) as connection:
            connection.request(
                "POST", "/api/games", iter([body]) if chunked else body, {"Content-Type": "application/json"}
            )
            with connection.getresponse() as response:
                assert (response.status, words in response.read().decode()) == (status, True)

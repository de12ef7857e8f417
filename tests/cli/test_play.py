"""`companion play` as a real process, on loopback, with no camera."""

import json
import os
import signal
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.cli.launching import NO_CAMERAS, WINDOWED

pytestmark = pytest.mark.slow

fetch = build_opener(ProxyHandler({})).open


def current(process, action=None):
    url, data = f"{process.url}/api/games/current", action and json.dumps(action).encode()
    request = Request(url + "/actions" * bool(action), data, {"Content-Type": "application/json"})
    with fetch(request, timeout=60) as response:
        return json.load(response)


def test_a_killed_lesson_resumes_and_a_second_copy_says_where_it_is(launch):
    first = launch("--game", "Ohio", "--players", "Ada,Zoë", "--option", "reuse=false")
    before = current(first, {"roll": [1, 2, 4]})
    assert (before["players"], before["scores"]) == (["Ada", "Zoë"], [2, 0])
    second = launch("--game", "fifty")
    assert (second.wait(60), first.url in second.stderr.read()) == (1, True)
    first.kill()
    first.wait()
    after = current(launch())
    assert (after["id"], after["revision"], after["scores"]) == (before["id"], 1, [2, 0])


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C would reach the tests too")
def test_ctrl_c_stops_it_quietly_with_pages_open(launch):
    process = launch()
    assert current(process)["dice"] == 3
    with fetch(f"{process.url}/api/events", timeout=60) as page:
        page.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_the_demo_plays_the_game_named_and_saves_nothing(launch):
    process = launch("--game", "beat-that", source="demo")
    assert (current(process)["game"], current(process)["demo"]) == ("beat-that", True)
    with fetch(f"{process.url}/api/games", timeout=60) as response:
        assert json.load(response)["total"] == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--game", "ludo"], "There is no game"),
        (["--option", "reuse"], "NAME=VALUE"),
        (["--option", "reuse=maybe"], "true or false"),
        (["--game", "passage", "--players", "Ada"], "at least 2 players"),
        (["--game", "fifty", "--source", "missing.mp4"], "missing.mp4"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_nothing(launch, data_dir, arguments, said):
    process = launch(*arguments)
    message = process.stderr.read()
    assert process.wait(60) != 0
    assert said in message and "Traceback" not in message
    assert not data_dir.exists()


def test_with_no_terminal_it_welcomes_opens_again_and_quits(launch, data_dir):
    first = launch(source=None, browser=True, before=f"{WINDOWED}\n{NO_CAMERAS}")
    first.url, _, page = launch.opened().rpartition("/")
    assert page == "welcome"
    with fetch(first.url, timeout=60) as board:
        assert board.url == first.url
    assert current(first)["demo"]

    second = launch(source=None, browser=True, before=WINDOWED)
    assert (second.wait(60), launch.opened(2)) == (0, first.url)

    with fetch(Request(f"{first.url}/api/quit", method="POST"), timeout=60) as response:
        assert json.load(response) == {"stopping": True}
    assert first.wait(60) == 0
    assert not (data_dir / "companion.log").exists()


def test_a_demo_that_started_by_itself_makes_way_for_groups(launch):
    process = launch(source=None, before=NO_CAMERAS)
    assert current(process)["demo"]
    groups = json.dumps({"game": "fifty", "groups": [["Ada", "Bo"]]}).encode()
    fetch(Request(f"{process.url}/api/tables", groups, {"Content-Type": "application/json"}), timeout=60).close()
    with pytest.raises(HTTPError, match="404") as refusal:
        for _ in range(300):
            current(process)
            time.sleep(0.2)
    refusal.value.close()


def test_a_second_copy_with_a_game_to_start_is_refused_rather_than_ignored(launch):
    first = launch(browser=True)
    assert launch.opened() == first.url
    second = launch("--game", "fifty", source=None, browser=True)
    assert (second.wait(60), first.url in second.stderr.read()) == (1, True)


@pytest.mark.parametrize(
    ("fault", "words", "logged"),
    [
        ("sys.modules['flask'] = None", "missing or was blocked", "ModuleNotFoundError flask"),
        ("import sqlite3; sqlite3.connect = lambda *_, **__: {}['Zo' + 'ë']", "went wrong", "KeyError"),
        ("import socket; socket.socket.bind = lambda *_: open('')", "No port could be opened", "CannotListen"),
    ],
)
def test_a_failure_to_start_is_shown_on_a_page_and_logged_without_names(launch, data_dir, fault, words, logged):
    assert launch(browser=True, before=f"{WINDOWED}\n{fault}").wait(60) == 3
    with fetch(launch.opened()) as page:
        assert words in page.read().decode()
    log = (data_dir / "companion.log").read_text(encoding="utf-8")
    assert logged in log and "companion.cli.play" in log
    assert "Zoë" not in log and os.sep not in log


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "companion", "games", "going-to-boston"]
    assert "−" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")

"""`companion play` as a real process, on loopback, with no camera."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack
from urllib.request import ProxyHandler, Request, build_opener

import pytest

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture
def launch(data_dir):
    with ExitStack() as running:

        def launch(*arguments, source="none"):
            command = [sys.executable, "-m", "companion", "--no-browser", "--port", "0", "--data-dir", data_dir]
            process = subprocess.Popen(
                [*command, "--source", source, *arguments],
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                env=os.environ | {"PYTHONUTF8": "1"},
            )
            running.enter_context(process)
            running.callback(process.kill)
            found = re.search(r"http://\S+", process.stdout.readline())
            process.url = found and found[0]
            return process

        yield launch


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

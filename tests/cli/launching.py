"""Starts `companion` as a real process on loopback, with a browser that only notes the addresses it is given."""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

MAIN = "from companion.cli import main; main()"
WINDOWED = "import sys; sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = None"  # as under pythonw.exe
NO_CAMERAS = "import pytest; from tests.camera.fakes import *; rig = Rig(pytest.MonkeyPatch())"


class Launcher:
    def __init__(self, data_dir, running):
        self._data_dir, self._running, self._opened = data_dir, running, data_dir.parent / "opened.txt"
        self._opened.touch()

    def __call__(self, *arguments, source="none", browser=False, before=""):
        """`before` is Python to run first. The process has a `url` if it printed one."""
        noting = f"import webbrowser; webbrowser.open = lambda url: print(url, file=open({str(self._opened)!r}, 'a'))"
        command = [sys.executable, "-c", f"{noting}\n{before}\n{MAIN}", "--port", "0", "--data-dir", self._data_dir]
        process = subprocess.Popen(
            [*command, *(["--source", source] if source else []), *([] if browser else ["--no-browser"]), *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=Path(__file__).parents[2],
            env=os.environ | {"TMPDIR": str(self._data_dir.parent)},
        )
        self._running.enter_context(process)
        self._running.callback(process.kill)
        found = WINDOWED not in before and re.search(r"http://\S+", process.stdout.readline())
        process.url = found and found[0]
        return process

    def opened(self, count=1):
        """The address that the browser was given on that occasion."""
        deadline = time.monotonic() + 60
        while len(addresses := self._opened.read_text().split()) < count:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return addresses[count - 1]


@pytest.fixture
def launch(data_dir):
    with ExitStack() as running:
        yield Launcher(data_dir, running)

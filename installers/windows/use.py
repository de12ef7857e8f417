"""use.py FOLDER: uses the unzipped Windows bundle under Wine, as a teacher would. `check` runs it."""

import io
import json
import os
import re
import ssl
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener, url2pathname

import cv2
import numpy as np
import openpyxl

from companion.calibrate.mat import draw_mat
from companion.camera.demo.stage import Stage
from companion.messages import languages

PATIENCE = 300  # seconds for any one step
MAX_ZIP_BYTES = 150_000_000
FOLDER = Path(sys.argv[1])
OPENED = FOLDER.parent / "opened.txt"
THROW = [2, 3, 6]

self_signed = ssl.create_default_context()
self_signed.check_hostname, self_signed.verify_mode = False, ssl.CERT_NONE
opener = build_opener(ProxyHandler({}), HTTPSHandler(context=self_signed))


def fetch(address: str, body: object = None, language: str = "en") -> bytes:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", "Accept-Language": language}
    with opener.open(Request(address, data, headers), timeout=PATIENCE) as response:
        return response.read()


def call(address: str, body: object = None) -> Any:
    return json.loads(fetch(address, body))


def until(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It took too long."
        time.sleep(0.5)
    return result


def on_windows(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def run(program: str, *arguments: str) -> str:
    command = ["wine", str(FOLDER / "program" / program), *arguments]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout


def double_click() -> tuple[subprocess.Popen[bytes], str]:
    """The launcher's process, and the address that Windows was asked to open."""
    OPENED.write_text("")
    quiet = subprocess.DEVNULL
    # Like Explorer, `start` passes on no standard streams.
    command = ["wine", "start", "/wait", "/unix", str(FOLDER / "Dice Companion.exe")]
    process = subprocess.Popen(command, cwd="/", stdout=quiet, stderr=quiet)
    return process, until(lambda: OPENED.read_text().strip())


def note_what_is_opened() -> None:
    """Wine hands addresses to xdg-open, which this stands in for."""
    browser = FOLDER.parent / "xdg-open"
    browser.write_text(f'#!/bin/sh\necho "$1" >"{OPENED}"\n')
    browser.chmod(0o755)
    os.environ["PATH"] = f"{browser.parent}:{os.environ['PATH']}"
    os.environ.pop("BROWSER", None)


def write_clip(name: str, pictures: list[np.ndarray]) -> str:
    writer = cv2.VideoWriter(str(FOLDER / name), cv2.VideoWriter.fourcc(*"mp4v"), 15, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return on_windows(FOLDER / name)


def commands() -> None:
    print(f"All {run('python.exe', on_windows(Path(__file__).with_name('imports.py'))).strip()} imports work.")
    assert "−" in run("python.exe", "-m", "companion", "games", "going-to-boston")
    stage = Stage(seed=1)
    clip = write_clip(
        "dés.mp4", [f.picture for part in (stage.wait(1), stage.throw(THROW), stage.wait(2)) for f in part]
    )
    [line] = run("python.exe", "-m", "companion", "watch", "--json", "--dice", "3", clip).splitlines()
    assert sorted(json.loads(line)["values"]) == THROW, line
    probe = "import companion, ctypes; print(ctypes.windll.kernel32.GetEnvironmentVariableW(%r, None, 0))"
    assert run("python.exe", "-c", probe % "ORT_DISABLE_TELEMETRY").strip() == "2"  # the length of "1", and its end
    print("It turns telemetry off, reads a clip, and prints a minus sign into a pipe.")


def first_lesson() -> str:
    launcher, page = double_click()
    address = page.removesuffix("/welcome")
    for path in re.findall(r'"(/static/[^"]+)"', (fetch(page) + fetch(address)).decode()):
        fetch(address + path)
    until(lambda: (state := call(f"{address}/api/games/current"))["demo"] and state["recent"])
    until(lambda: "Focus" in [finding["topic"] for finding in call(f"{address}/api/camera")["findings"]])
    print("A double click opens the first run, plays the demo and checks its picture.")

    speaks_every_language(address)
    second, again = double_click()
    assert (again.rstrip("/"), second.wait(PATIENCE)) == (address, 0)
    print("A second double click opens the running copy.")

    game = call(f"{address}/api/games", {"game": "martinetti", "players": ["Zoë", "Bo"]})["id"]
    call(f"{address}/api/games/{game}/actions", {"roll": [1, 2, 4]})
    workbook = openpyxl.load_workbook(io.BytesIO(fetch(f"{address}/api/games/{game}/export.xlsx")))
    assert any("Zoë" in row for sheet in workbook for row in sheet.values)
    find_the_mat(address)
    call(f"{address}/api/network", {"lan": True})
    assert call(f"{address.replace('http', 'https')}/api/games/current")["id"] == game
    call(f"{address}/api/network", {"lan": False})
    print("It exports a workbook, finds the mat and answers over HTTPS.")

    call(f"{address}/api/quit", {})
    assert launcher.wait(PATIENCE) == 0
    return game


def speaks_every_language(address: str) -> None:
    """The rules have lists, plurals, distances and grouped numbers, for each of which Babel needs its data."""
    rules = {fetch(f"{address}/api/catalogue", language=language) for language in languages()}
    assert len(rules) == len(languages())
    workbook = openpyxl.Workbook()
    workbook.worksheets[0].append(["Zoë"])
    workbook.save(file := io.BytesIO())
    for data in (file.getvalue(), "Zoë Müller\r\nJürgen Weiß".encode("cp1252")):
        with opener.open(Request(f"{address}/api/names/file", data), timeout=PATIENCE) as response:
            assert json.load(response)["text"].startswith("Zoë")
    print(f"It speaks {', '.join(languages())}, and reads class lists.")


def find_the_mat(address: str) -> None:
    mat = cv2.cvtColor(np.array(draw_mat("a4", dpi=60).convert("RGB")), cv2.COLOR_RGB2BGR)
    picture = cv2.resize(cv2.copyMakeBorder(mat, 40, 40, 40, 40, cv2.BORDER_CONSTANT, value=(90, 120, 70)), (800, 600))
    call(f"{address}/api/camera", {"source": write_clip("tapis.mp4", [picture] * 900)})
    until(lambda: call(f"{address}/api/camera")["size"] == [800, 600])
    assert call(f"{address}/api/camera", {"mat": True})["area"]
    call(f"{address}/api/camera", {"source": "none"})


def next_lesson(game: str) -> None:
    launcher, address = double_click()
    address = address.rstrip("/")
    state = call(f"{address}/api/games/current")
    assert (state["id"], state["players"], state["scores"]) == (game, ["Zoë", "Bo"], [7, 0]), state
    call(f"{address}/api/quit", {})
    assert launcher.wait(PATIENCE) == 0
    logs = list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local/dice-companion/*.log"))
    assert not logs, logs[0].read_text()
    print("Quit stops it, the saved game comes back, and nothing was logged.")


def damaged_copy() -> None:
    (FOLDER / "program/libraries/flask").rename(FOLDER / "removed")
    launcher, page = double_click()
    assert "missing or was blocked" in Path(url2pathname(page.removeprefix("file://"))).read_text(encoding="utf-8")
    assert launcher.wait(PATIENCE) == 3
    print("A damaged copy says so on a page.")


assert Path("dist/Dice-Companion-Windows.zip").stat().st_size < MAX_ZIP_BYTES
assert all((FOLDER / f"program/{name}.dll").exists() for name in ("msvcp140", "msvcp140_1"))  # Wine has its own
os.environ.pop("ORT_DISABLE_TELEMETRY")  # importing the product has set it here too
note_what_is_opened()
commands()
next_lesson(first_lesson())
damaged_copy()
print("The bundle works under Wine.")

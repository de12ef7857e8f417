"""Records docs/board.png from the real board: `uv run --group test python -m docs.record_demo`. Needs Chromium."""

import base64
import bisect
import io
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import launch_chromium

SECONDS = 14
FPS = 8
BOARD = {"width": 1280, "height": 720}
SIZE = (880, 495)
COLOURS = 128


def screencast(address: str) -> list[tuple[float, bytes]]:
    """Each picture that the browser drew, with its time in seconds."""
    frames = []
    with sync_playwright() as playwright:
        page = launch_chromium(playwright.chromium).new_page(viewport=BOARD)
        page.goto(address)
        # A viewer that does not animate shows the first picture, so that is of a good throw at rest.
        page.wait_for_selector("#working li.sum >> nth=2", timeout=300_000)
        page.wait_for_timeout(2400)  # the pawn has hopped
        session = page.context.new_cdp_session(page)

        def keep(frame: dict) -> None:
            frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
            session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        session.on("Page.screencastFrame", keep)
        session.send("Page.startScreencast", {"format": "png"})
        page.wait_for_timeout(SECONDS * 1000)
        session.remove_listener("Page.screencastFrame", keep)
        session.send("Page.stopScreencast")
    return sorted(frames)


def save(frames: list[tuple[float, bytes]], path: Path) -> None:
    times = [time for time, _ in frames]
    shown = (frames[bisect.bisect(times, times[0] + number / FPS) - 1][1] for number in range(SECONDS * FPS))
    pictures = [Image.open(io.BytesIO(png)).convert("RGB").resize(SIZE, Image.Resampling.LANCZOS) for png in shown]
    # An animated PNG has one palette, so it is taken from a picture of each second.
    palette = Image.fromarray(np.vstack(pictures[::FPS])).quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(path, save_all=True, append_images=rest, duration=1000 // FPS, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} KB, from {len(frames)} pictures")


with tempfile.TemporaryDirectory() as folder:
    command = [sys.executable, "-m", "companion", "--source", "demo", "--no-browser", "--data-dir", folder]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            recorded = screencast(re.findall(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()
save(recorded, Path(__file__).with_name("board.png"))

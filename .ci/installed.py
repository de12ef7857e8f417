"""Installs the product outside the checkout, from a wheel and from a git URL, and sees that it plays the demo."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

CHECKOUT = Path(__file__).resolve().parent.parent


def fetch(address: str) -> bytes:
    with urlopen(address, timeout=30) as response:
        return response.read()


def plays_the_demo(folder: Path) -> bool:
    command = [folder / "venv/bin/companion", "--no-browser", "--source", "demo", "--data-dir", folder / "data"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout or () if (found := re.search(r"http://[\w.]+:\d+", line)))
            for path in re.findall(r'"(/static/[^"]+)"', fetch(address).decode()):
                fetch(address + path)
            for _ in range(60):
                time.sleep(1)
                state = json.loads(fetch(f"{address}/api/games/current"))
                if state["demo"] and state["recent"]:
                    return True
            return False
        finally:
            server.terminate()


for origin in ("a wheel", "a git URL"):
    with tempfile.TemporaryDirectory() as name:
        scratch, package = Path(name), f"git+{CHECKOUT.as_uri()}"
        if origin == "a wheel":
            subprocess.run(["uv", "build", "-q", "--out-dir", scratch, CHECKOUT], check=True)
            package = str(next(scratch.glob("*.whl")))
        subprocess.run(["uv", "venv", "-q", scratch / "venv"], check=True)
        subprocess.run(["uv", "pip", "install", "-q", "--python", scratch / "venv", package], check=True)
        if not plays_the_demo(scratch):
            sys.exit(f"Installed from {origin}, the demo made no throw.")
        print(f"Installed from {origin}, it plays the demo.")

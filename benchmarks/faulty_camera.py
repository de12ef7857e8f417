"""`companion play` on a simulated webcam that keeps failing. The soak runs this, and kills it."""

import importlib
import random
import sys
import threading
import time
from typing import Any

import cv2
import pytest

from companion.cli import main

NAME = "Soak webcam"


def keep_failing(rig: Any, camera: Any, rng: random.Random) -> None:
    picture = camera.picture
    faults = [
        ("frozen", True),
        ("blocked", True),
        ("sends", False),
        ("error", RuntimeError("a simulated fault in the driver")),
        ("picture", picture * 0),
        ("picture", cv2.resize(picture, (480, 270))),
        ("unplugged", None),
    ]
    while True:
        time.sleep(rng.uniform(1.5, 3))
        name, value = rng.choice(faults)
        print("fault", flush=True)
        if name == "unplugged":
            rig.unplug(camera)
        else:
            setattr(camera, name, value)
        time.sleep(rng.uniform(0.2, 3.5))
        rig.cameras = [camera]
        camera.frozen, camera.blocked, camera.sends, camera.picture = False, False, True, picture


if __name__ == "__main__":
    fakes = importlib.import_module("tests.camera.fakes")
    rig = fakes.Rig(pytest.MonkeyPatch())
    camera = rig.plug_in(NAME, picture=fakes.staged(2, 3, 6))
    threading.Thread(target=keep_failing, args=(rig, camera, random.Random(sys.argv[1])), daemon=True).start()
    main(["play", "--source", NAME, "--port", "0", "--no-browser", *sys.argv[2:]])

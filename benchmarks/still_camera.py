"""What a still table costs in live play, from the webcam's MJPG frames to the table, and whether memory stays flat.

The webcam is simulated: 1280x720 at 30 frames a second, each frame a JPEG that is unpacked as OpenCV would.
Run as `python -m benchmarks.still_camera [SECONDS]`, on Linux or macOS.
"""

import itertools
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import click
import cv2
import numpy as np

from companion.camera.demo.kit import Kit
from companion.camera.demo.scenery import Scenery, felt
from companion.camera.demo.stage import Stage
from companion.camera.devices import Device
from companion.pipeline.pipeline import CameraPipeline
from companion.storage.store import Store
from companion.table.table import Table

QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 85]


class MjpgWebcam:
    def __init__(self) -> None:
        stage = Stage(scenery=Scenery(felt((1280, 720)), Kit.shipped(), edge=48))
        stage.put([1, 2, 5])
        self._jpegs = itertools.cycle([cv2.imencode(".jpg", frame.picture, QUALITY)[1] for frame in stage.wait(1)])

    def grab(self) -> bool:
        time.sleep(-time.monotonic() % (1 / 30))
        return True

    def read(self) -> tuple[bool, np.ndarray | None]:
        return self.grab(), cv2.imdecode(next(self._jpegs), cv2.IMREAD_COLOR)

    def __getattr__(self, name: str) -> object:
        return lambda *args: True  # isOpened, set and release


def share_of_a_core(step: Callable[[], object], seconds: float) -> float:
    cpu, start = time.process_time(), time.monotonic()
    while time.monotonic() - start < seconds:
        step()
    return (time.process_time() - cpu) / (time.monotonic() - start)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


@click.command(help=__doc__)
@click.argument("seconds", default=20.0)
def main(seconds: float) -> None:
    cv2.setNumThreads(1)
    webcam = MjpgWebcam()
    unpacking = share_of_a_core(webcam.read, 4)
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("cv2.VideoCapture", return_value=webcam),
        mock.patch("companion.camera.devices.list_cameras", return_value=[Device("Webcam", 0, ((0, cv2.CAP_V4L2),))]),
    ):
        table = Table(Store())
        pipeline = CameraPipeline(table, None, Path(folder))

        def poll() -> None:
            pipeline.poll()
            time.sleep(0.2)

        pipeline.start()
        share_of_a_core(poll, 6)
        memory = peak_megabytes()
        playing = share_of_a_core(poll, seconds)
        dice = len(pipeline.sight.dice) if pipeline.sight else 0
        print(f"The camera is {pipeline.status.state}, with {dice} dice in view")
        pipeline.stop()
        table.close()
    print(f"Only unpacking every frame: {unpacking:.1%} of one core")
    print(f"Live play on a still table: {playing:.1%} of one core ({playing / unpacking:.2f} times that)")
    print(f"Peak memory: {memory:.0f} MB, and {peak_megabytes():.0f} MB after {seconds:.0f} s more")


if __name__ == "__main__":
    main()

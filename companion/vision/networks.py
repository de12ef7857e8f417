"""Runs the two networks: the finder, which proposes top faces, and the classifier, which judges a crop of each."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.shipped import shipped

STRIDE = 4
SMALLEST_FOUND = 10  # pixels across a top face
TYPICAL_EDGE = 20.0  # the finder gives sizes relative to this
# The classifier's columns: not a die and 1 to 6; then hidden or cocked, shift to the centre, size, and lean.
FACES, DOUBT, SHIFT, SIZE, LEAN = slice(0, 7), 7, slice(8, 10), 10, slice(11, 13)


@dataclass(frozen=True)
class Candidate:
    """Where a top face may be, in pixels."""

    x: float
    y: float
    edge: float
    strength: float = 1.0


def peaks(maps: np.ndarray, least: float) -> list[Candidate]:
    """The candidates in the finder's four maps (heat as a logit, size, two offsets), strongest first."""
    heat = maps[0]
    if not (is_hot := heat > math.log(least / (1 - least))).any():
        return []
    rows, columns = np.nonzero(is_hot & (heat == cv2.dilate(heat, np.ones((3, 3)))))
    z, size, dx, dy = maps[:, rows, columns]
    fields = (
        (columns + 0.5 + dx) * STRIDE,
        (rows + 0.5 + dy) * STRIDE,
        TYPICAL_EDGE * np.exp(size),
        1 / (1 + np.exp(-z)),
    )
    candidates = [Candidate(*each) for each in np.column_stack(fields).tolist()]
    return sorted(candidates, key=lambda candidate: -candidate.strength)


def _load(path: Path) -> Callable[[np.ndarray], np.ndarray]:
    """On ONNX Runtime, or on OpenCV, which is slower, where that is not installed: Python 3.14 on a Mac."""
    weights = path.read_bytes()  # since a path with accents is not safe on every system
    try:
        import onnxruntime
    except ImportError:
        network, lock = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8)), threading.Lock()

        def run(planes: np.ndarray) -> np.ndarray:
            with lock:  # unlike ONNX Runtime's, this network holds its input between two calls
                network.setInput(planes)
                return network.forward().copy()

        return run
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # a plan is kept for each input shape, and ours vary
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    return lambda planes: session.run(None, {"pictures": planes})[0]


class Networks:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or shipped("models/weights")
        self._finder, self._classifier = _load(folder / "finder.onnx"), _load(folder / "classifier.onnx")

    def find(self, picture: np.ndarray, least: float) -> list[Candidate]:
        """Top faces 10 to 44 pixels across."""
        height, width = picture.shape[:2]
        # A die that fills a small picture needs some surface round it, as it had in training.
        rim = 8 if min(height, width) < 45 else 0
        bottom, right = rim + -(height + 2 * rim) % 16, rim + -(width + 2 * rim) % 16
        padded = cv2.copyMakeBorder(picture, rim, bottom, rim, right, cv2.BORDER_REPLICATE)
        planes = np.stack(cv2.split(padded), dtype=np.float32)
        found = [replace(c, x=c.x - rim, y=c.y - rim) for c in peaks(self._finder(planes[None])[0], least)]
        return [c for c in found if min(c.x, c.y) > -STRIDE and c.x < width and c.y < height]

    def classify(self, crops: list[np.ndarray]) -> np.ndarray:
        """A row of the classifier's columns for each crop."""
        planes = np.stack(crops).transpose(0, 3, 1, 2).astype(np.float32, order="C")
        return np.vstack([self._classifier(planes[i : i + 16]) for i in range(0, len(crops), 16)])

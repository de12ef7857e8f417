"""Real labelled photos as training scenes.

Publishers box the whole die, its top face or only its pips, so a part-trained classifier measures where each top face
is. The values are always the publishers'.
"""

import json
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.vision.crops import OUTSIDE, crop
from companion.vision.networks import FACES, SHIFT, SIZE, Networks
from models.render import camera
from models.render.labels import SIDE, DieLabel, Scene, contrast, warped
from models.render.rng import Rng

FACE_GRID = np.mgrid[-4:5, -4:5].reshape(2, -1).T * 0.08
Measured = dict[str, list[dict[str, Any]]]  # by set-up: each photo's path, view and dice (x, y, edge, value)


def labelled(set_up: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    for line in (set_up / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        yield set_up / row["file"], row


def _top_face(networks: Networks, picture: np.ndarray, die: dict[str, Any], whole: bool) -> list[float] | None:
    left, top, right, bottom = die["box"]
    span, middle = max(right - left, bottom - top), ((left + right) / 2, (top + bottom) / 2)
    edges = [0.55 * span, 0.8 * span] if whole else [0.8 * span, 1.3 * span, 2 * span, 45]
    candidates = np.array([(*middle, edge) for edge in edges])
    for _ in range(3):
        columns = networks.classify([crop(picture, *candidate) for candidate in candidates])
        candidates[:, :2] += columns[:, SHIFT] * candidates[:, 2:]
        candidates[:, 2] *= np.exp(columns[:, SIZE])
    probabilities = np.exp(columns[:, FACES])
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    inside = (np.abs(candidates[:, :2] - middle) < 0.35 * np.maximum(span, candidates[:, 2:])).all(axis=1)
    fits = inside & (
        (candidates[:, 2] > 0.45 * span) & (candidates[:, 2] < 1.1 * span) if whole else candidates[:, 2] > 0.6 * span
    )
    merit = fits * (probabilities[:, die["value"]] + 0.3 * (1 - probabilities[:, 0]))
    if merit.max() > 0.15:
        return [*candidates[merit.argmax()].tolist(), die["value"]]
    return [*middle, 0.72 * span, die["value"]] if whole else None


def measure(networks: Networks, set_ups: list[Path]) -> Measured:
    measured: Measured = {}
    for set_up in set_ups:
        whole = json.loads((set_up / "source.json").read_text(encoding="utf-8"))["box_covers"] == "whole die"
        for path, row in labelled(set_up):
            picture = _picture(str(path))
            dice = [_top_face(networks, picture, die, whole) for die in row["dice"]]
            if dice and all(dice):
                measured.setdefault(set_up.name, []).append({"path": str(path), "view": row["view"], "dice": dice})
    return measured


@cache
def _picture(path: str) -> np.ndarray:
    return np.asarray(cv2.imread(path))


def random_window(rng: Rng, measured: Measured) -> Scene:
    """A piece of a photo, usually round a die. Small set-ups count for more than their number of photos."""
    weights = [math.sqrt(sum(len(photo["dice"]) for photo in photos)) for photos in measured.values()]
    photo = rng.choice(rng.choices(list(measured.values()), weights)[0])
    picture = _picture(photo["path"])
    x, y, edge, _ = rng.choice(photo["dice"])
    wanted = rng.log_uniform(*rng.choice(((11, 42), (20, 42))))
    scene = Scene(picture, [DieLabel(np.array(die[:2]), die[2], die[3]) for die in photo["dice"]])
    if rng.chance(0.25) and min(picture.shape[:2]) > SIDE:
        x, y, edge = (
            rng.uniform(0, picture.shape[1]),
            rng.uniform(0, picture.shape[0]),
            edge * rng.log_uniform(0.3, 1),
        )
    while edge / wanted > 1.6:
        picture, x, y, edge = (
            cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
            x / 2,
            y / 2,
            edge / 2,
        )
        scene = warped(scene, np.eye(2, 3) / 2, picture)
    spin = rng.uniform(0, 360) if photo["view"] == "top" and rng.chance(0.5) else rng.gauss(0, 10)
    linear = cv2.getRotationMatrix2D((0, 0), spin, wanted / edge)[:, :2] * (
        rng.choice((-1, 1)),
        rng.log_uniform(0.9, 1.1),
    )
    matrix = np.column_stack([linear, rng.numpy.uniform(0.25 * SIDE, 0.75 * SIDE, 2) - linear @ (x, y)])
    by_index = np.column_stack([linear, matrix[:, 2] + linear @ (0.5, 0.5) - 0.5])
    # Round a photo of a single die, a grey border would teach that any rectangle on grey is a die.
    rim = np.median(picture[[0, -1]], axis=(0, 1)).tolist() if min(picture.shape[:2]) < 3 * edge else OUTSIDE
    window = cv2.warpAffine(picture, by_index, (SIDE, SIDE), borderValue=rim)
    if rng.chance(0.4):
        window = np.ascontiguousarray(window[..., rng.sample(range(3), 3)])
    if rng.chance(0.6):
        window = camera.add_camera_faults(
            rng, camera.add_uneven_light(rng, window / np.float32(255)), min(wanted, edge) * 0.6
        )
    scene = warped(scene, matrix, window)
    for die in scene.dice:
        die.visible = die.in_frame
        die.contrast = contrast(window, die.centre + FACE_GRID * die.edge, die) * 1.3
    return scene

"""Measures how well the camera sees the throwing area."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from companion.calibrate.area import Area
from companion.vision.die import Die
from companion.vision.drawing import outline


@dataclass(frozen=True)
class Measures:
    light: float  # how bright the brightest things are, from 0 to 1
    glare: float  # the share of the table that is burnt out to white
    fps: float | None = None  # as really delivered; only a live source has one
    dice: int = 0
    # The rest are taken from the dice, since a bare table has no detail and no size.
    edge: float = 0.0  # in pixels
    share: float = 0.0  # the edge against the picture's shorter side
    blur: float = 0.0  # from 0, sharp, to 1
    tilt: float = 0.0  # degrees from overhead


def measure(picture: np.ndarray, dice: Sequence[Die], area: Area | None, fps: float | None = None) -> Measures:
    inside = np.full(picture.shape[:2], area is None, np.uint8)
    if area:
        cv2.fillPoly(inside, [outline(area, picture)], (1,))
    height, width = picture.shape[:2]
    dice = [die for die in dice if 0 <= die.x < width and 0 <= die.y < height and inside[int(die.y), int(die.x)]]
    step = max(1, width // 160)
    sample = picture[::step, ::step]
    lights = [_light(sample[inside[::step, ::step] > 0])]
    for die in dice:
        inside[_around(die, 1.2)] = 0  # white dice are not glare
    table = sample[inside[::step, ::step] > 0]
    glare = float((table.min(axis=1) >= 250).mean()) if len(table) else 0.0
    if not dice:
        return Measures(lights[0], glare, fps)
    faces = [picture[_around(die, 0.65)] for die in dice]
    edge = median(die.edge for die in dice)
    return Measures(
        light=max(*lights, median(map(_light, faces))),  # a black cloth is not darkness
        glare=glare,
        fps=fps,
        dice=len(dice),
        edge=edge,
        share=edge / min(height, width),
        blur=median(map(_blur, faces)),
        tilt=math.degrees(math.asin(min(1, median(math.hypot(*die.lean) for die in dice)))),
    )


def prepare_to_measure() -> None:
    """Does the slow imports now, so that they do not hold up every table at the first throw."""
    _blur(np.eye(8, dtype=np.uint8)[..., None].repeat(3, axis=2) * 255)


def _around(die: Die, edges: float) -> tuple[slice, slice]:
    x, y, reach = int(die.x), int(die.y), max(2, round(edges * die.edge))
    return slice(max(0, y - reach), y + reach), slice(max(0, x - reach), x + reach)


def _light(pixels: np.ndarray) -> float:
    return float(np.percentile(pixels.max(axis=-1), 95)) / 255 if pixels.size else 0.0


def _blur(face: np.ndarray) -> float:
    """At the size at which the reader sees a die, since softness that it cannot see does no harm."""
    from skimage.measure import blur_effect  # slow to import, and not needed for play

    grey = cv2.resize(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), (32, 32), interpolation=cv2.INTER_AREA)
    if grey.std() < 1:
        return 1.0
    return max(0.0, 2 * float(blur_effect(grey, h_size=5)) - 1)  # the sharpest dice score about a half

"""The throwing area: four corners, each as shares of the picture's width and height. Dice outside it are ignored."""

import cv2
import numpy as np

from companion.messages import Malformed, msg

Area = tuple[tuple[float, float], ...]

SMALLEST = 0.01  # of the picture


class SetUpError(Malformed):
    """A step of the camera's set-up cannot be done. The message says why."""


def parse_area(corners: object) -> Area:
    if not (isinstance(corners, list | tuple) and len(corners) == 4 and all(map(_is_corner, corners))):
        raise SetUpError(msg("The area must be four corners, each a pair of numbers from 0 to 1."))
    area = tuple((round(float(x), 4), round(float(y), 4)) for x, y in corners)
    points = np.array(area, np.float32)
    sides = np.roll(points, -1, axis=0) - points
    turns = np.linalg.det(np.stack([sides, np.roll(sides, -1, axis=0)], axis=1))
    if max((turns > 0).sum(), (turns < 0).sum()) < 3:  # a bow tie turns twice each way
        raise SetUpError(msg("The corners must go round the area, with no side crossing another."))
    if cv2.contourArea(points) < SMALLEST:
        raise SetUpError(msg("That area is too small to throw in. Move the corners apart."))
    return area


def _is_corner(corner: object) -> bool:
    return (
        isinstance(corner, list | tuple)
        and len(corner) == 2
        and all(type(share) in (int, float) and 0 <= share <= 1 for share in corner)
    )

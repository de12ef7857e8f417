"""The live picture as a JPEG, made only when a page asks for it."""

import cv2
import numpy as np

from companion.pipeline.watcher import Sight
from companion.vision.drawing import draw_area, draw_dice, scaled

BLANK = np.full((360, 640, 3), 48, np.uint8)
THUMBNAIL_SIDE = 320


def preview(sight: Sight | None, longest: int, with_area: bool = True) -> bytes:
    """A plain dark picture when there is nothing to show: an old one would look as if the camera still worked."""
    picture: np.ndarray = BLANK
    if sight:
        scale = min(1, longest / max(sight.picture.shape[:2]))
        picture = cv2.resize(sight.picture, None, fx=scale, fy=scale)  # a copy, even at full size
        if sight.area and with_area:
            draw_area(picture, sight.area)
        draw_dice(picture, (scaled(die, scale) for die in sight.dice))
    return _jpeg(picture)


def thumbnail(picture: np.ndarray | None) -> bytes:
    picture = BLANK if picture is None else picture
    scale = min(1, THUMBNAIL_SIDE / max(picture.shape[:2]))
    return _jpeg(cv2.resize(picture, None, fx=scale, fy=scale))


def _jpeg(picture: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()

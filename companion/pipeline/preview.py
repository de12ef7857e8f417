"""The live picture as a JPEG, made only when a page asks for it."""

import cv2
import numpy as np

from companion.pipeline.worker import View
from companion.vision.drawing import draw_area, draw_dice, scaled

BLANK = np.full((360, 640, 3), 48, np.uint8)


def preview(view: View | None, longest: int, with_area: bool = True) -> bytes:
    """A plain dark picture when there is nothing to show: an old one would look as if the camera still worked."""
    picture: np.ndarray = BLANK
    if view:
        scale = min(1, longest / max(view.picture.shape[:2]))
        picture = cv2.resize(view.picture, None, fx=scale, fy=scale)  # a copy, even at full size
        if view.area and with_area:
            draw_area(picture, view.area)
        draw_dice(picture, (scaled(die, scale) for die in view.dice))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()

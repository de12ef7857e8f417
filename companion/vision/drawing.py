"""Draws what was read onto a picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.die import Die

SURE, UNSURE, INK = (90, 230, 90), (0, 190, 255), (20, 20, 20)
FONT = cv2.FONT_HERSHEY_SIMPLEX


def scaled(die: Die, factor: float) -> Die:
    """The same die in a picture that is `factor` times the size."""
    return replace(die, x=die.x * factor, y=die.y * factor, edge=die.edge * factor)


def draw_dice(picture: np.ndarray, dice: Iterable[Die]) -> None:
    """Outlines each die, with its value above. An unsure one is amber and has a question mark."""
    line = max(2, round(max(picture.shape[:2]) / 400))
    for die in dice:
        x0, y0, x1, y1 = die.box
        colour, label = (SURE, f"{die.value}") if die.sure else (UNSURE, f"{die.value}?")
        cv2.rectangle(picture, (x0, y0), (x1, y1), INK, line + 2)
        cv2.rectangle(picture, (x0, y0), (x1, y1), colour, line)
        size = 0.36 * line
        (width, height), _ = cv2.getTextSize(label, FONT, size, line)
        width, height = width + 2 * line, height + 3 * line
        left = max(0, min(x0, picture.shape[1] - width))
        top = y0 - height if y0 >= height else y1
        cv2.rectangle(picture, (left, top), (left + width, top + height), colour, cv2.FILLED)
        cv2.putText(picture, label, (left + line, top + height - 2 * line), FONT, size, INK, line, cv2.LINE_AA)


def outline(area: Sequence[tuple[float, float]], picture: np.ndarray) -> np.ndarray:
    """An area's corners, which are shares of the picture, in pixels."""
    return np.round(np.array(area) * picture.shape[1::-1]).astype(np.int32)


def draw_area(picture: np.ndarray, area: Sequence[tuple[float, float]]) -> None:
    """Dims what lies outside the throwing area."""
    corners = outline(area, picture)
    outside = np.ones(picture.shape[:2], np.uint8)
    cv2.fillPoly(outside, [corners], (0,))
    cv2.copyTo(picture >> 1, outside, picture)
    cv2.polylines(picture, [corners], True, (255, 255, 255), 2, cv2.LINE_AA)

"""Cuts the square that the classifier sees. Training uses the same code."""

import math

import cv2
import numpy as np

CROP = 48  # pixels
SPAN = 1.85  # die edges: enough of the sides and the surface to tell a top face from a side face
OUTSIDE = (96, 96, 96)


def crop(picture: np.ndarray, x: float, y: float, edge: float) -> np.ndarray:
    step = edge * SPAN / CROP
    reach = step * (CROP / 2 + 2) + 2
    left, top = max(int(x - reach), 0), max(int(y - reach), 0)
    patch = picture[top : max(math.ceil(y + reach), 0), left : max(math.ceil(x + reach), 0)]
    if not patch.size:
        return np.full((CROP, CROP, 3), OUTSIDE, np.uint8)
    x, y = x - left, y - top
    # Halving averages every pixel, which a warp alone would skip, and is OpenCV's fast case.
    while step > 1.6 and min(patch.shape[:2]) > 1:
        height, width = patch.shape[0] // 2, patch.shape[1] // 2
        patch = cv2.resize(patch[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        x, y, step = x / 2, y / 2, step / 2
    start = (0.5 - CROP / 2) * step - 0.5
    matrix = np.array([[step, 0, x + start], [0, step, y + start]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(patch, matrix, (CROP, CROP), flags=flags, borderValue=OUTSIDE)

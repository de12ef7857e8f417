"""Draws a hand and forearm from above."""

from collections.abc import Sequence

import cv2
import numpy as np

# Knuckle, direction in radians from straight ahead, and length, in palm widths. The thumb is last.
FINGERS = ((-0.38, -0.42, -0.24, 0.62), (-0.13, -0.5, -0.08, 0.8), (0.13, -0.52, 0.03, 0.86), (0.37, -0.47, 0.15, 0.78))
THUMB = (0.42, 0.15, 0.75, 0.62)
PALM = ((-0.48, -0.42), (0, -0.56), (0.48, -0.46), (0.54, 0.25), (0.33, 0.62), (-0.33, 0.62), (-0.52, 0.2))


def draw_hand(
    shape: tuple[int, int], at: tuple[float, float], palm: float, angle: float, skin: Sequence[float], curl: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """The colours (0 to 1) and cover of a hand whose palm is `palm` pixels wide, in a picture of this shape."""
    cover, creases = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * palm

    def point(x: float, y: float) -> tuple[int, int]:
        placed = np.array([x, y]) @ turn + at
        return int(placed[0]), int(placed[1])

    cv2.line(cover, point(0, 0.6), point(0.2, 9), 255, max(int(palm * 0.7), 1))
    cv2.fillPoly(cover, [np.array([point(*corner) for corner in PALM])], 255)
    thick = max(int(palm * 0.235), 1)
    for x, y, spread, length in (*FINGERS, THUMB):
        spread, length = spread * (1 - 0.7 * curl), length * (1 - 0.6 * curl)
        across, ahead = np.sin(spread) * length, -np.cos(spread) * length
        cv2.line(cover, point(x, y), point(x + across, y + ahead), 255, thick)
        for joint in (0.1, 0.45, 0.75):
            u, v = x + across * joint, y + ahead * joint
            cv2.line(creases, point(u - 0.09, v), point(u + 0.09, v), 255, 1 + thick // 14)
    for line in (((-0.48, -0.2), (0, -0.24), (0.25, -0.4)), ((0.45, -0.18), (0.08, 0.05), (0.02, 0.5))):
        cv2.polylines(creases, [np.array([point(*corner) for corner in line])], False, 255, 1 + thick // 12)
    depth = np.minimum(cv2.distanceTransform(cover, cv2.DIST_L2, 3) / (0.14 * palm), 1)
    shade = 0.6 + 0.4 * np.sqrt(depth) - cv2.blur(creases, (3, 3)) * np.float32(0.16 / 255)
    return shade[..., None] * np.array(skin, np.float32), cv2.blur(cover, (3, 3)) / np.float32(255)

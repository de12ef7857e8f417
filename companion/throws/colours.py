"""Compares the colours of small pictures of the table, whatever the light. Colours are blue, green, red."""

import cv2
import numpy as np

GREY = np.full((1, 3), 1 / 3)
FLOOR = 14.0  # grey levels added before colours are divided, so that noise in the dark is not a change
UNLIKE, REDDER = 1.17, 1.06  # the ratios, in any channel and of red to green, that make two colours different
TINTED = 0.09  # a shadow darkens all the channels alike, to within this


def strongest(channels: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def comparable(picture: np.ndarray) -> np.ndarray:
    """Fit to be divided. The weak channel of a vivid colour, like the red of green baize, is mostly noise."""
    return cv2.max(picture, cv2.merge([cv2.convertScaleAbs(strongest(picture), alpha=0.4)] * 3)) + np.float32(FLOOR)


def typical(sheet: np.ndarray) -> np.ndarray:
    """The median of each channel, several times faster than NumPy's."""
    rows = sheet.reshape(-1, 3).T.copy()
    rows.partition(rows.shape[1] // 2)
    return rows[None, None, :, rows.shape[1] // 2]


def skin_like(colours: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(colours)
    return (red > green * 1.06) & (red > blue * 1.06)


def unlike(colours: np.ndarray, memory: np.ndarray) -> np.ndarray:
    """Far apart in brightness or hue, or just redder, which is all that may tell a hand from a wooden table."""
    blue, green, red = cv2.split(colours / memory)
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    return (np.maximum(most, 1) > UNLIKE * np.minimum(least, 1)) | (red > green * REDDER)


def shadow_like(colours: np.ndarray, memory: np.ndarray) -> np.ndarray:
    light = (cv2.transform(colours, GREY) - (FLOOR - 1)) / np.maximum(cv2.transform(memory, GREY) - (FLOOR - 1), 1)
    dimmed = (memory - FLOOR) * cv2.merge([light] * 3) + FLOOR
    return (light < 1) & (strongest(np.abs(colours / dimmed - 1)) < TINTED + 0.12 * (1 - light))

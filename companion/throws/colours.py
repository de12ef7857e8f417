"""Compares the colours of thumbnails, whatever the light. Colours are blue, green, red."""

import cv2
import numpy as np

from companion.throws.settings import Settings

GREY = np.full((1, 3), 1 / 3)


def strongest(channels: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def comparable(picture: np.ndarray, settings: Settings) -> np.ndarray:
    """Fit to be divided. The weak channel of a vivid colour, like the red of green baize, is mostly noise."""
    least = cv2.convertScaleAbs(strongest(picture), alpha=settings.weak_channel_share)
    return cv2.max(picture, cv2.merge([least] * 3)) + np.float32(settings.colour_floor_levels)


def typical(colours: np.ndarray) -> np.ndarray:
    """The median of each channel, several times faster than NumPy's."""
    rows = colours.reshape(-1, 3).T.copy()
    rows.partition(rows.shape[1] // 2)
    return rows[None, None, :, rows.shape[1] // 2]


def skin_like(colours: np.ndarray, settings: Settings) -> np.ndarray:
    blue, green, red = cv2.split(colours)
    return red > cv2.max(green, blue) * settings.redder_ratio


def unlike(colours: np.ndarray, background: np.ndarray, settings: Settings) -> np.ndarray:
    """Far apart in brightness or hue, or just redder, which is all that may tell a hand from wood."""
    blue, green, red = cv2.split(colours / background)
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    return (np.maximum(most, 1) > settings.unlike_ratio * np.minimum(least, 1)) | (red > green * settings.redder_ratio)


def shadow_like(colours: np.ndarray, background: np.ndarray, settings: Settings) -> np.ndarray:
    floor = settings.colour_floor_levels
    light = (cv2.transform(colours, GREY) - (floor - 1)) / np.maximum(cv2.transform(background, GREY) - (floor - 1), 1)
    dimmed = (background - floor) * cv2.merge([light] * 3) + floor
    tint = settings.same_colour_share * (2 - light)  # the deeper a shadow, the more it is tinted
    return (light < 1) & (strongest(np.abs(colours / dimmed - 1)) < tint)

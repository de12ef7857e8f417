"""Sprites of one make of dice, and how a sprite is laid on a picture."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

SPRITE_EDGE, SPRITE_SIDE = 48, 90  # pixels: a die's edge, and the square that holds it
TURNS, TUMBLES = 12, 3
COCKED = TURNS + TUMBLES


@dataclass(frozen=True)
class Kit:
    """A row for each value. Along it: the die flat at each turn, then tumbling, then cocked.

    Colours are already multiplied by the fourth channel, which is the cover.
    """

    sheet: np.ndarray

    @classmethod
    def shipped(cls, name: str = "ivory") -> "Kit":
        data = np.fromfile(Path(__file__).with_name(f"{name}.webp"), np.uint8)
        sheet = np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED))
        return cls(np.minimum(sheet, sheet[..., 3:]))  # WebP leaves any colour where there is no cover

    def sprite(self, value: int, pose: int, edge: float) -> np.ndarray:
        cell = self.sheet[(value - 1) * SPRITE_SIDE :, pose * SPRITE_SIDE :][:SPRITE_SIDE, :SPRITE_SIDE]
        side = round(SPRITE_SIDE * edge / SPRITE_EDGE)
        return cv2.resize(cell, (side, side), interpolation=cv2.INTER_AREA)


def shadow_of(sprite: np.ndarray, softness: float, depth: float) -> np.ndarray:
    shadow, width = np.zeros_like(sprite), int(softness) | 1
    shadow[..., 3] = cv2.convertScaleAbs(cv2.blur(sprite[..., 3], (width, width)), alpha=depth)
    return shadow


def lay(picture: np.ndarray, sprite: np.ndarray, centre: np.ndarray) -> None:
    x, y = round(centre[0] - sprite.shape[1] / 2), round(centre[1] - sprite.shape[0] / 2)
    patch = picture[max(y, 0) : max(y + sprite.shape[0], 0), max(x, 0) : max(x + sprite.shape[1], 0)]
    part = sprite[max(-y, 0) :, max(-x, 0) :][: patch.shape[0], : patch.shape[1]]
    if patch.size and part.size:
        clear = cv2.cvtColor(255 - part[..., 3], cv2.COLOR_GRAY2BGR)
        patch[:] = cv2.add(cv2.multiply(patch, clear, scale=1 / 255), cv2.cvtColor(part, cv2.COLOR_BGRA2BGR))

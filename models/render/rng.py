"""Random numbers, colours and noise for the renderer."""

import colorsys
import math
import random
from collections.abc import Mapping
from typing import TypeVar

import cv2
import numpy as np

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghkmnrstuvw0123456789"
FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_COMPLEX, cv2.FONT_HERSHEY_TRIPLEX)
T = TypeVar("T")


class Rng(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.numpy = np.random.default_rng(seed)

    def chance(self, share: float) -> bool:
        return self.random() < share

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def log_uniform(self, low: float, high: float) -> float:
        """Uniform in the logarithm, as sizes are."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def angle(self) -> float:
        return self.uniform(0, math.tau)

    def tint(self, hue: float, saturation: tuple[float, float], value: tuple[float, float]) -> np.ndarray:
        rgb = colorsys.hsv_to_rgb(hue % 1, self.uniform(*saturation), self.uniform(*value))
        return np.array(rgb[::-1], np.float32)

    def white(self) -> np.ndarray:
        return self.tint(self.gauss(0.12, 0.03), (0, self.choice((0.06, 0.3))), (0.78, 1))

    def black(self) -> np.ndarray:
        return self.tint(self.random(), (0, 0.4), (0.02, 0.18))

    def red(self) -> np.ndarray:
        return self.tint(self.gauss(0, 0.02), (0.7, 1), (0.4, 1))

    def vivid(self) -> np.ndarray:
        return self.tint(self.random(), (0.4, 1), (0.3, 1))

    def colour(self) -> np.ndarray:
        if self.chance(0.4):
            return self.tint(self.random(), (0, 0.4), (0.1, 1))
        return self.choice((self.white, self.black, self.vivid, self.vivid, self.red))()

    def word(self, shortest: int, longest: int) -> str:
        return "".join(self.choices(LETTERS, k=self.randint(shortest, longest)))

    def noise(self, height: int, width: int, across: float, down: float | None = None) -> np.ndarray:
        """Smooth noise with features of the given size, about -2 to 2."""
        cells = (int(height / (down or across)) + 2, int(width / across) + 2)
        coarse = self.numpy.standard_normal(cells, np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)

    def lettering(self, text: str) -> np.ndarray:
        """A mask of the text, cut close."""
        sheet = np.zeros((64, 44 * len(text) + 20), np.uint8)
        cv2.putText(sheet, text, (6, 46), self.choice(FONTS), 1.3, 255, self.randint(1, 5), cv2.LINE_AA)
        x, y, width, height = cv2.boundingRect(sheet)
        return sheet[y : y + height, x : x + width]

"""Reads the dice in one picture: the finder proposes, and the reader judges each proposal at full resolution."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.cocked import cocked
from companion.vision.crops import crop
from companion.vision.die import Die
from companion.vision.networks import DOUBT, FACES, LEAN, SHIFT, SIZE, Candidate, Networks
from companion.vision.readings import Reading, credible, distinct

SMALLEST_EDGE = 16  # pixels, in a picture up to 1280 wide; in a larger one, the same share of it
MIN_STRENGTH = 0.2  # of a spot that is worth the reader's time
MOST_SPOTS = 160
LOOKS = [(1.0, False), (1.0, True), (0.9, False), (1.1, True)]  # zoom, and whether mirrored


def shrunk(picture: np.ndarray, scale: float) -> np.ndarray:
    """Halving, then a linear resize: as smooth as area averaging at any scale, and several times faster."""
    size = (max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)


def every_scale(shape: Sequence[int]) -> Iterator[float]:
    """Scales that between them bring a die of any size into the finder's range."""
    scale = 10 / SMALLEST_EDGE * min(1, 1280 / max(shape[:2]))
    yield scale
    # Small pictures cost little, so after the first step they come close enough to show each die twice.
    scale /= 2.6
    while 18 / scale < 0.7 * min(shape[:2]):
        yield scale
        scale /= 1.7


def scale_for(edge: float) -> float:
    """The one scale that suits dice of a known size, with room for those a third smaller or twice as large."""
    return min(15 / edge, 1)


class DiceReader:
    def __init__(self, networks: Networks | None = None) -> None:
        self._networks = networks or Networks()

    def read(self, picture: np.ndarray) -> list[Die]:
        """The dice in a photo, from left to right."""
        readings = self.classify(picture, self.find(picture, every_scale(picture.shape), MIN_STRENGTH))
        readings = self.classify_averaged(
            picture, distinct([r for r in readings if r.presence > 0.1 or r.strength > 0.55])
        )
        dice = [reading.die() for reading in credible(readings, picture.shape)]
        dice = [replace(die, sure=False) if cocked(die, dice, picture.shape) else die for die in dice]
        return sorted(dice, key=lambda die: die.x)

    def find(self, picture: np.ndarray, scales: Iterator[float] | Sequence[float], least: float) -> list[Candidate]:
        """Spots at least this strong, at scales given from the largest down."""
        spots, level = [], picture
        for scale in scales:
            level = shrunk(level, scale * picture.shape[1] / level.shape[1])
            across, down = picture.shape[1] / level.shape[1], picture.shape[0] / level.shape[0]
            spots += [
                Candidate(s.x * across, s.y * down, s.edge * across, s.strength)
                for s in self._networks.find(level, least)
            ]
        spots = [spot for spot in spots if spot.edge < 0.85 * min(picture.shape[:2])]
        kept: list[Candidate] = []
        for spot in sorted(spots, key=lambda spot: -spot.strength)[: 2 * MOST_SPOTS]:
            if not any(math.hypot(spot.x - k.x, spot.y - k.y) < 0.2 * k.edge < 0.28 * spot.edge for k in kept):
                kept.append(spot)
        return kept[:MOST_SPOTS]

    def classify(self, picture: np.ndarray, spots: Sequence[Candidate | Reading], look: int = 0) -> list[Reading]:
        """One crop of each spot. Counting `look` up from frame to frame makes a study of a resting die."""
        return self._classify(picture, spots, [LOOKS[look % len(LOOKS)]])

    def classify_averaged(self, picture: np.ndarray, spots: Sequence[Candidate | Reading]) -> list[Reading]:
        """Several crops of each spot, so that a verdict which hangs on the crop comes out as doubt."""
        return self._classify(picture, spots, LOOKS)

    def _classify(
        self, picture: np.ndarray, spots: Sequence[Candidate | Reading], looks: list[tuple[float, bool]]
    ) -> list[Reading]:
        if not spots:
            return []
        zooms, sides = np.array([zoom for zoom, _ in looks]), [-1 if mirrored else 1 for _, mirrored in looks]
        crops = [
            crop(picture, spot.x, spot.y, spot.edge * zoom)[:, ::side]
            for spot in spots
            for zoom, side in zip(zooms, sides, strict=True)
        ]
        unmirror = np.column_stack([sides, np.ones(len(looks))])
        readings = []
        for spot, rows in zip(spots, self._networks.classify(crops).reshape(len(spots), len(looks), -1), strict=True):
            probabilities = np.exp(rows[:, FACES] - rows[:, FACES].max(axis=1, keepdims=True))
            probabilities = (probabilities / probabilities.sum(axis=1, keepdims=True)).mean(axis=0)
            dx, dy = ((rows[:, SHIFT] * unmirror * zooms[:, None]).mean(axis=0) * spot.edge).tolist()
            edge = float((np.exp(rows[:, SIZE].clip(-0.5, 0.5)) * zooms).mean() * spot.edge)
            hidden = float((0.5 + 0.5 * np.tanh(rows[:, DOUBT] / 2)).mean())
            across, down = (rows[:, LEAN] * unmirror).mean(axis=0).tolist()
            readings.append(
                Reading(
                    float(spot.x + dx), float(spot.y + dy), edge, probabilities, hidden, (across, down), spot.strength
                )
            )
        return readings

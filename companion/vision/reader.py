"""Reads the dice in one picture: the finder proposes, and the reader judges each proposal at full resolution."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.cocked import cocked
from companion.vision.crops import crop
from companion.vision.die import Die
from companion.vision.networks import DOUBT, FACES, LEAN, SHIFT, SIZE, Networks, Spot

SMALLEST_EDGE = 16  # pixels, in a picture up to 1280 wide; in a larger one, the same share of it
SURE = 0.9  # the confidence below which a die is a question: see the model card
LEAST_STRENGTH = 0.2  # of a spot that is worth the reader's time
MOST_SPOTS = 160
LOOKS = [(1.0, False), (1.0, True), (0.9, False), (1.1, True)]  # zoom, and whether mirrored


@dataclass(frozen=True, eq=False)
class Reading:
    """All that the reader makes of one spot."""

    x: float
    y: float
    edge: float
    odds: np.ndarray  # of no die, and of 1 to 6
    hidden: float  # the odds that it is cocked or partly out of sight
    lean: tuple[float, float]
    strength: float  # the finder's

    @property
    def presence(self) -> float:
        return 1 - float(self.odds[0])

    @property
    def body(self) -> tuple[float, float]:
        """The middle of the whole die, half an edge behind its top face."""
        return self.x - self.lean[0] * self.edge / 2, self.y - self.lean[1] * self.edge / 2

    @property
    def evidence(self) -> float:
        """How far the two networks agree that this is a die."""
        return self.presence * min(0.25 + self.strength, 1)

    @property
    def value(self) -> int:
        return int(self.odds[1:].argmax()) + 1

    @property
    def confidence(self) -> float:
        """The odds of the value if this is a die, marked down once it may well be hidden or no die at all."""
        given_a_die = float(self.odds[self.value] / max(self.odds[1:].sum(), 1e-9))
        return given_a_die * min(1, 1.15 * (1 - self.hidden)) * min(1, 1.2 * self.presence)

    def die(self) -> Die:
        return Die(self.value, self.confidence, self.confidence >= SURE, self.x, self.y, self.edge, self.lean)


def shrunk(picture: np.ndarray, scale: float) -> np.ndarray:
    """Halving, then a linear resize: as smooth as area averaging at any scale, and several times faster."""
    size = (max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)


def every_scale(shape: Sequence[int]) -> Iterator[float]:
    """Scales that between them bring a die of any size into the finder's range."""
    scale = 11 / SMALLEST_EDGE * min(1, 1280 / max(shape[:2]))
    yield scale
    # Small pictures cost little, so after the first step they come close enough to show each die twice.
    scale /= 2.6
    while 18 / scale < 0.7 * min(shape[:2]):
        yield scale
        scale /= 1.7


def scale_for(edge: float) -> float:
    """The one scale that suits dice of a known size, with room for those half as large again or a third smaller."""
    return min(17 / edge, 1)


def one_die(a: Spot | Reading, b: Spot | Reading) -> bool:
    small, large = sorted((a.edge, b.edge))
    return math.hypot(a.x - b.x, a.y - b.y) < large * (0.42 if small > 0.55 * large else 0.6)


def _once_each(readings: list[Reading]) -> list[Reading]:
    """The likeliest reading of each face, likeliest first."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.hidden * 0.2 - reading.evidence):
        if not any(one_die(reading, other) for other in kept):
            kept.append(reading)
    return kept


def _top_faces(readings: list[Reading]) -> list[Reading]:
    """One face of each die. Where a second is nearly as likely to be the top, the die is in doubt."""
    kept: list[Reading] = []
    for reading in _once_each(readings):
        k = next((k for k, other in enumerate(kept) if math.dist(reading.body, other.body) < 0.4 * other.edge), None)
        if k is None:
            kept.append(reading)
        elif reading.evidence > 0.8 * kept[k].evidence:
            kept[k] = replace(kept[k], hidden=max(kept[k].hidden, 0.4))
    return kept


def credible(readings: list[Reading], known_edge: float | None = None) -> list[Reading]:
    """The readings that are dice. Beside clear dice, something of quite another size has to be very clear too."""
    best = max((reading.evidence for reading in readings), default=0)
    edges = [reading.edge for reading in readings if reading.evidence >= max(0.85 * best, 0.8)]
    edges += [known_edge] if known_edge else []
    usual = (min(edges) / 1.6, max(edges) * 1.6) if edges else (0, math.inf)
    least = 0.35 if known_edge else 0.5  # on video, more frames follow in which to tell
    return _top_faces([r for r in readings if r.evidence > (least if usual[0] < r.edge < usual[1] else 0.9)])


class DiceReader:
    def __init__(self, networks: Networks | None = None) -> None:
        self._networks = networks or Networks()

    def read(self, picture: np.ndarray) -> list[Die]:
        """The dice in a photo, from left to right."""
        readings = self.glance(picture, self.find(picture, every_scale(picture.shape), LEAST_STRENGTH))
        readings = self.study(picture, _once_each([reading for reading in readings if reading.presence > 0.1]))
        dice = [reading.die() for reading in credible(readings)]
        dice = [replace(die, sure=False) if cocked(die, dice, picture.shape) else die for die in dice]
        return sorted(dice, key=lambda die: die.x)

    def find(self, picture: np.ndarray, scales: Iterator[float] | Sequence[float], least: float) -> list[Spot]:
        """Spots at least this strong, at scales given from the largest down."""
        spots, level = [], picture
        for scale in scales:
            level = shrunk(level, scale * picture.shape[1] / level.shape[1])
            across, down = picture.shape[1] / level.shape[1], picture.shape[0] / level.shape[0]
            spots += [
                Spot(s.x * across, s.y * down, s.edge * across, s.strength) for s in self._networks.find(level, least)
            ]
        spots = [spot for spot in spots if spot.edge < 0.85 * min(picture.shape[:2])]
        kept: list[Spot] = []
        for spot in sorted(spots, key=lambda spot: -spot.strength)[: 2 * MOST_SPOTS]:
            if not any(math.hypot(spot.x - k.x, spot.y - k.y) < 0.2 * k.edge < 0.28 * spot.edge for k in kept):
                kept.append(spot)
        return kept[:MOST_SPOTS]

    def glance(self, picture: np.ndarray, spots: Sequence[Spot | Reading], look: int = 0) -> list[Reading]:
        """One crop of each spot. Counting `look` up from frame to frame makes a study of a resting die."""
        return self._judge(picture, spots, [LOOKS[look % len(LOOKS)]])

    def study(self, picture: np.ndarray, spots: Sequence[Spot | Reading]) -> list[Reading]:
        """Several crops of each spot, so that a verdict which hangs on the crop comes out as doubt."""
        return self._judge(picture, spots, LOOKS)

    def _judge(
        self, picture: np.ndarray, spots: Sequence[Spot | Reading], looks: list[tuple[float, bool]]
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
        for spot, rows in zip(spots, self._networks.judge(crops).reshape(len(spots), len(looks), -1), strict=True):
            odds = np.exp(rows[:, FACES] - rows[:, FACES].max(axis=1, keepdims=True))
            odds = (odds / odds.sum(axis=1, keepdims=True)).mean(axis=0)
            dx, dy = ((rows[:, SHIFT] * unmirror * zooms[:, None]).mean(axis=0) * spot.edge).tolist()
            edge = float((np.exp(rows[:, SIZE].clip(-0.5, 0.5)) * zooms).mean() * spot.edge)
            hidden = float((0.5 + 0.5 * np.tanh(rows[:, DOUBT] / 2)).mean())
            across, down = (rows[:, LEAN] * unmirror).mean(axis=0).tolist()
            readings.append(
                Reading(float(spot.x + dx), float(spot.y + dy), edge, odds, hidden, (across, down), spot.strength)
            )
        return readings

"""Reads the dice in one picture: the finder proposes candidates, and the classifier judges each at full resolution."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.crops import crop
from companion.vision.die import Die
from companion.vision.known_dice import KnownDice
from companion.vision.networks import DOUBT, FACES, LEAN, SHIFT, SIZE, Candidate, Networks
from companion.vision.readings import Reading, distinct, same_face
from companion.vision.selection import CLEAR, SIMILAR_SIZE, Standard, select_dice

SMALLEST_EDGE = 16  # pixels, in a picture up to 1280 wide; in a larger one, the same share of it
BEST_EDGE = 26  # pixels: the size at which the finder sees best
MIN_STRENGTH = 0.2  # of a candidate that is worth the classifier's time in a frame of video
PHOTO_MIN_STRENGTH = 0.1
MAX_CANDIDATES = 160
VARIANTS = [(1.0, False), (1.0, True), (0.9, False), (1.1, True)]  # of a crop: its zoom, and whether it is mirrored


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


def _may_be_underrated(reading: Reading) -> bool:
    return not reading.rechecked and reading.evidence < CLEAR and (reading.presence > 0.1 or reading.strength > 0.4)


class DiceReader:
    """Holds nothing but the networks, so any number of cameras and threads can share one."""

    def __init__(self, networks: Networks | None = None) -> None:
        self._networks = networks or Networks()

    def read(self, picture: np.ndarray) -> list[Die]:
        """The dice in a photo, from left to right."""
        readings = self.classify(picture, self.find(picture, every_scale(picture.shape), PHOTO_MIN_STRENGTH))
        readings = self.classify_averaged(
            picture, [r for r in distinct(readings) if r.presence > 0.05 or r.strength > 0.45]
        )
        known = KnownDice()
        dice = [reading.die() for reading in self.select(picture, readings, known, max_second_looks=12)]
        dice = [replace(die, sure=False) if known.is_cocked(die, dice, picture.shape) else die for die in dice]
        return sorted(dice, key=lambda die: die.x)

    def select(
        self,
        picture: np.ndarray,
        readings: Sequence[Reading],
        known: KnownDice,
        is_still: Callable[[Reading], bool] = lambda _: True,
        max_second_looks: int = 2,
    ) -> list[Reading]:
        """The readings that are dice, after a second look at the still, weak ones of a likely size. Updates `known`."""
        if weak := [r for r in readings if _may_be_underrated(r) and is_still(r)]:
            standard, best = Standard(readings, known, picture.shape), distinct(readings)
            weak = [r for r in best if r in weak and standard.size_ratio(r) < SIMILAR_SIZE][:max_second_looks]
            readings = [self._second_look(picture, r) if r in weak else r for r in readings]
        dice = select_dice(picture, readings, known)
        known.note_size(dice)
        return dice

    def _second_look(self, picture: np.ndarray, reading: Reading) -> Reading:
        """Runs the finder again at its best scale, classifies the face where that puts it, and keeps the better."""
        nearby = self.find_near(picture, reading, MIN_STRENGTH)
        fitting = [c for c in nearby if same_face(c, reading) and 2 / 3 < c.edge / reading.edge < 1.5]
        better = max([reading, *self.classify_averaged(picture, fitting[:1])], key=lambda each: each.evidence)
        return replace(better, rechecked=True)

    def find_near(self, picture: np.ndarray, reading: Reading, least: float) -> list[Candidate]:
        """Candidates on and round a reading, searched for at the finder's best scale."""
        reach = 1.8 * reading.edge
        box = (reading.x - reach, reading.y - reach, reading.x + reach, reading.y + reach)
        return self.find_in(picture, box, [BEST_EDGE / reading.edge], least)

    def find_in(
        self, picture: np.ndarray, box: Sequence[float], scales: Sequence[float], least: float
    ) -> list[Candidate]:
        """As `find`, within a box: left, top, right, bottom."""
        left, top, right, bottom = (int(max(side, 0)) for side in box)
        part = picture[top:bottom, left:right]
        found = self.find(part, scales, least) if part.size else []
        return [replace(candidate, x=candidate.x + left, y=candidate.y + top) for candidate in found]

    def find(self, picture: np.ndarray, scales: Iterator[float] | Sequence[float], least: float) -> list[Candidate]:
        """Candidates at least this strong, at scales given from the largest down."""
        candidates, level = [], picture
        for scale in scales:
            level = shrunk(level, scale * picture.shape[1] / level.shape[1])
            across, down = picture.shape[1] / level.shape[1], picture.shape[0] / level.shape[0]
            candidates += [
                Candidate(s.x * across, s.y * down, s.edge * across, s.strength)
                for s in self._networks.find(level, least)
            ]
        candidates = [candidate for candidate in candidates if candidate.edge < 1.1 * min(picture.shape[:2])]
        kept: list[Candidate] = []
        for candidate in sorted(candidates, key=lambda candidate: -candidate.strength)[: 2 * MAX_CANDIDATES]:
            if not any(
                math.hypot(candidate.x - k.x, candidate.y - k.y) < 0.2 * k.edge < 0.28 * candidate.edge for k in kept
            ):
                kept.append(candidate)
        return kept[:MAX_CANDIDATES]

    def classify(
        self, picture: np.ndarray, candidates: Sequence[Candidate | Reading], variant: int = 0
    ) -> list[Reading]:
        """One crop of each. Counting `variant` up from frame to frame gives a resting die every variant in turn."""
        return self._classify(picture, candidates, [VARIANTS[variant % len(VARIANTS)]])

    def classify_averaged(self, picture: np.ndarray, candidates: Sequence[Candidate | Reading]) -> list[Reading]:
        """Several crops of each candidate, so that an answer which depends on the crop comes out as doubt."""
        return self._classify(picture, candidates, VARIANTS)

    def _classify(
        self, picture: np.ndarray, candidates: Sequence[Candidate | Reading], variants: list[tuple[float, bool]]
    ) -> list[Reading]:
        if not candidates:
            return []
        zooms, sides = np.array([zoom for zoom, _ in variants]), [-1 if mirrored else 1 for _, mirrored in variants]
        crops = [
            crop(picture, candidate.x, candidate.y, candidate.edge * zoom)[:, ::side]
            for candidate in candidates
            for zoom, side in zip(zooms, sides, strict=True)
        ]
        unmirror = np.column_stack([sides, np.ones(len(variants))])
        readings = []
        for candidate, rows in zip(
            candidates, self._networks.classify(crops).reshape(len(candidates), len(variants), -1), strict=True
        ):
            probabilities = np.exp(rows[:, FACES] - rows[:, FACES].max(axis=1, keepdims=True))
            probabilities = (probabilities / probabilities.sum(axis=1, keepdims=True)).mean(axis=0)
            dx, dy = ((rows[:, SHIFT] * unmirror * zooms[:, None]).mean(axis=0) * candidate.edge).tolist()
            edge = float((np.exp(rows[:, SIZE].clip(-0.5, 0.5)) * zooms).mean() * candidate.edge)
            hidden = float((0.5 + 0.5 * np.tanh(rows[:, DOUBT] / 2)).mean())
            across, down = (rows[:, LEAN] * unmirror).mean(axis=0).tolist()
            readings.append(
                Reading(
                    float(candidate.x + dx),
                    float(candidate.y + dy),
                    edge,
                    probabilities,
                    hidden,
                    (across, down),
                    candidate.strength,
                )
            )
        return readings

"""Reads the dice in one picture: the finder proposes candidates, and the classifier judges each at full resolution."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.crops import crop
from companion.vision.die import Die
from companion.vision.known_dice import KnownDice
from companion.vision.networks import DOUBT, FACES, LEAN, SHIFT, SIZE, SMALLEST_FOUND, Candidate, Networks
from companion.vision.readings import Reading, distinct, same_face
from companion.vision.selection import Standard, select_dice
from companion.vision.settings import DEFAULTS, ReaderSettings

VARIANTS = [(1.0, False), (1.0, True), (0.9, False), (1.1, True)]  # of a crop: its zoom, and whether it is mirrored


def shrunk(picture: np.ndarray, scale: float) -> np.ndarray:
    """Halving, then a linear resize: as smooth as area averaging at any scale, and several times faster."""
    size = (max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)


class DiceReader:
    """Holds nothing but the networks, so any number of cameras and threads can share one."""

    def __init__(self, networks: Networks | None = None, settings: ReaderSettings = DEFAULTS) -> None:
        self._networks, self.settings = networks or Networks(), settings

    def read(self, picture: np.ndarray) -> list[Die]:
        """The dice in a photo, from left to right."""
        settings, known = self.settings, KnownDice(self.settings)
        readings = self.classify(picture, self.find(picture, self.every_scale(picture.shape), settings.photo_strength))
        readings = self.classify_averaged(picture, [r for r in distinct(readings) if self._is_hopeful(r)])
        readings = self.select(picture, readings, known, second_looks=settings.photo_second_looks)
        dice = [reading.die() for reading in readings]
        dice = [replace(die, sure=False) if known.is_cocked(die, dice, picture.shape) else die for die in dice]
        return sorted(dice, key=lambda die: die.x)

    def every_scale(self, shape: Sequence[int]) -> list[float]:
        """Scales that between them bring a die of any size into the finder's range."""
        scales = [SMALLEST_FOUND / self.settings.smallest_edge_px * min(1, 1280 / max(shape[:2]))]
        # Small pictures cost little, so after the first step they come close enough to show each die twice.
        scale = scales[0] / 2.6
        while 18 / scale < 0.7 * min(shape[:2]):
            scales.append(scale)
            scale /= 1.7
        return scales

    def scale_for(self, edge: float) -> float:
        """The one scale that suits dice of a known size."""
        return min(self.settings.search_edge_px / edge, 1)

    def select(
        self,
        picture: np.ndarray,
        readings: Sequence[Reading],
        known: KnownDice,
        is_still: Callable[[Reading], bool] = lambda _: True,
        has_arrived: Callable[[Reading], bool] = lambda _: False,
        second_looks: int | None = None,
    ) -> list[Reading]:
        """The readings that are dice, after a second look at the still, weak ones of a likely size. Updates `known`."""
        settings = self.settings
        weak = [r for r in readings if not r.rechecked and r.evidence < settings.clear_evidence]
        if weak := [reading for reading in weak if self._is_hopeful(reading) and is_still(reading)]:
            standard = Standard(readings, known, picture.shape)
            weak = [r for r in distinct(readings) if r in weak and standard.size_ratio(r) < settings.similar_size_ratio]
            weak = weak[: second_looks or settings.frame_second_looks]
            readings = [self._second_look(picture, r) if r in weak else r for r in readings]
        dice = select_dice(picture, readings, known, lambda reading: is_still(reading) and has_arrived(reading))
        known.note_size(dice)
        return dice

    def _is_hopeful(self, reading: Reading) -> bool:
        return reading.presence > self.settings.hopeful_presence or reading.strength > self.settings.hopeful_strength

    def _second_look(self, picture: np.ndarray, reading: Reading) -> Reading:
        """Runs the finder again at its best scale, classifies the face where that puts it, and keeps the better."""
        nearby = self.find_near(picture, reading, self.settings.frame_strength)
        fitting = [c for c in nearby if same_face(c, reading) and 2 / 3 < c.edge / reading.edge < 1.5]
        looks = [reading, *self.classify_averaged(picture, fitting[:1])]
        return replace(max(looks, key=lambda look: max(look.evidence, look.promise)), rechecked=True)

    def find_near(self, picture: np.ndarray, face: Candidate | Reading, least: float) -> list[Candidate]:
        """Candidates on and round a face, searched for at the finder's best scale."""
        reach = 1.8 * face.edge
        box = (face.x - reach, face.y - reach, face.x + reach, face.y + reach)
        return self.find_in(picture, box, [self.settings.best_edge_px / face.edge], least)

    def find_in(
        self, picture: np.ndarray, box: Sequence[float], scales: Sequence[float], least: float
    ) -> list[Candidate]:
        """As `find`, within a box: left, top, right, bottom."""
        left, top, right, bottom = (int(max(side, 0)) for side in box)
        part = picture[top:bottom, left:right]
        found = self.find(part, scales, least) if part.size else []
        return [replace(candidate, x=candidate.x + left, y=candidate.y + top) for candidate in found]

    def find(self, picture: np.ndarray, scales: Sequence[float], least: float) -> list[Candidate]:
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
        most = self.settings.max_candidates
        kept: list[Candidate] = []
        for candidate in sorted(candidates, key=lambda candidate: -candidate.strength)[: 2 * most]:
            if not any(
                math.hypot(candidate.x - k.x, candidate.y - k.y) < 0.2 * k.edge < 0.28 * candidate.edge for k in kept
            ):
                kept.append(candidate)
        return kept[:most]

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

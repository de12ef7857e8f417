"""What the classifier makes of each candidate."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.die import Die
from companion.vision.networks import Candidate

SURE = 0.9  # the confidence below which a die is a question: see the model card
PIP_SIZE = 0.42  # of a die's edge: a find smaller than this may be one of its pips, but is never its face


@dataclass(frozen=True, eq=False)
class Reading:
    """One candidate, classified."""

    x: float
    y: float
    edge: float
    probabilities: np.ndarray  # of no die, and of 1 to 6
    hidden: float  # the probability that it is cocked or partly out of sight
    lean: tuple[float, float]
    strength: float  # the finder's
    rechecked: bool = False  # whether it has had its second look
    weak: bool = False  # whether there is too little evidence to be sure that it is a die

    @cached_property
    def presence(self) -> float:
        return 1 - float(self.probabilities[0])

    @cached_property
    def body(self) -> tuple[float, float]:
        """The middle of the whole die, half an edge behind its top face."""
        return self.x - self.lean[0] * self.edge / 2, self.y - self.lean[1] * self.edge / 2

    @cached_property
    def evidence(self) -> float:
        """How far the two networks agree that this is a die. The classifier sees more detail, so it counts for more."""
        return self.presence**1.5 * min(0.35 + self.strength, 1)

    @cached_property
    def promise(self) -> float:
        """Like `evidence`, but for a strong find with a clear value, even if the classifier says that it is no die."""
        return float(self.strength * self.clarity**4 * (1 - self.hidden) * max(self.presence, 0) ** 0.25)

    @cached_property
    def value(self) -> int:
        return int(self.probabilities[1:].argmax()) + 1

    @cached_property
    def clarity(self) -> float:
        """The probability of the value, if this is a die."""
        return float(self.probabilities[self.value] / max(self.probabilities[1:].sum(), 1e-9))

    @cached_property
    def confidence(self) -> float:
        """The clarity, marked down once it may well be hidden or no die at all."""
        return self.clarity * min(1, 1.15 * (1 - self.hidden)) * min(0.7 if self.weak else 1, 1.2 * self.presence)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    def die(self) -> Die:
        return Die(self.value, self.confidence, self.sure, self.x, self.y, self.edge, self.lean)


def same_face(a: Candidate | Reading, b: Candidate | Reading) -> bool:
    small, large = sorted((a.edge, b.edge))
    return math.hypot(a.x - b.x, a.y - b.y) < large * (0.42 if small > 0.55 * large else 0.6)


def distinct(readings: Iterable[Reading]) -> list[Reading]:
    """The likeliest reading of each face, likeliest first. Finds as unlike in size as a die and a pip are both kept."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.hidden * 0.2 - reading.evidence):
        if not any(same_face(reading, k) and PIP_SIZE < k.edge / reading.edge < 1 / PIP_SIZE for k in kept):
            kept.append(reading)
    return kept

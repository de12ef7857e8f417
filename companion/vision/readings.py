"""What the classifier makes of each candidate."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.vision.die import Die
from companion.vision.networks import Candidate

SURE = 0.9  # the confidence below which a die is a question: see the model card
# The evidence needed beside clear dice: with clear pips at just their size, at roughly their size, and at another.
ALIKE, USUAL, ODD = 0.27, 0.4, 0.9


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

    @cached_property
    def presence(self) -> float:
        return 1 - float(self.probabilities[0])

    @cached_property
    def body(self) -> tuple[float, float]:
        """The middle of the whole die, half an edge behind its top face."""
        return self.x - self.lean[0] * self.edge / 2, self.y - self.lean[1] * self.edge / 2

    @cached_property
    def evidence(self) -> float:
        """How far the two networks agree that this is a die."""
        return self.presence * min(0.25 + self.strength, 1)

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
        return self.clarity * min(1, 1.15 * (1 - self.hidden)) * min(1, 1.2 * self.presence)

    def die(self) -> Die:
        return Die(self.value, self.confidence, self.confidence >= SURE, self.x, self.y, self.edge, self.lean)


def same_face(a: Candidate | Reading, b: Candidate | Reading) -> bool:
    small, large = sorted((a.edge, b.edge))
    return math.hypot(a.x - b.x, a.y - b.y) < large * (0.42 if small > 0.55 * large else 0.6)


def distinct(readings: Iterable[Reading]) -> list[Reading]:
    """The likeliest reading of each face, likeliest first. A die is never dropped for a find the size of its pips."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.hidden * 0.2 - reading.evidence):
        if not any(same_face(reading, other) and other.edge > 0.42 * reading.edge for other in kept):
            kept.append(reading)
    return kept


def credible(readings: list[Reading], shape: Sequence[int], known_edge: float | None = None) -> list[Reading]:
    """The top face of each die in a picture of this shape."""
    best = max((reading.evidence for reading in readings), default=0)
    edges = [reading.edge for reading in readings if reading.evidence >= max(0.85 * best, 0.8)]
    edges += [known_edge] if known_edge else []

    def needed(reading: Reading) -> float:
        unlike = min((max(reading.edge / edge, edge / reading.edge) for edge in edges), default=1.5)
        return ALIKE if unlike < 1.15 and reading.clarity > 0.95 else USUAL if unlike < 1.6 else ODD

    dice: list[list[Reading]] = []
    for reading in distinct([r for r in readings if r.evidence > (ODD if needed(r) == ODD else 0.2)]):
        faces = next((faces for faces in dice if math.dist(reading.body, faces[0].body) < 0.4 * reading.edge), None)
        if faces:
            faces.append(reading)
        elif reading.evidence > needed(reading):
            dice.append([reading])
    return [_top_face(faces, shape[0]) for faces in dice]


def _top_face(faces: list[Reading], height: int) -> Reading:
    """Of the faces of one die. Where a second could well be the top, the die is in doubt."""

    def merit(face: Reading) -> float:
        # Even a low camera looks down steeply on what is nearest to it, so there a thin face is probably a side.
        return face.evidence * (0.3 if face.lean[1] < -0.75 and face.y > 0.6 * height else 1)

    top = max(faces, key=merit)
    if any(face is not top and face.evidence > 0.7 * top.evidence for face in faces):
        return replace(top, hidden=max(top.hidden, 0.4))
    return top

"""Tells a cocked die by its neighbours: alone, a leaning die looks like a flat one under a leaning camera."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from companion.vision.die import Die

# Flat dice lean away from the point under the camera: hardly at all with a long lens, this much with a wide one.
LENSES = (0.0, 0.7, 1.4)
ASKEW = 0.4  # about 24 degrees


def cocked(die: Die, others: Iterable[Die], shape: Sequence[int]) -> bool:
    """Whether the die leans unlike the others that this camera has seen. It takes two to outvote it."""
    rows = np.array([(*other.lean, other.x, other.y) for other in others if other is not die and other.sure])
    if len(rows) < 2:
        return False
    towards = ((die.x, die.y) - rows[:, 2:]) / math.hypot(*shape[:2])
    expected = [rows[:, :2] + lens * towards for lens in LENSES]  # what each other die says this one's lean should be
    discord = [np.abs(leans - np.median(leans, axis=0)).mean() for leans in expected]
    fitting = (leans for leans, spread in zip(expected, discord, strict=True) if spread < min(discord) + 0.04)
    return all(math.dist(die.lean, np.median(leans, axis=0)) > ASKEW for leans in fitting)

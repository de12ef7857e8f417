"""What a camera has learnt of its dice: how large they are, and which way a flat one leans in its picture."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from companion.vision.die import Die
from companion.vision.readings import Reading
from companion.vision.settings import DEFAULTS, ReaderSettings

# Flat dice lean away from the point under the camera: hardly at all with a long lens, this much with a wide one.
LENSES = (0.0, 0.7, 1.4)


class KnownDice:
    """One for each camera. A photo gets an empty one, and is judged by its own dice alone."""

    def __init__(self, settings: ReaderSettings = DEFAULTS) -> None:
        self.settings = settings
        self.edge: float | None = None  # pixels: the size to search for
        self.resting: deque[Die] = deque(maxlen=settings.remembered_dice)

    def note_size(self, readings: Iterable[Reading]) -> None:
        if edges := [reading.edge for reading in readings if reading.sure]:
            self.edge = max(min(edges), max(edges) / 2.2)

    def remember(self, dice: Iterable[Die]) -> None:
        """Takes the dice of a throw, once, as they came to rest and before `is_cocked` has made any unsure."""
        self.resting.extend(die for die in dice if die.sure)

    def is_cocked(self, die: Die, beside: Iterable[Die], shape: Sequence[int]) -> bool:
        """Alone, a cocked die looks like a flat one under a tilted camera, so only other dice can show it up."""
        others = [other for other in (*self.resting, *beside) if other is not die and other.sure]
        return lean_error(die, others, shape) > self.settings.askew


def lean_error(die: Die | Reading, flat: Sequence[Die | Reading], shape: Sequence[int]) -> float:
    """How far the die's lean is from what the flat dice predict at its place, through any lens that fits them."""
    if not flat:
        return 0.0
    rows = np.array([(*other.lean, other.x, other.y) for other in flat])
    towards = ((die.x, die.y) - rows[:, 2:]) / math.hypot(*shape[:2])
    predicted = rows[:, :2] + np.multiply.outer(LENSES, towards)  # by lens and by flat die
    agreed = np.median(predicted, axis=1)
    spread = np.abs(predicted - agreed[:, None]).mean(axis=(1, 2))
    return float(np.linalg.norm(agreed - die.lean, axis=1)[spread < spread.min() + 0.04].min())

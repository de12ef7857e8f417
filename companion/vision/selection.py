"""Decides which readings are dice. Those in one picture are of about one size, and seen from one direction."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.vision.die import Die
from companion.vision.known_dice import ASKEW, KnownDice, lean_error
from companion.vision.readings import PIP_SIZE, Reading, distinct

CLEAR = 0.8  # the evidence from which a die is a standard for the others
SAME_SIZE, SIMILAR_SIZE = 1.2, 1.6  # ratios of edges
# The evidence that a find needs: when it matches the clear dice, as a rule, and at an odd size.
MATCHING, USUAL, ODD_SIZE = 0.27, 0.4, 0.9
ENCLOSED = 0.85  # the presence that a find needs inside a larger object, unless it matches the clear dice
WEAK = 0.55  # the evidence below which a die is reported as unsure
DOUBTED = 0.4  # a value of `hidden` that makes a die unsure
COLOUR_STEP = 22  # levels of one channel
COMPASS = np.array([(math.cos(k * math.pi / 8), math.sin(k * math.pi / 8)) for k in range(16)])


class Standard:
    """The size and lean that a die should have, from the clear dice in this picture and those the camera knows."""

    def __init__(self, readings: Sequence[Reading], known: KnownDice, shape: Sequence[int]) -> None:
        best = max((reading.evidence for reading in readings), default=0)
        clear = [reading for reading in readings if reading.evidence >= max(0.85 * best, CLEAR)]
        standards: list[Die | Reading] = [*clear, *known.resting]
        self._edges = [die.edge for die in standards] + ([known.edge] if known.edge else [])
        self._flat: list[Die | Reading] = [*known.resting, *(reading for reading in clear if reading.hidden < DOUBTED)]
        self._shape = shape

    def size_ratio(self, reading: Reading) -> float:
        """1 for just the right size, and more for any other. With no standard, every size counts as similar."""
        return min((max(reading.edge / edge, edge / reading.edge) for edge in self._edges), default=1.5)

    def leans_wrongly(self, reading: Reading) -> bool:
        return lean_error(reading, [other for other in self._flat if other is not reading], self._shape) > ASKEW


def select_dice(picture: np.ndarray, readings: Sequence[Reading], known: KnownDice) -> list[Reading]:
    """The top face of each die. A reading is returned as the same object, unless it has been made unsure."""
    readings = [reading for reading in readings if reading.evidence > MATCHING]
    readings = [reading for reading in readings if not any(_is_sheet_under(reading, other) for other in readings)]
    readings = [reading for reading in readings if not any(_is_pip_of(reading, other) for other in readings)]
    standard = Standard(readings, known, picture.shape)
    plausible = [r for r in readings if r.evidence > ODD_SIZE or standard.size_ratio(r) < SIMILAR_SIZE]
    dice: list[list[Reading]] = []
    for reading in distinct(plausible):
        faces = next((faces for faces in dice if math.dist(reading.body, faces[0].body) < 0.4 * reading.edge), None)
        if faces:
            faces.append(reading)
        elif _has_enough_evidence(picture, reading, standard):
            dice.append([reading])
    return [_top_face(faces, standard, len(picture)) for faces in dice]


def _lies_on(small: Reading, large: Reading) -> bool:
    return small.edge < PIP_SIZE * large.edge and math.dist((small.x, small.y), large.body) < 0.8 * large.edge


def _is_sheet_under(reading: Reading, die: Reading) -> bool:
    """Dice on a sheet of paper can look like a large 6. But no pip looks like a clear 3 or more."""
    return die.value > 2 and die.evidence > max(reading.evidence, CLEAR) and _lies_on(die, reading)


def _is_pip_of(reading: Reading, die: Reading) -> bool:
    """A large glossy pip can look like a small 1 or 2."""
    return die.evidence > max(0.85 * reading.evidence, WEAK) and _lies_on(reading, die)


def _has_enough_evidence(picture: np.ndarray, reading: Reading, standard: Standard) -> bool:
    if reading.evidence > CLEAR:
        return True
    if standard.size_ratio(reading) < SAME_SIZE and not standard.leans_wrongly(reading):
        return reading.evidence > (MATCHING if reading.clarity > 0.9 else USUAL)
    return reading.evidence > USUAL and (reading.presence > ENCLOSED or not _is_enclosed(picture, reading))


def _is_enclosed(picture: np.ndarray, reading: Reading) -> bool:
    """Whether one colour surrounds the find and ends sharply on most sides, as a domino does round one of its pips."""
    points = np.multiply.outer(np.linspace(0.95, 5, 12) * reading.edge, COMPASS) + reading.body
    x, y = np.moveaxis(np.clip(points, 0, np.subtract(picture.shape[1::-1], 1)).astype(int), -1, 0)
    rings = picture[y, x].astype(int)
    alike = (np.abs(rings - np.median(rings[0], axis=0)).max(axis=2) < COLOUR_STEP).mean(axis=1)
    steps = np.abs(np.diff(rings, axis=0)).max(axis=(0, 2)) >= COLOUR_STEP  # uneven light changes colour gradually
    return bool(alike[0] >= 0.6 and alike[-1] <= 0.4 and steps.mean() >= 0.75)


def _top_face(faces: list[Reading], standard: Standard, height: int) -> Reading:
    """Of the faces of one die. It is unsure if it is a weak find, or if a second face could well be the top."""

    def merit(face: Reading) -> float:
        # Even a low camera looks down steeply on what is nearest to it, so there a thin face is probably a side.
        side = (face.lean[1] < -0.75 and face.y > 0.6 * height) or standard.leans_wrongly(face)
        return face.evidence * (0.3 if side else 1)

    top = max(faces, key=merit) if len(faces) > 1 else faces[0]
    if top.hidden < DOUBTED and any(face is not top and face.evidence > 0.7 * top.evidence for face in faces):
        return replace(top, hidden=DOUBTED)
    return replace(top, weak=True) if top.evidence < WEAK and not top.weak else top

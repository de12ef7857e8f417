"""Decides which readings are dice. Those in one picture are of about one size, and seen from one direction."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from companion.vision.die import Die
from companion.vision.known_dice import KnownDice, lean_error
from companion.vision.readings import PIP_SIZE, SURE, Reading, distinct
from companion.vision.settings import ReaderSettings

COMPASS = np.array([(math.cos(k * math.pi / 8), math.sin(k * math.pi / 8)) for k in range(16)])


class Standard:
    """The size and lean that a die should have, from the clear dice in this picture and those the camera knows."""

    def __init__(self, readings: Sequence[Reading], known: KnownDice, shape: Sequence[int]) -> None:
        self._known, self._shape, self._settings = known, shape, known.settings
        best = max((reading.evidence for reading in readings), default=0)
        self._clear = [r for r in readings if r.evidence >= max(0.85 * best, self._settings.clear_evidence)]
        standards: list[Die | Reading] = [*self._clear, *known.resting]
        self.edges = [die.edge for die in standards] + ([known.edge] if known.edge else [])

    def size_ratio(self, reading: Reading) -> float:
        """1 for just the right size, and more for any other. With no standard, every size counts as similar."""
        return min((max(reading.edge / edge, edge / reading.edge) for edge in self.edges), default=1.5)

    def matches(self, reading: Reading) -> bool:
        return self.size_ratio(reading) < self._settings.same_size_ratio and not self.leans_wrongly(reading)

    def leans_wrongly(self, reading: Reading) -> bool:
        others = [other for other in self._flat if other is not reading]
        return lean_error(reading, others, self._shape) > self._settings.askew

    @cached_property
    def _flat(self) -> list[Die | Reading]:
        return [*self._known.resting, *(reading for reading in self._clear if reading.hidden < self._settings.doubted)]


def select_dice(
    picture: np.ndarray,
    readings: Sequence[Reading],
    known: KnownDice,
    has_arrived: Callable[[Reading], bool] = lambda _: False,
) -> list[Reading]:
    """The top face of each die. A reading is returned as the same object, unless it has been made unsure."""
    settings = known.settings
    readings = [r for r in readings if r.evidence > settings.matching_evidence or r.promise > settings.promise]
    readings = [r for r in readings if r.edge < settings.largest_edge_share * min(picture.shape[:2])]
    readings = [r for r in readings if not any(_is_sheet_under(r, other, settings) for other in readings)]
    readings = [r for r in readings if not any(_is_pip_of(r, other, settings) for other in readings)]
    standard = Standard(readings, known, picture.shape)
    dice: list[list[Reading]] = []
    for reading in distinct(
        r
        for r in readings
        if r.evidence > settings.odd_size_evidence or standard.size_ratio(r) < settings.similar_size_ratio
    ):
        faces = next((faces for faces in dice if math.dist(reading.body, faces[0].body) < 0.4 * reading.edge), None)
        if faces:
            faces.append(reading)
        elif _has_enough_evidence(picture, reading, standard, settings) or (
            _is_promising(picture, reading, standard, has_arrived, settings) and not _overlaps(reading, dice)
        ):
            dice.append([reading])
    return [_top_face(faces, standard, len(picture), settings) for faces in dice]


def _lies_on(small: Reading, large: Reading) -> bool:
    return small.edge < PIP_SIZE * large.edge and math.dist((small.x, small.y), large.body) < 0.8 * large.edge


def _is_sheet_under(reading: Reading, die: Reading, settings: ReaderSettings) -> bool:
    """Dice on a sheet or in a tray can look like one large die. But a pip is never tiny, nor like a clear 3 or more."""
    if not (die.evidence > max(0.9 * reading.evidence, settings.clear_evidence) and _lies_on(die, reading)):
        return False
    no_pip = die.value > min(reading.value, 2) or die.edge < settings.smallest_pip_share * reading.edge
    return no_pip and (reading.value == 1 or die.evidence > reading.evidence)


def _is_pip_of(reading: Reading, die: Reading, settings: ReaderSettings) -> bool:
    """A large glossy pip can look like a small 1 or 2."""
    return die.evidence > max(0.85 * reading.evidence, settings.sure_evidence) and _lies_on(reading, die)


def _has_enough_evidence(picture: np.ndarray, reading: Reading, standard: Standard, settings: ReaderSettings) -> bool:
    if reading.evidence > settings.clear_evidence:
        return True
    if standard.matches(reading):
        return reading.evidence > (settings.matching_evidence if reading.clarity > SURE else settings.usual_evidence)
    return reading.evidence > settings.usual_evidence and (
        reading.presence > settings.enclosed_presence or not _is_enclosed(picture, reading, settings)
    )


def _is_promising(
    picture: np.ndarray,
    reading: Reading,
    standard: Standard,
    has_arrived: Callable[[Reading], bool],
    settings: ReaderSettings,
) -> bool:
    """A strong find with a clear value is kept, though the classifier takes it for a brick or half a domino."""
    if reading.promise > settings.promise and has_arrived(reading):
        return True
    promise = reading.promise / (2 if reading.value <= 2 else 1)  # any spot or glint makes a clear 1 or 2
    if promise > settings.promise and standard.matches(reading):
        return True
    return promise > settings.lone_promise and not _is_enclosed(picture, reading, settings)


def _overlaps(reading: Reading, dice: list[list[Reading]]) -> bool:
    """Whether it is too near one of these dice to be another, and so is a side of that one."""
    return any(math.dist(reading.body, faces[0].body) < 0.9 * faces[0].edge for faces in dice)


def _is_enclosed(picture: np.ndarray, reading: Reading, settings: ReaderSettings) -> bool:
    """Whether one colour surrounds the find and ends sharply on most sides, as a domino does round one of its pips."""
    points = np.multiply.outer(np.linspace(0.95, 5, 12) * reading.edge, COMPASS) + reading.body
    x, y = np.moveaxis(np.clip(points, 0, np.subtract(picture.shape[1::-1], 1)).astype(int), -1, 0)
    rings, step = picture[y, x].astype(int), settings.colour_step_levels
    alike = (np.abs(rings - np.median(rings[0], axis=0)).max(axis=2) < step).mean(axis=1)
    steps = np.abs(np.diff(rings, axis=0)).max(axis=(0, 2)) >= step  # uneven light changes colour gradually
    return bool(alike[0] >= 0.6 and alike[-1] <= 0.4 and steps.mean() >= 0.75)


def _top_face(faces: list[Reading], standard: Standard, height: int, settings: ReaderSettings) -> Reading:
    """Of the faces of one die. It is unsure if it is a weak find, or if a second face could well be the top."""

    def merit(face: Reading) -> float:
        # Even a low camera looks down steeply on what is nearest to it, so there a thin face is probably a side.
        side = (face.lean[1] < -0.75 and face.y > 0.6 * height) or standard.leans_wrongly(face)
        return face.evidence * (0.3 if side else 1)

    top = max(faces, key=merit) if len(faces) > 1 else faces[0]
    if top.hidden < settings.doubted and any(face is not top and face.evidence > 0.7 * top.evidence for face in faces):
        return replace(top, hidden=settings.doubted)
    weak = top.evidence < settings.sure_evidence or (not standard.edges and top.presence < settings.lone_presence)
    return replace(top, weak=True) if weak and not top.weak else top

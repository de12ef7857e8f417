"""Turns scenes into what each network should answer."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from companion.vision.crops import CROP, OUTSIDE, SPAN, crop
from companion.vision.networks import STRIDE, TYPICAL_EDGE, Candidate
from models.photos import Measured, random_window
from models.render.labels import SIDE, DieLabel, Scene, warped
from models.render.rng import Rng
from models.render.scene import random_scene

CELLS, PIP_CELLS = SIDE // STRIDE, 24
CELL_X, CELL_Y = np.meshgrid(np.arange(CELLS) + 0.5, np.arange(CELLS) + 0.5)
PIP_PLACES = (np.arange(PIP_CELLS) + 0.5 - PIP_CELLS / 2) * SPAN / PIP_CELLS
SHOWINGS, POOL = 3, 300  # the times that a rendered scene is used, and the scenes waiting to be used again
MIRROR = np.array([[-1.0, 0, SIDE], [0, 1, 0]])
# A crop; its face probabilities (7), doubt, shift (2), size, lean (2), is-a-die and is-exact flags; its pip map.
Example = tuple[np.ndarray, np.ndarray, np.ndarray]


def legible(die: DieLabel) -> bool:
    """Training on dice that nobody could see would make the networks find dice in noise."""
    return die.visible >= 0.48 and die.contrast >= 17


def finder_maps(scene: Scene) -> np.ndarray:
    """Heat, size, two offsets, the weight of the size and offsets, and the weight of the heat."""
    maps = np.zeros((6, CELLS, CELLS), np.float32)
    maps[5] = 1
    for die in scene.dice:
        if not 6.5 < die.edge < 62 or die.visible < 0.2:
            continue
        x, y = die.centre / STRIDE
        heat = np.exp(-((CELL_X - x) ** 2 + (CELL_Y - y) ** 2) / (2 * max(die.edge / STRIDE / 5.5, 0.6) ** 2))
        if not (9 <= die.edge <= 48 and legible(die) and 0 <= min(x, y) <= max(x, y) < CELLS):
            maps[5] *= heat < 0.03
            continue
        heat /= heat.max()
        own = (heat > maps[0]) & (heat > 0.25)
        maps[0] = np.maximum(maps[0], heat)
        maps[1, own], maps[2, own], maps[3, own] = math.log(die.edge / TYPICAL_EDGE), x - CELL_X[own], y - CELL_Y[own]
        maps[4, own] = heat[own] / heat[own].sum() if own.any() else 0
    return maps


def _near(die: DieLabel, candidate: Candidate, shift: float, ratio: float) -> bool:
    return (
        math.dist(die.centre, (candidate.x, candidate.y)) < shift * die.edge
        and 1 / ratio < candidate.edge / die.edge < ratio
    )


def negative_example(scene: Scene, candidate: Candidate) -> Example | None:
    """A negative example, unless a die is close enough to make that arguable."""
    if any(_near(die, candidate, 0.42, 1.9) and die.visible > 0.25 for die in scene.dice):
        return None
    answer = np.zeros(15, np.float32)
    answer[0] = 1
    return (
        crop(scene.picture, candidate.x, candidate.y, candidate.edge),
        answer,
        np.zeros((PIP_CELLS, PIP_CELLS), np.float32),
    )


def positive_example(rng: Rng, scene: Scene, die: DieLabel) -> Example:
    slack = rng.choice((0.04, 0.04, 0.1))
    shift, size = (
        np.clip(rng.numpy.normal(0, slack, 2), -0.22, 0.22),
        np.clip(rng.gauss(0, slack * 2), -0.4, 0.4),
    )
    edge = die.edge / math.exp(size)
    centre = die.centre - shift * edge
    answer, pips = np.zeros(15, np.float32), np.zeros((PIP_CELLS, PIP_CELLS), np.float32)
    answer[die.value] += 0.75
    answer[die.other_value or die.value] += 0.25
    answer[7], answer[13] = max(float(np.clip((0.95 - die.visible) / 0.2, 0, 1)), bool(die.other_value)), 1
    if die.lean is not None and die.pips is not None:
        answer[8:13], answer[14] = (*shift, size, *die.lean), 1
        bumps = np.exp(-(((die.pips - centre)[..., None] / edge - PIP_PLACES) ** 2) / (2 * 0.07**2))
        pips = (bumps[:, 1, :, None] * bumps[:, 0, None, :]).max(axis=0).astype(np.float32)
    return crop(scene.picture, centre[0], centre[1], edge), answer, pips


def missed_dice(rng: Rng, scene: Scene, maps: np.ndarray) -> Iterator[Example]:
    """Plain dice that the finder doubts. Given only its false finds, the classifier would refuse these too."""
    for die in scene.dice:
        column, row = (die.centre / STRIDE).astype(int)
        plain = die.visible > 0.9 and die.contrast > 25 and 14 < die.edge < 44 and min(row, column) > 0
        if plain and maps[0, row - 1 : row + 2, column - 1 : column + 2].max(initial=-9) < 0.2:
            yield positive_example(rng, scene, die)


def classifier_examples(rng: Rng, scene: Scene) -> list[Example]:
    """Each readable die, and the likeliest mistakes: look-alikes, side faces, the gap between dice and single pips."""
    examples, mistakes = [], [(at, edge) for at, edge, _ in scene.lookalikes if 14 < edge < 90 and rng.chance(0.75)]
    if rng.chance(0.4):
        mistakes.append((rng.numpy.uniform(20, SIDE - 20, 2), rng.log_uniform(14, 200)))
    for die in scene.dice:
        if die.edge >= rng.uniform(12, 17) and legible(die):
            examples.append(positive_example(rng, scene, die))
        mistakes += [(side, die.edge) for side in die.sides if rng.chance(0.07)]
        if rng.chance(0.05):
            mistakes.append((die.centre + rng.numpy.normal(0, 0.5 * die.edge, 2), die.edge))
        if die.pips is not None and die.edge > 32 and rng.chance(0.06 if die.edge < 55 else 0.8):
            mistakes.append((rng.choice(list(die.pips)), die.edge * rng.uniform(0.16, 0.45)))
        if die.edge < 22 and rng.chance(0.02):
            mistakes.append((die.centre, die.edge * rng.uniform(2, 3.5)))
    jittered = ((at + rng.numpy.normal(0, 0.06 * edge, 2), edge) for at, edge in mistakes)
    candidates = [Candidate(at[0], at[1], edge * rng.log_uniform(0.72, 1.15)) for at, edge in jittered]
    inside = (
        candidate
        for candidate in candidates
        if 0 < min(candidate.x, candidate.y) <= max(candidate.x, candidate.y) < SIDE
    )
    return examples + [example for candidate in inside if (example := negative_example(scene, candidate))]


def stretched(rng: Rng, scene: Scene) -> Scene:
    """As from a camera whose 4:3 picture is shown at 16:9, or the other way round."""
    zoom = np.roll((rng.uniform(1.05, 1.36), 1), rng.randrange(2))
    picture = cv2.resize(scene.picture, None, fx=zoom[0], fy=zoom[1])[:SIDE, :SIDE]
    scene = warped(scene, np.eye(2, 3) * zoom[:, None], np.ascontiguousarray(picture))
    for die in scene.dice:
        die.visible = min(die.visible, die.in_frame)
    return scene


def tightly_framed(rng: Rng, example: Example) -> Example:
    """The crop as it would be from a picture that the object nearly fills."""
    picture, framed = example[0], np.full((CROP, CROP, 3), OUTSIDE, np.uint8)
    top, left, bottom, right = (rng.randint(0, 9) for _ in range(4))
    window = np.s_[top : CROP - bottom, left : CROP - right]
    framed[window] = picture[window]
    return framed, *example[1:]


def scenes(rng: Rng, measured: Measured) -> Iterator[Scene]:
    """Pieces of real photos, and rendered scenes. Rendering is slow, so each is used again, mirrored and recoloured."""
    waiting: list[tuple[Scene, int]] = []
    while True:
        if measured and rng.chance(0.2):
            yield random_window(rng, measured)
        elif rng.random() * SHOWINGS < 1 + (SHOWINGS - 1) * (1 - len(waiting) / POOL):
            scene = random_scene(rng)
            waiting.append((scene, SHOWINGS - 1))
            yield scene
        else:
            scene, left = waiting.pop(rng.randrange(len(waiting)))
            channels = rng.sample(range(3), 3) if rng.chance(0.6) else [0, 1, 2]
            scene = warped(scene, MIRROR, np.ascontiguousarray(scene.picture[:, ::-1, channels]))
            if left > 1:
                waiting.append((scene, left - 1))
            yield stretched(rng, scene) if rng.chance(0.3) else scene

"""Measures what a confidence is worth, on rendered dice: the real photos hold too few misreads to tell."""

import math
from collections.abc import Iterator
from pathlib import Path

from companion.vision.networks import Networks
from companion.vision.reader import SMALLEST_EDGE, DiceReader
from models.evaluate import THRESHOLDS
from models.render.rng import Rng
from models.render.scene import random_scene
from models.targets import legible

UNUSED_SEEDS = 2 * 10**9  # training seeds are step numbers


def trade(weights: Path, scenes: int) -> Iterator[str]:
    """A Markdown table over the flat, uncovered dice that the reader finds."""
    reader, verdicts = DiceReader(Networks(weights)), []
    for seed in range(scenes):
        scene = random_scene(Rng(UNUSED_SEEDS + seed))
        read = reader.read(scene.picture)
        for label in scene.dice:
            if label.visible == 1 and label.edge >= SMALLEST_EDGE and legible(label) and not label.other_value:
                near = [die for die in read if math.dist((die.x, die.y), label.centre) < 0.4 * label.edge]
                verdicts += [(die.confidence, die.value == label.value) for die in near[:1]]
    yield f"{len(verdicts)} dice\n\n| sure from | questions | silent misreads |\n|---|---|---|"
    for least in THRESHOLDS:
        asked = sum(confidence < least for confidence, _ in verdicts)
        silent = sum(confidence >= least and not right for confidence, right in verdicts)
        yield f"| {least} | {asked / len(verdicts):.1%} | {silent / len(verdicts):.2%} |"

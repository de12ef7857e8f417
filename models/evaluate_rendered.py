"""Scores weights on rendered scenes, for what the photos hold too little of: misreads, foam dice, low cameras."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from companion.vision.die import Die
from companion.vision.networks import Networks
from companion.vision.reader import DiceReader
from companion.vision.settings import DEFAULTS
from models.evaluate import THRESHOLDS
from models.render.labels import DieLabel, Scene
from models.render.rng import Rng
from models.render.scene import random_scene
from models.targets import legible

UNUSED_SEEDS = 2 * 10**9  # training seeds are step numbers
LOW_VIEW = (math.sin(math.radians(45)), math.sin(math.radians(65)))


def _is_on(die: Die, label: DieLabel, reach: float = 0.4) -> bool:
    return math.dist((die.x, die.y), label.centre) < reach * label.edge


def _readable(scene: Scene) -> Iterator[DieLabel]:
    for label in scene.dice:
        if label.visible == 1 and label.edge >= DEFAULTS.smallest_edge_px and legible(label) and not label.other_value:
            yield label


def _mistaken(scene: Scene, read: list[Die]) -> dict[str, bool]:
    """For each kind of look-alike in the scene, whether one was read as a die."""
    invented = [die for die in read if not any(_is_on(die, label, 0.6) for label in scene.dice)]
    kinds: dict[str, bool] = defaultdict(bool)
    for at, size, kind in scene.lookalikes:
        kinds[kind] |= any(math.dist((die.x, die.y), at) < 0.5 * size for die in invented)
    return kinds


def report(weights: Path, scenes: int) -> Iterator[str]:
    """Markdown tables, as in the model card."""
    reader, found = DiceReader(Networks(weights)), []
    right, mistaken = defaultdict(list), defaultdict(list)
    for seed in range(scenes):
        scene = random_scene(Rng(UNUSED_SEEDS + seed))
        read = reader.read(scene.picture)
        for label in _readable(scene):
            near = [die for die in read if _is_on(die, label)]
            found += [(die.confidence, die.value == label.value) for die in near[:1]]
            low = label.lean is not None and LOW_VIEW[0] <= math.hypot(*label.lean) <= LOW_VIEW[1]
            for group in ("all", label.kind, *["45° to 65° off overhead"] * low):
                right[group].append([die.value for die in near] == [label.value])
        for kind, wrong in _mistaken(scene, read).items():
            mistaken[kind].append(wrong)
    for heading, groups in (("dice | found and read", right), ("look-alike | scenes with one read as a die", mistaken)):
        yield f"\n| {heading} |\n|---|---|"
        yield from (f"| {name} | {sum(rows)}/{len(rows)} |" for name, rows in sorted(groups.items()))
    yield f"\n{len(found)} dice found\n\n| sure from | questions | silent misreads |\n|---|---|---|"
    for least in THRESHOLDS:
        asked = sum(confidence < least for confidence, _ in found)
        silent = sum(confidence >= least and not correct for confidence, correct in found)
        yield f"| {least} | {asked / len(found):.1%} | {silent / len(found):.2%} |"

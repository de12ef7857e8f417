"""The shipped weights on each kind of scene that is drawn apart, at seeds that training never uses."""

from itertools import chain

import numpy as np
import pytest

from companion.camera.demo.scenery import MARGIN
from companion.shipped import shipped
from companion.throws.detector import ThrowDetector
from companion.throws.messages import Wanted
from companion.vision.reader import DiceReader
from models import evaluate_rendered
from models.render import layouts
from models.render.rng import Rng
from models.render.scene import random_scene
from tests.throws.room import stage_on

pytestmark = pytest.mark.slow


def read_scenes(monkeypatch, layout):
    monkeypatch.setattr(layouts, "LAYOUTS", {layout: 1})
    reader = DiceReader()
    for seed in range(20):
        scene = random_scene(Rng(10**8 + seed))
        yield scene, reader.read(scene.picture)


def on(label, die):
    return np.hypot(*(label.centre - (die.x, die.y))) < 0.6 * label.edge


@pytest.mark.parametrize("layout", [layouts.glossy_pips, layouts.domino_game, layouts.card_game, layouts.round_things])
def test_look_alikes_on_the_table_are_never_played_and_spoil_no_throw(monkeypatch, layout):
    scenes = [scene.picture for scene, _ in read_scenes(monkeypatch, layout)]
    stage = stage_on((78, 116, 44), size=(800, 720), edge=32)
    stage.scenery.table[MARGIN : MARGIN + 480, MARGIN:-MARGIN] = np.vstack(
        [np.hstack(scenes[k:15:3]) for k in range(3)]
    )
    throws, detector = [[2, 5], [6, 3]], ThrowDetector(Wanted(2))
    scripts = [stage.wait(0.5), stage.pass_shadow(), stage.bump((9, -6)), stage.wait(1.2)]
    for values in throws:
        scripts += [stage.throw(values, [(250, 560), (520, 580)]), stage.wait(0.6), stage.collect()]
    reports = [throw for frame in chain(*scripts, stage.wait(2)) if (throw := detector.see(frame.picture, frame.time))]
    assert [list(throw.values) for throw in reports if throw.sure] == throws


@pytest.mark.parametrize(
    ("layout", "most"),  # half a domino in glare, or a card inside a drawn box, can still pass for a die in a photo
    [(layouts.glossy_pips, 1), (layouts.domino_game, 4), (layouts.card_game, 2), (layouts.round_things, 1)],
)
def test_look_alikes_are_seldom_sure_dice(monkeypatch, layout, most):
    scenes = list(read_scenes(monkeypatch, layout))
    invented = [die for scene, read in scenes for die in read if not any(on(label, die) for label in scene.dice)]
    assert sum(len(scene.lookalikes) for scene, _ in scenes) > 40
    assert sum(die.sure for die in invented) <= most


@pytest.mark.parametrize("layout", [layouts.cluster, layouts.awkward_dice, layouts.dimples])
def test_awkward_dice_are_read(monkeypatch, layout):
    right = [
        [die.value for die in read if on(label, die)] == [label.value]
        for scene, read in read_scenes(monkeypatch, layout)
        for label in scene.dice
        if label.visible == 1 and label.contrast > 30 and not label.other_value
    ]
    assert len(right) > 20
    assert np.mean(right) > 0.85


def test_the_rendered_report_scores_each_kind():
    rows = dict(
        line.strip("| ").split(" | ")[:2]
        for line in evaluate_rendered.report(shipped("models/weights"), 12)
        if "/" in line
    )
    read, dice = map(int, rows["all"].split("/"))
    assert 0.7 * dice < read <= dice
    assert "painted" in rows

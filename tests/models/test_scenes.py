import numpy as np
import pytest

from companion.vision.networks import peaks
from companion.vision.reader import DiceReader
from models import targets
from models.evaluate import Result, report
from models.render.dice import random_style
from models.render.labels import warped
from models.render.rng import Rng
from models.render.scene import random_scene

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def scenes():
    return [random_scene(Rng(10**8 + seed)) for seed in range(60)]


def clear(scene):
    return [d for d in scene.dice if d.visible == 1 and 18 < d.edge < 44 and d.contrast > 45 and not d.other_value]


def test_a_seed_gives_one_scene(scenes):
    assert np.array_equal(random_scene(Rng(10**8)).picture, scenes[0].picture)


@pytest.mark.parametrize("top", range(1, 7))
def test_opposite_faces_add_up_to_seven(top):
    solid, values = random_style(Rng(top)).die(Rng(top), top)
    assert values[0] == top
    assert np.add(values[::2], values[1::2]).tolist() == [7, 7, 7]
    assert (solid.pips[:, :, 2] > 0).sum(axis=1).tolist() == values


def test_the_finder_is_taught_what_the_product_decodes(scenes):
    for scene in scenes:
        maps = targets.finder_maps(scene)[:4]
        maps[0] = np.where(maps[0] == 1, 5, -5)
        found = [(spot.x, spot.y, spot.edge) for spot in peaks(maps, 0.5)]
        for die in clear(scene):
            assert pytest.approx((*die.centre, die.edge), abs=0.01) in found


def test_the_shipped_weights_agree_with_the_truth_of_mirrored_scenes(scenes):
    reader, agreed = DiceReader(), []
    for scene in scenes:
        mirrored = warped(scene, targets.MIRROR, scene.picture[:, ::-1].copy())
        read = reader.read(mirrored.picture)
        for die in clear(mirrored):
            agreed.append(
                [d.value for d in read if np.hypot(*(die.centre - (d.x, d.y))) < 0.3 * die.edge] == [die.value]
            )
    assert len(agreed) > 60
    assert np.mean(agreed) > 0.93


def test_a_stretched_scene_keeps_its_truth(scenes):
    reader, agreed = DiceReader(), []
    for scene in scenes[:30]:
        wide = targets.stretched(Rng(1), scene)
        read = reader.read(wide.picture)
        agreed += [any(np.hypot(*(die.centre - (d.x, d.y))) < 0.15 * die.edge for d in read) for die in clear(wide)]
    assert len(agreed) > 20
    assert np.mean(agreed) > 0.85


def test_the_report_counts_sure_misreads_and_sure_miscounts_apart():
    answers = [([1, 2], 1), ([1, 3], 0.999), ([1, 3], 0.6), ([1], 1)]
    lines = list(report([Result("desk", "top", [1, 2], read, confidence) for read, confidence in answers]))
    assert "| all | 1/4 | 5/8 | 1 | 1 | 1 |" in lines
    assert "| 0.5 | 0 | 2 |" in lines


@pytest.mark.filterwarnings("ignore")
def test_training_resumes_from_its_checkpoint_and_exports(tmp_path, capsys):
    pytest.importorskip("torch", reason="training needs the train group")
    from companion.vision.networks import Networks
    from models.train import Trainer, train

    train(tmp_path, 2, [], 1)
    assert Trainer(tmp_path).step == 2
    train(tmp_path, 3, [], 1)
    assert [line.split(":")[0] for line in capsys.readouterr().out.splitlines()] == ["step 2/2", "step 3/3"]
    assert Networks(tmp_path).classify([np.zeros((48, 48, 3), np.uint8)] * 3).shape == (3, 13)


@pytest.mark.filterwarnings("ignore")
def test_training_can_start_from_just_what_the_shipped_weights_do(tmp_path, scenes):
    pytest.importorskip("torch", reason="training needs the train group")
    from companion.shipped import shipped
    from companion.vision.networks import Networks
    from models.train import train

    train(tmp_path, 0, [], 1, start=shipped("models/weights"))
    picture = next(scene.picture for scene in scenes if clear(scene))
    was, now = (DiceReader(networks).read(picture) for networks in (Networks(), Networks(tmp_path)))
    assert was
    assert [(d.value, d.x, d.confidence) for d in now] == [
        pytest.approx((d.value, d.x, d.confidence), abs=0.001) for d in was
    ]

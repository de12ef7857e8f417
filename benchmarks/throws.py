"""Simulated throws through the real reader and throw logic, with hands, bumps and changes of light."""

import itertools
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from pathlib import Path

import click
import cv2
import numpy as np

from companion.camera.demo.scenery import MARGIN, Scenery, felt
from companion.camera.demo.stage import Frames, Piece, Stage
from companion.throws.detector import ThrowDetector
from companion.throws.messages import Throw, Wanted
from companion.vision.networks import Networks
from companion.vision.reader import DiceReader
from models.render import surfaces
from models.render.dice import BRIGHTNESS, DieStyle, random_style
from models.render.rng import Rng
from models.render.scene import random_lighting
from models.sprites import render_kit

SIZE, THROWS_A_TABLE = (640, 480), 20
UNUSED_SEEDS = 10**9  # training seeds are step numbers
UNUSED_PICTURES = ("moon.png", "page.png", "cell.png", "camera.png", "motorcycle_left.png", "retina.jpg")


def random_table(rng: Rng, edge: float) -> np.ndarray:
    table = felt(SIZE, (rng.colour() * 200 + 30).tolist())
    kind = rng.random()
    if kind < 0.3:
        picture = np.asarray(cv2.imread(str(files("skimage.data") / rng.choice(UNUSED_PICTURES))))
        return cv2.addWeighted(table, 0.6, cv2.resize(picture, table.shape[1::-1]), 0.4, 0)
    if kind < 0.8:
        surface = rng.choice((surfaces.wood, surfaces.wood, surfaces.speckled, surfaces.woven, surfaces.board))
        return surface(rng, SIZE[0] + 2 * MARGIN, edge)[: len(table)].copy()
    return table


def legible(make: DieStyle) -> bool:
    """Whether a class could read the dice: their pips differ in brightness from body and veins by at least a third."""
    body, vein, _ = make.blank.colours
    shades = np.array([body, body + make.blank.marble * (vein - body)])
    return bool(np.abs((shades - make.pips[6][0, 3:]) @ BRIGHTNESS).min() > 1 / 3)


def random_stage(rng: Rng) -> Stage:
    makes = (random_style(rng) for _ in itertools.count())
    make = next(m for m in makes if legible(m))
    kit, edge = render_kit(rng, make, rng.uniform(0, 45), random_lighting(rng)), rng.uniform(22, 44)
    skin = rng.tint(rng.gauss(0.055, 0.012), (0.25, 0.55), (0.35, 0.95)).tolist()
    scenery = Scenery(random_table(rng, edge), kit, edge, skin, noise=rng.uniform(1, 5))
    stage = Stage(rng.getrandbits(32), rng.choice((10, 15, 15, 30)), scenery)
    for place in stage.free_places(rng.choice((0, 0, 3))):
        scenery.add_chip(place.tolist(), (rng.vivid() * 255).tolist())
    return stage


def disturb(rng: Rng, stage: Stage, dice: list[Piece]) -> tuple[str, Frames]:
    """Something that must not count as a throw."""
    nudged = rng.choice(dice)
    clear = (nudged.at + rng.numpy.normal(0, 0.6 * stage.edge, 2) for _ in range(20))
    others = [die.at for die in stage.dice if die is not nudged]
    place = next((at for at in clear if all(np.hypot(*(at - o)) > 1.4 * stage.edge for o in others)), nudged.at)
    return rng.choice(
        [
            ("hand", stage.pass_hand(rng.choice((0, 0.5)))),
            ("shadow", stage.pass_shadow()),
            ("light", stage.change_light((rng.uniform(0.55, 1.2) * rng.numpy.uniform(0.9, 1.1, 3)).tolist())),
            ("bump", stage.bump(rng.numpy.uniform(-20, 20, 2))),
            ("nudge", stage.slide([(nudged, place)], hidden=rng.chance(0.5))),
        ]
    )


def play_table(seed: int, reader: DiceReader) -> Iterator[tuple[str, str]]:
    """Gives a verdict and its story for each throw, and for anything reported between throws."""
    rng = Rng(UNUSED_SEEDS + seed)
    stage, wanted = random_stage(rng), Wanted(rng.choice((1, 2, 2, 3, 3, 3, 5, 6)))
    detector = ThrowDetector(wanted, reader)

    def watch(*scripts: Frames) -> list[Throw]:
        return [throw for frame in itertools.chain(*scripts) if (throw := detector.see(frame.picture, frame.time))]

    def extras(throws: list[Throw], story: str) -> Iterator[tuple[str, str]]:
        return (("doubled" if throw.sure else "questions", f"{story}: {throw}") for throw in throws)

    spares = stage.put([rng.randint(1, 6) for _ in range(rng.choice((0, 0, 1, 2)))])
    yield from extras(watch(stage.wait(0.5)), "start")
    values: list[int] = []
    for _ in range(THROWS_A_TABLE):
        if not values or rng.chance(0.95):
            values = [rng.randint(1, 6) for _ in range(wanted.dice)]
        if rng.chance(0.1):
            yield from extras(watch(stage.show_in_palm(values, rng.uniform(0.3, 1.3), shake=rng.chance(0.3))), "palm")
        throws = watch(stage.throw(values, spin=0.5 * rng.chance(0.15)), stage.wait(rng.uniform(0.6, 1.2)))
        hint = detector.collector.progress
        dice, story = [die for die in stage.dice if die not in spares], "collect"
        if rng.chance(0.4):
            story, disturbance = disturb(rng, stage, dice)
            throws += watch(disturbance, stage.wait(0.5))
        throws += watch(stage.collect(dice), stage.wait(rng.choice((0, 0.3))))
        if not throws and hint.landed:
            yield "questions", f"{values}: {hint.message}"  # the board asks for the missing die
        elif not throws:
            yield "lost", f"{values}"
        elif not throws[0].sure:
            yield "questions", f"{values}: {throws[0]}"
        else:
            yield "right" if sorted(throws[0].values) == sorted(values) else "wrong", f"{values}: {throws[0]}"
        yield from extras(throws[1:], f"{values}, {story}")


def verdicts(seed: int, weights: Path | None) -> list[tuple[str, str]]:
    cv2.setNumThreads(0)
    return list(play_table(seed, DiceReader(Networks(weights))))


@click.command(help=__doc__)
@click.option("--throws", default=1000, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The number of the first table.")
@click.option("--weights", type=click.Path(path_type=Path), help="A folder of weights other than the shipped ones.")
def main(throws: int, seed: int, weights: Path | None) -> None:
    tally, count = Counter[str](), -(-throws // THROWS_A_TABLE)
    seeds = range(seed, seed + count)
    with ProcessPoolExecutor() as pool:
        for table, stories in zip(seeds, pool.map(verdicts, seeds, [weights] * count), strict=True):
            for verdict, story in stories:
                tally[verdict] += 1
                if verdict != "right":
                    print(f"table {table}: {verdict}: {story}", flush=True)
    figures = ", ".join(f"{verdict} {tally[verdict]}" for verdict in ("right", "wrong", "lost", "doubled", "questions"))
    print(f"SIMULATED, {count * THROWS_A_TABLE} throws on {count} tables: {figures}")
    thousands = count * THROWS_A_TABLE / 1000
    if tally["wrong"] + tally["lost"] + tally["doubled"] > thousands or tally["questions"] > 20 * thousands:
        raise SystemExit("The bar is 1 silent error and 20 questions in 1,000 throws.")


if __name__ == "__main__":
    main()

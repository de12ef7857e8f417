"""Simulated throws through the real reader and throw logic, with hands, cups, bumps and fiddling."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from pathlib import Path

import click
import cv2
import numpy as np

from benchmarks.children import Children
from benchmarks.stories import STORIES, Thrown
from companion.camera.demo.scenery import MARGIN, Scenery, felt
from companion.camera.demo.stage import Frames, Piece, Stage
from companion.throws.collector import UNREAD
from companion.throws.detector import ThrowDetector
from companion.throws.messages import Throw, Wanted
from companion.vision.networks import Networks
from companion.vision.reader import DiceReader
from models.render import surfaces
from models.render.dice import BRIGHTNESS, DieStyle, random_style
from models.render.layouts import random_lighting
from models.render.rng import Rng
from models.sprites import render_kit

Verdict = tuple[str, str]  # right, questions, wrong or lost, and what happened
SIZE, THROWS_A_TABLE, STORIES_A_TABLE = (640, 480), 20, 4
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


def random_stage(rng: Rng) -> Children:
    makes = (random_style(rng) for _ in itertools.count())
    make = next(m for m in makes if legible(m))
    kit, edge = render_kit(rng, make, rng.uniform(0, 45), random_lighting(rng)), rng.uniform(22, 44)
    skin = rng.tint(rng.gauss(0.055, 0.012), (0.25, 0.55), (0.35, 0.95)).tolist()
    scenery = Scenery(random_table(rng, edge), kit, edge, skin, noise=rng.uniform(1, 5))
    stage = Children(rng.getrandbits(32), rng.choice((10, 15, 15, 30)), scenery)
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


class Game:
    """One simulated table, watched by the real reader and throw logic."""

    def __init__(self, seed: int, reader: DiceReader) -> None:
        self.rng = Rng(UNUSED_SEEDS + seed)
        self.stage, self.dice = random_stage(self.rng), self.rng.choice((1, 2, 2, 3, 3, 3, 5, 6))
        self.detector = ThrowDetector(Wanted(self.dice), reader)
        self.explained = False  # whether the board has shown a partial throw, or said that it can read nothing

    def watch(self, *scripts: Frames) -> list[Throw]:
        reports = []
        for frame in itertools.chain(*scripts):
            if throw := self.detector.see(frame.picture, frame.time):
                reports.append(throw)
            progress = self.detector.collector.progress
            self.explained |= bool(progress.landed or progress.lying) or progress.message == UNREAD
        return reports

    def judge(self, reports: list[Throw], thrown: Thrown, story: str) -> Iterator[Verdict]:
        """A verdict for each throw, and for each report of something that was not thrown."""
        waiting = [sorted(values) for values in thrown]
        details = f"{story}: thrown {thrown}, reported {[(r.values, str(r.doubt)) for r in reports]}"
        for report in reports:
            if report.sure and sorted(report.values) in waiting:
                waiting.remove(sorted(report.values))
                yield "right", details
            else:
                yield "wrong" if report.sure else "questions", details
        for _ in waiting[sum(not report.sure for report in reports) :]:
            yield "questions" if self.explained else "lost", details
        self.explained = False

    def ordinary_play(self) -> Iterator[Verdict]:
        rng, stage = self.rng, self.stage
        spares = stage.put(stage.values(rng.choice((0, 0, 1, 2))))
        yield from self.judge(self.watch(stage.wait(0.5)), [], "start")
        values: list[int] = []
        for _ in range(THROWS_A_TABLE):
            values, story = stage.values(self.dice) if not values or rng.chance(0.95) else values, "thrown"
            if rng.chance(0.1):
                palm = stage.show_in_palm(values, rng.uniform(0.3, 1.3), shake=rng.chance(0.3))
                yield from self.judge(self.watch(palm), [], "palm")
            if rng.chance(0.1) and self.dice > 1 and not spares:
                story, throw = "cup", stage.cup(values)
            else:
                throw = stage.throw(values, spin=0.5 * rng.chance(0.15))
            reports = self.watch(throw, stage.wait(rng.uniform(0.6, 1.2)))
            dice = [die for die in stage.dice if die not in spares]
            if rng.chance(0.4):
                name, disturbance = disturb(rng, stage, dice)
                story, reports = f"{story}, {name}", reports + self.watch(disturbance, stage.wait(0.5))
            reports += self.watch(stage.collect(dice), stage.wait(rng.choice((0, 0.3))))
            yield from self.judge(reports, [values], story)

    def stories(self) -> Iterator[Verdict]:
        rng, stage = self.rng, self.stage
        for name in rng.sample(sorted(STORIES), STORIES_A_TABLE):
            self.watch(stage.collect(), stage.wait(0.5))
            dice, thrown = rng.choice(STORIES[name].dice), Thrown()
            self.detector.collector.clear()
            self.detector.collector.want(Wanted(dice))
            self.explained = False
            reports = self.watch(STORIES[name].tell(stage, dice, thrown), stage.collect(), stage.wait(0.3))
            yield from self.judge(reports, thrown, name)


def verdicts(seed: int, weights: Path | None) -> dict[str, list[Verdict]]:
    cv2.setNumThreads(0)
    game = Game(seed, DiceReader(Networks(weights)))
    return {"ordinary play": list(game.ordinary_play()), "fiddling": list(game.stories())}


@click.command(help=__doc__)
@click.option("--tables", default=50, show_default=True, help=f"Each has {THROWS_A_TABLE} throws, then some stories.")
@click.option("--seed", default=0, show_default=True, help="The number of the first table.")
@click.option("--processes", type=click.IntRange(1), help="One for each core by default.")
@click.option("--weights", type=click.Path(path_type=Path), help="A folder of weights other than the shipped ones.")
def main(tables: int, seed: int, processes: int | None, weights: Path | None) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    seeds = range(seed, seed + tables)
    with ProcessPoolExecutor(processes) as pool:
        for table, parts in zip(seeds, pool.map(verdicts, seeds, [weights] * tables), strict=True):
            for part, found in parts.items():
                tallies[part].update(verdict for verdict, _ in found)
                for verdict, details in found:
                    if verdict != "right":
                        print(f"table {table}: {verdict}: {details}", flush=True)
    for part, tally in tallies.items():
        print(f"SIMULATED, {part}: " + ", ".join(f"{v} {tally[v]}" for v in ("right", "questions", "wrong", "lost")))
    both = sum(tallies.values(), Counter[str]())
    too_many_questions = tallies["ordinary play"]["questions"] > 0.02 * tables * THROWS_A_TABLE
    if both["wrong"] + both["lost"] > both.total() / 1000 or too_many_questions:
        raise SystemExit("The bar is 1 silent error in 1,000 throws, and 2% questions in ordinary play.")


if __name__ == "__main__":
    main()

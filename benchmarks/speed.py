"""Our reader beside the usual recipe on the same 1280×720 frames, then the cost of watching. One thread; CPU time."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from benchmarks.baseline import BlobReader
from companion.camera.demo.kit import Kit
from companion.camera.demo.scenery import Scenery, felt
from companion.camera.demo.stage import Frames, Stage
from companion.camera.pictures import load_picture
from companion.throws.detector import ThrowDetector
from companion.throws.messages import Wanted
from companion.vision.known_dice import KnownDice
from companion.vision.reader import DiceReader

SIZE, EDGE, FPS = (1280, 720), 52, 30


def new_stage() -> Stage:
    return Stage(0, FPS, Scenery(felt(SIZE), Kit.shipped(), EDGE, noise=3))


def staged_pictures() -> Iterator[np.ndarray]:
    stage = new_stage()
    for _ in range(20):
        stage.dice.clear()
        stage.put(stage.random.integers(1, 7, 3).tolist())
        yield next(stage.wait(1)).picture


def cost(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def compare(pictures: list[np.ndarray]) -> None:
    reader, blobs = DiceReader(), BlobReader()

    def frame_read(picture: np.ndarray, scales: list[float]) -> object:
        readings = reader.classify(picture, reader.find(picture, scales, reader.settings.frame_strength))
        return reader.select(picture, readings, KnownDice())

    readers: dict[str, Callable[[np.ndarray, float], object]] = {
        "usual recipe": lambda picture, _: blobs.read(picture),
        "whole frame, size of the dice known": lambda picture, edge: frame_read(picture, [reader.scale_for(edge)]),
        "whole frame, dice of any size": lambda picture, _: frame_read(picture, reader.every_scale(picture.shape)),
        "as a photo: any size, five crops a die": lambda picture, _: reader.read(picture),
    }
    edges = [min((die.edge for die in reader.read(picture)), default=EDGE) for picture in pictures]
    # Taken in turn on each frame, so that a busy machine slows them all alike.
    rows = [[cost(read, *pair) for read in readers.values()] for pair in list(zip(pictures, edges, strict=True)) * 3]
    medians = [statistics.median(column) for column in zip(*rows, strict=True)]
    for name, median in zip(readers, medians, strict=True):
        print(f"{name}: {median * 1000:.1f} ms, {median / medians[0]:.2f} of the recipe")


def play(stage: Stage) -> Frames:
    while True:
        yield from stage.throw(stage.random.integers(1, 7, 3).tolist())
        yield from itertools.chain(stage.wait(4), stage.collect(), stage.wait(2))


def megabytes() -> float:
    import resource  # not on Windows

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def watch(minutes: int) -> None:
    stage, detector = new_stage(), ThrowDetector(Wanted(3))

    def share_of_a_core(frames: Frames, seconds: int) -> float:
        return sum(cost(detector.see, f.picture, f.time) for f in itertools.islice(frames, seconds * FPS)) / seconds

    stage.put([1, 2, 5])
    print(f"a still table at {FPS} frames a second: {share_of_a_core(stage.wait(20), 20):.1%} of a core")
    frames = play(stage)
    for minute in range(1, minutes + 1):
        share = share_of_a_core(frames, 60)
        if minute in (1, 5, minutes) or minute % 15 == 0:
            print(f"minute {minute} of play: {share:.1%} of a core, {megabytes():.0f} MB at most so far", flush=True)


@click.command(help=__doc__)
@click.argument("photos", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--minutes", default=1, show_default=True, help="Of simulated play, for the memory figures.")
def main(photos: tuple[Path, ...], minutes: int) -> None:
    cv2.setNumThreads(1)
    if minutes:
        watch(minutes)
    compare([cv2.resize(load_picture(path), SIZE) for path in photos] or list(staged_pictures()))


if __name__ == "__main__":
    main()

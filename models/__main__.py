"""Renders, trains, exports and evaluates. Run it again to resume."""

import math
import shutil
from pathlib import Path

import click

from companion.camera import demo
from companion.shipped import shipped
from models import CHECKPOINT, evaluate, evaluate_rendered
from models.evaluate import Score
from models.sprites import write_demo_kits

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
STEPS = 32000


def set_ups_in(folder: Path | None) -> list[Path]:
    found = sorted(labels.parent for labels in folder.glob("*/labels.jsonl")) if folder else []
    if folder and not found:
        raise click.UsageError(f"{folder} has no set-ups: each is a folder with a labels.jsonl.")
    return found


@click.group(help=__doc__)
def main() -> None: ...


@main.command("train")
@click.option("--photos", type=FOLDER, help="Labelled real photos to mix in, a folder for each set-up.")
@click.option("--hold-out", multiple=True, help="A set-up to leave out of training and judge the result on.")
@click.option("--judge", type=FOLDER, multiple=True, help="Another set of real photos to judge the result on.")
@click.option("--start-from", type=FOLDER, help="Weights to train further, instead of starting from nothing.")
@click.option("--steps", default=STEPS, type=click.IntRange(1), show_default=True)
@click.option("--minutes", default=math.inf, type=click.FloatRange(0, min_open=True), help="Finish within this time.")
@click.option("--threads", default=1, type=click.IntRange(1), show_default=True)
@click.option("--bfloat16", is_flag=True, help="Faster on a processor that has bfloat16, and slower on any other.")
@click.option("--work", type=click.Path(path_type=Path), default=Path(__file__).with_name("work"))
def train_command(
    photos: Path | None,
    hold_out: tuple[str, ...],
    judge: tuple[Path, ...],
    start_from: Path | None,
    steps: int,
    minutes: float,
    threads: int,
    bfloat16: bool,
    work: Path,
) -> None:
    """Trains, and replaces the shipped weights if the new ones are better on one set of photos and worse on none."""
    if start_from and (work / CHECKPOINT).exists():
        raise click.UsageError(
            f"{work} holds a checkpoint. Leave out --start-from to resume from it, or give --work an empty folder."
        )
    set_ups = set_ups_in(photos)
    if unknown := set(hold_out) - {set_up.name for set_up in set_ups}:
        raise click.UsageError(f"--photos has no set-up called {', '.join(sorted(unknown))}.")
    sets = {str(folder): set_ups_in(folder) for folder in judge}
    sets |= {set_up.name: [set_up] for set_up in set_ups if set_up.name in hold_out}
    from models.train import train  # PyTorch is needed for this command alone

    trained_on = [set_up for set_up in set_ups if set_up.name not in hold_out]
    train(work, steps, trained_on, threads, start_from, minutes, bfloat16)
    weights = shipped("models/weights")
    new, old = ([Score.of(evaluate.read_all(each, group)) for group in sets.values()] for each in (work, weights))
    for name, ours, theirs in zip(sets, new, old, strict=True):
        click.echo(
            f"{name}: {ours.right} right and {ours.silently_wrong} silently wrong, "
            f"against {theirs.right} and {theirs.silently_wrong}"
        )
    if evaluate.is_improvement(new, old):
        for name in ("finder.onnx", "classifier.onnx"):
            shutil.copy(work / name, weights)
        click.echo(f"The new weights are better, and are now in {weights}.")
    else:
        click.echo(f"The new weights are in {work}. To be shipped they must be better on one set and worse on none.")


@main.command("evaluate")
@click.argument("photos", type=FOLDER)
@click.option("--only", multiple=True, help="A set-up to score; all by default.")
@click.option("--weights", type=FOLDER, default=shipped("models/weights"))
def evaluate_command(photos: Path, only: tuple[str, ...], weights: Path) -> None:
    """Prints the model card's tables for a folder of set-ups."""
    set_ups = [set_up for set_up in set_ups_in(photos) if set_up.name in only or not only]
    click.echo("\n".join(evaluate.report(evaluate.read_all(weights, set_ups))))


@main.command("evaluate-rendered")
@click.option("--scenes", default=2000, show_default=True)
@click.option("--weights", type=FOLDER, default=shipped("models/weights"))
def evaluate_rendered_command(scenes: int, weights: Path) -> None:
    """Prints the model card's tables for rendered scenes: each kind, and the trade between questions and misreads."""
    click.echo("\n".join(evaluate_rendered.report(weights, scenes)))


@main.command("sprites")
def sprites_command() -> None:
    """Renders the demo table's dice again."""
    write_demo_kits(Path(demo.__file__).parent)


if __name__ == "__main__":
    main()

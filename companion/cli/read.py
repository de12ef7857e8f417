"""`companion read`"""

import itertools
import json
from pathlib import Path

import click
import cv2
import numpy as np

from companion.camera.pictures import PictureError, load_with_size
from companion.vision.die import Die
from companion.vision.drawing import draw_dice, scaled
from companion.vision.reader import DiceReader

SAVED_KINDS = (".jpg", ".jpeg", ".png", ".webp")


@click.command("read")
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each picture.")
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    help="Save the picture with its dice drawn on: to a .jpg, .png or .webp file, or into a folder.",
)
def command(images: tuple[str, ...], as_json: bool, save: Path | None) -> None:
    """Print the dice in each picture, from left to right."""
    if save and save.suffix.lower() in SAVED_KINDS:
        if len(images) > 1:
            raise click.UsageError("To save several pictures, give --save a folder.")
        if save.resolve() == Path(images[0]).resolve():
            raise click.UsageError("--save would write over the picture itself. Give another name.")
    cv2.setNumThreads(1)
    reader, failed = DiceReader(), False
    for image in images:
        try:
            picture, (width, height) = load_with_size(image)
            dice = reader.read(picture)
            if as_json:
                full_size = [_fields(scaled(die, width / picture.shape[1]), width, height) for die in dice]
                click.echo(json.dumps({"file": image, "dice": full_size}))
            else:
                click.echo(f"{image}: {' '.join(str(d.value) + ('' if d.sure else '?') for d in dice) or 'no dice'}")
            if save:
                draw_dice(picture, dice)
                _save(picture, save, Path(image).stem)
        except PictureError as error:
            click.echo(error, err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def _fields(die: Die, width: int, height: int) -> dict[str, object]:
    box = np.clip(die.box, 0, (width, height, width, height)).tolist()
    return {"value": int(die.value), "confidence": round(float(die.confidence), 4), "sure": bool(die.sure), "box": box}


def _save(picture: np.ndarray, target: Path, stem: str) -> None:
    try:
        if target.suffix.lower() not in SAVED_KINDS:
            names = (target / f"{stem}-dice{'' if n == 1 else f'-{n}'}.jpg" for n in itertools.count(1))
            target = next(name for name in names if not name.exists())
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(cv2.imencode(target.suffix.lower(), picture)[1].tobytes())  # imwrite fails on accents
    except OSError as error:
        raise PictureError(f"{target} cannot be saved: {error.strerror}.") from None

"""`companion watch`"""

import json
from collections.abc import Iterator
from pathlib import Path

import click
import cv2

from companion.calibrate.profiles import Profiles
from companion.camera.choice import choose
from companion.camera.source import CameraError, Frame
from companion.pipeline.opener import Opener
from companion.pipeline.reconnecting import frames_from
from companion.throws.lookout import Lookout
from companion.throws.messages import Throw, Wanted


@click.command("watch")
@click.argument("source")
@click.option("--dice", type=click.IntRange(1, 12), required=True, help="How many dice make a throw.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each throw.")
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Use the throwing area saved in this data folder. Without it, the whole picture is watched.",
)
def command(source: str, dice: int, as_json: bool, data_dir: Path | None) -> None:
    """Print each throw seen in SOURCE: a video file, a camera's name or number, a stream URL, or demo."""
    cv2.setNumThreads(1)
    try:
        for frame, throw in _throws(source, Wanted(dice), Profiles(data_dir)):
            values = [int(value) for value in throw.values]
            if as_json:
                line = {"frame": frame.index, "time": round(frame.time, 2), "values": values, "sure": throw.sure}
                click.echo(json.dumps(line if throw.sure else line | {"doubt": throw.doubt}))
            else:
                click.echo(f"{frame.time:7.2f} s  {' '.join(map(str, values))}  {throw.doubt}".rstrip())
    except CameraError as error:
        raise click.ClickException(str(error)) from None


def _throws(source: str, wanted: Wanted, profiles: Profiles) -> Iterator[tuple[Frame, Throw]]:
    opener = Opener(choose(source), profiles, lambda: (wanted.dice, ()), unpaced=True)
    lookout, conditions = Lookout(), None
    for feed, item in frames_from(opener, on_fault=lambda message: click.echo(message, err=True)):
        if conditions != (feed, item.segment):
            conditions = (feed, item.segment)
            lookout.area = profiles.get(feed.name).area
            lookout.restart()
        if throw := lookout.see(item.frame.picture, item.frame.time, wanted):
            yield item.frame, throw

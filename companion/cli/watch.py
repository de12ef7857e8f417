"""`companion watch`"""

import json
from collections.abc import Iterator
from pathlib import Path

import click
import cv2

from companion.calibrate.profiles import Profiles
from companion.camera.choice import choose
from companion.camera.source import CameraError, Frame
from companion.messages import Words
from companion.pipeline.clips import area_of
from companion.pipeline.opener import Opener
from companion.pipeline.reconnecting import frames_from
from companion.throws.collector import UNREAD
from companion.throws.detector import ThrowDetector
from companion.throws.events import describe
from companion.throws.messages import MAX_HANDFUL, Throw, Wanted

DEMO_HANDFUL = 8  # dice that the demo throws for `--dice any`


class DiceCount(click.ParamType):
    name = "1-12|any"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Wanted:
        if value.lower() == "any":
            return Wanted(DEMO_HANDFUL, any_number=True)
        if value not in map(str, range(1, 13)):
            self.fail(f"{value!r} is neither a number from 1 to 12 nor 'any'.", param, ctx)
        return Wanted(int(value))


@click.command("watch")
@click.argument("source")
@click.option(
    "--dice",
    "wanted",
    type=DiceCount(),
    required=True,
    help=f"How many dice make a throw, or any for handfuls of up to {MAX_HANDFUL}.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each throw.")
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Use the throwing area saved in this data folder. Without it, the whole picture is watched.",
)
@click.option("--explain", is_flag=True, help="Also print what became of each die, and why each decision was taken.")
def command(source: str, wanted: Wanted, as_json: bool, data_dir: Path | None, explain: bool) -> None:
    """Print each throw seen in SOURCE: a video file, a camera's name or number, a stream URL, or demo."""
    cv2.setNumThreads(1)
    detector, reason = ThrowDetector(wanted), ""
    message: Words = ""
    try:
        for frame in _frames(source, detector, Profiles(data_dir)):
            throw = detector.see(frame.picture, frame.time)
            if explain:
                lines = [describe(event) for event in detector.observation.events]
                if throw or detector.collector.reason != reason:
                    lines.append(reason := detector.collector.reason)
                for line in lines:  # with --json, standard output stays JSON
                    click.echo(f"{frame.time:7.2f} s    {line}", err=as_json)
            if detector.collector.progress.message == UNREAD != message:
                click.echo(f"{frame.time:7.2f} s  {UNREAD}", err=True)
            message = detector.collector.progress.message
            if throw:
                click.echo(_as_json(frame, throw) if as_json else _as_text(frame, throw))
    except CameraError as error:
        raise click.ClickException(str(error)) from None


def _frames(source: str, detector: ThrowDetector, profiles: Profiles) -> Iterator[Frame]:
    """Restarts the detector wherever the frames do not follow on."""
    choice = choose(source)
    saved_area = area_of(Path(choice.address)) if choice.kind == "file" else None
    opener, conditions = Opener(choice, profiles, lambda: (detector.collector.wanted.dice, ()), unpaced=True), None
    for feed, item in frames_from(opener, on_fault=lambda message: click.echo(message, err=True)):
        if conditions != (feed, item.segment):
            conditions = (feed, item.segment)
            detector.observer.area = profiles.get(feed.profile).area or saved_area
            detector.observer.restart()
        yield item.frame


def _as_json(frame: Frame, throw: Throw) -> str:
    line = {"frame": frame.index, "time": round(frame.time, 2), "values": throw.values, "sure": throw.sure}
    return json.dumps(line if throw.sure else line | {"doubt": str(throw.doubt), "unsure": throw.unsure})


def _as_text(frame: Frame, throw: Throw) -> str:
    return f"{frame.time:7.2f} s  {' '.join(map(str, throw.values))}  {throw.doubt}".rstrip()

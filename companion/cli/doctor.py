"""`companion doctor`"""

import contextlib
import platform
from importlib.metadata import version
from pathlib import Path

import click
import cv2

from companion.calibrate.coach import coach
from companion.calibrate.measures import measure
from companion.calibrate.profiles import Profiles
from companion.camera.capture import LiveCapture
from companion.camera.choice import choose
from companion.camera.source import CameraError, Frame
from companion.cli.folder import data_folder
from companion.pipeline.feed import Feed
from companion.pipeline.opener import Opener
from companion.pipeline.reconnecting import frames_from, only_a_still
from companion.vision.reader import DiceReader


@click.command("doctor")
@click.option("--source", help="A camera's name or number, a video file, a stream URL, or demo.")
@click.option("--seconds", type=click.IntRange(1, 60), default=3, show_default=True, help="How long to look.")
@click.option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="Where the set-up is saved.")
def command(source: str | None, seconds: int, data_dir: Path | None) -> None:
    """Check the camera and say how to improve its picture. Lay some dice in view first."""
    system = f"{platform.system()} {platform.release()}, Python {platform.python_version()}, OpenCV {cv2.__version__}"
    click.echo(f"Dice Companion {version('dice-companion')} on {system}")
    profiles = Profiles(data_folder(data_dir))
    try:
        feed, first, last = _look(Opener(choose(source), profiles, lambda: (3, ()), unpaced=True), seconds)
    except CameraError as error:
        raise click.ClickException(str(error)) from None
    profile = profiles.get(feed.profile)
    height, width = last.picture.shape[:2]
    fps = (last.index - first.index) / (last.time - first.time) if last.time > first.time else None
    click.echo(f"Source: {feed.name}, {width} x {height}")
    click.echo(f"Throwing area: {'marked' if profile.area else 'the whole picture'}")
    click.echo(f"Test throws: {'passed' if profile.confirmed else 'not done'}\n")
    for finding in coach(measure(last.picture, DiceReader().read(last.picture), profile.area, fps)):
        mark = click.style("ok ", fg="green") if finding.good else click.style("FIX", fg="red", bold=True)
        click.echo(f"{mark} {finding.topic:<6} {finding.figure!s:<25} {finding.words}")


def _look(opener: Opener, seconds: int) -> tuple[Feed, Frame, Frame]:
    """The first and last frames of an unbroken look. Counting between them gives the rate that really arrives."""
    look = None
    with contextlib.closing(frames_from(opener, on_fault=_fail)) as seen:
        for feed, item in seen:
            look = (feed, look[1] if look else item.frame, item.frame)
            if item.frame.time - look[1].time >= seconds:
                break
    if look is None:
        raise CameraError("The source gave no pictures.")
    feed = look[0]
    may_repeat = not isinstance(feed.source, LiveCapture) or feed.source.may_repeat
    if feed.health and not feed.health.has_changed and not may_repeat:
        raise CameraError(only_a_still(feed.name))
    return look


def _fail(message: str) -> None:
    raise CameraError(message)

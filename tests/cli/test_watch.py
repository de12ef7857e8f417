import json
import subprocess
import sys
import threading

import click
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.pipeline import reconnecting
from tests.camera.fakes import staged, throwing, write_video

pytestmark = pytest.mark.slow


def watch(*args):
    return CliRunner().invoke(main, ["watch", *map(str, args)], catch_exceptions=False)


def test_a_line_for_each_throw_on_the_files_clock_with_nothing_heavy_imported(tmp_path):
    clip = write_video(tmp_path / "clip.avi", (frame.picture for frame in throwing([1, 2, 5], [6, 4, 4])), fps=15)
    command = [sys.executable, "-X", "importtime", "-m", "companion", "watch", "--json", "--dice", "3", clip]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["values"], line["sure"]) for line in lines] == [([1, 2, 5], True), ([6, 4, 4], True)]
    assert [line["time"] for line in lines] == [round(line["frame"] / 15, 2) for line in lines]
    assert not {"skimage", "flask", "PIL", "sqlite3"} & set(done.stderr.split())


def test_explain_tells_what_became_of_each_die_and_leaves_the_json_alone(tmp_path):
    clip = write_video(tmp_path / "clip.avi", (frame.picture for frame in throwing([3, 6])), fps=15)
    result = watch("--explain", "--json", "--dice", 2, clip)
    assert json.loads(result.stdout)["values"] == [3, 6]
    assert result.stderr.count("rolled in") == 2
    assert "played: they came from one hand or cup" in result.stderr


def test_handfuls_of_any_size(tmp_path):
    handfuls = [[1, 2, 3, 4, 5, 6, 6, 2], [4, 4]]
    clip = write_video(tmp_path / "clip.avi", (frame.picture for frame in throwing(*handfuls)), fps=15)
    lines = map(json.loads, watch("--json", "--dice", "any", clip).stdout.splitlines())
    assert [(sorted(line["values"]), line["sure"]) for line in lines] == [(sorted(each), True) for each in handfuls]


@pytest.mark.parametrize("dice", ["0", "13", "some", "2.5"])
def test_a_bad_number_of_dice_gets_a_sentence(dice):
    result = watch("--dice", dice, "demo")
    assert (result.exit_code, "from 1 to 12 nor 'any'" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("source", "problem"),
    [("gone.mp4", "no video file"), ("empty.mp4", "is empty"), ("none", "no pictures"), ("7", 'no camera "7"')],
)
def test_a_bad_source_gets_a_sentence(rig, tmp_path, monkeypatch, source, problem):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.mp4").touch()
    result = watch("--dice", 3, source)
    assert (result.exit_code, result.stdout) == (1, "")
    assert problem in result.stderr


def test_a_webcam_is_watched_until_it_stays_away(rig, monkeypatch):
    monkeypatch.setattr(reconnecting, "LOST_AFTER", 0)
    reported, echo = threading.Event(), click.echo
    monkeypatch.setattr(click, "echo", lambda *args, **options: (echo(*args, **options), reported.set()))
    camera = rig.plug_in("Webcam", picture=staged(), script=throwing([], [3, 6]))
    camera.chokes_on = lambda capture: reported.is_set() or camera.sent > 900
    result = watch("--json", "--dice", 2, "webcam")
    assert json.loads(result.stdout)["values"] == [3, 6]
    assert (result.exit_code, "Webcam stopped sending pictures" in result.stderr) == (1, True)

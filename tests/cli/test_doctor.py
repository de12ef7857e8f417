import re

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.camera.fakes import staged, write_video

pytestmark = pytest.mark.slow


@pytest.fixture
def doctor(rig, tmp_path):
    return lambda *args: CliRunner().invoke(main, ["doctor", "--seconds", "1", "--data-dir", str(tmp_path), *args])


def test_cameras_are_listed_with_their_numbers(rig):
    assert "No camera found" in CliRunner().invoke(main, ["cameras"]).stdout
    rig.plug_in("Integrated Camera")
    rig.plug_in("HD Webcam")
    assert CliRunner().invoke(main, ["cameras"]).stdout.splitlines()[:2] == [" 0  Integrated Camera", " 1  HD Webcam"]


def test_a_webcam_is_reported_on_with_the_rate_that_it_delivers(rig, doctor):
    rig.plug_in("HD Webcam", picture=staged(2, 5, 6))
    result = doctor()
    assert "Source: HD Webcam, 640 x 480" in result.stdout
    assert re.findall(r"^ok  (\w+)", result.stdout, re.M)[:5] == ["Light", "Glare", "Focus", "Size", "Angle"]
    assert 0 < int(re.search(r"Speed +(\d+) a second", result.stdout)[1]) <= 30
    assert result.exit_code == 0


def test_a_dim_slow_picture_gets_advice(doctor, tmp_path):
    report = doctor("--source", str(write_video(tmp_path / "dim.avi", [staged(2, 5) // 4] * 8, fps=5))).stdout
    assert re.search(r"FIX Light .* Too dark", report)
    assert re.search(r"FIX Speed +5 a second", report)


@pytest.mark.parametrize(("fault", "words"), [({"opens": False}, "is busy"), ({"frozen": True}, "one still picture")])
def test_a_fault_is_explained_and_fails_the_command(rig, doctor, fault, words):
    assert "No camera found" in doctor().stderr
    rig.plug_in("HD Webcam", **fault)
    result = doctor()
    assert (result.exit_code, words in result.stderr) == (1, True)

import json
import math
from pathlib import Path

import pytest

from companion.calibrate.area import SetUpError, parse_area
from companion.calibrate.profiles import Profile, ProfileNotSavedError, Profiles
from companion.camera.choice import DEMO_NAME
from companion.camera.webcam import Mode

AREA = ((0.1, 0.2), (0.9, 0.2), (0.95, 0.9), (0.05, 0.9))
DEFAULT = Profile(Mode(1280, 720, 30), None, False)


def test_each_camera_has_its_own_profile_after_a_restart(tmp_path):
    profiles = Profiles(tmp_path / "new")
    profiles.change("Caméra", area=AREA, confirmed=True)
    profiles.change(DEMO_NAME, area=AREA)
    profiles.remember("Caméra")
    again = Profiles(tmp_path / "new")
    assert (again.remembered, again.get("Caméra")) == ("Caméra", Profile(Mode(), AREA, True))
    assert again.get("Another") == again.get(DEMO_NAME) == DEFAULT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_still_loads_however_an_editor_saved_it(tmp_path, encoding):
    sample = Path(__file__).with_name("cameras-v1.json").read_text("utf-8")
    (tmp_path / "cameras.json").write_text(sample, encoding)
    profiles = Profiles(tmp_path)
    assert profiles.remembered == "HD Pro Webcam C920"
    assert profiles.get("HD Pro Webcam C920") == Profile(Mode(1920, 1080, 30), AREA, True)


def test_version_1_is_saved_as_version_3_and_its_area_still_serves_the_streams_of_its_host(tmp_path):
    saved = json.loads(Path(__file__).with_name("cameras-v1.json").read_bytes())
    saved["profiles"]["http://phone:8080"] = {"area": AREA}
    (tmp_path / "cameras.json").write_text(json.dumps(saved))
    Profiles(tmp_path).change("http://phone:8080/front", area=None)
    profiles = Profiles(tmp_path)
    assert json.loads((tmp_path / "cameras.json").read_bytes())["version"] == 3
    assert (profiles.remembered, profiles.get("HD Pro Webcam C920").area) == ("HD Pro Webcam C920", AREA)
    assert [profiles.get(f"http://phone:8080/{path}").area for path in ("back", "front")] == [AREA, None]


def test_version_3_loads(tmp_path):
    (tmp_path / "cameras.json").write_bytes(Path(__file__).with_name("cameras-v3.json").read_bytes())
    profiles = Profiles(tmp_path)
    assert (profiles.remembered, profiles.off) == ("HD Pro Webcam C920", True)


def test_version_2_loads(tmp_path):
    (tmp_path / "cameras.json").write_bytes(Path(__file__).with_name("cameras-v2.json").read_bytes())
    profiles = Profiles(tmp_path)
    assert (profiles.remembered, profiles.stream) == (None, "http://192.168.1.20:8080/video")
    assert profiles.arrivals == {"HP HD Camera": 0, "HD Pro Webcam C920": 1}
    assert profiles.get(profiles.stream) == Profile(Mode(), AREA, True)


@pytest.mark.parametrize(
    "content",
    ["", "[]", '{"version": "1"}', '{"version": 1, "profiles": {"a": {"area": 3}}}', '{"version": 1, "profiles": 2}'],
)
def test_a_damaged_file_is_kept_aside(tmp_path, content):
    (tmp_path / "cameras.json").write_text(content)
    (tmp_path / "cameras.damaged-1.json").write_text("an older one")
    profiles = Profiles(tmp_path)
    assert "damaged" in str(profiles.problem)
    profiles.change("Webcam", area=AREA)
    assert (tmp_path / "cameras.damaged-1.json").read_text() == "an older one"
    assert (tmp_path / "cameras.damaged-2.json").read_text() == content
    assert Profiles(tmp_path).get("Webcam").area == AREA


def test_a_newer_file_is_left_untouched(tmp_path):
    (tmp_path / "cameras.json").write_text(newer := json.dumps({"version": 4}))
    with pytest.raises(ProfileNotSavedError, match="newer Dice Companion"):
        Profiles(tmp_path).change("Webcam", area=AREA)
    assert (tmp_path / "cameras.json").read_text() == newer


def test_a_change_that_cannot_be_saved_says_so_and_still_holds(tmp_path):
    (tmp_path / "cameras.new").mkdir()
    profiles = Profiles(tmp_path)
    with pytest.raises(ProfileNotSavedError, match="not saved"):
        profiles.change("Webcam", area=AREA)
    assert profiles.get("Webcam").area == AREA


@pytest.mark.parametrize(
    ("corners", "problem"),
    [
        (AREA[:3], "four corners"),
        ([*AREA[:3], (0, 1.5)], "four corners"),
        ([*AREA[:3], (0, math.nan)], "four corners"),
        ([*AREA[:3], (False, True)], "four corners"),
        ([(0, 0), (1, 1), (1, 0), (0, 1)], "go round"),
        ([(0.5, 0.5)] * 4, "go round"),
        ([(0, 0), (0.05, 0), (0.05, 0.05), (0, 0.05)], "too small"),
    ],
)
def test_a_useless_area_is_refused(corners, problem):
    with pytest.raises(SetUpError, match=problem):
        parse_area(corners)


def test_an_area_may_bend_inwards_and_run_either_way_round():
    dart = ((0.6, 0.6), (1, 0), (1, 1), (0, 1))
    assert (parse_area(dart), parse_area(dart[::-1])) == (dart, dart[::-1])

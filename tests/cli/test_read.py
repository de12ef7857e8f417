import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from companion.camera import pictures
from companion.cli import main
from tests.camera.fakes import staged

PICTURE = staged(2, 5, 6)


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("a.png", PICTURE)
    return lambda *args: CliRunner().invoke(main, ["read", *args], catch_exceptions=False)


def test_a_line_for_each_picture_and_bad_files_named_after_the_rest_are_read(read, tmp_path):
    (tmp_path / "empty.jpg").touch()
    cv2.imwrite("bare.png", staged())
    result = read("--json", "empty.jpg", "./a.png", "gone.jpg", "bare.png")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["file"], second) == ("./a.png", {"file": "bare.png", "dice": []})
    assert [(die["value"], die["sure"]) for die in first["dice"]] == [(2, True), (5, True), (6, True)]
    assert set(first["dice"][0]) == {"value", "confidence", "sure", "box"}
    assert result.stderr.splitlines() == ["empty.jpg is empty.", "gone.jpg does not exist."]
    assert result.exit_code == 1


def test_plain_words_without_json(read):
    result = read("a.png")
    assert (result.stdout, result.exit_code) == ("a.png: 2 5 6\n", 0)


def test_boxes_are_in_the_upright_pictures_own_pixels_though_it_was_shrunk(read, monkeypatch):
    monkeypatch.setattr(pictures, "WORKING_PIXELS", 400_000)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open("a.png").resize((1280, 960)).transpose(Image.Transpose.ROTATE_90).save("phone.JPG", exif=exif)
    lines = map(json.loads, read("--json", "a.png", "phone.JPG").stdout.splitlines())
    small, large = (np.array([die["box"] for die in line["dice"]]) for line in lines)
    np.testing.assert_allclose(large, 2 * small, atol=8)


def test_the_picture_can_be_saved_with_its_dice_drawn_on(read, tmp_path):
    x0, y0, _, y1 = json.loads(read("--json", "a.png", "--save", "drawn.png").stdout)["dice"][0]["box"]
    assert cv2.imread("drawn.png")[(y0 + y1) // 2, x0].tolist() == [90, 230, 90]
    read("a.png", "a.png", "--save", "dés")
    assert sorted(path.name for path in (tmp_path / "dés").iterdir()) == ["a-dice-2.jpg", "a-dice.jpg"]


def test_saving_never_spoils_the_original_and_says_when_it_fails(read):
    assert read("a.png", "--save", "./a.png").exit_code == 2
    result = read("a.png", "--save", "a.png/inside")
    assert (result.exit_code, "cannot be saved" in result.stderr) == (1, True)
    assert (cv2.imread("a.png") == PICTURE).all()

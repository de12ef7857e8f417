import re
import shutil
import subprocess

import cv2
import numpy as np
import pytest

from companion.calibrate.area import SetUpError
from companion.calibrate.mat import AREA, INSET, PAPERS, find_mat
from companion.calibrate.measures import measure
from companion.shipped import shipped
from companion.vision.reader import DiceReader
from tests.calibrate.mat_photos import VIEWS, photo_of_mat


@pytest.mark.parametrize("view", VIEWS)
def test_the_mat_is_found_and_nothing_in_its_area_is_taken_for_a_die(view):
    picture = photo_of_mat(VIEWS[view])
    area = find_mat(picture)
    np.testing.assert_allclose(area, VIEWS[view], atol=0.005)
    assert measure(picture, DiceReader().read(picture), area).dice == 0


def test_three_markers_are_enough_and_two_are_not():
    picture = photo_of_mat(VIEWS["tilted"])
    picture[400:, :500] = 90
    np.testing.assert_allclose(find_mat(picture), VIEWS["tilted"], atol=0.01)
    picture[400:] = 90
    with pytest.raises(SetUpError, match="I see 2 of the mat's 4 markers"):
        find_mat(picture)


def test_a_bare_table_has_no_mat():
    with pytest.raises(SetUpError, match="I see 0 of"):
        find_mat(np.full((360, 640, 3), 120, np.uint8))


@pytest.mark.parametrize(("paper", "points"), [("a4", (842, 595)), ("letter", (792, 612))])
def test_the_shipped_mat_is_one_page_of_its_paper(paper, points):
    pages = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", shipped(f"calibration/mat-{paper}.pdf").read_bytes())
    assert [(round(float(width)), round(float(height))) for width, height in pages] == [points]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
@pytest.mark.parametrize("paper", PAPERS)
def test_the_shipped_mat_is_found_and_clears_a_printers_margins(paper, tmp_path):
    pdf = shipped(f"calibration/mat-{paper}.pdf")
    subprocess.run(["pdftoppm", "-r", "60", "-singlefile", pdf, tmp_path / "mat"], check=True)
    corners = np.array(find_mat(cv2.imread(str(tmp_path / "mat.ppm")))) * PAPERS[paper]
    np.testing.assert_allclose(corners[2] - corners[0], AREA[2] - AREA[0], atol=1.5)
    assert min(*corners[0], *(PAPERS[paper] - corners[2])) - INSET > 10

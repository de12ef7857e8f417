"""The printable mat: how it is drawn, and how its four markers are found in a picture.

`python -m companion.calibrate.mat` draws the PDFs in calibration/ again.
"""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.calibrate.area import Area, SetUpError, parse_area
from companion.messages import msg
from companion.shipped import shipped

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}  # millimetres, as are the sizes below
WIDTH, HEIGHT, MARKER = 256, 186, 24
BORDER = 14  # without it, a white sheet with four dark corners looks like one huge die
INSET = 16  # of the throwing area, which thus leaves out the markers
# Clockwise from the top left. Each is one white shape, with nothing like a pip. Printed mats depend on these.
IDS = (7, 10, 15, 24)
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
MARKERS = SQUARE[:, None] * (WIDTH - MARKER, HEIGHT - MARKER) + SQUARE * MARKER  # by marker, then by corner
AREA = SQUARE * (WIDTH - 2 * INSET, HEIGHT - 2 * INSET) + INSET


def find_mat(picture: np.ndarray) -> Area:
    """The area within the markers. They may have been cut out and laid round a larger tray."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    size = np.array(grey.shape[::-1])
    mirrored = {number: corners * (-1, 1) + (size[0] - 1, 0) for number, corners in _markers(cv2.flip(grey, 1)).items()}
    found = max(_markers(grey), mirrored, key=len)  # some webcams mirror their picture
    if len(found) == 4:
        corners = np.array([found[k][k] + (found[k][k - 2] - found[k][k]) * INSET / MARKER for k in range(4)])
    elif len(found) == 3:  # a hand or the picture's edge hides one
        from skimage.transform import estimate_transform  # slow to import, and seldom needed

        to_picture = estimate_transform("projective", np.vstack(MARKERS[list(found)]), np.vstack(list(found.values())))
        corners = to_picture(AREA)
    else:
        raise SetUpError(
            msg("I see {count} of the mat's 4 markers. Lay it flat, with all four in the picture.", count=len(found))
        )
    return parse_area((corners / size).clip(0, 1).tolist())


def _markers(grey: np.ndarray) -> dict[int, np.ndarray]:
    corners, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY).detectMarkers(grey)
    # Flattened, because the shapes differ between OpenCV 4 and 5.
    seen = zip([] if ids is None else np.ravel(ids).tolist(), corners, strict=True)
    return {IDS.index(number): np.reshape(points, (4, 2)) for number, points in seen if number in IDS}


def draw_mat(paper: str, dpi: int = 600) -> Image.Image:
    dots = dpi / 25.4
    page = Image.new("1", (round(PAPERS[paper][0] * dots), round(PAPERS[paper][1] * dots)), 1)
    markers = np.round((MARKERS + (np.array(PAPERS[paper]) - (WIDTH, HEIGHT)) / 2) * dots).astype(int).tolist()
    pen = ImageDraw.Draw(page)
    (left, top), (right, bottom), white = markers[0][0], markers[2][2], round((MARKER + 4) * dots)
    pen.rectangle((left, top, right, bottom), outline=0, width=round(BORDER * dots))
    for side, number in enumerate(IDS):
        x, y = markers[side][side]
        pen.rectangle((x - white, y - white, x + white, y + white), fill=1)  # a marker needs white all round it
        marker = cv2.aruco.generateImageMarker(DICTIONARY, number, round(MARKER * dots))
        page.paste(Image.fromarray(marker).convert("1"), tuple(markers[side][0]))
    advice = "Dice Companion: lay this flat under the camera, press Find the mat, and throw inside the border"
    font = ImageFont.load_default(3.8 * dots)
    pen.text((page.width / 2, bottom - BORDER / 2 * dots), advice, fill=1, font=font, anchor="mm")
    return page


if __name__ == "__main__":
    for name in PAPERS:
        draw_mat(name).save(shipped(f"calibration/mat-{name}.pdf"), resolution=600, title="Dice Companion mat")

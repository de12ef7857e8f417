"""The printable mat: how it is drawn, and how its four markers are found in a picture.

`python -m companion.calibrate.mat` draws the PDFs in calibration/ again.
"""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.calibrate.area import Area, SetUpError, parse_area
from companion.shipped import shipped

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}  # millimetres, as are the sizes below
WIDTH, HEIGHT, MARKER = 250, 180, 30
# Clockwise from the top left. Each has one winding white shape, and so nothing like a pip. Printed mats depend on these.
IDS = (7, 10, 15, 24)
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
MARKERS = SQUARE[:, None] * (WIDTH - MARKER, HEIGHT - MARKER) + SQUARE * MARKER  # by marker, then by corner


def find_mat(picture: np.ndarray) -> Area:
    """The area within the markers' outer corners. They may have been cut out and laid round a larger tray."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    size = np.array(grey.shape[::-1])
    mirrored = {number: corners * (-1, 1) + (size[0] - 1, 0) for number, corners in _markers(cv2.flip(grey, 1)).items()}
    found = max(_markers(grey), mirrored, key=len)  # some webcams mirror their picture
    if len(found) == 4:
        corners = np.array([found[number][number] for number in range(4)])
    elif len(found) == 3:  # a hand or the picture's edge hides one
        from skimage.transform import estimate_transform  # slow to import, and seldom needed

        to_picture = estimate_transform("projective", np.vstack(MARKERS[list(found)]), np.vstack(list(found.values())))
        corners = to_picture(SQUARE * (WIDTH, HEIGHT))
    else:
        raise SetUpError(f"I see {len(found)} of the mat's 4 markers. Lay it flat, with all four in the picture.")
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
    gap = round(8 * dots)  # a marker is found only with white all round it
    for side, number in enumerate(IDS):
        marker = cv2.aruco.generateImageMarker(DICTIONARY, number, round(MARKER * dots))
        page.paste(Image.fromarray(marker).convert("1"), tuple(markers[side][0]))
        after = (side + 1) % 4
        inset = (SQUARE[after] - SQUARE[side]) * gap
        ends = (*(markers[side][after] + inset), *(markers[after][side] - inset))
        pen.line(ends, fill=0, width=max(1, round(0.3 * dots)))
    font = ImageFont.load_default(3.2 * dots)
    advice = "Dice Companion mat. Lay it flat under the camera, press Find the mat, and throw inside the lines."
    pen.text((page.width / 2, markers[3][3][1] - 3 * dots), advice, fill=0, font=font, anchor="ms")
    return page


if __name__ == "__main__":
    for name in PAPERS:
        draw_mat(name).save(shipped(f"calibration/mat-{name}.pdf"), resolution=600, title="Dice Companion mat")

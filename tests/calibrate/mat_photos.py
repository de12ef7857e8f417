"""The printed mat, as a camera would see it."""

import cv2
import numpy as np

from companion.calibrate.mat import AREA, HEIGHT, PAPERS, WIDTH, draw_mat

SIZE = (1280, 720)
VIEWS = {
    "overhead": [(0.23, 0.17), (0.77, 0.17), (0.77, 0.83), (0.23, 0.83)],
    "tilted": [(0.3, 0.25), (0.7, 0.25), (0.82, 0.8), (0.18, 0.8)],
    "far and turned": [(0.62, 0.3), (0.58, 0.75), (0.4, 0.7), (0.44, 0.25)],
    "mirrored": [(0.77, 0.17), (0.23, 0.17), (0.23, 0.83), (0.77, 0.83)],
}


def photo_of_mat(corners):
    page = np.asarray(draw_mat("a4", 100).convert("L")) // 4 * 3 + 30
    on_page = (AREA + (np.array(PAPERS["a4"]) - (WIDTH, HEIGHT)) / 2) * 100 / 25.4
    warp = cv2.getPerspectiveTransform(np.float32(on_page), np.float32(corners) * np.float32(SIZE))
    picture = cv2.warpPerspective(cv2.cvtColor(page, cv2.COLOR_GRAY2BGR), warp, SIZE, borderValue=(70, 110, 150))
    return cv2.GaussianBlur(picture, (0, 0), 0.9)

"""What light and a cheap camera do to a picture."""

import cv2
import numpy as np

from models.render.rng import Rng


def add_uneven_light(rng: Rng, picture: np.ndarray) -> np.ndarray:
    """Uneven light, a hard shadow across everything, and glare. Colours run from 0 to 1."""
    height, width = picture.shape[:2]
    light = 1 + rng.noise(height, width, rng.log_uniform(50, 200)) * rng.uniform(0, 0.14)
    if rng.chance(0.22):
        shadow = np.clip(rng.noise(height, width, rng.log_uniform(40, 160)) * rng.log_uniform(2, 40), 0, 1)
        light *= 1 - shadow * rng.uniform(0.2, 0.7)
    picture = picture * cv2.merge([light] * 3)
    if rng.chance(0.12):
        glare = np.clip(rng.noise(height, width, rng.log_uniform(20, 90)) - 0.5, 0, 1) * rng.uniform(0.1, 0.6)
        picture += cv2.merge([glare] * 3)
    return picture


def add_camera_faults(rng: Rng, picture: np.ndarray, edge: float, mild: bool = False) -> np.ndarray:
    """The picture as a camera gives it, in bytes. The faults grow with `edge`, so that small dice stay readable."""
    height, width = picture.shape[:2]
    room = min(edge, 40) / (60 if mild else 30)
    if rng.chance(0.55):
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + room * rng.choice((0.5, 0.9, 1.5)) * rng.random())
    elif rng.chance(0.15):
        streak, reach = np.zeros((9, 9), np.float32), rng.numpy.integers(-1, 2, 2) * round(room * 1.3)
        cv2.line(streak, tuple(map(int, 4 - reach)), tuple(map(int, 4 + reach)), 1)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    exposure = rng.choices(
        (rng.uniform(0.75, 1.2), rng.log_uniform(0.18, 0.7), rng.uniform(1.2, 1.9)), (12, 1, 0) if mild else (7, 2, 1)
    )[0]
    cast = np.exp(rng.numpy.normal(0, rng.choice((0.02, 0.06, 0.16)), 3))
    saturation = 0 if rng.chance(0.04) else rng.uniform(0.55, 1.25)
    mixer = (np.eye(3) * saturation + (1 - saturation) / 3) * (cast if saturation else 1) * exposure * 255
    haze = rng.uniform(-12, 40) * rng.chance(0.4) * min(exposure, 1)
    picture = cv2.transform(picture, np.hstack([mixer, np.full((3, 1), haze)]))
    if rng.chance(0.6):
        grain, size = (
            rng.log_uniform(1, 5 if mild else 13) * min(exposure, 1) ** 0.6 * min(room + 0.3, 1),
            rng.uniform(1, 2.2),
        )
        noise = rng.numpy.standard_normal((int(height / size), int(width / size), 3), np.float32)
        picture = picture + cv2.resize(cv2.transform(noise, (np.eye(3) * 0.6 + 0.4) * grain), (width, height))
    if rng.chance(0.25):
        sharpen = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + sharpen, cv2.GaussianBlur(picture, (0, 0), 1.3), -sharpen, 0)
    curve = (np.linspace(0, 1, 256) ** rng.log_uniform(0.7, 1.4) * 255).astype(np.uint8)
    picture = cv2.LUT(cv2.convertScaleAbs(np.maximum(picture, 0)), curve)
    if rng.chance(0.45):
        quality = rng.randint(30 if edge > 22 and not mild else 60, 95)
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1))
    return picture


def add_captions(rng: Rng, picture: np.ndarray, places: list[tuple[np.ndarray, float]]) -> np.ndarray:
    """Frames and labels, as camera software draws them, round these centres and edges. Gives what the labels hide."""
    hidden = np.zeros(picture.shape[:2], np.uint8)
    for centre, edge in places:
        ink, line, height = (rng.vivid() * 255).tolist(), rng.randint(1, 3), int(edge * rng.uniform(0.35, 0.9))
        left, top = (centre - edge * rng.numpy.uniform(0.45, 0.8, 2)).astype(int).tolist()
        right, bottom = (centre + edge * rng.numpy.uniform((0.45, 0.55), (0.8, 1.1))).astype(int).tolist()
        cv2.rectangle(picture, (left, top), (right, bottom), ink, line, cv2.LINE_AA)
        if rng.chance(0.8):
            for sheet, colour in ((picture, ink), (hidden, 1)):
                cv2.rectangle(sheet, (left, top - height), (left + 4 * height, top), colour, -1)
            text = rng.choice((rng.word(4, 6), f"{rng.uniform(0, 999):.2f}"))
            cv2.putText(picture, text, (left, top - 2), 0, height / 28, (255, 255, 255), line // 2 + 1, cv2.LINE_AA)
    return hidden > 0

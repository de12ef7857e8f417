"""Renders the kits of die sprites that the demo table composes its frames from."""

import math
from pathlib import Path

import cv2
import numpy as np

from companion.camera.demo.kit import COCKED, SPRITE_EDGE, SPRITE_SIDE, TUMBLES, TURNS, Kit
from models.render.dice import LAYOUTS, DieStyle
from models.render.rng import Rng
from models.render.solids import Lighting, Solid, sprite, turn

DEMO_TILT = 22  # degrees off overhead


def _cell(solid: Solid, pose: np.ndarray, view: np.ndarray, light: Lighting) -> np.ndarray:
    image = sprite(solid, pose, view, 30, light, SPRITE_EDGE * 2)
    before = (2 * SPRITE_SIDE - len(image)) // 2
    after = 2 * SPRITE_SIDE - len(image) - before
    cover = image[..., 6:] - np.minimum(image[..., 3:6].mean(axis=2, keepdims=True) - 1 + image[..., 6:], 0.3)
    image = np.pad(np.dstack([image[..., :3], cover]), ((before, after), (before, after), (0, 0)))
    return cv2.convertScaleAbs(np.clip(cv2.resize(image, (SPRITE_SIDE, SPRITE_SIDE)), 0, 1), alpha=255)


def render_kit(rng: Rng, style: DieStyle, tilt: float, light: Lighting) -> Kit:
    view, rows = turn(0, math.radians(tilt)), []
    for value in LAYOUTS:
        solid = style.die(rng, value)[0]
        poses = [turn(2, math.pi * (k + 0.3) / TURNS) for k in range(TURNS)]
        poses += [turn(2, rng.angle()) @ turn(0, rng.uniform(0.3, 0.8)) for _ in range(TUMBLES)]
        assert len(poses) == COCKED
        poses.append(turn(2, rng.uniform(-0.5, 0.5)) @ turn(1, -0.66))
        rows.append(np.hstack([_cell(solid, pose, view, light) for pose in poses]))
    return Kit(np.vstack(rows))


def write_demo_kits(folder: Path) -> None:
    light = Lighting(np.array([(-0.4, -0.45, 0.8), (0.6, 0.3, 0.74)]), np.array([0.62, 0.34, 0.12]))
    for name, body, paint in (("ivory", (0.88, 0.95, 0.97), (0.1, 0.09, 0.09)), ("red", (0.14, 0.12, 0.82), (1, 1, 1))):
        pips = {
            value: np.array([(u * 0.235, v * 0.235, 0.092, *paint) for u, v in at]) for value, at in LAYOUTS.items()
        }
        style = DieStyle(Solid(np.array([body, body, paint]), bevel=0.08, ball=0.76, dent=0.5), pips, {})
        sheet = render_kit(Rng(1), style, DEMO_TILT, light).sheet
        cv2.imwrite(str(folder / f"{name}.webp"), sheet, [cv2.IMWRITE_WEBP_QUALITY, 92])

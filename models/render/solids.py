"""A solid thing, the camera and lamps that see it, and its sprite."""

import itertools
import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from models.render import raymarch

PRINT_CELLS = 48
# In the order in which raymarch.march unpacks them.
FINISH = "gloss shine dent marble clearness back_pips ring hollow polish pip_polish depth drilled lip dome grain"
CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)), float)


def turn(axis: int, angle: float) -> np.ndarray:
    vector = np.zeros(3)
    vector[axis] = angle
    return np.asarray(cv2.Rodrigues(vector)[0])


def frames(normals: np.ndarray) -> np.ndarray:
    """A normal and two axes in the face, for each face."""
    rows = []
    for normal in normals / np.linalg.norm(normals, axis=1, keepdims=True):
        down = np.cross(normal, (1, 0, 0) if abs(normal[0]) < 0.9 else (0, 1, 0))
        down /= np.linalg.norm(down)
        rows.append([*normal, *np.cross(down, normal), *down])
    return np.array(rows)


# Top, bottom, then the sides in opposite pairs.
BOX_FACES = frames(np.array([(0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)], float))


@dataclass
class Solid:
    colours: np.ndarray  # body, vein, ink
    shape: int = raymarch.BOX
    half: tuple[float, float, float] = (0.5, 0.5, 0.5)
    bevel: float = 0.05
    ball: float = 9.0
    faces: np.ndarray = field(default_factory=lambda: BOX_FACES)
    pips: np.ndarray = field(default_factory=lambda: np.zeros((20, 1, 6)))  # by face: u, v, radius, colour
    prints: np.ndarray = field(default_factory=lambda: np.zeros((1, 1, 1), np.uint8))
    waves: np.ndarray = field(default_factory=lambda: np.zeros((3, 4)))
    gloss: float = 0.3  # how strongly it reflects the lamps
    shine: float = 80.0  # how small those reflections are
    dent: float = 0.0  # the slope of a pip at its rim; negative for a stud
    marble: float = 0.0
    clearness: float = 0.0
    back_pips: float = 0.0  # how strongly the far pips show through a clear body
    ring: float = 0.0  # the radius of a groove in each face
    hollow: float = 0.0  # the unpainted share of a pip's area, at its centre
    polish: float = 0.0  # how strongly the body reflects the highlights
    pip_polish: float = 0.0
    depth: float = 0.0  # of a pip, in its radii
    drilled: bool = False  # whether pips are holes with straight walls
    lip: float = 0.0  # the width of the slope round a pip, in its radii
    dome: float = 0.0  # the curvature of a face; negative where it is dished
    grain: float = 0.0  # the roughness of foam
    kind: str = ""  # what it is, for scoring each kind apart

    @property
    def reach(self) -> float:
        reach = math.hypot(*self.half)
        return min(reach, self.ball) if self.shape == raymarch.BOX else reach


@dataclass(frozen=True)
class Lighting:
    lamps: np.ndarray  # two directions over the surface, whose z is up
    power: np.ndarray  # of the sky and each lamp
    # Lights seen only as reflections: a direction, strength, angular width and, for a ring light, angular radius.
    highlights: np.ndarray = field(default_factory=lambda: np.zeros((0, 6)))


def sprite(solid: Solid, pose: np.ndarray, view: np.ndarray, away: float, light: Lighting, edge: float) -> np.ndarray:
    """The solid centred in a square, at `edge` pixels to the unit. `pose` turns it on the surface."""
    side = int(2.12 * solid.reach * edge) + 2
    form = np.array([*solid.half, solid.bevel, solid.ball, solid.reach])
    finish = np.array([getattr(solid, name) for name in FINISH.split()], float)
    highlights = np.hstack([light.highlights[:, :3] @ pose, light.highlights[:, 3:]])
    directions = np.vstack([(0, 0, 1), light.lamps]) @ pose
    samples = 3 if edge < 15 else 2 if edge < 46 else 1
    looks = (solid.faces, solid.pips, solid.prints, solid.colours.astype(float), finish, solid.waves)
    return raymarch.march(
        side, edge, samples, view @ pose, away, solid.shape, form, *looks, directions, light.power, highlights
    )

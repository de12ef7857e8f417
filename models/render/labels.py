"""A training picture, and the label of each die in it."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

SIDE = 160
RING = np.array([(math.cos(k * math.pi / 6), math.sin(k * math.pi / 6)) for k in range(12)]) * 0.8


@dataclass
class DieLabel:
    """One die in a scene, in pixels."""

    centre: np.ndarray  # of the top face
    edge: float
    value: int
    lean: np.ndarray | None = None  # the top face's normal in the picture; unknown in a real photo
    pips: np.ndarray | None = None
    sides: list[np.ndarray] = field(default_factory=list)  # the centres of the side faces that show
    visible: float = 1.0  # the share of the top face in view
    other_value: int = 0  # the other face that a cocked die could be said to show
    contrast: float = 255.0
    kind: str = ""  # its material, if it is rendered

    @property
    def in_frame(self) -> float:
        """About what share of the top face is inside the picture."""
        return float(np.clip(np.minimum(self.centre, SIDE - self.centre) / self.edge / 0.8 + 0.5, 0, 1).prod())


@dataclass
class Scene:
    picture: np.ndarray
    dice: list[DieLabel]
    # The centre, size and kind of each part of a look-alike that could pass for a die.
    lookalikes: list[tuple[np.ndarray, float, str]] = field(default_factory=list)


def contrast(picture: np.ndarray, face: np.ndarray, die: DieLabel) -> float:
    """How many grey levels the pips stand out from the `face` points, after the camera's faults.

    One to three dots are no die without an outline, so for those the face must also stand out from what is round it.
    """

    def colours(points: np.ndarray) -> np.ndarray:
        x, y = np.moveaxis(np.clip(points, 0, SIDE - 1).astype(int), -1, 0)
        return picture[y, x].astype(int)

    body = colours(face)
    colour = np.sort(body, axis=0)[len(body) // 2]
    pips = np.abs(colours(face if die.pips is None else die.pips) - colour).mean(axis=1)
    if die.pips is not None:  # a bare dimple is shaded on one side only
        sides = np.abs(colours(die.pips[:, None] + RING[::2] * 0.06 * die.edge) - colour).mean(axis=2)
        pips = np.maximum(pips, np.sort(sides)[:, -3:].mean(axis=1))
    ring = np.abs(colours(die.centre + RING * die.edge) - colour).mean(axis=1)
    outline = np.sort(ring)[len(ring) // 2] * 1.3 if die.value <= 3 else 255
    return float(min(np.sort(pips)[-die.value :].mean(), outline))


def warped(scene: Scene, matrix: np.ndarray, picture: np.ndarray) -> Scene:
    """The scene's labels carried through an affine map, onto the picture that the map gave."""

    def moved(points: np.ndarray) -> np.ndarray:
        return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])

    scale = math.sqrt(abs(np.linalg.det(matrix[:, :2])))
    dice = [
        replace(
            die,
            centre=moved(die.centre),
            edge=die.edge * scale,
            lean=None if die.lean is None else matrix[:, :2] @ die.lean / scale,
            pips=None if die.pips is None else moved(die.pips),
            sides=[moved(side) for side in die.sides],
        )
        for die in scene.dice
    ]
    return Scene(picture, dice, [(moved(at), size * scale, kind) for at, size, kind in scene.lookalikes])

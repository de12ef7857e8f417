"""What is on the simulated table at one moment, and the picture that a camera gets of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.camera.demo.hand import draw_hand
from companion.camera.demo.kit import Kit, lay, shadow_of

MARGIN = 48  # pixels of table beyond the picture, for when the camera is bumped
PALM = 4.2  # die edges
FELT, SKIN = (78, 116, 44), (0.52, 0.64, 0.86)


@dataclass(eq=False)
class Piece:
    """A die on the stage."""

    value: int
    at: np.ndarray
    pose: int = 0
    held: bool = False  # in the palm, so drawn over the hand
    speed: np.ndarray = field(default_factory=lambda: np.zeros(2))  # pixels a frame, which blurs it


def felt(size: tuple[int, int], colour: Sequence[int] = FELT) -> np.ndarray:
    width, height = size[0] + 2 * MARGIN, size[1] + 2 * MARGIN
    nap = cv2.resize(np.random.default_rng(0).normal(1, 0.03, (height // 2, width // 2)), (width, height))
    lamp = 1.08 - 0.25 * (np.linspace(-1, 1, width) ** 2 + np.linspace(-1, 1, height)[:, None] ** 2) / 2
    return cv2.convertScaleAbs((nap * lamp)[..., None] * colour)


class Scenery:
    def __init__(
        self, table: np.ndarray, kit: Kit, edge: float, skin: Sequence[float] = SKIN, noise: float = 2
    ) -> None:
        self.table, self.kit, self.edge = table, kit, edge
        self.size = np.array(table.shape[1::-1]) - 2 * MARGIN
        self.dice: list[Piece] = []
        self.props: dict[str, tuple[np.ndarray, np.ndarray]] = {}  # a sprite and its place, over the dice
        self.hand: np.ndarray | None = None
        self.shadow: np.ndarray | None = None  # of a hand that is out of view
        self.gain, self.aim = np.ones(3), np.zeros(2)
        palm = PALM * edge
        reach = (2 * round(self.size[1] + palm), round(2.8 * palm))  # centred on the palm, with room for the arm
        colours, cover = draw_hand(reach, (reach[1] / 2, reach[0] / 2), palm, 0, skin, curl=0.25)
        self.hand_sprite = cv2.convertScaleAbs(np.dstack([colours * cover[..., None], cover]), alpha=255)
        self._hand_shadow = shadow_of(self.hand_sprite, edge * 0.7, 0.35)
        # Noise is added and then its middle is taken off, since bytes cannot be negative.
        self._level = round(3 * noise)
        self._random = np.random.default_rng(0)
        grain = self._random.standard_normal(table.shape, np.float32) * noise + self._level
        self._grain = cv2.convertScaleAbs(np.maximum(grain, 0))

    def add_chip(self, at: Sequence[float], colour: Sequence[int]) -> None:
        centre, radius = (round(at[0]) + MARGIN, round(at[1]) + MARGIN), round(self.edge * 0.55)
        cv2.circle(self.table, centre, radius, tuple(colour), -1, cv2.LINE_AA)
        cv2.circle(self.table, centre, round(radius * 0.7), tuple(channel * 0.7 for channel in colour), 2, cv2.LINE_AA)

    def picture(self) -> np.ndarray:
        aim = np.clip(self.aim, -MARGIN, MARGIN).round()
        picture = self._window(self.table, (MARGIN + aim).astype(int)).copy()
        self._lay_dice(picture, [die for die in self.dice if not die.held], aim)
        for sprite, at in self.props.values():
            lay(picture, sprite, at - aim)
        if self.shadow is not None:
            lay(picture, self._hand_shadow, self.shadow - aim)
        if self.hand is not None:
            lay(picture, self._hand_shadow, self.hand + self.edge * 0.7 - aim)
            lay(picture, self.hand_sprite, self.hand - aim)
        self._lay_dice(picture, [die for die in self.dice if die.held], aim)
        if (self.gain != 1).any():
            picture = cv2.transform(picture, np.diag(self.gain))
        grain = self._window(self._grain, self._random.integers(0, 2 * MARGIN, 2))
        return cv2.addWeighted(picture, 1, grain, 1, -self._level)

    def _window(self, sheet: np.ndarray, corner: np.ndarray) -> np.ndarray:
        return sheet[corner[1] : corner[1] + self.size[1], corner[0] : corner[0] + self.size[0]]

    def _lay_dice(self, picture: np.ndarray, dice: list[Piece], aim: np.ndarray) -> None:
        sprites = [(self._sprite(die), die.at - aim) for die in sorted(dice, key=lambda die: die.at[1])]
        for sprite, at in sprites:
            lay(picture, shadow_of(sprite, self.edge / 4, 0.45), at + self.edge * 0.14)
        for sprite, at in sprites:
            lay(picture, sprite, at)

    def _sprite(self, die: Piece) -> np.ndarray:
        smear = np.clip(np.abs(die.speed) * 0.4, 1, self.edge / 3).astype(int)
        return cv2.blur(self.kit.sprite(die.value, die.pose, self.edge), (int(smear[0]), int(smear[1])))

"""Pipped dice of every make: plastic, casino, wooden, marbled, clear, foam, and those with a big red one."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.render.chance import Chance
from models.render.solids import PRINT_CELLS, Solid

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
LAYOUTS = {
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}
BRIGHTNESS = np.array([0.15, 0.55, 0.3])


@dataclass(frozen=True)
class Make:
    """What the dice of one set have in common."""

    blank: Solid
    pips: dict[int, np.ndarray]
    prints: dict[int, np.ndarray]

    def die(self, chance: Chance, top: int) -> tuple[Solid, list[int]]:
        """A die showing `top`, and the value on each of its faces."""
        front = chance.choice([value for value in LAYOUTS if value not in (top, 7 - top)])
        side = chance.choice([value for value in LAYOUTS if value not in (top, 7 - top, front, 7 - front)])
        values = [top, 7 - top, front, 7 - front, side, 7 - side]
        pips, prints = np.zeros((6, 6, 6)), np.zeros((6, PRINT_CELLS, PRINT_CELLS), np.uint8)
        for face, value in enumerate(values):
            pips[face, :value] = self.pips[value]
            prints[face] = self.prints.get(value, 0)
            if chance.odds(0.5):
                pips[face, :, :2] = pips[face, :, 1::-1] * (-1, 1)
                prints[face] = np.rot90(prints[face], -1).copy()
        waves = chance.arrays.normal(0, chance.scale(3, 16), (3, 4))
        waves[1, 3] = chance.uniform(0.3, 1.5)
        return replace(self.blank, pips=pips, prints=prints, waves=waves), values


def body_and_pips(chance: Chance) -> tuple[np.ndarray, np.ndarray]:
    kind = chance.random()
    if kind < 0.33:
        return chance.white(), chance.black() if chance.odds(0.85) else chance.tint(0.6, (0, 0.3), (0.2, 0.5))
    if kind < 0.45:
        return chance.red(), chance.white()
    if kind < 0.52:
        return chance.tint(chance.gauss(0.1, 0.02), (0.25, 0.7), (0.55, 0.95)), chance.black()
    if kind < 0.55:  # worn, or never painted
        body = chance.tint(chance.random(), (0.1, 0.9), (0.6, 1))
        return body, body * chance.uniform(0.45, 0.7)
    while True:
        body = chance.choice((chance.vivid, chance.vivid, chance.vivid, chance.colour, chance.black))()
        gold = chance.tint(0.12, (0.4, 0.9), (0.6, 1))
        pips = chance.choice((chance.white(), chance.white(), chance.black(), chance.vivid(), chance.colour(), gold))
        contrast = abs(float((body - pips) @ BRIGHTNESS))
        if contrast > 0.3 or (contrast > 0.12 and np.abs(body - pips).max() > 0.4):
            return body, pips


def printed(chance: Chance, text: str, width: float, height: float, down: float = 0.0) -> np.ndarray:
    """A face with the text on it. Sizes are shares of the face."""
    face = np.zeros((PRINT_CELLS, PRINT_CELLS), np.uint8)
    w, h = max(int(width * PRINT_CELLS), 2), max(int(height * PRINT_CELLS), 2)
    x, y = (PRINT_CELLS - w) // 2, int((0.5 + down) * PRINT_CELLS - h / 2)
    face[y : y + h, x : x + w] = cv2.resize(chance.lettering(text), (w, h), interpolation=cv2.INTER_AREA)
    return face


def blank(chance: Chance, body: np.ndarray, ink: np.ndarray) -> Solid:
    """The body of a die, before anything is put on its faces."""
    vein = chance.colour() if chance.odds(0.35) else np.clip(body * chance.uniform(0.4, 1.5) + 0.08, 0, 1)
    coloured = float(body.max() - body.min()) > 0.25
    return Solid(
        colours=np.array([body, vein, ink]),
        bevel=chance.choice((chance.uniform(0.01, 0.05), chance.uniform(0.04, 0.12), chance.uniform(0.08, 0.2))),
        ball=chance.uniform(0.66, 0.8) if chance.odds(0.55) else 9.0,
        gloss=chance.choice((0, 0.3, 0.7, 1.1)) * chance.random(),
        shine=chance.scale(25, 500),
        marble=chance.uniform(0.2, 0.9) * chance.odds(0.25 if coloured else 0.08),
        clearness=chance.uniform(0.3, 1) * chance.odds(0.3 if coloured else 0.02),
        ghosts=chance.uniform(0.1, 0.7),
        ring=chance.uniform(0.41, 0.47) * chance.odds(0.05),
    )


def random_make(chance: Chance) -> Make:
    body, paint = body_and_pips(chance)
    solid = blank(chance, body, chance.choice((paint, chance.red(), chance.colour())))
    solid.dent = chance.choice((0, 0.4, 0.9, 1.3)) * chance.uniform(0.5, 1)
    solid.hollow = chance.uniform(0.1, 0.4) * chance.odds(0.03)
    spread = chance.uniform(0.19, 0.26) if solid.ball < 0.74 or solid.bevel > 0.13 else chance.uniform(0.21, 0.31)
    radius = min(chance.triangular(0.05, 0.135, 0.095), spread * 0.5)
    asian, rainbow = chance.odds(0.22 if body.min() > 0.55 else 0.04), chance.odds(0.04)
    if asian and body.min() > 0.55 and chance.odds(0.6):
        paint = chance.tint(0.62, (0.6, 1), (0.2, 0.7))
    red = chance.red() if body[:2].max() > 0.5 else paint
    pips, wear = {}, chance.uniform(0.2, 0.6) * chance.odds(0.1)
    for value, layout in LAYOUTS.items():
        places, size, colour = np.array(layout, float) * spread, radius, paint
        if value == 1 and (asian or chance.odds(0.15)):
            size = chance.uniform(radius * 1.2, 0.25)
        if value == 2 and chance.odds(0.5 if asian else 0.04):
            places = np.array([(0, -1), (0, 1)]) * spread * chance.uniform(0.75, 1)
        elif value in (2, 4) and (asian or chance.odds(0.1)):
            places *= chance.uniform(0.72, 1)
        if value == 6:
            places *= (chance.uniform(0.72 if asian else 0.86, 1.02), chance.uniform(1, 1.12))
        if asian and value in (1, 4) and chance.odds(0.85):
            colour = red
        elif rainbow and body.min() > 0.55:
            colour = chance.tint(chance.random(), (0.7, 1), (0.2, 0.7))
        pips[value] = np.hstack([places, np.tile([size, *colour], (value, 1))])
        pips[value][:, 3:] += (body - colour) * chance.arrays.uniform(0, wear, (value, 1))
    prints = _logos(chance) if chance.odds(0.16) else {}
    if chance.odds(0.06):
        prints[1], solid.colours[2], pips[1][0, 2] = _emblem(chance), paint, chance.uniform(0.03, 0.07)
    return Make(solid, pips, prints)


def _emblem(chance: Chance) -> np.ndarray:
    """A round badge in place of the one."""
    face, radius = printed(chance, chance.word(1, 2), 0.25, 0.28), chance.randint(9, 15)
    middle = (PRINT_CELLS // 2, PRINT_CELLS // 2)
    if chance.odds(0.5):
        return cv2.circle(face, middle, radius, 255, chance.randint(2, 5))
    return cv2.circle(np.zeros_like(face), middle, radius, 255, -1) & ~face


def _logos(chance: Chance) -> dict[int, np.ndarray]:
    """Makers print round the one and between the pips of the two; casinos number the six."""
    one = printed(chance, chance.word(4, 8), chance.uniform(0.5, 0.8), chance.uniform(0.1, 0.2), -0.28)
    if chance.odds(0.5):
        one |= one[::-1, ::-1]
    two = printed(chance, chance.word(2, 6), chance.uniform(0.3, 0.6), chance.uniform(0.1, 0.2))
    six = printed(chance, chance.word(3, 4), chance.uniform(0.4, 0.7), chance.uniform(0.1, 0.24)).T
    return {value: face for value, face in ((1, one), (2, two), (6, six)) if chance.odds(0.7)}

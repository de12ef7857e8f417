"""Pipped dice of every style: plastic, casino, wooden, marbled, clear, unpainted, foam, and with a big red one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.render.rng import Rng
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
class DieStyle:
    """What the dice of one set have in common."""

    blank: Solid
    pips: dict[int, np.ndarray]
    prints: dict[int, np.ndarray]

    def die(self, rng: Rng, top: int) -> tuple[Solid, list[int]]:
        """A die showing `top`, and the value on each of its faces."""
        front = rng.choice([value for value in LAYOUTS if value not in (top, 7 - top)])
        side = rng.choice([value for value in LAYOUTS if value not in (top, 7 - top, front, 7 - front)])
        values = [top, 7 - top, front, 7 - front, side, 7 - side]
        pips, prints = np.zeros((6, 6, 6)), np.zeros((6, PRINT_CELLS, PRINT_CELLS), np.uint8)
        for face, value in enumerate(values):
            pips[face, :value] = self.pips[value]
            prints[face] = self.prints.get(value, 0)
            if rng.chance(0.5):
                pips[face, :, :2] = pips[face, :, 1::-1] * (-1, 1)
                prints[face] = np.rot90(prints[face], -1).copy()
        waves = rng.numpy.normal(0, rng.log_uniform(3, 16), (3, 4))
        waves[1, 3] = rng.uniform(0.3, 1.5)
        return replace(self.blank, pips=pips, prints=prints, waves=waves), values


def body_and_pips(rng: Rng) -> tuple[np.ndarray, np.ndarray]:
    kind = rng.random()
    if kind < 0.33:
        return rng.white(), rng.black() if rng.chance(0.85) else rng.tint(0.6, (0, 0.3), (0.2, 0.5))
    if kind < 0.45:
        return rng.red(), rng.white()
    if kind < 0.52:
        return rng.tint(rng.gauss(0.1, 0.02), (0.25, 0.7), (0.55, 0.95)), rng.black()
    if kind < 0.55:  # worn, or never painted
        body = rng.tint(rng.random(), (0.1, 0.9), (0.6, 1))
        return body, body * rng.uniform(0.45, 0.7)
    if kind < 0.59:  # one bright colour on another
        body = rng.tint(rng.choice((rng.gauss(0.15, 0.02), rng.random())), (0.5, 1), (0.8, 1))
        return body, rng.red() if body[1] > 0.55 else rng.tint(0.15, (0.6, 1), (0.85, 1))
    if kind < 0.62:
        return rng.tint(rng.choice((0, rng.random())), (0.6, 1), (0.4, 0.75)), rng.black()
    if kind < 0.66:
        return rng.black(), rng.white()
    while True:
        body = rng.choice((rng.vivid, rng.vivid, rng.vivid, rng.colour, rng.black))()
        gold = rng.tint(0.12, (0.4, 0.9), (0.6, 1))
        pips = rng.choice((rng.white(), rng.white(), rng.black(), rng.vivid(), rng.colour(), gold))
        contrast = abs(float((body - pips) @ BRIGHTNESS))
        if contrast > 0.3 or (contrast > 0.12 and np.abs(body - pips).max() > 0.4):
            return body, pips


def printed(rng: Rng, text: str, width: float, height: float, down: float = 0.0) -> np.ndarray:
    """A face with the text on it. Sizes are shares of the face."""
    face = np.zeros((PRINT_CELLS, PRINT_CELLS), np.uint8)
    w, h = max(int(width * PRINT_CELLS), 2), max(int(height * PRINT_CELLS), 2)
    x, y = (PRINT_CELLS - w) // 2, int((0.5 + down) * PRINT_CELLS - h / 2)
    face[y : y + h, x : x + w] = cv2.resize(rng.lettering(text), (w, h), interpolation=cv2.INTER_AREA)
    return face


def blank(rng: Rng, body: np.ndarray, ink: np.ndarray) -> Solid:
    """The body of a die, before anything is put on its faces."""
    vein = rng.colour() if rng.chance(0.35) else np.clip(body * rng.uniform(0.4, 1.5) + 0.08, 0, 1)
    coloured = float(body.max() - body.min()) > 0.25
    return Solid(
        colours=np.array([body, vein, ink]),
        bevel=rng.choice((rng.uniform(0.01, 0.05), rng.uniform(0.04, 0.12), rng.uniform(0.08, 0.2))),
        ball=rng.uniform(0.66, 0.8) if rng.chance(0.55) else 9.0,
        gloss=rng.choice((0, 0.3, 0.7, 1.1)) * rng.random(),
        shine=rng.log_uniform(25, 500),
        marble=rng.uniform(0.2, 0.9) * rng.chance(0.25 if coloured else 0.08),
        clearness=rng.uniform(0.3, 1) * rng.chance(0.3 if coloured else 0.02),
        back_pips=rng.uniform(0.1, 0.7),
        ring=rng.uniform(0.41, 0.47) * rng.chance(0.05),
        polish=rng.random() * rng.chance(0.25),
        pip_polish=rng.random() * rng.chance(0.4),
        dome=rng.gauss(0, 0.2) * rng.chance(0.3),
    )


def painted(rng: Rng) -> tuple[Solid, np.ndarray]:
    """A blank die and the colour of its pips, as for the other materials."""
    body, paint = body_and_pips(rng)
    solid = blank(rng, body, rng.choice((paint, rng.red(), rng.colour())))
    solid.dent = rng.choice((0, 0.4, 0.9, 1.3)) * rng.uniform(0.5, 1)
    solid.hollow = rng.uniform(0.1, 0.4) * rng.chance(0.03)
    solid.lip, solid.depth = rng.uniform(0.15, 0.6) * rng.chance(0.2), solid.dent * 0.5 * rng.chance(0.3)
    return solid, paint


def casino(rng: Rng) -> tuple[Solid, np.ndarray]:
    """Sharp-edged, with flush pips: from above it is only a coloured square."""
    solid = blank(rng, rng.choice((rng.red, rng.red, rng.vivid))(), rng.white())
    solid.bevel, solid.ball, solid.dent, solid.pip_polish = rng.uniform(0.005, 0.03), 9.0, 0, 0
    solid.ring = rng.uniform(0.43, 0.49) * rng.chance(0.3)
    return solid, rng.white()


def dark_translucent(rng: Rng) -> tuple[Solid, np.ndarray]:
    paint = rng.white() * rng.uniform(0.7, 1)
    solid = blank(rng, rng.tint(rng.random(), (0.3, 1), (0.12, 0.55)), paint)
    solid.clearness, solid.dent = rng.uniform(0.4, 1), rng.random()
    return solid, paint


def glossy_dark(rng: Rng) -> tuple[Solid, np.ndarray]:
    """Moulded plastic sinks round each pip, which catches a ring of glare."""
    solid = blank(rng, rng.choice((rng.black(), rng.vivid() * 0.6)), rng.white())
    solid.gloss, solid.polish, solid.dent = rng.uniform(0.5, 1.2), rng.uniform(0.4, 1), rng.random()
    solid.lip, solid.dome = rng.log_uniform(0.3, 1.8), rng.gauss(0, 0.35)
    return solid, rng.white()


def unpainted(rng: Rng) -> tuple[Solid, np.ndarray]:
    """Only their shading shows the pips."""
    body = rng.choice((rng.white(), rng.white(), rng.tint(rng.random(), (0.1, 0.8), (0.6, 1))))
    solid = blank(rng, body, body)
    solid.dent, solid.depth, solid.lip = rng.uniform(0.6, 1.8), rng.uniform(0.05, 0.7), rng.uniform(0, 0.4)
    solid.clearness = solid.marble = 0
    return solid, body * rng.triangular(0.85, 1, 1)


def foam(rng: Rng) -> tuple[Solid, np.ndarray]:
    """Matt and rough, with pips that are cut out, plugged with another colour, or printed."""
    body = rng.tint(rng.choice((0, 0.14, 0.33, 0.6, rng.random())), (0.5, 1), (0.6, 1))
    paint = rng.choice((body * rng.uniform(0.3, 0.9), rng.black(), rng.white(), rng.vivid()))
    solid = Solid(np.array([body, body, paint]), gloss=0, grain=rng.uniform(0.03, 0.25), dome=rng.uniform(0, 0.3))
    solid.bevel, solid.ball = rng.log_uniform(0.02, 0.2), rng.uniform(0.68, 0.8) if rng.chance(0.3) else 9.0
    solid.drilled, solid.depth = True, rng.choice((0.1, 0.5, 1, 2)) * rng.uniform(0.6, 1.2)
    return solid, paint


Material = Callable[[Rng], tuple[Solid, np.ndarray]]
MATERIALS: dict[Material, int] = {painted: 84, dark_translucent: 6, glossy_dark: 4, unpainted: 2, foam: 4}


def random_style(rng: Rng, materials: dict[Material, int] = MATERIALS) -> DieStyle:
    material = rng.weighted(materials)
    solid, paint = material(rng)
    solid.kind = material.__name__
    body, has_paint = solid.colours[0], material is not unpainted
    spread = rng.uniform(0.19, 0.26) if solid.ball < 0.74 or solid.bevel > 0.13 else rng.uniform(0.21, 0.31)
    radius = min(rng.triangular(0.05, 0.135, 0.095), spread * 0.5)
    if not has_paint:
        radius = max(radius, rng.uniform(0.08, 0.46 * spread))
    asian, rainbow = (
        rng.chance((0.22 if has_paint else 0.5) if body.min() > 0.55 else 0.04),
        has_paint and rng.chance(0.04),
    )
    if asian and has_paint and body.min() > 0.55 and rng.chance(0.6):
        paint = rng.tint(0.62, (0.6, 1), (0.2, 0.7))
    red = rng.red() if has_paint and body[:2].max() > 0.5 else paint
    pips, wear = {}, rng.uniform(0.2, 0.6) * rng.chance(0.1)
    for value, layout in LAYOUTS.items():
        places, size, colour = np.array(layout, float) * spread, radius, paint
        if value == 1 and (asian or rng.chance(0.15)):
            size = rng.uniform(radius * 1.2, 0.25)
        if value == 2 and rng.chance(0.5 if asian else 0.04):
            places = np.array([(0, -1), (0, 1)]) * spread * rng.uniform(0.75, 1)
        elif value in (2, 4) and (asian or rng.chance(0.1)):
            places *= rng.uniform(0.72, 1)
        if value == 6:
            places *= (rng.uniform(0.72 if asian else 0.86, 1.02), rng.uniform(1, 1.12))
        if asian and value in (1, 4) and rng.chance(0.85):
            colour = red
        elif rainbow and body.min() > 0.55:
            colour = rng.tint(rng.random(), (0.7, 1), (0.2, 0.7))
        pips[value] = np.hstack([places, np.tile([size, *colour], (value, 1))])
        pips[value][:, 3:] += (body - colour) * rng.numpy.uniform(0, wear, (value, 1))
    prints = _logos(rng) if material is painted and rng.chance(0.16) else {}
    if material is painted and rng.chance(0.05):
        prints[1], solid.colours[2], pips[1][0, 2] = _emblem(rng), paint, rng.uniform(0.03, 0.07)
    return DieStyle(solid, pips, prints)


def _emblem(rng: Rng) -> np.ndarray:
    """A round badge in place of the one."""
    face, radius = printed(rng, rng.word(1, 2), 0.25, 0.28), rng.randint(9, 15)
    middle = (PRINT_CELLS // 2, PRINT_CELLS // 2)
    if rng.chance(0.5):
        return cv2.circle(face, middle, radius, 255, rng.randint(2, 5))
    return cv2.circle(np.zeros_like(face), middle, radius, 255, -1) & ~face


def _logos(rng: Rng) -> dict[int, np.ndarray]:
    """Makers print round the one and between the pips of the two; casinos number the six."""
    one = printed(rng, rng.word(4, 8), rng.uniform(0.5, 0.8), rng.uniform(0.1, 0.2), -0.28)
    if rng.chance(0.5):
        one |= one[::-1, ::-1]
    two = printed(rng, rng.word(2, 6), rng.uniform(0.3, 0.6), rng.uniform(0.1, 0.2))
    six = printed(rng, rng.word(3, 4), rng.uniform(0.4, 0.7), rng.uniform(0.1, 0.24)).T
    return {value: face for value, face in ((1, one), (2, two), (6, six)) if rng.chance(0.7)}

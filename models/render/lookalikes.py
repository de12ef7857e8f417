"""Solid things that lie among dice and must not be read: numeral dice, dominoes, counters, pawns, reels and more."""

import itertools
from collections.abc import Callable

import cv2
import numpy as np

from models.render import raymarch
from models.render.dice import LAYOUTS, blank, body_and_pips, printed
from models.render.rng import Rng
from models.render.solids import CORNERS, PRINT_CELLS, Solid, frames
from models.render.surfaces import card_face

GOLDEN = (1 + 5**0.5) / 2
PRINT_THICKNESS = 0.006
EIGHT = [*LAYOUTS[6], (0, -1), (0, 1)]
DOMINO_HALVES = {0: [], **LAYOUTS, 7: [*LAYOUTS[6], (0, 0)], 8: EIGHT, 9: [*EIGHT, (0, 0)]}


def _cycled(a: float, b: float) -> np.ndarray:
    signs = itertools.product((-1, 1), repeat=2)
    return np.array([np.roll((0, s * a, t * b), k) for s, t in signs for k in range(3)])


def _resting(normals: np.ndarray) -> np.ndarray:
    """The faces of a polyhedron, turned so that one is on top."""
    top = frames(normals)[0].reshape(3, 3)
    return frames(normals @ top[[1, 2, 0]].T)


TEN = np.array([(np.cos(k * np.pi / 5), np.sin(k * np.pi / 5), 0.75 * (-1) ** k) for k in range(10)])
POLYHEDRA = [_resting(n) for n in (CORNERS, TEN, _cycled(1, GOLDEN), np.vstack([CORNERS, _cycled(GOLDEN, 1 / GOLDEN)]))]


def numeral_die(rng: Rng) -> Solid:
    solid = blank(rng, *body_and_pips(rng))
    solid.clearness, solid.waves = 0, rng.numpy.normal(0, 6, (3, 4))
    height, most = rng.uniform(0.4, 0.68), 6
    if rng.chance(0.55):
        solid.shape, solid.faces, solid.half = raymarch.POLYHEDRON, rng.choice(POLYHEDRA), (0.52, 0.52, 0.52)
        height, most = rng.uniform(0.28, 0.45), len(solid.faces)
    letters = rng.chance(0.1)
    texts = [rng.word(1, 1) if letters else str(rng.randint(1, most)) for _ in range(6)]
    widths = [height * sum(0.35 if digit == "1" else 0.66 for digit in text) for text in texts]
    solid.prints = np.array([printed(rng, t, min(w, 0.9), height) for t, w in zip(texts, widths, strict=True)])
    if rng.chance(0.35):
        solid.prints = np.array([_ornate(rng, face) for face in solid.prints])
    return solid


def _ornate(rng: Rng, face: np.ndarray) -> np.ndarray:
    """The numeral in a frame, among scrolls, or cut out of a panel; or a drawing in its place."""
    inset, last = rng.randint(4, 8), PRINT_CELLS - 1
    face = face * np.uint8(rng.chance(0.7))
    strokes = rng.numpy.normal(0, 5, (rng.randint(5, 22), 4, 2)).cumsum(axis=1)
    strokes += rng.numpy.uniform(inset, last - inset, (len(strokes), 1, 2))
    cv2.polylines(face, list(strokes.clip(inset, last - inset).astype(np.int32)), False, 255, rng.choice((1, 1, 2)))
    if rng.chance(0.3):
        face[inset:-inset, inset:-inset] ^= 255
    if rng.chance(0.75):
        cv2.rectangle(face, (inset, inset), (last - inset, last - inset), 255, rng.randint(1, 3))
    return face


def domino(rng: Rng, colours: np.ndarray | None = None) -> Solid:
    """Of a double-six or a double-nine set, with a bar between the halves and sometimes a metal pin in the bar."""
    ivory, wood = rng.tint(rng.gauss(0.14, 0.02), (0.15, 0.5), (0.7, 1)), rng.tint(0.09, (0.3, 0.6), (0.5, 0.9))
    light, dark = rng.choice((rng.white(), rng.white(), ivory, ivory, wood)), rng.choice((rng.black(), rng.vivid()))
    body, paint = (light, rng.black()) if rng.chance(0.7) else (dark, rng.white())
    if colours is not None:
        body, paint = colours[:2]
    spread, length = rng.uniform(0.22, 0.32), rng.uniform(0.92, 1.05)
    radius, coloured = min(rng.uniform(0.065, 0.125), 0.46 * spread), rng.chance(0.2)
    rows = []
    for end in (-1, 1):
        colour, middle = rng.vivid() if coloured else paint, end * length * rng.uniform(0.49, 0.53)
        layout = DOMINO_HALVES[rng.randint(0, 9 if rng.chance(0.15) else 6)]
        rows += [(middle + v * spread, u * spread, radius, *colour) for u, v in layout]
    if rng.chance(0.25):
        rows.append((0, 0, rng.uniform(0.03, 0.06), *rng.tint(0.12, (0.1, 0.7), (0.5, 0.9))))
    pips, prints = np.zeros((6, 19, 6)), np.zeros((6, PRINT_CELLS, PRINT_CELLS), np.uint8)
    pips[0, : len(rows)] = np.reshape(rows, (-1, 6))
    inset, bar = rng.randint(2, 8), rng.choice((1, 2, 2, 2, 3))
    prints[0, inset:-inset, (PRINT_CELLS - bar) // 2 :][:, :bar] = 255
    ink = paint if rng.chance(0.93) else body * 0.5
    solid = Solid(np.array([body, paint, ink]), half=(length, 0.5, rng.uniform(0.1, 0.24)), pips=pips, prints=prints)
    solid.bevel, solid.dent, solid.gloss = rng.uniform(0.02, 0.1), rng.uniform(0.4, 1.5), rng.random()
    solid.pip_polish, solid.polish = rng.uniform(0.4, 1) * rng.chance(0.8), rng.random() * rng.chance(0.4)
    solid.lip, solid.kind = rng.uniform(0.1, 0.3) * rng.chance(0.3), "domino"
    return solid


def card(rng: Rng) -> Solid:
    """A playing card so far away that it is the size of a die. Its marks and its corners tell it apart."""
    ink, face = rng.choice((rng.red, rng.black))(), card_face(rng, PRINT_CELLS * 3, PRINT_CELLS * 4)
    solid = Solid(np.array([rng.white(), ink, ink]), half=(0.5, rng.uniform(0.42, 0.75), PRINT_THICKNESS), gloss=0)
    solid.bevel, solid.prints = 0.001, cv2.resize(face, (PRINT_CELLS, PRINT_CELLS), interpolation=cv2.INTER_AREA)[None]
    return solid


def bead(rng: Rng) -> Solid:
    """A marble, a glass counter, a sweet or a magnet: round and glossy, so that its highlights look like pips."""
    body, radius = rng.choice((rng.black, rng.black, rng.vivid, rng.vivid, rng.colour))(), rng.uniform(0.35, 0.7)
    thick = radius * rng.choice((1, rng.uniform(0.3, 0.8)))
    solid = Solid(np.array([body, rng.colour(), body]), raymarch.DISC, (radius, radius, thick), thick * 0.99)
    solid.gloss, solid.shine, solid.polish = rng.uniform(0.3, 1.3), rng.log_uniform(30, 400), rng.uniform(0.4, 1)
    solid.dome = rng.uniform(0.3, 1.5) * (thick < radius) * rng.choice((1, 1, -1))
    solid.marble, solid.waves = rng.random() * rng.chance(0.2), rng.numpy.normal(0, 6, (3, 4))
    return solid


def reel(rng: Rng) -> Solid:
    """A reel of tape, a bobbin, a washer or a cap: rings round a hub, bare or in a case as correction tape is."""
    solid, middle = disc(rng), (PRINT_CELLS // 2, PRINT_CELLS // 2)
    radius, face = solid.half[0], np.zeros((PRINT_CELLS, PRINT_CELLS), np.uint8)
    cv2.circle(face, middle, rng.randint(9, 20), 255, rng.randint(2, 9))
    for start in range(0, 360, rng.choice((30, 60, 90, 120))) if rng.chance(0.5) else ():
        cv2.ellipse(face, middle, (11, 11), 0, start, start + 15, rng.choice((0, 255)), -1)
    solid.colours[2], solid.prints = rng.choice((rng.white, rng.colour))(), face[None]
    solid.pips, solid.dent = np.zeros((6, 1, 6)), rng.uniform(-1.5, 1.5)
    solid.pips[0, 0] = (0, 0, radius * rng.uniform(0.12, 0.55), *rng.colour())
    solid.hollow, solid.pip_polish, solid.depth = rng.uniform(0.1, 0.6) * rng.chance(0.5), rng.random(), rng.random()
    if rng.chance(0.35):
        solid.shape, solid.half, solid.bevel = raymarch.BOX, (radius * rng.uniform(1.5, 2), radius, 0.25), 0.24
        solid.prints = np.hstack([face, rng.choice((face, face * 0))])[None, :, ::2].copy()
        solid.pips[0, 0, 0] = -solid.half[0] / 2
    return solid


def four_spot_circle(rng: Rng) -> Solid:
    """A player's home, printed on a game board. It has no thickness and casts no shadow."""
    radius, colours = rng.uniform(0.55, 0.85), [rng.choice((rng.white, rng.colour))(), rng.vivid()]
    rng.shuffle(colours)
    spread, pips = radius * rng.uniform(0.28, 0.44), np.zeros((6, 4, 6))
    size = spread * rng.uniform(0.45, 0.85)
    pips[0] = [(u * spread, v * spread, size, *colours[1]) for u, v in LAYOUTS[4]]
    solid = Solid(np.array([colours[0]] * 3), raymarch.DISC, (radius, radius, PRINT_THICKNESS), 0.001, pips=pips)
    solid.gloss, solid.ring, solid.hollow = 0, (radius - 0.03) * rng.chance(0.6), 0.6 * rng.chance(0.2)
    return solid


def disc(rng: Rng) -> Solid:
    """A coin, a draught, a button, or a bingo or poker chip."""
    metal = rng.tint(0.1, (0, 0.6), (0.4, 0.9))
    body, radius = rng.choice((metal, rng.colour(), rng.vivid())), rng.uniform(0.4, 0.95)
    ink = rng.colour() if rng.chance(0.3) else body * rng.uniform(0.5, 1.3)
    face, middle = np.zeros((PRINT_CELLS, PRINT_CELLS), np.uint8), (PRINT_CELLS // 2, PRINT_CELLS // 2)
    if rng.chance(0.4):
        face = printed(rng, rng.word(1, 2), rng.uniform(0.3, 0.6), rng.uniform(0.3, 0.6))
    for _ in range(rng.randint(0, 4)):
        cv2.circle(face, middle, rng.randint(5, 22), 255, rng.randint(1, 3))
    if rng.chance(0.15):
        for start in range(0, 360, 60):
            cv2.ellipse(face, middle, (21, 21), 0, start, start + 25, 255, 5)
    thick = rng.choice((0.04, 0.08, 0.2))
    solid = Solid(np.array([body, body * 0.6, ink]), raymarch.DISC, (radius, radius, thick), thick * 0.8)
    solid.prints, solid.gloss = face[None], rng.random()
    solid.polish, solid.dome = rng.random() * rng.chance(0.6), rng.gauss(0, 0.6) * rng.chance(0.5)
    solid.marble, solid.waves = rng.random() * rng.chance(0.4), rng.numpy.normal(0, 12, (3, 4))
    return solid


def button(rng: Rng) -> Solid:
    """Its holes are closer together than any pips."""
    solid = disc(rng)
    radius, places = solid.half[0], rng.choice((LAYOUTS[2], LAYOUTS[4]))
    hole, spread = solid.colours[0] * rng.uniform(0.1, 0.5), radius * rng.uniform(0.13, 0.2)
    solid.pips = np.zeros((6, 4, 6))
    solid.pips[0, : len(places)] = [(u * spread, v * spread, radius * 0.09, *hole) for u, v in places]
    solid.prints, solid.ring = np.zeros((1, 1, 1), np.uint8), radius * rng.uniform(0.6, 0.85)
    return solid


def brick(rng: Rng) -> Solid:
    """A toy brick, whose studs are the colour of its body."""
    body, rows = rng.choice((rng.vivid, rng.colour))(), rng.choice((2, 2, 3, 4))
    studs = [((row - (rows - 1) / 2) / 2, side) for row in range(rows) for side in (-0.25, 0.25)]
    pips, shade = np.zeros((6, len(studs), 6)), rng.uniform(0.85, 1.15)
    pips[0] = [(*stud, 0.16, *body * shade) for stud in studs]
    half, dent = (rows / 4, 0.5, rng.choice((0.1, 0.3))), -rng.uniform(1, 3)
    return Solid(np.array([body] * 3), half=half, bevel=0.015, pips=pips, dent=dent, hollow=0.55, gloss=rng.random())


def pawn(rng: Rng) -> Solid:
    body, foot = rng.choice((rng.colour, rng.vivid, rng.black))(), rng.uniform(0.35, 0.6)
    solid = Solid(np.array([body] * 3), raymarch.PAWN, (foot, foot, rng.uniform(0.5, 0.9)), gloss=1.2 * rng.random())
    solid.ball, solid.shine, solid.polish = foot * rng.uniform(0.5, 0.95), rng.log_uniform(25, 300), rng.random()
    return solid


def block(rng: Rng) -> Solid:
    """A blank cube, a bead, an eraser or a lettered tile."""
    half = (rng.uniform(0.4, 1.1), 0.5, rng.uniform(0.15, 0.5)) if rng.chance(0.5) else (0.5, 0.5, 0.5)
    solid = Solid(np.array([rng.colour() for _ in range(3)]), half=half, gloss=rng.random())
    solid.bevel = min(half) * rng.choice((0.1, 0.3, 0.99))
    if rng.chance(0.4):
        solid.prints = printed(rng, rng.word(1, 3), rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.6))[None]
    return solid


KINDS: dict[Callable[[Rng], Solid], int] = {
    numeral_die: 11,
    disc: 4,
    domino: 1,
    button: 2,
    brick: 1,
    block: 2,
    pawn: 2,
    bead: 1,
}
ROUND_KINDS: dict[Callable[[Rng], Solid], int] = {bead: 4, pawn: 4, reel: 3, disc: 2, four_spot_circle: 2}


def likely_mistakes(solid: Solid) -> np.ndarray:
    """The parts that could pass for a die's top face: x, y, z and width, in the solid's own frame."""
    length, width, top = solid.half
    if solid.shape == raymarch.PAWN:
        return np.array([(0, 0, top - solid.ball, 1.8 * solid.ball), (0, 0, 0, 1.7 * width)])
    if solid.shape == raymarch.DISC:
        return np.array([(0, 0, top / 2, 1.7 * width)])
    ends = (width - length, length - width) if length > 1.4 * width else (0,)
    pips = [(u, v, top, 2 * radius) for u, v, radius in solid.pips[0, :, :3] if radius]
    return np.array([*((end, 0, top, 2 * width) for end in ends), *pips])

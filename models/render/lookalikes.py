"""Solid things that lie among dice and must not be read: numeral dice, dominoes, chips, buttons, pawns and bricks."""

import itertools

import cv2
import numpy as np

from models.render import raymarch
from models.render.dice import LAYOUTS, blank, body_and_pips, printed
from models.render.rng import Rng
from models.render.solids import CORNERS, PRINT_CELLS, Solid, frames

GOLDEN = (1 + 5**0.5) / 2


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


def domino(rng: Rng) -> Solid:
    body, paint = (rng.white(), rng.black()) if rng.chance(0.6) else (rng.black(), rng.white())
    pips, radius = np.zeros((6, 12, 6)), rng.uniform(0.07, 0.1)
    places = [(end + v * 0.27, u * 0.27) for end in (-0.5, 0.5) for u, v in LAYOUTS.get(rng.randint(0, 6), [])]
    for k, place in enumerate(places):
        pips[0, k] = (*place, radius, *paint)
    prints = np.zeros((6, PRINT_CELLS, PRINT_CELLS), np.uint8)
    prints[0, 4:-4, PRINT_CELLS // 2] = 255
    return Solid(np.array([body, body, paint]), half=(1, 0.5, 0.16), pips=pips, prints=prints, dent=0.6)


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
    body, foot = rng.colour(), rng.uniform(0.35, 0.55)
    half = (foot, foot, rng.uniform(0.5, 0.9))
    return Solid(np.array([body] * 3), raymarch.PAWN, half, ball=foot * rng.uniform(0.5, 0.9), gloss=rng.random())


def block(rng: Rng) -> Solid:
    """A blank cube, a bead, an eraser or a lettered tile."""
    half = (rng.uniform(0.4, 1.1), 0.5, rng.uniform(0.15, 0.5)) if rng.chance(0.5) else (0.5, 0.5, 0.5)
    solid = Solid(np.array([rng.colour() for _ in range(3)]), half=half, gloss=rng.random())
    solid.bevel = min(half) * rng.choice((0.1, 0.3, 0.99))
    if rng.chance(0.4):
        solid.prints = printed(rng, rng.word(1, 3), rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.6))[None]
    return solid


KINDS = (numeral_die,) * 5 + (domino, disc, disc, button, brick, pawn, block)

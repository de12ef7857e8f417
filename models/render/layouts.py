"""Chooses what a scene holds, and how it is seen and lit."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from models.render import dice, lookalikes, surfaces
from models.render.rng import Rng
from models.render.solids import Lighting, Solid, turn

TOP_VALUES = {1: 1.2, 2: 1, 3: 0.8, 4: 1, 5: 0.8, 6: 1.2}  # ones and sixes are the most often missed


@dataclass
class Piece:
    solid: Solid
    size: float
    pose: np.ndarray
    values: list[int]  # empty unless it is a die
    cocked: bool = False
    place: np.ndarray = field(default_factory=lambda: np.zeros(3))


@dataclass
class Layout:
    edge: float  # of a die, in pixels
    pieces: list[Piece]
    view: np.ndarray
    light: Lighting
    touching: float  # the chance that a piece lies against another
    clean: bool = False  # well exposed, sharp, and mostly on a plain surface
    surface: Callable[[Rng, int, float], np.ndarray] | None = None  # in place of a random one


def random_view(rng: Rng) -> np.ndarray:
    """A camera from overhead to 70° off it. Off-centre dice lean any way, so even an overhead camera sees sides."""
    tilt = rng.choices((0, rng.uniform(0, 40), rng.uniform(38, 67)), (3.9, 3.3, 2.8))[0]
    across, down = np.clip(rng.numpy.normal(0, 16 if tilt < 35 else 6, 2), -32, 32)
    roll = math.atan2(across, tilt + down) + rng.gauss(0, 0.1)
    lean = min(math.hypot(across, tilt + down), 70)
    if lean < 38 and rng.chance(0.08):
        roll = rng.angle()
    return turn(2, roll) @ turn(0, math.radians(lean))


def random_lighting(rng: Rng) -> Lighting:
    lamps = np.array([turn(2, rng.angle()) @ turn(0, rng.uniform(0.05, 1.2)) @ (0, 0, 1) for _ in range(2)])
    sky, main = rng.uniform(0.3, 0.95), rng.uniform(0.6, 1)
    power = np.array([sky, (1.05 - sky) * main, (1.05 - sky) * (1 - main)])
    width, count = rng.log_uniform(0.045, 0.17), rng.choice((1, 1, 2, 2, 2, 3, 4))
    highlights = [
        (*turn(2, rng.angle()) @ turn(0, rng.uniform(0.25, 1.45))[:, 2], rng.log_uniform(0.4, 3), width, 0)
        for _ in range(count)
    ]
    if rng.chance(0.1):
        highlights[0] = (0, 0, 1, rng.uniform(0.3, 1.2), rng.uniform(0.03, 0.08), rng.uniform(0.12, 0.3))
    return Lighting(lamps, power / (sky + power[1:] @ lamps[:, 2]) ** 0.8, np.array(highlights))


def _dice(
    rng: Rng, count: int, materials: dict[dice.Material, int] = dice.MATERIALS, mixing: float = 0.5
) -> list[Piece]:
    style, mixed, angle = (
        dice.random_style(rng, materials),
        rng.chance(mixing),
        rng.angle() if rng.chance(0.3) else None,
    )
    pieces = []
    for _ in range(count):
        solid, values = (dice.random_style(rng, materials) if mixed else style).die(rng, rng.weighted(TOP_VALUES))
        pose = turn(2, rng.angle() if angle is None else angle + rng.gauss(0, rng.choice((0.01, 0.05))))
        cocked = rng.chance(0.035)
        if cocked:
            pose = pose @ turn(1, -rng.uniform(0.48, 0.75))
        pieces.append(Piece(solid, rng.uniform(0.85, 1.15) if mixed else 1, pose, values, cocked))
    return pieces


def _dominoes(rng: Rng, count: int) -> list[Piece]:
    """Tiles of one set, lying anyhow or squared up as in play."""
    angle, squared, colours = rng.angle(), rng.chance(0.6), lookalikes.domino(rng).colours
    pieces = []
    for _ in range(count):
        pose = turn(2, angle + rng.choice((0, 0, math.pi / 2)) + rng.gauss(0, 0.02) if squared else rng.angle())
        pieces.append(Piece(lookalikes.domino(rng, colours), 1, pose, []))
    return pieces


def _lookalikes(rng: Rng, count: int, kinds: dict[Callable[[Rng], Solid], int]) -> list[Piece]:
    kind, pieces = rng.weighted(kinds), []
    for _ in range(count):
        kind = rng.choice((kind, rng.weighted(kinds)))
        pieces.append(Piece(replace(kind(rng), kind=kind.__name__), rng.uniform(0.8, 1.25), turn(2, rng.angle()), []))
    return pieces


def anything(rng: Rng) -> Layout:
    # Dice too large for the finder are there so that one of their pips is not taken for a small die.
    # Those too small are there so that a few of them are not taken for the pips of a large one.
    edge = rng.log_uniform(*rng.weighted({(10, 44): 46, (18, 42): 47, (60, 170): 3, (3.5, 7): 4}))
    room = max(int(170 / edge), 1)
    pieces = _dice(rng, round(rng.triangular(1, min(room, 9), min(room, 9))) * rng.chance(0.94))
    if not pieces or rng.chance(0.38):
        pieces += _lookalikes(rng, rng.randint(1, min(room, 4)), lookalikes.KINDS)
    rng.shuffle(pieces)
    view, light = random_view(rng), random_lighting(rng)
    if rng.chance(0.12):  # a lamp or a flash just where the top faces mirror it
        glaring = view[2] * (-1, -1, 1) + rng.numpy.normal(0, 0.12, 3)
        light.lamps[1] = glaring / np.linalg.norm(glaring)
        light.power[2] += 0.15
    return Layout(edge, pieces, view, light, rng.choice((0, 0.3, 0.9, 1)))


def _clean(rng: Rng, edge: float, pieces: list[Piece], touching: float) -> Layout:
    """Blurred or dim, a domino is two dice and a bead is a 1, so fine distinctions are trained on clean pictures."""
    view = random_view(rng) if rng.chance(0.5) else turn(2, rng.gauss(0, 0.8)) @ turn(0, rng.uniform(0, 0.4))
    return Layout(edge, pieces, view, random_lighting(rng), touching, clean=True)


def glossy_pips(rng: Rng) -> Layout:
    """So close that each pip of a domino or a die is itself the size of a die."""
    light, dark = rng.choice((rng.white(), rng.tint(rng.gauss(0.13, 0.03), (0.1, 0.6), (0.6, 1)))), rng.black()
    colours = np.array([light, rng.choice((dark, dark, dark * 0.4, rng.vivid() * 0.7))])
    pieces = [Piece(lookalikes.domino(rng, colours), 1, turn(2, rng.angle()), [])]
    if rng.chance(0.25):
        pieces = _dice(rng, 1)
    pieces[0].solid.dent, pieces[0].solid.pip_polish = rng.uniform(0.6, 1.5), rng.uniform(0.5, 1.5)
    return _clean(rng, rng.log_uniform(70, 150), pieces, 0)


def domino_game(rng: Rng) -> Layout:
    pieces = _dominoes(rng, rng.randint(2, 5)) + _dice(rng, rng.choice((0, 0, 1, 2)))
    return _clean(rng, rng.log_uniform(17, 42), pieces, rng.choice((0, 0.5, 1)))


def card_game(rng: Rng) -> Layout:
    pieces = _lookalikes(rng, rng.randint(2, 4), {lookalikes.card: 1}) + _dice(rng, rng.randint(0, 2))
    return _clean(rng, rng.log_uniform(18, 42), pieces, 0)


def round_things(rng: Rng) -> Layout:
    """Beside dice, whose corners are often nearly as round."""
    pieces = _lookalikes(rng, rng.randint(2, 4), lookalikes.ROUND_KINDS) + _dice(rng, rng.randint(0, 3))
    return _clean(rng, rng.log_uniform(19, 38), pieces, 0.2)


def cluster(rng: Rng) -> Layout:
    """Dice of one set, pushed together, which must not pass for dominoes."""
    return _clean(rng, rng.log_uniform(20, 40), _dice(rng, rng.randint(2, 7), mixing=0), 1)


def awkward_dice(rng: Rng) -> Layout:
    materials: dict[dice.Material, int] = {dice.glossy_dark: 3, dice.dark_translucent: 2, dice.foam: 2, dice.painted: 3}
    return _clean(rng, rng.log_uniform(19, 42), _dice(rng, rng.randint(3, 5), materials, mixing=1), 0.2)


def dimples(rng: Rng) -> Layout:
    """Unpainted pips show best under one low lamp."""
    layout = _clean(rng, rng.log_uniform(22, 42), _dice(rng, rng.randint(3, 5), {dice.unpainted: 1}, mixing=1), 0.1)
    if rng.chance(0.4):
        layout.view = turn(0, math.radians(rng.uniform(45, 68)))
    tilt, sky = rng.uniform(0.6, 1.2), rng.uniform(0.25, 0.6)
    layout.light.lamps[0] = turn(2, rng.angle()) @ turn(0, tilt)[:, 2]
    layout.light.power[:] = sky, (0.85 - sky) / math.cos(tilt) ** 0.8, 0.05
    return layout


def busy_surface(rng: Rng) -> Layout:
    """A few dice, often flat-looking, among bars, rings and specks that are as bold as their pips."""
    pieces = _dice(rng, rng.randint(1, 3), {dice.painted: 1, dice.casino: 1})
    layout = _clean(rng, rng.log_uniform(13, 42), pieces, 0)
    layout.surface = rng.choice((surfaces.grille, surfaces.ringed, surfaces.ringed, surfaces.dusty))
    return layout


LAYOUTS = {
    anything: 62,
    busy_surface: 9,
    glossy_pips: 6,
    domino_game: 5,
    card_game: 3,
    round_things: 7,
    cluster: 7,
    awkward_dice: 6,
    dimples: 5,
}


def random_layout(rng: Rng) -> Layout:
    return rng.weighted(LAYOUTS)(rng)

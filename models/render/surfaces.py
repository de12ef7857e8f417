"""What dice lie on: plain, grained, woven, speckled and printed surfaces, and the flat things left on them."""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from models.render.dice import LAYOUTS
from models.render.rng import Rng

# Pictures that come with scikit-image and have no copyright restrictions.
PICTURES = ["astronaut.png", "brick.png", "chelsea.png", "coffee.png", "coins.png", "grass.png", "gravel.png"]
PICTURES += ["hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png"]


def _ink(colour: np.ndarray) -> tuple[int, ...]:
    return tuple(int(channel) for channel in np.clip(colour * 255, 0, 255))


def _filled(side: int, colour: np.ndarray) -> np.ndarray:
    sheet = np.empty((side, side, 3), np.uint8)
    return cv2.rectangle(sheet, (0, 0), (side, side), _ink(colour), -1)


def _mixed(a: np.ndarray, b: np.ndarray, share: np.ndarray) -> np.ndarray:
    ramp = np.clip(np.linspace(a, b, 256) * 255, 0, 255).astype(np.uint8)[:, None]
    return cv2.applyColorMap(np.clip(share * 255, 0, 255).astype(np.uint8), ramp)


def _stamp(sheet: np.ndarray, mask: np.ndarray, x: int, y: int, height: int, colour: np.ndarray) -> None:
    size = (max(int(mask.shape[1] * height / mask.shape[0]), 1), max(height, 1))
    patch = sheet[max(y, 0) : y + size[1], max(x, 0) : x + size[0]]
    share = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)[: patch.shape[0], : patch.shape[1], None] / 255
    patch[:] = patch + share * (np.array(_ink(colour)) - patch)


def plain(rng: Rng, side: int, edge: float) -> np.ndarray:
    colour = rng.white() * rng.uniform(0.7, 1) if rng.chance(0.45) else rng.colour()
    return _mixed(colour * rng.uniform(0.75, 1), colour, 0.5 + 0.2 * rng.noise(side, side, rng.log_uniform(2, 90)))


def wood(rng: Rng, side: int, edge: float) -> np.ndarray:
    pale = rng.tint(rng.gauss(0.08, 0.02), (0.1, 0.75), (0.3, 0.95))
    rings = np.arange(side, dtype=np.float32) / rng.log_uniform(1, 9) + rng.noise(side, side, 40, 130) * 3
    grain = 0.55 + 0.25 * rng.random() * np.sin(rings) + 0.2 * rng.noise(side, side, rng.log_uniform(1, 5), 40)
    sheet = _mixed(pale * rng.uniform(0.4, 0.85), pale, grain)
    for _ in range(rng.choice((0, 0, 1, 3))):
        knot, size = (rng.randrange(side), rng.randrange(side)), int(edge * rng.log_uniform(0.06, 0.4)) + 1
        cv2.ellipse(sheet, knot, (size, int(size * rng.uniform(1, 2))), 0, 0, 360, _ink(pale * 0.4), -1, cv2.LINE_AA)
    return sheet


def speckled(rng: Rng, side: int, edge: float) -> np.ndarray:
    """Carpet, felt, granite or fleece."""
    colour = rng.colour()
    grain = rng.noise(side, side, rng.log_uniform(1, 7)) + rng.random() * rng.noise(side, side, 16)
    if rng.chance(0.4):  # a pile, lit from one side
        grain = (grain - np.roll(grain, 2, axis=0)) * rng.uniform(0.7, 1.5)
    other = rng.colour() if rng.chance(0.4) else colour * rng.uniform(0.2, 0.8)
    return _mixed(other, colour, rng.uniform(0.2, 1) + grain * rng.log_uniform(0.1, 0.8))


def woven(rng: Rng, side: int, edge: float) -> np.ndarray:
    """Cloth, tartan, lace or a grille."""
    line, pitch = np.arange(side, dtype=np.float32), rng.log_uniform(0.5, 7)
    warp, weft = np.sin(line / pitch)[None], np.sin(line / pitch * rng.choice((1, 1, 0.5, 0.1)))[:, None]
    cloth = (warp * weft if rng.chance(0.5) else warp + weft) + rng.random() * rng.noise(side, side, 2.5) * 0.6
    if rng.chance(0.3):
        return _mixed(rng.black(), rng.white(), np.maximum(warp, weft) * 3 - rng.uniform(0, 2))
    return _mixed(rng.colour(), rng.colour(), rng.random() + cloth * rng.log_uniform(0.1, 2))


def grille(rng: Rng, side: int, edge: float) -> np.ndarray:
    """Bars, checks or stripes about as large and as bold as pips."""
    colours = [rng.black(), rng.choice((rng.white, rng.white, rng.vivid))()]
    rng.shuffle(colours)
    sheet, pitch = _filled(side, colours[0]), max(int(edge * rng.log_uniform(0.15, 0.8)), 4)
    bars = np.arange(side) % pitch < pitch * rng.uniform(0.15, 0.5)
    sheet[rng.choice((np.logical_or, np.logical_or, np.logical_xor))(bars[None], bars[:, None])] = _ink(colours[1])
    return sheet


def striped(rng: Rng, side: int, edge: float) -> np.ndarray:
    """A cloth with stripes about as wide as a die, some of them dark."""
    sheet, y = _filled(side, rng.black()), 0
    colours = [rng.black(), rng.vivid() * 0.4, rng.colour(), rng.choice((rng.white, rng.colour))()]
    while y < side:
        sheet[y:] = _ink(rng.choice(colours))
        y += int(edge * rng.log_uniform(0.2, 2.5))
    return cv2.addWeighted(sheet, 0.9, speckled(rng, side, edge), 0.1, 0)


def race_board(rng: Rng, side: int, edge: float) -> np.ndarray:
    """A board like Ludo's: tracks of round or square cells, and homes of four spots in a circle."""
    sheet, cell = plain(rng, side, edge), max(int(edge * rng.log_uniform(0.25, 0.6)), 5)
    white, line, square = _ink(rng.white()), _ink(rng.black()), rng.chance(0.5)
    for y in range(-rng.randrange(7 * cell), side, 7 * cell):
        for x in range(-rng.randrange(cell), side, 7 * cell):
            colour, middle = _ink(rng.vivid()), np.array([x, y]) + 2 * cell
            paper, ink = (white, colour) if rng.chance(0.6) else (colour, white)
            if square:
                cv2.rectangle(sheet, (x, y), (x + 4 * cell, y + 4 * cell), ink, -1)
            radius, spread = rng.uniform(1.4, 1.9) * cell, rng.uniform(0.3, 0.42)
            spots = [(middle + np.multiply(at, radius * spread), radius * spread * 0.65, ink) for at in LAYOUTS[4]]
            track = [np.add((x, y), (np.array(at) + 0.5) * cell) for k in range(7) for at in ((k, 5), (5, k))]
            cells = [(at, cell * 0.45, rng.choice((white, white, colour))) for at in track]
            for at, size, fill in [(middle, radius, paper), *spots, *cells]:
                for paint, thickness in ((fill, -1), (line, 1))[: 1 + (cell > 8)]:
                    cv2.circle(sheet, (int(at[0]), int(at[1])), round(size), paint, thickness, cv2.LINE_AA)
    return sheet


def page(rng: Rng, side: int, edge: float) -> np.ndarray:
    """A worksheet or a chart: lines of print on ruled or coloured bands."""
    sheet, pitch, ink = _filled(side, rng.white()), max(int(edge * rng.log_uniform(0.25, 0.9)), 9), rng.black()
    lines = [rng.lettering(" ".join(rng.word(1, 6) for _ in range(4))) for _ in range(3)]
    for y in range(0, side, pitch):
        band = (rng.colour() + 1) / 2
        cv2.rectangle(sheet, (rng.randrange(-side, side), y), (side, y + pitch), _ink(band), rng.choice((-1, 1)))
        _stamp(sheet, rng.choice(lines), rng.randrange(side * 2 // 3), y + pitch // 5, pitch * 2 // 3, ink)
    return sheet


def dotted(rng: Rng, side: int, edge: float) -> np.ndarray:
    sheet, ink, pitch = plain(rng, side, edge), _ink(rng.colour()), max(int(edge * rng.log_uniform(0.3, 2)), 6)
    radius, scatter = int(pitch * rng.uniform(0.1, 0.35)) + 1, rng.choice((0, 0, pitch // 2))
    stagger = rng.choice((0, pitch // 2))
    for row, y in enumerate(range(0, side, pitch)):
        for x in range(row % 2 * stagger, side, pitch):
            at = (x + rng.randint(0, scatter), y + rng.randint(0, scatter))
            cv2.circle(sheet, at, radius, ink, -1, cv2.LINE_AA)
    return sheet


def ringed(rng: Rng, side: int, edge: float) -> np.ndarray:
    """A cup, a tray, a plate or a coaster, on something else."""
    sheet, middle = rng.choice((plain, wood, woven, grille))(rng, side, edge), rng.numpy.normal(side / 2, 20, 2)
    colours = [rng.colour(), rng.choice((rng.colour, rng.white))()]
    for ring in range(rng.randint(1, 6)):
        radius, thick = int(edge * rng.uniform(0.9, 3.5)), int(edge * rng.log_uniform(0.05, 0.6)) + 1
        cv2.circle(sheet, (int(middle[0]), int(middle[1])), radius, _ink(colours[ring % 2]), thick, cv2.LINE_AA)
    return sheet


def board(rng: Rng, side: int, edge: float) -> np.ndarray:
    """A game board, tiles or a keyboard: cells with numbers, letters or counters in them."""
    colours = [rng.colour() for _ in range(rng.choice((1, 1, 2, 2, 5)))]
    sheet, ink, pitch = _filled(side, rng.colour()), rng.colour(), max(int(edge * rng.log_uniform(0.7, 2.6)), 14)
    gap, marks = int(pitch * rng.choice((0, 0.05, 0.15))), rng.choice(("", "text", "text", "counters"))
    if len(colours) == 1 and rng.chance(0.5):
        sheet, colours, ink = _filled(side, rng.black()), [rng.black() + 0.1], rng.white()
    letters = [rng.lettering(rng.word(1, 2)) for _ in range(5 if marks == "text" else 0)]
    for row, y in enumerate(range(0, side, pitch)):
        for column, x in enumerate(range(0, side, pitch)):
            cell = colours[(row + column) % len(colours)]
            cv2.rectangle(sheet, (x + gap, y + gap), (x + pitch, y + pitch), _ink(cell), -1)
            if letters:
                _stamp(sheet, rng.choice(letters), x + pitch // 3, y + pitch // 3, pitch // 3, ink)
            elif marks and rng.chance(0.4):
                middle = (x + (pitch + gap) // 2, y + (pitch + gap) // 2)
                cv2.circle(sheet, middle, int(pitch * 0.38), _ink(ink), -1, cv2.LINE_AA)
                cv2.circle(sheet, middle, int(pitch * rng.uniform(0.1, 0.3)), _ink(ink * 0.7), 1, cv2.LINE_AA)
    return sheet


def poster(rng: Rng, side: int, edge: float) -> np.ndarray:
    sheet = plain(rng, side, edge)
    for _ in range(rng.randint(5, 40)):
        _doodle(rng, sheet, edge)
    return sheet


@cache
def _picture(name: str) -> np.ndarray:
    return np.asarray(cv2.imread(str(files("skimage.data") / name)))


def pictured(rng: Rng, side: int, edge: float) -> np.ndarray:
    picture = _picture(rng.choice(PICTURES))
    cut = int(min(picture.shape[:2]) * rng.uniform(0.25, 1))
    y, x = rng.randint(0, picture.shape[0] - cut), rng.randint(0, picture.shape[1] - cut)
    sheet = cv2.resize(picture[y : y + cut, x : x + cut], (side, side))
    return cv2.addWeighted(sheet, rng.uniform(0.4, 1), _filled(side, rng.colour()), rng.uniform(0, 0.5), 0)


def _doodle(rng: Rng, sheet: np.ndarray, edge: float) -> None:
    """A word, a cable, a screw hole, a scrap, or a marker like those on the mat."""
    y, x = (rng.randrange(length) for length in sheet.shape[:2])
    size = int(edge * rng.log_uniform(0.1, 1.2)) + 2
    colour, kind = rng.choice((rng.colour, rng.black))(), rng.randrange(6)
    if kind == 0:
        _stamp(sheet, rng.lettering(rng.word(1, 9)), x, y, size + 2, colour)
    elif kind == 1:
        bend = (rng.randint(size, 200), rng.randint(size, 200))
        cv2.ellipse(sheet, (x, y), bend, rng.uniform(0, 360), 0, 150, _ink(colour), size // 4 + 1, cv2.LINE_AA)
    elif kind == 2:
        cv2.circle(sheet, (x, y), size // 2, _ink(colour), rng.choice((-1, -1, 2)), cv2.LINE_AA)
    elif kind == 3:
        cv2.rectangle(sheet, (x, y), (x + size * rng.randint(2, 9), y + size), _ink(colour), rng.choice((-1, 1)))
    elif kind == 4:
        code = np.pad(rng.numpy.integers(0, 2, (4, 4), np.uint8), 1, constant_values=1) * 255
        _stamp(sheet, np.ones((1, 1), np.uint8) * 255, x, y, size + 16, rng.white())
        _stamp(sheet, code.repeat(8, 0).repeat(8, 1), x + 4, y + 4, size + 8, rng.black())
    else:
        scrap = rng.numpy.normal((x, y), size, (rng.randint(3, 6), 2))
        cv2.fillPoly(sheet, [scrap.astype(np.int32)], _ink(colour), cv2.LINE_AA)


def _dust(rng: Rng, sheet: np.ndarray) -> None:
    """Crumbs, lint, scratches and the pores of wood."""
    ink, length = _ink(rng.choice((rng.white, rng.black, rng.colour))()), rng.log_uniform(0.3, 5)
    starts = rng.numpy.uniform(0, len(sheet), (int(rng.log_uniform(6, 400)), 1, 2))
    specks = starts + rng.numpy.normal(0, length, (len(starts), 2, 2)) * (1, rng.choice((1, 0.1)))
    cv2.polylines(sheet, list(specks.astype(np.int32)), False, ink, rng.choice((1, 1, 2, 3)), cv2.LINE_AA)


def dusty(rng: Rng, side: int, edge: float) -> np.ndarray:
    """Dark felt or card with pale crumbs on it, a few of them nearly as large as pips."""
    sheet = cv2.addWeighted(_filled(side, rng.black()), 0.7, speckled(rng, side, edge), 0.3, 0)
    for _ in range(rng.randint(10, 120)):
        at, radius = (rng.randrange(side), rng.randrange(side)), rng.log_uniform(0.4, 0.06 * edge + 0.5)
        axes, ink = (round(radius * rng.uniform(1, 2.2)), round(radius)), _ink(rng.white() * rng.uniform(0.4, 1))
        cv2.ellipse(sheet, at, axes, rng.uniform(0, 180), 0, 360, ink, -1, cv2.LINE_AA)
    return sheet


def _suit(rng: Rng) -> np.ndarray:
    mask, kind = np.zeros((40, 36), np.uint8), rng.randrange(4)
    if kind == 0:
        return cv2.fillPoly(mask, [np.array([(18, 0), (34, 20), (18, 39), (2, 20)])], 255)
    for lobe in ((9, 22), (27, 22), (18, 9))[: 3 if kind == 1 else 2]:
        cv2.circle(mask, lobe, 9, 255, -1)
    if kind != 1:
        cv2.fillPoly(mask, [np.array([(18, 0), (35, 19), (1, 19)])], 255)
    if kind != 2:
        cv2.fillPoly(mask, [np.array([(18, 18), (24, 39), (12, 39)])], 255)
    return mask[::-1].copy() if kind == 2 else mask


def card_face(rng: Rng, width: int, height: int) -> np.ndarray:
    """Where a playing card is inked."""
    face, suit, rank = np.zeros((height, width), np.uint8), _suit(rng), rng.randint(1, 10)
    first_six = [(0, 1), (0, -1), (0, 0)][:rank] if rank in (2, 3) else LAYOUTS[min(rank, 6)]
    places: list[tuple[float, float]] = [*first_six, *[(0, -0.5), (0, 0.5), (0, 0), (0, 1)][: max(rank - 6, 0)]]
    size = rng.uniform(0.16, 0.23)
    marks = [(suit, 0.5 + 0.2 * u, 0.5 + 0.3 * v, size) for u, v in places]
    for mark, x, y in ((rng.lettering(str(rank)), 0.1, 0.09), (suit, 0.1, 0.2)):
        marks += [(mark, x, y, 0.11), (mark[::-1, ::-1], 1 - x, 1 - y, 0.11)]
    for mark, x, y, share in marks:
        side = max(int(width * share), 1)
        left, top = (max(int(middle - side / 2), 0) for middle in (x * width, y * height))
        patch = face[top : top + side, left : left + side]
        np.maximum(patch, cv2.resize(mark, patch.shape[::-1], interpolation=cv2.INTER_AREA), out=patch)
    return face


def _card(rng: Rng, sheet: np.ndarray, edge: float) -> None:
    width = min(int(edge * rng.log_uniform(0.8, 3.2)), len(sheet) // 2)
    height = int(width * rng.uniform(1.3, 1.55))
    x, y = (rng.randint(len(sheet) // 8, len(sheet) * 2 // 3) for _ in range(2))
    cv2.rectangle(sheet, (x, y), (x + width, y + height), _ink(rng.white()), -1)
    cv2.rectangle(sheet, (x, y), (x + width, y + height), (110, 110, 110), 1)
    face = card_face(rng, max(width, 8), max(height, 8))
    _stamp(sheet, face, x, y, height, rng.choice((rng.red, rng.black))())
    if rng.chance(0.3):  # a court card: a busy picture, the same both ways up
        panel = sheet[y + height // 7 : y + height * 6 // 7, x + width // 6 : x + width * 5 // 6]
        for _ in range(25 * (panel.size > 0)):
            _doodle(rng, panel, width / 4)
        panel[len(panel) // 2 :] = panel[::-1, ::-1][len(panel) // 2 :].copy()


SURFACES = (
    (plain,) * 6
    + (wood,) * 4
    + (speckled,) * 3
    + (woven, woven, grille, page, ringed, ringed, dotted, board, board, poster, striped, striped, race_board)
    + (pictured,) * 3
)


def random_surface(rng: Rng, side: int, edge: float) -> np.ndarray:
    """A square of surface from overhead, for dice `edge` pixels across."""
    sheet = rng.choice(SURFACES)(rng, side, edge)
    if rng.chance(0.2):
        split = rng.randrange(side)
        sheet[:split] = rng.choice(SURFACES)(rng, side, edge)[:split]
    if rng.chance(0.3):
        _dust(rng, sheet)
    for _ in range(rng.choice((0, 0, 0, 2, 6))):
        _doodle(rng, sheet, edge)
    for _ in range(rng.randint(1, 4) * rng.chance(0.12)):
        _card(rng, sheet, edge)
    return sheet

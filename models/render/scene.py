"""Lays dice, look-alikes and a hand on a table, and films them."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.camera.demo.hand import draw_hand
from models.render import camera, lookalikes
from models.render.dice import random_style
from models.render.labels import SIDE, DieLabel, Scene, contrast
from models.render.raymarch import BOX
from models.render.rng import Rng
from models.render.solids import CORNERS, Lighting, Solid, sprite, turn
from models.render.surfaces import random_surface

ROUNDED_CORNERS = np.vstack([CORNERS * np.roll((1, 1, 0.5), k) for k in range(3)])
FACE_POINTS = np.array([(u, v, 0.5) for u in (-0.3, -0.1, 0.1, 0.3) for v in (-0.3, -0.1, 0.1, 0.3)])


@dataclass
class Piece:
    solid: Solid
    size: float
    pose: np.ndarray
    values: list[int]  # empty unless it is a die
    cocked: bool = False
    place: np.ndarray = field(default_factory=lambda: np.zeros(3))


def random_view(rng: Rng) -> np.ndarray:
    """A camera from overhead to 64° off it. Off-centre dice lean any way, so even an overhead camera sees sides."""
    tilt = rng.choices((0, rng.uniform(0, 40), rng.uniform(35, 60)), (4, 3.5, 2.5))[0]
    across, down = np.clip(rng.numpy.normal(0, 16 if tilt < 35 else 6, 2), -32, 32)
    roll = math.atan2(across, tilt + down) + rng.gauss(0, 0.1)
    lean = min(math.hypot(across, tilt + down), 64)
    if lean < 38 and rng.chance(0.08):
        roll = rng.angle()
    return turn(2, roll) @ turn(0, math.radians(lean))


def random_lighting(rng: Rng) -> Lighting:
    lamps = np.array([turn(2, rng.angle()) @ turn(0, rng.uniform(0.05, 1.2)) @ (0, 0, 1) for _ in range(2)])
    sky, main = rng.uniform(0.3, 0.95), rng.uniform(0.6, 1)
    power = np.array([sky, (1.05 - sky) * main, (1.05 - sky) * (1 - main)])
    return Lighting(lamps, power / (sky + power[1:] @ lamps[:, 2]) ** 0.8)


def _pieces(rng: Rng, edge: float) -> list[Piece]:
    room = max(int(170 / edge), 1)
    style, mixed, square = random_style(rng), rng.chance(0.5), rng.angle() if rng.chance(0.25) else None
    pieces = []
    for _ in range(round(rng.triangular(1, min(room, 9), min(room, 9))) * rng.chance(0.94)):
        solid, values = (random_style(rng) if mixed else style).die(rng, rng.randint(1, 6))
        pose = turn(2, rng.angle() if square is None else square + rng.gauss(0, rng.choice((0.01, 0.05))))
        cocked = rng.chance(0.035)
        if cocked:
            pose = pose @ turn(1, -rng.uniform(0.48, 0.75))
        pieces.append(Piece(solid, rng.uniform(0.85, 1.15) if mixed else 1, pose, values, cocked))
    kind = rng.choice(lookalikes.KINDS)
    for _ in range(rng.randint(1, min(room, 4)) * (not pieces or rng.chance(0.35))):
        kind = rng.choice((kind, rng.choice(lookalikes.KINDS)))
        pieces.append(Piece(kind(rng), rng.uniform(0.8, 1.25), turn(2, rng.angle()), []))
    rng.shuffle(pieces)
    return pieces


def _footprint(piece: Piece) -> tuple[tuple[float, float], tuple[float, float], float]:
    width, depth = (2 * half * piece.size * 0.98 for half in piece.solid.half[:2])
    return (piece.place[0], piece.place[1]), (width, depth), math.degrees(math.atan2(*piece.pose[1::-1, 0]))


def _scatter(rng: Rng, pieces: list[Piece], view: np.ndarray, edge: float) -> list[Piece]:
    """Finds room for each piece, often against another. Gives them from the back to the front."""
    placed: list[Piece] = []
    huddle, to_table = rng.choice((0, 0.3, 0.9, 1)), np.linalg.inv(view[:2, :2]) / edge
    for piece in pieces:
        height = float(np.abs(piece.pose[2]) @ piece.solid.half) * piece.size
        other = rng.choice(placed) if placed and rng.chance(huddle) else None
        for attempt in range(12):
            if other:
                way = other.pose @ turn(2, rng.randrange(4) * math.pi / 2 + rng.gauss(0, rng.choice((0.01, 0.25))))
                spot = other.place[:2] + way[:2, 0] * (other.size + piece.size) * (0.5 + 0.0025 * attempt**2)
            else:
                spot = to_table @ (rng.numpy.uniform(-0.41 * SIDE, 0.41 * SIDE, 2) - view[:2, 2] * edge)
            piece.place = np.array([*spot, height])
            if not any(cv2.rotatedRectangleIntersection(_footprint(piece), _footprint(p))[0] for p in placed):
                placed.append(piece)
                break
    return sorted(placed, key=lambda piece: float(view[2, :2] @ piece.place[:2]))


def _shadows(rng: Rng, pieces: list[Piece], to_picture: np.ndarray, light: Lighting, edge: float) -> np.ndarray:
    """The share of light that reaches each point of the table."""
    lit = np.ones((SIDE, SIDE), np.float32)
    depth = min(light.power[1] * rng.uniform(0.7, 1.6) + 0.08, 0.88)
    casts = [(light.lamps[0], depth, rng.log_uniform(0.02, 0.3)), (np.array([0, 0, 1]), rng.uniform(0.1, 0.6), 0.1)]
    if rng.chance(0.3):
        casts.append((light.lamps[1], rng.uniform(0.1, 0.4), rng.log_uniform(0.02, 0.3)))
    for lamp, darkness, softness in casts:
        mask = np.zeros((SIDE, SIDE), np.float32)
        for piece in pieces:
            rim = ROUNDED_CORNERS * piece.solid.half
            if piece.solid.ball > 1 and piece.solid.shape == BOX:
                rim = CORNERS * piece.solid.half
            points = rim @ piece.pose.T * piece.size * 0.97 + piece.place
            ground = (points - points[:, 2:] / lamp[2] * lamp) @ to_picture.T + SIDE / 2
            cv2.fillConvexPoly(mask, cv2.convexHull(ground.astype(np.int32)), darkness)
        width = int(edge * softness * 2) | 1
        lit *= 1 - cv2.blur(cv2.blur(mask, (width, width)), (width + 2, width + 2))
    return lit


def _paste(picture: np.ndarray, owner: np.ndarray, index: int, image: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Lays a sprite on the nearest whole pixel, and gives where its centre fell."""
    x, y = np.round(at - len(image) / 2).astype(int)
    window = np.s_[max(y, 0) : max(y + len(image), 0), max(x, 0) : max(x + len(image), 0)]
    patch = picture[window]
    part = image[max(-y, 0) :, max(-x, 0) :][: patch.shape[0], : patch.shape[1]]
    patch[:] = patch * part[..., 3:6] + part[..., :3]
    owner[window][part[..., 6] > 0.5] = index
    return np.array([x, y]) + len(image) / 2


def _hand(rng: Rng, picture: np.ndarray, owner: np.ndarray, edge: float) -> None:
    skin = rng.tint(rng.gauss(0.055, 0.02), (0.2, 0.6), (0.3, 1))
    at = (rng.uniform(0, SIDE), rng.uniform(0, SIDE))
    colours, cover = draw_hand((SIDE, SIDE), at, edge * rng.uniform(2.5, 5), rng.angle(), skin.tolist(), rng.random())
    picture *= 1 - 0.5 * cv2.blur(cover, (19, 19))[..., None]
    picture += cover[..., None] * (colours - picture)
    owner[cover > 0.5] = -1


def random_scene(rng: Rng) -> Scene:
    # Dice too large for the finder are there so that one of their pips is not taken for a small die.
    # Those too small are there so that a few of them are not taken for the pips of a large one.
    edge = rng.log_uniform(*rng.choices(((10, 44), (18, 42), (60, 170), (3.5, 7)), (46, 47, 4, 3))[0])
    view, light, away = random_view(rng), random_lighting(rng), rng.log_uniform(4, 40)
    if rng.chance(0.12):  # a lamp or a flash just where the top faces mirror it
        glaring = view[2] * (-1, -1, 1) + rng.numpy.normal(0, 0.12, 3)
        light.lamps[1] = glaring / np.linalg.norm(glaring)
        light.power[2] += 0.15
    pieces = _scatter(rng, _pieces(rng, edge), view, edge)
    table = random_surface(rng, SIDE * 3 // 2, min(max(edge, 10), 50))
    warp = (view @ turn(2, rng.angle()))[:2, :2] * 1.05
    shift = SIDE / 2 - warp @ (len(table) / 2, len(table) / 2)
    table = cv2.warpAffine(table, np.column_stack([warp, shift]), (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    picture, owner = table * np.float32(1 / 255), np.full((SIDE, SIDE), -1, np.int8)
    hand = rng.choices(("none", "under", "over"), (81, 5, 14))[0]
    if hand == "under":
        _hand(rng, picture, owner, edge)
    picture *= cv2.merge([_shadows(rng, pieces, view[:2] * edge, light, edge)] * 3)
    scene, probes, polish = Scene(picture, []), [], rng.uniform(0.1, 0.35) * rng.chance(0.1)
    for piece in pieces if polish else []:
        mirror = sprite(piece.solid, np.diag([1, 1, -1]) @ piece.pose, view, away, light, edge * piece.size) * polish
        mirror[..., 3:6] += 1 - polish
        _paste(picture, owner, -1, mirror, view[:2] @ (piece.place * (1, 1, -1)) * edge + SIDE / 2)
    for index, piece in enumerate(pieces):
        size = edge * piece.size
        image = sprite(piece.solid, piece.pose, view, away, light, size)
        middle = _paste(picture, owner, index, image, view[:2] @ piece.place * edge + SIDE / 2)

        def project(points: np.ndarray, piece: Piece = piece, middle: np.ndarray = middle) -> np.ndarray:
            seen = points @ (view @ piece.pose).T
            return middle + seen[:, :2] * edge * piece.size * away / (away - seen[:, 2:])

        if not piece.values:
            spot = (0.5 * (piece.solid.half[0] == 1), 0, piece.solid.half[2])  # on a domino or a brick, one end
            scene.lookalikes.append((project(np.array([spot]))[0], size))
            continue
        normals, pips = piece.solid.faces[:, :3], piece.solid.pips[0, : piece.values[0], :2]
        facing, centres = normals @ (view @ piece.pose).T, project(normals / 2)
        label = DieLabel(centres[0], size * away / (away - facing[0, 2] / 2), piece.values[0], facing[0, :2])
        label.pips = project(np.column_stack([pips, np.full(len(pips), 0.5)]))
        label.other_value = piece.values[2] * piece.cocked
        label.sides = [centres[face] for face in range(2, 6) if facing[face, 2] > 0.3 and not piece.cocked]
        scene.dice.append(label)
        probes.append((index, project(FACE_POINTS).astype(int)))
    if hand == "over":
        _hand(rng, picture, owner, edge)
    scene.picture = camera.add_camera_faults(rng, camera.add_uneven_light(rng, picture), edge)
    for label, (index, points) in zip(scene.dice, probes, strict=True):
        inside = points[((points >= 0) & (points < SIDE)).all(axis=1)]
        label.visible = float((owner[inside[:, 1], inside[:, 0]] == index).sum() / len(points))
        label.contrast = contrast(scene.picture, points, label)
    return scene

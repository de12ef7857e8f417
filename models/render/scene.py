"""Lays dice, look-alikes and a hand on a surface, and renders them through a camera."""

import itertools
import math

import cv2
import numpy as np

from companion.camera.demo.hand import draw_hand
from models.render import camera, lookalikes, surfaces
from models.render.labels import SIDE, DieLabel, Scene, contrast
from models.render.layouts import Layout, Piece, random_layout
from models.render.raymarch import BOX
from models.render.rng import Rng
from models.render.solids import CORNERS, Lighting, sprite, turn

ROUNDED_CORNERS = np.vstack([CORNERS * np.roll((1, 1, 0.5), k) for k in range(3)])
FACE_POINTS = np.array([(u, v, 0.5) for u in (-0.3, -0.1, 0.1, 0.3) for v in (-0.3, -0.1, 0.1, 0.3)])


def _footprint(piece: Piece) -> tuple[tuple[float, float], tuple[float, float], float]:
    width, depth = (2 * half * piece.size * 0.98 for half in piece.solid.half[:2])
    return (piece.place[0], piece.place[1]), (width, depth), math.degrees(math.atan2(*piece.pose[1::-1, 0]))


def _reach(piece: Piece, way: np.ndarray) -> float:
    """About how far the piece extends from its centre along the first axis of `way`."""
    along = abs(float(piece.pose[:2, 0] @ way[:2, 0])) > 0.7
    return piece.solid.half[0 if along else 1] * piece.size


def _scatter(rng: Rng, layout: Layout) -> list[Piece]:
    """Finds room for each piece, often against another. Gives them from the back to the front."""
    placed: list[Piece] = []
    view, edge = layout.view, layout.edge
    to_surface = np.linalg.inv(view[:2, :2]) / edge
    for piece in layout.pieces:
        height = float(np.abs(piece.pose[2]) @ piece.solid.half) * piece.size
        other = rng.choice(placed) if placed and rng.chance(layout.touching) else None
        for attempt in range(12):
            if other:
                way = other.pose @ turn(2, rng.randrange(4) * math.pi / 2 + rng.gauss(0, rng.choice((0.01, 0.25))))
                spot = other.place[:2] + way[:2, 0] * (_reach(other, way) + _reach(piece, way)) * (
                    1 + 0.005 * attempt**2
                )
            else:
                spot = to_surface @ (rng.numpy.uniform(-0.41 * SIDE, 0.41 * SIDE, 2) - view[:2, 2] * edge)
            piece.place = np.array([*spot, height])
            if not any(cv2.rotatedRectangleIntersection(_footprint(piece), _footprint(p))[0] for p in placed):
                placed.append(piece)
                break
    return sorted(placed, key=lambda piece: float(view[2, :2] @ piece.place[:2]))


def _shadows(rng: Rng, pieces: list[Piece], to_picture: np.ndarray, light: Lighting, edge: float) -> np.ndarray:
    """The share of light that reaches each point of the surface."""
    lit = np.ones((SIDE, SIDE), np.float32)
    depth = min(light.power[1] * rng.uniform(0.7, 1.6) + 0.08, 0.88)
    casts = [(light.lamps[0], depth, rng.log_uniform(0.02, 0.3)), (np.array([0, 0, 1]), rng.uniform(0.1, 0.6), 0.1)]
    if rng.chance(0.3):
        casts.append((light.lamps[1], rng.uniform(0.1, 0.4), rng.log_uniform(0.02, 0.3)))
    for lamp, darkness, softness in casts:
        mask = np.zeros((SIDE, SIDE), np.float32)
        for piece in (piece for piece in pieces if piece.solid.half[2] > lookalikes.PRINT_THICKNESS):
            rim = ROUNDED_CORNERS if piece.solid.ball < 1 or piece.solid.shape != BOX else CORNERS
            points = rim * piece.solid.half @ piece.pose.T * piece.size * 0.97 + piece.place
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
    layout = random_layout(rng)
    edge, view, light, away = layout.edge, layout.view, layout.light, rng.log_uniform(4, 40)
    pieces, plain = _scatter(rng, layout), layout.clean and rng.chance(0.65)
    draw_surface = rng.choice((surfaces.plain, surfaces.wood)) if plain else surfaces.random_surface
    surface = (layout.surface or draw_surface)(rng, SIDE * 3 // 2, min(max(edge, 10), 50))
    warp = (view @ turn(2, rng.angle()))[:2, :2] * 1.05
    shift = SIDE / 2 - warp @ (len(surface) / 2, len(surface) / 2)
    surface = cv2.warpAffine(surface, np.column_stack([warp, shift]), (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    picture: np.ndarray = surface * np.float32(1 / 255)
    owner = np.full((SIDE, SIDE), -1, np.int8)
    hand = "none" if layout.clean else rng.choices(("none", "under", "over"), (81, 5, 14))[0]
    if hand == "under":
        _hand(rng, picture, owner, edge)
    picture *= cv2.merge([_shadows(rng, pieces, view[:2] * edge, light, edge)] * 3)
    scene, probes, reflectance = Scene(picture, []), [], rng.uniform(0.1, 0.35) * rng.chance(0.1)
    for piece in pieces if reflectance else []:
        mirror = (
            sprite(piece.solid, np.diag([1, 1, -1]) @ piece.pose, view, away, light, edge * piece.size) * reflectance
        )
        mirror[..., 3:6] += 1 - reflectance
        _paste(picture, owner, -1, mirror, view[:2] @ (piece.place * (1, 1, -1)) * edge + SIDE / 2)
    for index, piece in enumerate(pieces):
        size = edge * piece.size
        image = sprite(piece.solid, piece.pose, view, away, light, size)
        middle = _paste(picture, owner, index, image, view[:2] @ piece.place * edge + SIDE / 2)

        def project(points: np.ndarray, piece: Piece = piece, middle: np.ndarray = middle) -> np.ndarray:
            seen = points @ (view @ piece.pose).T
            return middle + seen[:, :2] * edge * piece.size * away / (away - seen[:, 2:])

        if not piece.values:
            parts = lookalikes.likely_mistakes(piece.solid)
            scene.lookalikes += zip(project(parts[:, :3]), parts[:, 3] * size, itertools.repeat(piece.solid.kind))
            continue
        normals, pips = piece.solid.faces[:, :3], piece.solid.pips[0, : piece.values[0], :2]
        facing, centres = normals @ (view @ piece.pose).T, project(normals / 2)
        label = DieLabel(centres[0], size * away / (away - facing[0, 2] / 2), piece.values[0], facing[0, :2])
        label.pips = project(np.column_stack([pips, np.full(len(pips), 0.5)]))
        label.kind = piece.solid.kind
        label.other_value = piece.values[2] * piece.cocked
        label.sides = [centres[face] for face in range(2, 6) if facing[face, 2] > 0.3 and not piece.cocked]
        scene.dice.append(label)
        probes.append((index, project(FACE_POINTS).astype(int)))
    if hand == "over":
        _hand(rng, picture, owner, edge)
    if edge > 45:  # sprites this large have one ray a pixel, and the networks must not learn their jagged edges
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 1))
    scene.picture = camera.add_camera_faults(rng, camera.add_uneven_light(rng, picture), edge, layout.clean)
    if 18 < edge < 45 and rng.chance(0.06):  # round other things too, or a frame would be the sign of a die
        places = [(die.centre, die.edge) for die in scene.dice] + [(at, edge) for at, *_ in scene.lookalikes[::3]]
        places = [*rng.sample(places, min(len(places), 2)), (rng.numpy.uniform(0, SIDE, 2), edge)]
        owner[camera.add_captions(rng, scene.picture, places)] = -1
    for label, (index, points) in zip(scene.dice, probes, strict=True):
        inside = points[((points >= 0) & (points < SIDE)).all(axis=1)]
        label.visible = float((owner[inside[:, 1], inside[:, 0]] == index).sum() / len(points))
        label.contrast = contrast(scene.picture, points, label) * (
            1.4 if layout.clean else 1
        )  # with less noise to beat
    return scene

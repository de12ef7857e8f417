"""Ray-marches one small solid into a sprite. Lengths are in die edges and vectors in the solid's own frame."""

import math

import numpy as np
from numba import njit

BOX, DISC, POLYHEDRON, PAWN = range(4)
Vector = tuple[float, float, float]
compiled = njit(cache=True, fastmath=True)
inlined = njit(cache=True, fastmath=True, inline="always")


@inlined
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def _along(a: Vector, b: Vector, t: float) -> Vector:
    return a[0] + t * b[0], a[1] + t * b[1], a[2] + t * b[2]


@inlined
def _unit(a: Vector) -> Vector:
    k = 1 / math.sqrt(_dot(a, a) + 1e-18)
    return a[0] * k, a[1] * k, a[2] * k


@inlined
def _row(rows: np.ndarray, i: int, at: int = 0) -> Vector:
    return rows[i, at], rows[i, at + 1], rows[i, at + 2]


@inlined
def _distance(p: Vector, shape: int, half: Vector, bevel: float, ball: float, faces: np.ndarray) -> float:
    if shape == BOX:
        x, y, z = abs(p[0]) - half[0] + bevel, abs(p[1]) - half[1] + bevel, abs(p[2]) - half[2] + bevel
        box = math.sqrt(max(x, 0) ** 2 + max(y, 0) ** 2 + max(z, 0) ** 2) + min(max(x, y, z), 0) - bevel
        return max(box, math.sqrt(_dot(p, p)) - ball)  # most game dice have their corners turned off on a ball
    radius = math.sqrt(p[0] ** 2 + p[1] ** 2)
    if shape == DISC:
        x, z = radius - half[0] + bevel, abs(p[2]) - half[2] + bevel
        return math.sqrt(max(x, 0) ** 2 + max(z, 0) ** 2) + min(max(x, z), 0) - bevel
    if shape == PAWN:
        head = math.sqrt(radius**2 + (p[2] - half[2] + ball) ** 2) - ball
        cone = (radius - half[0] * (half[2] - p[2]) / (2 * half[2])) * 0.9
        return min(head, max(cone, -p[2] - half[2]))
    furthest = -9.0
    for f in range(len(faces)):
        furthest = max(furthest, _dot(p, _row(faces, f)))
    return furthest - half[2]


@inlined
def _face_at(p: Vector, half: Vector, faces: np.ndarray) -> tuple[int, float, float]:
    scaled = (p[0] / half[0], p[1] / half[1], p[2] / half[2])
    face, best = 0, -9.0
    for f in range(len(faces)):
        facing = _dot(scaled, _row(faces, f))
        if facing > best:
            face, best = f, facing
    return face, _dot(p, _row(faces, face, 3)), _dot(p, _row(faces, face, 6))


@inlined
def _pip_at(pips: np.ndarray, face: int, u: float, v: float) -> tuple[int, float, float]:
    """The pip under a point, or -1, and the place within it in pip radii."""
    for k in range(pips.shape[1]):
        radius = pips[face, k, 2]
        if radius == 0:
            break
        a, b = u - pips[face, k, 0], v - pips[face, k, 1]
        if a * a + b * b < radius * radius:
            return k, a / radius, b / radius
    return -1, 0.0, 0.0


@inlined
def _refract(p: Vector, ray: Vector, n: Vector, faces: np.ndarray, pips: np.ndarray) -> tuple[float, float]:
    """Follows light into a clear die: whether it meets the back of a pip, and how much gets through."""
    cos = -_dot(ray, n)
    ray = _unit(_along((0.67 * ray[0], 0.67 * ray[1], 0.67 * ray[2]), n, 0.67 * cos - math.sqrt(0.55 + 0.45 * cos**2)))
    clear = 1.0
    for _ in range(3):
        step = 9.0
        for axis in range(3):
            if abs(ray[axis]) > 1e-6:
                step = min(step, (math.copysign(0.5, ray[axis]) - p[axis]) / ray[axis])
        p = _along(p, ray, step)
        face, u, v = _face_at(p, (0.5, 0.5, 0.5), faces)
        if _pip_at(pips, face, u, v)[0] >= 0:
            return clear, 0.45 * clear
        wall = _row(faces, face)
        if _dot(ray, wall) > 0.74:
            break
        ray = _along(ray, wall, -2 * _dot(ray, wall))
        clear *= 0.7
    return 0.0, clear


@inlined
def _lip(pips: np.ndarray, face: int, u: float, v: float, width: float) -> tuple[float, float]:
    """The slope of the face where it sinks towards a pip, within `width` pip radii of its rim."""
    for k in range(pips.shape[1]):
        radius = pips[face, k, 2]
        if radius == 0:
            break
        a, b = (u - pips[face, k, 0]) / radius, (v - pips[face, k, 1]) / radius
        away = math.sqrt(a * a + b * b)
        if away < 1 + width:
            slope = 0.6 * (1 - (away - 1) / width) ** 2 / away
            return a * slope, b * slope
    return 0.0, 0.0


@inlined
def _at_rim(faces: np.ndarray, face: int, a: float, b: float, depth: float, way: Vector) -> tuple[float, float]:
    """Where a line from (a, b), `depth` down a pip's hole, crosses the plane of the face. Lengths are in pip radii."""
    run = depth / max(abs(_dot(way, _row(faces, face))), 0.05)
    return a + run * _dot(way, _row(faces, face, 3)), b + run * _dot(way, _row(faces, face, 6))


@inlined
def _highlights(n: Vector, ray: Vector, highlights: np.ndarray) -> float:
    """The reflections of small bulbs, windows and ring lights."""
    total = 0.0
    for k in range(len(highlights)):
        facing = _dot(n, _unit(_along(_row(highlights, k), ray, -1.0)))
        if facing > 0.85:
            strength, width, ring = _row(highlights, k, 3)
            total += strength * math.exp(-(((math.sqrt(2 * max(1 - facing, 0)) - ring) / width) ** 2))
    return total


@inlined
def _hit(
    eye: Vector, ray: Vector, away: float, shape: int, form: np.ndarray, faces: np.ndarray
) -> tuple[bool, Vector, Vector]:
    """Whether the ray meets the solid, where, and the normal there."""
    half, bevel, ball, reach = (form[0], form[1], form[2]), form[3], form[4], form[5]
    near, far = away - reach, away + reach
    if shape != POLYHEDRON:
        for axis in range(3):
            slope = ray[axis] if abs(ray[axis]) > 1e-6 else 1e-6
            a, b = (-half[axis] - eye[axis]) / slope, (half[axis] - eye[axis]) / slope
            near, far = max(near, min(a, b)), min(far, max(a, b))
    gap, p = 1.0, eye
    for _ in range(18):
        if near > far:
            break
        p = _along(eye, ray, near)
        gap = _distance(p, shape, half, bevel, ball, faces)
        if gap < 0.004:
            break
        near += gap
    if gap >= 0.012 or near > far:
        return False, p, ray
    gradient = (
        _distance((p[0] + 0.004, p[1], p[2]), shape, half, bevel, ball, faces) - gap,
        _distance((p[0], p[1] + 0.004, p[2]), shape, half, bevel, ball, faces) - gap,
        _distance((p[0], p[1], p[2] + 0.004), shape, half, bevel, ball, faces) - gap,
    )
    return True, p, _unit(gradient)


@compiled
def march(
    side: int,
    scale: float,
    samples: int,
    to_camera: np.ndarray,
    away: float,
    shape: int,
    form: np.ndarray,
    faces: np.ndarray,
    pips: np.ndarray,
    prints: np.ndarray,
    colours: np.ndarray,
    finish: np.ndarray,
    waves: np.ndarray,
    directions: np.ndarray,
    power: np.ndarray,
    highlights: np.ndarray,
) -> np.ndarray:
    """Gives, for each pixel, the solid's own light (3), the share of the surface's light let through (3) and cover."""
    out = np.zeros((side, side, 7), np.float32)
    half = (form[0], form[1], form[2])
    gloss, shine, dent, marble, clearness, back_pips, ring, hollow = finish[:8]
    polish, pip_polish, depth, drilled, lip, dome, grain = finish[8:]
    up, ambient = _row(directions, 0), power[0]
    eye = _along((0.0, 0.0, 0.0), _row(to_camera, 2), away)
    weight, cells = 1 / samples**2, prints.shape[1]
    for row in range(side * samples):
        for column in range(side * samples):
            y, x = row // samples, column // samples
            across, down = ((column + 0.5) / samples - side / 2) / scale, ((row + 0.5) / samples - side / 2) / scale
            aim = _along(_along((-eye[0], -eye[1], -eye[2]), _row(to_camera, 0), across), _row(to_camera, 1), down)
            ray = _unit(aim)
            hit, p, n = _hit(eye, ray, away, shape, form, faces)
            if not hit:
                for c in range(3):
                    out[y, x, 3 + c] += weight
                continue
            face, u, v = _face_at(p, half, faces)
            pip, a, b = _pip_at(pips, face, u, v)
            vein, back_pip, through, shade = 0.0, 0.0, 0.0, 1.0
            if marble > 0:
                swirl = math.sin(_dot(p, _row(waves, 0)) + waves[0, 3]) + math.sin(_dot(p, _row(waves, 1)))
                vein = marble * min(max(0.4 + math.sin(_dot(p, _row(waves, 2)) + 2 * swirl) * waves[1, 3], 0), 1)
            i = min(max(int((v / (2 * half[1]) + 0.5) * cells), 0), cells - 1)
            j = min(max(int((u / (2 * half[0]) + 0.5) * cells), 0), cells - 1)
            ink = prints[face % len(prints), i, j] / 255
            if ring > 0 and abs(math.sqrt(u * u + v * v) - ring) < 0.025:
                shade = 0.72
            if grain > 0:
                shade *= 1 + grain * (math.sin(x * 12.9898 + y * 78.233) * 43758.5453 % 1 - 0.5)
            below, slope_u, slope_v = 0.0, -u * dome, -v * dome
            if pip >= 0 and drilled:
                floor_a, floor_b = _at_rim(faces, face, a, b, depth, ray)
                away_from_axis = math.hypot(floor_a, floor_b)
                if away_from_axis > 1:  # the ray meets the wall of the hole, which is not painted
                    a, b, pip = floor_a / away_from_axis, floor_b / away_from_axis, -1
                    below, slope_u, slope_v, shade = depth / away_from_axis / 2, 4 * a, 4 * b, shade * 0.6
                else:
                    a, b, below = floor_a, floor_b, depth
            elif pip >= 0:
                below, slope_u, slope_v = depth * math.sqrt(1 - a * a - b * b), a * dent, b * dent
                if a * a + b * b < hollow:
                    pip = -1
            else:
                if lip > 0:
                    lip_u, lip_v = _lip(pips, face, u, v, lip)
                    slope_u, slope_v = slope_u + lip_u, slope_v + lip_v
                if clearness > 0:
                    back_pip, through = _refract(p, ray, n, faces, pips)
            n = _unit(_along(_along(n, _row(faces, face, 3), -slope_u), _row(faces, face, 6), -slope_v))
            lit = ambient * (0.8 + 0.2 * _dot(n, up)) * (0.88 + 0.24 * _dot(p, up)) / (1 + 0.3 * below)
            glint, reflects = gloss * 0.25 * (1 + _dot(ray, n)) ** 3, pip_polish if pip >= 0 else polish
            if reflects > 0:
                glint += reflects * _highlights(n, ray, highlights)
            for lamp in range(1, 3):
                towards, unshaded = _row(directions, lamp), 1.0
                if below > 0:
                    rim_a, rim_b = _at_rim(faces, face, a, b, below, towards)
                    unshaded = min(max(0.5 + 1.6 * (1 - math.hypot(rim_a, rim_b)), 0.15), 1)
                lit += power[lamp] * max(_dot(n, towards), 0) * unshaded
                mirror = _dot(n, _unit(_along(towards, ray, -1.0)))
                if mirror > 0.8:
                    glint += gloss * (0.25 + power[lamp]) * math.exp(shine * (mirror - 1))
            for c in range(3):
                body = colours[0, c] + vein * (colours[1, c] - colours[0, c])
                if pip >= 0:
                    colour = pips[face, pip, 3 + c]
                else:
                    seen = back_pip * back_pips * pips[0, 0, 3 + c] * (0.2 + 0.8 * body)
                    colour = body * (1 - 0.75 * clearness) + seen
                    colour += ink * (colours[2, c] - colour)
                    out[y, x, 3 + c] += weight * through * clearness * body * 0.8 * (1 - ink)
                out[y, x, c] += weight * (colour * lit * shade + glint)
            out[y, x, 6] += weight
    return out

"""Scripts for the simulated table. Each action is a generator of the frames in which it happens:

stage = Stage(seed=1)
frames = chain(stage.wait(1), stage.throw([1, 2, 5]), stage.wait(1), stage.collect())
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from companion.camera.demo.kit import COCKED, TUMBLES, TURNS, Kit
from companion.camera.demo.scenery import Piece, Scenery, felt
from companion.camera.source import Frame

Frames = Iterator[Frame]
Place = Sequence[float] | np.ndarray


class Stage:
    def __init__(self, seed: int | None = 0, fps: float = 15, scenery: Scenery | None = None) -> None:
        self.scenery = scenery or Scenery(felt((640, 480)), Kit.shipped(), edge=38)
        self.random, self.fps, self.index = np.random.default_rng(seed), fps, 0
        self.edge, self.size = self.scenery.edge, self.scenery.size

    @property
    def dice(self) -> list[Piece]:
        return self.scenery.dice

    def free_places(self, count: int, across: tuple[float, float] = (0.12, 0.88)) -> list[np.ndarray]:
        """Places clear of the dice and of each other, from left to right, within these shares of the width."""
        places: list[np.ndarray] = []
        while len(places) < count:
            taken = places + [die.at for die in self.dice]
            tries = self.random.uniform((across[0], 0.14), (across[1], 0.72), (30, 2)) * self.size
            room = [min([1.6 * self.edge] + [math.dist(place, other) for other in taken]) for place in tries]
            places.append(tries[np.argmax(room)])
        return sorted(places, key=lambda place: place[0])

    def put(self, values: Sequence[int], places: Sequence[Place] | None = None) -> list[Piece]:
        """Lays dice down between two frames."""
        at = zip(values, places or self.free_places(len(values)), strict=True)
        dice = [Piece(value, np.array(place, float), int(self.random.integers(TURNS))) for value, place in at]
        self.dice.extend(dice)
        return dice

    def showing(self, values: Sequence[int]) -> list[Piece]:
        """A die on the table for each value, as far as there are any. The longest there come first."""
        found: list[Piece] = []
        for value in values:
            found += [die for die in self.dice if die.value == value and die not in found][:1]
        return found

    def wait(self, seconds: float) -> Frames:
        for _ in self._beats(seconds):
            yield self._frame()

    def throw(
        self, values: Sequence[int], places: Sequence[Place] | None = None, *, spin: float = 0, cocked: int = 0
    ) -> Frames:
        """A hand throws dice, which tumble and stop from left to right in the order given, unless placed.

        The last spins face up for `spin` seconds more, and the first `cocked` end up leaning.
        """
        release = self.size * (self.random.uniform(0.3, 0.7), 0.95)
        yield from self._reach(release, 0.2)
        dice = self.put(values, places)
        ends = [(die.value, die.at, COCKED if k < cocked else die.pose) for k, die in enumerate(dice)]
        stops = self.random.uniform(0.35, 0.7, len(dice))
        for share in self._beats(0.7 + spin):
            elapsed = share * (0.7 + spin)
            self.scenery.hand = release + np.array([0, self.size[1] * elapsed * 1.5]) if elapsed < 0.5 else None
            for die, (value, place, pose), stop in zip(dice, ends, stops, strict=True):
                self._roll(die, release, place, min(elapsed / stop, 1))
                if elapsed >= stop:
                    left = max(round((stop + spin - elapsed) * self.fps), 0) if die is dice[-1] else 0
                    die.value, die.pose = value, (pose + left) % TURNS if left else pose
            yield self._frame()

    def knock(self, die: Piece, value: int, late: int) -> Frames:
        """A late die, which ends on `late`, rolls into a resting one and turns it to `value`."""
        start, hit, end = self.size * (0.5, 1.1), die.at + np.array([0, 1.25 * self.edge]), die.at - (0, self.edge)
        (latecomer,) = self.put([late], [start])
        for mover, origin, place, face in ((latecomer, start, hit, late), (die, die.at, end, value)):
            for share in self._beats(0.25):
                self._roll(mover, origin, place, share)
                if share == 1:
                    mover.value, mover.pose = face, int(self.random.integers(TURNS))
                yield self._frame()

    def collect(self, dice: Sequence[Piece] | None = None) -> Frames:
        """A hand takes these dice, or all, one after another, and leaves."""
        for die in sorted(self.dice if dice is None else dice, key=lambda die: die.at[0]):
            yield from self._reach(die.at, 0.25 if self.scenery.hand is None else 0.12)
            self.dice.remove(die)
        yield from self._withdraw()

    def slide(self, moves: Sequence[tuple[Piece, Place]], *, hidden: bool = False) -> Frames:
        """A hand pushes each die to its place with a fingertip or, if `hidden`, under the palm."""
        grip = np.zeros(2) if hidden else np.array([-0.9, 6.0]) * self.edge
        for die, place in moves:
            yield from self._reach(die.at + grip, 0.25)
            start = die.at
            for share in self._beats(0.4):
                die.at = start + (np.array(place) - start) * share
                self.scenery.hand = die.at + grip
                yield self._frame()
            die.pose = (die.pose + int(self.random.integers(-1, 2))) % TURNS
        yield from self._withdraw()

    def show_in_palm(self, values: Sequence[int], seconds: float, *, shake: bool = False) -> Frames:
        """An open hand brings dice into view, holds them still or shakes them, and takes them away."""
        seats = np.array([(-0.7, -0.9), (0.7, -0.9), (-0.7, 0.5), (0.7, 0.5), (0, 1.8), (0, -2.2)]) * self.edge
        dice, middle = self.put(values), self.size * self.random.uniform(0.4, 0.6, 2)
        away = middle + np.array([0, self.size[1]])
        for start, end, length in ((away, middle, 0.3), (middle, middle, seconds), (middle, away, 0.3)):
            for share in self._beats(length):
                self.scenery.hand = start + (end - start) * share + self.random.normal(0, 0.3 * self.edge * shake, 2)
                for die, seat in zip(dice, seats, strict=False):
                    die.at, die.held = self.scenery.hand + seat, True
                    if shake and self.random.random() < 0.3:
                        die.value, die.pose = int(self.random.integers(1, 7)), int(self.random.integers(COCKED))
                yield self._frame()
        self.scenery.hand, self.scenery.dice = None, [die for die in self.dice if die not in dice]

    def pass_hand(self, linger: float = 0) -> Frames:
        for die in sorted(self.dice, key=lambda die: die.at[0]):
            yield from self._reach(die.at, 0.25)
        yield from self.wait(linger)
        yield from self._withdraw()

    def pass_shadow(self) -> Frames:
        for share in self._beats(1):
            self.scenery.shadow = self.size * (1.6 * share - 0.3, 0.3) if share < 1 else None
            yield self._frame()

    def change_light(self, gain: float | Sequence[float]) -> Frames:
        self.scenery.gain = np.ones(3) * gain
        yield self._frame()

    def bump(self, aim: Place) -> Frames:
        """The camera shakes and ends up aimed this many pixels from where it began the script."""
        for share in self._beats(0.3):
            self.scenery.aim = np.array(aim) + self.random.normal(0, 0.4 * self.edge * (1 - share), 2)
            yield self._frame()

    def _roll(self, die: Piece, start: np.ndarray, end: np.ndarray, share: float) -> None:
        at = start + (end - start) * (1 - (1 - share) ** 2)
        die.at, die.speed = at, (at - die.at) * (share < 1)
        die.value, die.pose = int(self.random.integers(1, 7)), TURNS + int(self.random.integers(TUMBLES))

    def _reach(self, place: np.ndarray, seconds: float) -> Frames:
        start = self._offstage(place) if self.scenery.hand is None else self.scenery.hand
        for share in self._beats(seconds):
            self.scenery.hand = start + (place - start) * share
            yield self._frame()

    def _withdraw(self) -> Frames:
        if self.scenery.hand is not None:
            yield from self._reach(self._offstage(self.scenery.hand), 0.25)
        self.scenery.hand = None

    def _offstage(self, place: np.ndarray) -> np.ndarray:
        return np.array([place[0], self.size[1] + 8 * self.edge])

    def _beats(self, seconds: float) -> list[float]:
        """The share of an action that is done at each of its frames."""
        count = math.ceil(seconds * self.fps)
        return [(beat + 1) / count for beat in range(count)]

    def _frame(self) -> Frame:
        self.index += 1
        return Frame(self.scenery.picture(), (self.index - 1) / self.fps, self.index - 1)

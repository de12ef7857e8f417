"""What children do with dice besides throwing them, as more actions for the demo's stage."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.camera.demo.kit import TURNS
from companion.camera.demo.scenery import Piece
from companion.camera.demo.stage import Frames, Place, Stage

FINGERTIPS = 5.0  # edges from the middle of the palm
CUP = 2.3  # edges: its radius


class Children(Stage):
    def values(self, count: int) -> list[int]:
        return self.random.integers(1, 7, count).tolist()

    def other_than(self, value: int) -> int:
        return int((value + self.random.integers(0, 5)) % 6 + 1)

    def set_down(self, value: int, place: Place | None = None) -> Frames:
        """A hand leaves a die behind."""
        at = self.free_places(1)[0] if place is None else np.array(place, float)
        yield from self._reach(at, 0.4)
        yield from self.wait(self.random.uniform(0.1, 0.4))
        self.put([value], [at.tolist()])
        yield from self._withdraw()

    def turn(self, dice: Sequence[Piece]) -> Frames:
        """Fingers turn these dice over, unseen under the hand, which stays at the first of them."""
        yield from self._reach(dice[0].at + np.array([0, self.edge]), 0.25)
        yield from self.wait(self.random.uniform(0.2, 0.7))
        for die in dice:
            self._lay(die, self.other_than(die.value), self._near(die, 0, 0.4))
        yield from self._withdraw()

    def flick(self, die: Piece) -> Frames:
        """A fingertip sends a die tumbling a few widths."""
        yield from self._reach(die.at + np.array([0, FINGERTIPS * self.edge]), 0.25)
        start, end, value, hand = die.at, self._near(die, 2, 4.5), self.other_than(die.value), self.scenery.hand
        for share in self._beats(0.45):
            self._roll(die, start, end, share)
            self.scenery.hand = hand + np.array([0, self.size[1] * share]) if share < 1 else None
            if share == 1:
                self._lay(die, value, end)
            yield self._frame()

    def fidget(self, die: Piece, frames: Frames) -> Frames:
        """While something else goes on, fingers from the right roll a die over and over."""
        fingers, home, period = np.rot90(self.scenery.hand_sprite).copy(), die.at, self.random.uniform(0.9, 1.6)
        rolling = False
        for count, frame in enumerate(frames):
            yield frame
            was_rolling, rolling = rolling, count / self.fps % period > period - 0.35
            if rolling:
                self._roll(die, die.at, home + self.random.normal(0, 0.3 * self.edge, 2), 0.5)
            elif was_rolling:
                self._lay(die, self.values(1)[0], die.at)
            reach = FINGERTIPS + (0.3 if rolling else 1.8)
            self.scenery.props["fingers"] = fingers, home + np.array([reach * self.edge, 0])
        self._lay(die, die.value, die.at)
        self.scenery.props.pop("fingers", None)

    def cup(self, values: Sequence[int], over: Sequence[Piece] = ()) -> Frames:
        """A cup is put down and lifted off these values. It is rattled if it goes `over` dice that lie there."""
        middle = np.mean([die.at for die in over], axis=0) if over else self.size * self.random.uniform(0.35, 0.6, 2)
        away, phase = self._offstage(middle), self.random.uniform(0, math.tau)
        yield from self._carry_cup([away + (middle - away) * share for share in self._beats(0.3)])
        self.scenery.dice = [die for die in self.dice if die not in over]
        turns = [phase + share * 4 * math.tau for share in self._beats(1.1)] if over else []
        yield from self._carry_cup([middle + 0.5 * self.edge * np.array([math.cos(t), 0.3]) for t in turns])
        yield from self._carry_cup([middle] * len(self._beats(self.random.uniform(0.4, 0.8))))
        angles = self.random.uniform(0, math.tau) + np.arange(len(values)) * math.tau / len(values)
        radius = self.edge * max(0.85, 0.25 * len(values)) * (len(values) > 1)
        self.put(values, [(middle + radius * np.array([math.cos(a), math.sin(a)])).tolist() for a in angles])
        yield from self._carry_cup([middle + (away - middle) * share for share in self._beats(0.3)])
        self.scenery.hand = None
        del self.scenery.props["cup"]

    def shake_tray(self, values: Sequence[int], seconds: float = 0.7) -> Frames:
        """The dice that lie there jump and tumble to new places, with no hand in view."""
        moves = list(zip(self.dice, [die.at for die in self.dice], self.free_places(len(values)), values, strict=True))
        for share in self._beats(seconds):
            for die, start, end, value in moves:
                self._roll(die, start, end, share)
                if share == 1:
                    self._lay(die, value, end)
            yield self._frame()

    def sway(self, frames: Frames) -> Frames:
        """While something else goes on, the camera is in someone's hands."""
        for frame in frames:
            yield frame
            self.scenery.aim = 0.02 * self.size.min() * np.sin(frame.time * np.array([2.2, 3.1]))

    def slide_in_clutter(self) -> Frames:
        """A pawn, a counter and a pencil slide in from the left and stay."""
        for name, sprite in (("pawn", self._disc(0.42, glossy=True)), ("counter", self._disc(0.55)), ("pencil", None)):
            end = self.free_places(1, (0.1, 0.3))[0] if sprite is not None else self.size * (0.25, 0.93)
            for share in self._beats(0.5):
                at = end - (self.size[0] / 2 * (1 - share) ** 2, 0)
                self.scenery.props[name] = self._pencil() if sprite is None else sprite, at
                yield self._frame()

    def _carry_cup(self, path: Sequence[np.ndarray]) -> Frames:
        sprite = self.scenery.props["cup"][0] if "cup" in self.scenery.props else self._disc(CUP)
        for at in path:
            self.scenery.props["cup"], self.scenery.hand = (sprite, at), at + np.array([0, 2.5 * self.edge])
            yield self._frame()

    def _disc(self, edges: float, glossy: bool = False) -> np.ndarray:
        radius, colour = round(edges * self.edge), self.random.integers(20, 230, 3).tolist()
        sprite, centre = np.zeros((2 * radius + 3,) * 2 + (4,), np.uint8), (radius + 1,) * 2
        cv2.circle(sprite, centre, radius, (*colour, 255), -1, cv2.LINE_AA)
        if glossy:
            cv2.circle(sprite, (radius * 3 // 4,) * 2, max(radius // 5, 1), (255,) * 4, -1, cv2.LINE_AA)
        else:
            cv2.circle(sprite, centre, radius * 3 // 4, (*(c * 0.7 for c in colour), 255), 2, cv2.LINE_AA)
        return sprite

    def _pencil(self) -> np.ndarray:
        return np.full((round(0.4 * self.edge), round(7 * self.edge), 4), (30, 190, 235, 255), np.uint8)

    def _near(self, die: Piece, least: float, most: float) -> np.ndarray:
        """A clear place in view, this many edges from the die."""
        for _ in range(50):
            angle, edges = self.random.uniform(0, math.tau), self.random.uniform(least, most)
            at = die.at + edges * self.edge * np.array([math.cos(angle), math.sin(angle)])
            clear = all(math.dist(at, other.at) > 1.5 * self.edge for other in self.dice if other is not die)
            if clear and (at > 1.2 * self.edge).all() and (at < self.size - 1.2 * self.edge).all():
                return at
        return die.at

    def _lay(self, die: Piece, value: int, at: np.ndarray) -> None:
        die.value, die.at, die.pose, die.speed = value, at, int(self.random.integers(TURNS)), np.zeros(2)

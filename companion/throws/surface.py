"""Small, cheap pictures of the table: what has changed, what is moving, and where a hand is."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.throws.colours import UNLIKE, comparable, shadow_like, skin_like, strongest, typical, unlike
from companion.vision.readings import Reading

LONG_SIDE = 224  # pixels
DARK = 16  # grey levels
FEW_SPECKS, COMBING = 4, 0.3  # more faint specks of change than this are looked into only every so many seconds
SLIPPED = 0.1  # the share of the picture that is unlike the table when the camera may have moved
# Two memories of the bare table. The quick one follows the light, and the slow one outlasts a resting hand.
SECONDS_TO_BELONG = (1.5, 10.0)


def _small(picture: np.ndarray) -> np.ndarray:
    scale = LONG_SIDE / max(picture.shape[:2])
    width, height = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    return cv2.blur(cv2.resize(cv2.resize(picture, (2 * width, 2 * height)), (width, height)), (3, 3))


def _slip(then: np.ndarray, now: np.ndarray) -> tuple[float, float] | None:
    """How far the whole picture has moved, across and down, if that explains much of what has changed."""
    reach = min(now.shape) // 6
    if not reach:
        return None
    misfit = cv2.matchTemplate(then, now[reach:-reach, reach:-reach], cv2.TM_SQDIFF)
    column, row = np.add(cv2.minMaxLoc(misfit[1:-1, 1:-1])[2], 1)
    if not misfit[row, column] < 0.7 * misfit[reach, reach]:
        return None

    def lowest(line: np.ndarray, at: int) -> float:
        before, here, after = line[at - 1 : at + 2].tolist()
        return float(reach - at - np.clip((before - after) / 2 / max(before - 2 * here + after, 1), -0.5, 0.5))

    return lowest(misfit[row], column), lowest(misfit[:, column], row)


class Surface:
    def __init__(self, picture: np.ndarray, time: float) -> None:
        self.time, self.scale = time, LONG_SIDE / max(picture.shape[:2])
        self._now = _small(picture)
        self._read = self._now.copy()  # each pixel as it was when it last changed
        self._colours = comparable(self._now)
        self._memories = [self._colours.copy() for _ in SECONDS_TO_BELONG]
        self.changed = np.zeros(self._now.shape[:2], bool)
        self._foreign, self._hand = self.changed.copy(), self.changed.copy()
        self._changed_at, self._handled_at = np.full((2, *self.changed.shape), -math.inf)
        self._noise, self._compared_at, self._began = 1.0, time, time
        self._combed_at = -math.inf
        self.stirred = self.hand_in_view = False
        self.blind_at = -math.inf

    def update(self, picture: np.ndarray, time: float) -> None:
        before, self._now, self.time = self._now, _small(picture), time
        self._noise += 0.1 * (
            min(cv2.mean(cv2.absdiff(self._now, before))[1], 1.5 * self._noise + 0.1, 3) - self._noise
        )
        self._find_changes()
        cv2.copyTo(self._now, self.changed.view(np.uint8), self._read)
        if np.count_nonzero(self.changed) < 5:  # noise, tipping over pixels that had nearly changed before
            self.changed[:] = False
        if self._now.max() < DARK:
            self.blind_at = time

    def _find_changes(self) -> None:
        difference = strongest(cv2.absdiff(self._now, self._read))
        least = int(5 + 0.035 * cv2.mean(self._now)[1] + 3 * self._noise)
        self.changed, marked = difference > least, difference > 2 * least
        self.stirred = bool(marked.any())
        self._changed_at[self.changed] = self.time
        if not self.changed.any():
            return
        beside = cv2.dilate(marked.view(np.uint8), np.ones((13, 13))).view(bool)
        specks = cv2.connectedComponents((self.changed & ~beside).view(np.uint8))[0] - 1
        # Flickering lamps speckle every frame. A white die on white paper is as faint, so specks are only put off.
        if specks > FEW_SPECKS and self.time - self._combed_at < COMBING:
            self.changed &= beside
        elif specks > FEW_SPECKS:
            self._combed_at = self.time

    @property
    def blind(self) -> bool:
        """The lights are off or the lens is covered, so dice that appear next were not seen to arrive."""
        return self.blind_at == self.time

    def find_hands(self, dice: Sequence[Reading], edge: float | None, held: Sequence[Reading]) -> None:
        """Marks what is neither table nor dice. A palm round the `held` dice is never taken for table."""
        if self.changed.any() or self.time - self._compared_at > 0.25:
            self._compared_at, self._colours = self.time, comparable(self._now)
            self._remember(self._discs(held, 5))
            self._foreign = self._find_foreign()
            if self._foreign.mean() > SLIPPED and self._follow_camera():
                self._foreign = self._find_foreign()
            width = int(min(1.6 * edge * self.scale if edge else math.inf, 0.12 * min(self.changed.shape))) | 1
            things = (self._foreign & ~self._discs(dice, 0.95)).view(np.uint8)
            # Closed, since lines in a pattern may have just the colour of the hand.
            solid = cv2.morphologyEx(things, cv2.MORPH_CLOSE, np.ones((3, 3)))
            # A palm is wider than any die; its fingers are not, but are near it.
            palm = cv2.erode(solid, np.ones((width, width)), borderValue=0)
            self._hand = (cv2.dilate(palm, np.ones((4 * width + 1,) * 2)) & things).view(bool)
            self.hand_in_view = bool(self._hand.any())
        self._handled_at[self._hand] = self.time

    def changed_near(self, x: float, y: float, reach: float) -> bool:
        return bool(self.changed[self._window(x, y, reach)].any())

    def was_there(self, die: Reading) -> bool:
        """Whether the die has lain there a second or more. A small white die on white paper makes only a faint mark."""
        face, round_it = (self._window(die.x, die.y, reach * die.edge) for reach in (0.5, 1))
        faint = self._now[round_it][..., 1].astype(int) - self._read[round_it][..., 1]
        quiet = (self._changed_at[face] < self.time - 1).all()
        return bool(quiet and faint.max(initial=0) - faint.min(initial=0) < 8 + 6 * self._noise)

    def is_pattern(self, die: Reading) -> bool:
        """Whether the table has long looked just like this here. Plain paper does even with a white die on it."""
        face = self._window(die.x, die.y, 0.5 * die.edge)
        now, then = self._colours[face], self._memories[1][face]
        if not now.size or np.abs(now / then - 1).max() > 0.1:
            return False
        return bool(die.presence < 0.9 or (then.max(axis=(0, 1)) > 1.25 * then.min(axis=(0, 1))).any())

    def touched(self, die: Reading, since: float = math.inf) -> bool:
        """Whether a hand is at the die, or was a moment ago, or has been since a time."""
        handled = self._handled_at[self._window(die.x, die.y, 1.5 * die.edge)]
        return bool((handled > min(self.time - 0.2, since)).any())

    def rolling(self, edge: float) -> bool:
        """Whether something the size of a die is moving on its own. A tumbling die is often too blurred to be read."""
        size = edge * self.scale
        if not self.changed.any():
            return False
        joined = cv2.dilate(self.changed.view(np.uint8), np.ones((int(size) | 1,) * 2))
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:]:
            window = np.s_[y : y + height, x : x + width]
            alone = max(width, height) < 6 * size and (self._handled_at[window] < self.time - 0.2).all()
            if alone and (self.changed[window] & self._foreign[window]).sum() > 0.4 * size**2:
                return True
        return False

    def under(self, die: Reading, dice: Sequence[Reading]) -> str:
        """What the die lies on: "table", "hand" (or anything else that has just come), or "either"."""
        ring = self._discs([die], 1.6) & ~self._discs(dice, 1.0)
        if ring.sum() < 4 or self._foreign[ring].mean() < 0.55:
            return "table"
        # Averages, which a patterned table keeps when the camera slips.
        colour, quick, slow = (sheet[ring].mean(axis=0)[None, None] for sheet in (self._colours, *self._memories))
        # The table's usual colour counts too: the memories may hold a hand that was there from the start.
        early = self.time - self._began < 2 * SECONDS_TO_BELONG[0] or not skin_like(colour).all()
        usual = typical(self._colours[::6, ::6]) if early else slow
        pattern, pattern_before = (
            (s[ring].std(axis=0) / s[ring].mean(axis=0)).mean() for s in (self._colours, self._memories[0])
        )
        if skin_like(colour).all() and pattern < 0.7 * pattern_before - 0.02:
            return "hand"  # it hides the table's pattern, as no shadow does
        if not all(unlike(colour, table).all() for table in (quick, slow, usual)):
            return "table"
        return "either" if shadow_like(colour, quick).all() else "hand"

    def _remember(self, spared: np.ndarray) -> None:
        for memory, seconds in zip(self._memories, SECONDS_TO_BELONG, strict=True):
            # A change of exposure or white balance is the same nearly everywhere.
            gain = typical(self._colours[::6, ::6] / memory[::6, ::6])
            cv2.transform(memory, np.diag(gain.ravel()), memory)
            # Widened, since the middle of a plain hand does not change as the hand trembles.
            busy = cv2.dilate((self._changed_at > self.time - seconds).view(np.uint8), np.ones((5, 5))).view(bool)
            cv2.copyTo(self._colours, (~(busy | spared)).view(np.uint8), memory)

    def _follow_camera(self) -> bool:
        """Moves the memories after a bump, or a patterned table would be all hand. Gives whether they moved."""
        shift = _slip(self._memories[0][..., 1], self._colours[..., 1])
        if shift:
            matrix, size = np.column_stack([np.eye(2), shift]), self.changed.shape[::-1]
            self._memories = [cv2.warpAffine(m, matrix, size, borderMode=cv2.BORDER_REPLICATE) for m in self._memories]
        return bool(shift)

    def _find_foreign(self) -> np.ndarray:
        """The pixels that are like neither memory, nor like the table where a shadow has fallen or lifted."""
        quick, slow = (unlike(self._colours, memory) for memory in self._memories)
        foreign = quick & slow
        if (at := np.flatnonzero(foreign)).size:
            colours, memory = (sheet.reshape(-1, 1, 3).take(at, axis=0) for sheet in (self._colours, self._memories[0]))
            usual = typical(self._colours[::6, ::6]).max()
            lifted = shadow_like(memory, colours) & (strongest(colours) < UNLIKE * usual)
            # On a table the colour of skin, a hand cannot be told from a shadow, and is the safer guess.
            foreign.flat[at] = (~(shadow_like(colours, memory) | lifted) | skin_like(colours)).ravel()
        return foreign

    def _window(self, x: float, y: float, reach: float) -> tuple[slice, slice]:
        left, top, right, bottom = (max(int(at * self.scale), 0) for at in (x - reach, y - reach, x + reach, y + reach))
        return np.s_[top : bottom + 1, left : right + 1]

    def _discs(self, dice: Sequence[Reading], edges: float) -> np.ndarray:
        mask = np.zeros(self.changed.shape, np.uint8)
        for die in dice:
            middle = np.multiply(die.body, self.scale)
            cv2.circle(mask, (int(middle[0]), int(middle[1])), math.ceil(edges * die.edge * self.scale), 1, -1)
        return mask.view(bool)

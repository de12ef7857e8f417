"""Frames in, throws out: the one path that live play, the demo and `companion watch` all take."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.throws.ledger import Ledger, Role
from companion.throws.messages import Progress, Throw, Wanted
from companion.throws.referee import Referee
from companion.throws.scanner import Scanner
from companion.throws.surface import Surface
from companion.vision.die import Die
from companion.vision.reader import DiceReader
from companion.vision.readings import SURE, Reading


class Lookout:
    def __init__(self, reader: DiceReader | None = None) -> None:
        self._reader = reader or DiceReader()
        self.area: Sequence[tuple[float, float]] | None = None  # corners as shares of the picture
        self.restart()

    def restart(self) -> None:
        """Forgets the table, so that the dice in the next frame are no throw."""
        self._view: tuple[object, ...] = ()
        self.progress = Progress()
        self.dice: list[Die] = []

    def see(self, picture: np.ndarray, time: float, wanted: Wanted) -> Throw | None:
        view = (picture.shape, tuple(self.area or ()))
        if view != self._view or time < self._surface.time:
            self._begin(picture, time, wanted)
            self._view = view
        if wanted.fresh_start != self._fresh_start:
            self._fresh_start: int = wanted.fresh_start
            self._ledger.start_afresh(time)
        surface, ledger = self._surface, self._ledger
        surface.update(picture, time)
        readings = self._scanner.scan(picture, surface, self._unsettled(time))
        surface.find_hands(
            readings, self._scanner.edge, [t.reading for t, on in ledger.carried.items() if on == "hand"]
        )
        ledger.update([r for r in readings if self._inside(r, picture.shape)], picture, surface, wanted.kept)
        throw = self._referee.call(wanted)
        self.progress = self._referee.progress(wanted)
        self.dice = [
            (track.reading if track.resting else track.latest).die() for track in ledger.tracks if track.seen == time
        ]
        return throw

    def _begin(self, picture: np.ndarray, time: float, wanted: Wanted) -> None:
        self._surface: Surface = Surface(picture, time)
        self._scanner, self._ledger, self._fresh_start = Scanner(self._reader), Ledger(time), wanted.fresh_start
        self._referee = Referee(self._ledger, self._surface, picture.shape)

    def _unsettled(self, time: float) -> list[Reading]:
        """The dice worth reading again though nothing has changed: those just stopped, and thrown ones in doubt."""
        stays = self._ledger.stays.items()
        doubtful = [t for t, s in stays if s.role is Role.THROWN and s.reading.confidence < SURE and time - t.since < 2]
        return [track.latest for track in self._ledger.moving + doubtful]

    def _inside(self, die: Reading, shape: Sequence[int]) -> bool:
        if not self.area:
            return True
        return cv2.pointPolygonTest(np.array(self.area, np.float32), (die.x / shape[1], die.y / shape[0]), False) >= 0

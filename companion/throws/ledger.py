"""Remembers where dice have lain, so as to tell a die that was thrown from one that was uncovered or moved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from companion.throws.surface import Surface
from companion.throws.tracks import LOST, Track, alike, apart, likeness, pair_up
from companion.vision.readings import SURE, Reading

MOST_GHOSTS = 40
SLOW_TO_SEE = 0.15  # seconds for which the reader may overlook a die that a hand has just left
PALM_PATIENCE = 5.0  # seconds: dice that stay dead still for longer are on something that has been put on the table


class Role(Enum):
    IDLE = auto()  # lying there, never seen thrown
    THROWN = auto()
    MOVED = auto()  # shows what a missing die showed, and was not seen to roll: probably that die
    SPENT = auto()  # played or asked about


@dataclass(eq=False)
class Stay:
    """One spell of one die at rest. When it is hidden, moved or taken, the stay remains as a ghost."""

    reading: Reading
    likeness: np.ndarray
    since: float
    role: Role = Role.IDLE
    throw: int = 0  # the number of the throw that it was played in
    touched: bool = False  # a hand was there as it stopped
    tumbled: bool = False
    began: float = 0.0  # when its journey was first seen
    twin: "Stay | None" = None  # the ghost that it may be
    came_from: "Stay | None" = None  # the ghost that it was followed from
    until: float = math.inf
    taken: bool = False  # a hand was there as it ended
    uncovered: float = math.inf  # when its place was first clear of hands
    gone: float = math.inf  # when it was clear that the die had left the table
    bare: bool = False  # its place has since been seen empty

    @property
    def value(self) -> int:
        return self.reading.value

    @property
    def nudged(self) -> bool:
        """Whether it is too near its twin, or stopped too soon after, to have been picked up and thrown."""
        if self.twin is None:
            return False
        under_the_hand = self.touched and self.twin.uncovered >= self.began - SLOW_TO_SEE
        return apart(self.reading, self.twin.reading) < (3 if self.jolted else 1.5 * under_the_hand)

    @property
    def bumped(self) -> bool:
        return self.twin is not None and self.jolted and not self.twin.taken

    @property
    def jolted(self) -> bool:
        return self.twin is not None and self.since - self.twin.until < 0.8


class Ledger:
    def __init__(self, time: float) -> None:
        self.tracks: list[Track] = []
        self.stays: dict[Track, Stay] = {}
        self.ghosts: list[Stay] = []
        self.carried: dict[Track, str] = {}  # at rest, but not on the table: what each is on
        self._left: dict[Track, Stay] = {}
        self._start = time

    def start_afresh(self, time: float) -> None:
        self._start = time
        for stay in (*self.stays.values(), *self.ghosts):
            stay.role, stay.throw = Role.IDLE, 0

    @property
    def moving(self) -> list[Track]:
        return [track for track in self.tracks if track not in self.stays and track not in self.carried]

    def update(self, readings: list[Reading], picture: np.ndarray, surface: Surface, kept: Sequence[int]) -> None:
        pairs = pair_up(self.tracks, readings)
        for track in list(self.tracks):
            if track in pairs:
                last_still = track.seen
                if track.follow(pairs[track], picture, surface):
                    self._end_stay(track, last_still, surface)
                if track not in self.stays:
                    track.note_journey(surface)
            elif self._overlooked(track, picture):
                track.seen = surface.time
            elif surface.time - track.seen > LOST:
                self._end_stay(track, track.seen, surface)
                self.tracks.remove(track)
                self._left.pop(track, None)
        self.tracks += [Track(reading, picture, surface) for reading in readings if reading not in pairs.values()]
        self._watch_ghosts(picture, surface)
        for track in self.tracks:
            if stay := self.stays.get(track):
                if track.reading.confidence >= min(stay.reading.confidence, SURE) or stay.role is Role.THROWN:
                    stay.reading = track.reading
            elif not track.resting or track not in pairs:
                continue
            elif stay := self._same_die(track) or self._arrival(track, readings, surface, kept):
                self.stays[track] = stay
                self.carried.pop(track, None)
                self._left.pop(track, None)

    def _overlooked(self, track: Track, picture: np.ndarray) -> bool:
        """Whether a thrown die that the reader has lost still looks just as it did."""
        if track not in self.stays or self.stays[track].role is not Role.THROWN:
            return False
        return alike(likeness(picture, track.reading, track.reading.edge), track.likeness) > 0.9

    def _end_stay(self, track: Track, time: float, surface: Surface) -> None:
        self.carried.pop(track, None)
        if stay := self.stays.pop(track, None):
            stay.until, stay.taken = time, surface.touched(stay.reading, since=time)
            stay.came_from = None  # or a chain of ghosts would grow all day
            if stay.twin:
                stay.twin.twin = None
            self.ghosts = [*self.ghosts[-MOST_GHOSTS:], stay]
            self._left[track] = stay
            track.set_off(stay.reading, time)

    def _watch_ghosts(self, picture: np.ndarray, surface: Surface) -> None:
        for ghost in self.ghosts:
            away = surface.time - ghost.until
            if ghost.bare or away < 0.3 or (surface.hand_in_view and surface.touched(ghost.reading)):
                continue
            ghost.uncovered = min(ghost.uncovered, surface.time)
            if not surface.hand_in_view or away > 1.5:
                ghost.gone = min(ghost.gone, surface.time)
            if away < 5 and ghost.gone < math.inf and not surface.blind:
                ghost.bare = alike(likeness(picture, ghost.reading, ghost.reading.edge), ghost.likeness) < 0.5

    def _same_die(self, track: Track) -> Stay | None:
        """The ghost of this very die, if it has only been out of sight."""
        for ghost in reversed(self.ghosts):
            if (gap := apart(ghost.reading, track.reading)) > 0.3:
                continue
            resemblance = alike(track.likeness, ghost.likeness)
            if track.travelled and track.tumbled:  # unless the track hopped to it from a die in a passing palm
                same = ghost.value == track.reading.value and gap < 0.1 and resemblance > 0.9 and ghost.gone == math.inf
            elif ghost.gone < track.began - SLOW_TO_SEE:  # a new die may land just where an old one lay
                same = ghost.value == track.reading.value and resemblance > 0.8 and not track.travelled
            else:
                same = ghost.value == track.reading.value or resemblance > (0.9 if track.reading.die().sure else 0.6)
            if ghost.bare:  # unless it has been thrown back, what looked like the table was a sheet laid over it
                same &= track.touched or track.was_there
            if same:
                self.ghosts.remove(ghost)
                ghost.until = ghost.uncovered = ghost.gone = math.inf
                ghost.bare = False
                return ghost
        return None

    def _arrival(self, track: Track, readings: list[Reading], surface: Surface, kept: Sequence[int]) -> Stay | None:
        """A new stay, or None while the die is in a palm."""
        stay = Stay(track.reading, track.likeness, track.since, Role.IDLE, 0, track.touched, track.tumbled, track.began)
        start = max(self._start, surface.blind_at)
        if track.was_there or track.since <= start + 0.15 or (track.began <= start and not track.travelled):
            return stay
        if not track.tumbled and surface.is_pattern(track.reading):
            return stay
        fingered = any(not ghost.bare and apart(ghost.reading, track.reading) < 0.4 for ghost in self.ghosts)
        if fingered and not track.travelled and surface.touched(track.reading):
            self.carried[track] = "either"  # perhaps an old die with a finger over some pips: wait and see
            return None
        if (under := surface.under(track.reading, readings)) != "table":
            self.carried[track] = under
            self._left.pop(track, None)
            return stay if surface.time - track.since > PALM_PATIENCE else None
        stay.came_from = self._left.get(track)
        if (last := stay.came_from) and last in self.ghosts and last.value == stay.value and not track.tumbled:
            self.ghosts.remove(last)  # followed as it slid
            stay.role, stay.throw, stay.twin = last.role, last.throw, last.twin
            return stay
        claimed = [other.twin for other in self.stays.values()]
        twins = [
            g for g in self.ghosts if g.value == stay.value and g.gone >= track.began - SLOW_TO_SEE and g not in claimed
        ]
        stay.twin = min(twins, key=lambda ghost: apart(ghost.reading, stay.reading), default=None)
        missing = kept.count(stay.value) > sum(other.value == stay.value for other in self.stays.values())
        # In a bump a track can hop to the next die, which looks like tumbling. But nobody threw it.
        stay.tumbled &= not stay.bumped
        rolled = stay.tumbled or (track.travelled and not (track.touched or stay.jolted or missing))
        if rolled or not (stay.twin or (missing and track.touched)) or (stay.twin and stay.twin.role is Role.THROWN):
            stay.role = Role.THROWN
        else:
            stay.role, stay.throw = Role.MOVED, stay.twin.throw if stay.twin else 0
        return stay

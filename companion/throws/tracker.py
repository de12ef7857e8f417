"""Follows each die from frame to frame, and reports what becomes of it as events."""

import itertools
import math
import statistics
from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from companion.throws.events import (
    Event,
    Guessed,
    Hidden,
    How,
    Left,
    NothingRead,
    Place,
    Reread,
    RestingDie,
    RolledOut,
    Settled,
)
from companion.throws.hands import HandDetector
from companion.throws.motion import MotionDetector
from companion.throws.origins import origin, pushed_from, tossed
from companion.throws.scanner import Scanner
from companion.throws.settings import Settings
from companion.throws.tracked_die import State, TrackedDie, apart, size_ratio
from companion.vision.known_dice import KnownDice
from companion.vision.readings import Reading


class DieTracker:
    def __init__(
        self,
        motion: MotionDetector,
        hands: HandDetector,
        scanner: Scanner,
        known: KnownDice,
        border: np.ndarray,
        settings: Settings,
    ) -> None:
        """`border` is the outline of the throwing area, in pixels."""
        self._motion, self._hands, self._known, self._border = motion, hands, known, border
        self._scanner, self._settings = scanner, settings
        self.dice: list[TrackedDie] = []
        self.edge: float | None = None  # of the dice that have been thrown here
        self.unwatched_until = motion.time + settings.moment_s  # a die that was there by then was not seen to arrive
        self._numbers = itertools.count(1)
        self._edges: deque[float] = deque(maxlen=known.settings.remembered_dice)
        self._displaced: deque[TrackedDie] = deque(maxlen=settings.remembered_dice)
        self._explained_at = self._settled_at = motion.time
        self._must_look_again = False
        self._events: list[Event] = []

    def having(self, *states: State) -> list[TrackedDie]:
        return [die for die in self.dice if die.state in states]

    @property
    def moving(self) -> bool:
        time = self._motion.time
        blur = self._hands.rolling_at == time and time - self._settled_at < self._settings.roll_memory_s
        return blur or any(not self._hands.touching(die.latest) for die in self._likely(State.MOVING))

    @property
    def held(self) -> bool:
        return bool(self._likely(State.IN_HAND)) or any(
            self._hands.touching(die.latest) for die in self._likely(State.MOVING)
        )

    @property
    def unsettled(self) -> bool:
        return self._must_look_again or bool(self.having(State.MOVING))

    def to_read_again(self) -> list[Reading]:
        """The dice worth reading again though nothing has changed: those just stopped, and those in doubt."""
        doubtful = [d for d in self.having(State.AT_REST) if self._recent(d) and (d.faint or not d.reading.sure)]
        return [die.latest for die in self.having(State.MOVING) + doubtful]

    def still_among(self, readings: Sequence[Reading]) -> list[Reading]:
        """Those that are where a die had already stopped in the frame before."""
        stopped = [die.latest for die in self.having(State.AT_REST, State.MOVING) if die.stopped < die.seen]
        return [r for r in readings if any(apart(r, place) <= self._settings.drift_edges for place in stopped)]

    def due(self, time: float) -> bool:
        """Whether a frame at this time could settle a die."""
        return any(self._motion.time < die.stopped + self._settings.rest_s <= time for die in self.having(State.MOVING))

    def update(self, readings: Sequence[Reading], picture: np.ndarray) -> list[Event]:
        self._events = []
        inside = [reading for reading in readings if self._room(reading) >= 0]
        self._follow_moving(self._check_resting(inside, picture), picture)
        self._watch_places()
        still = [d for d in self.having(State.MOVING, State.IN_HAND) if self._is_still(d)]
        for die in [die for die in still if not self._return(die, picture)]:
            self._settle(die, readings, picture.shape)
        self._reread(picture.shape)
        self._note_unread()
        self._look_again(picture)
        return self._events

    def _likely(self, state: State) -> list[TrackedDie]:
        return [die for die in self.having(state) if die.latest.presence > self._settings.likely_presence]

    def _recent(self, die: TrackedDie) -> bool:
        return self._motion.time - die.stopped < self._settings.reread_s

    def _is_still(self, die: TrackedDie) -> bool:
        return die.seen == self._motion.time >= die.stopped + self._settings.rest_s

    def _room(self, die: Reading) -> float:
        """Edges from the border of the throwing area, negative outside it."""
        return cv2.pointPolygonTest(self._border, (die.x, die.y), True) / die.edge

    def _check_resting(self, readings: list[Reading], picture: np.ndarray) -> list[Reading]:
        """Looks for each die where it lay. Gives the readings that are of no such die."""
        time, spare = self._motion.time, list(readings)
        for die in self.having(State.AT_REST) + self.having(State.COVERED):
            there = next((reading for reading in spare if die.may_lie_at(reading, picture)), None)
            same_value = there is not None and there.value == die.reading.value
            if die.state is State.COVERED:
                if die.reported and there and same_value and die.looks_the_same(picture, there):
                    spare.remove(there)
                    die.stay(there, time)
                    # A glimpse of it may have started a track, which would now jump to some other die.
                    self.dice = [
                        d
                        for d in self.dice
                        if d.state is not State.MOVING or not _only_seen_at(d, there, self._settings)
                    ]
                    self._report_return(die, *self._hands.cover(there))
            elif there and (same_value or there is die.latest or die.looks_the_same(picture, there)):
                spare.remove(there)
                die.stay(there, time)
            elif any(apart(r, die.reading) < 1 for r in spare) or not die.looks_the_same(picture):
                # In a jolt a die may flicker back into its place, but it set off when it first vanished.
                if not 0 < time - die.hidden_at < self._settings.push_s:
                    die.hidden_at = time
                die.state, die.vacant_since = State.COVERED, math.inf
                die.hidden_by_hand = self._hands.touched(die.reading)
                if die.reported:
                    self._events.append(Hidden(die.reported.number, die.hidden_by_hand))
        return spare

    def _follow_moving(self, readings: list[Reading], picture: np.ndarray) -> None:
        settings = self._settings
        dice = self.having(State.MOVING, State.IN_HAND)
        pairs = _pair_up(dice, readings, settings)
        for die in dice:
            if die in pairs:
                die.follow(pairs[die], picture)
            elif self._motion.time - die.seen > settings.moment_s:
                self._lose(die)
        self.dice += [
            TrackedDie(r, picture, self._motion, self._hands, settings) for r in readings if r not in pairs.values()
        ]

    def _lose(self, die: TrackedDie) -> None:
        settings = self._settings
        if die.journey.rolled and self._hands.touched(die.latest):
            die.state, die.hidden_at = State.COVERED, die.seen  # before it could settle
            return
        self.dice.remove(die)
        self._must_look_again |= self._motion.time - self._settled_at < settings.quiet_s
        near = min(settings.step_edges, self._room(die.journey.first))
        if die.journey.free_edges > settings.roll_edges and self._room(die.latest) < near:
            self._events.append(RolledOut())

    def _watch_places(self) -> None:
        """A die has left once its place is empty and no hand in view can still be holding it."""
        settings = self._settings
        motion, hands = self._motion, self._hands
        for die in self.having(State.COVERED):
            place = die.reading
            if not (hands.touching(place) or motion.changed_near(place.x, place.y, 0.5 * place.edge)):
                die.vacant_since = min(die.vacant_since, motion.time)
            patience = settings.patience_s if hands.in_view else settings.moment_s
            if motion.time - die.vacant_since >= patience and not any(
                die.hidden_at <= other.journey.began < die.vacant_since + patience
                for other in self.having(State.MOVING, State.IN_HAND)
            ):
                die.state = State.GONE
                self._known.remember([die.reading.die()] if die.reported else [])
                if die.reported:
                    self._events.append(Left(die.reported.number))
        missing = sorted(self.having(State.GONE, State.COVERED), key=lambda die: die.hidden_at)
        for die in missing[: -settings.remembered_dice]:
            self.dice.remove(die)

    def _return(self, die: TrackedDie, picture: np.ndarray) -> bool:
        """Recognises a die that was only out of sight: under a sheet, say, or out of focus."""
        missing = {old.reading.value for old in self.having(State.COVERED) if old.reported}
        for old in reversed(self.having(State.COVERED, State.GONE)):
            if not old.reported or apart(old.reading, die.reading) > self._settings.same_place_edges:
                continue
            if old.state is State.GONE and old.reading.value in missing:
                continue  # the missing die is the likelier one, moved to where this one used to lie
            # A new die may land just where an old one lay.
            rolled = die.journey.rolled if old.hidden_by_hand else die.journey.free_edges > self._settings.roll_edges
            if rolled and die.journey.began > old.vacant_since:
                continue
            unsure = not (old.reading.sure and die.reading.sure)
            if (old.reading.value == die.reading.value or unsure) and old.looks_the_same(picture, die.reading):
                self.dice.remove(die)
                old.stay(die.latest, die.seen)
                self._report_return(old, die.journey.covered_s, die.journey.rattled)
                return True
        return False

    def _report_return(self, die: TrackedDie, covered_s: float, rattled: bool) -> None:
        die.state, time = State.AT_REST, self._motion.time
        if die.reported:
            self._events.append(Settled(die.reported, How.RETURNED, time, time, covered_s, rattled))

    def _settle(self, die: TrackedDie, readings: Sequence[Reading], shape: Sequence[int]) -> None:
        settings = self._settings
        self._resume(die)
        journey, hands, waited = die.journey, self._hands, self._motion.time - die.stopped
        missing = [old for old in self.having(State.COVERED) if old.reported]
        # A faint mark that was always there is probably no die, and so cannot have become a clear one.
        how, old = origin(die, [old for old in missing if die.faint or old.arrived or not old.faint], settings)
        if self._was_lying(die) and not old:
            how = How.FOUND
        elif hands.in_palm(die.reading, readings) or (how is not How.ROLLED and hands.holding(die.reading)):
            if waited < settings.long_wait_s:
                self._must_look_again |= die.state is State.MOVING
                die.state = State.IN_HAND
                journey.held = waited > settings.cover_s
                return
            how = how if old else How.SET_DOWN
        elif old and journey.rolled and hands.touching(old.reading) and waited < settings.together_s:
            return  # the old die may yet turn out to be under the hand
        die.settle(arrived=how is not How.FOUND)
        self._must_look_again |= die.arrived
        if how is not How.ROLLED and not old and self._odd_size(die):
            return
        struck = None
        if old:
            self.dice.remove(old)
            self._displaced.append(old)
        elif how is not How.FOUND:
            hit = (other for other in self._displaced if not other.hidden_by_hand and pushed_from(die, other, settings))
            struck = next((other.reported.number for other in hit if other.reported), None)
            self._learn_size(die.reading)
        die.reported = self._summary(die, old.reported.number if old and old.reported else next(self._numbers), shape)
        self._settled_at = self._motion.time
        started = journey.released if how is How.ROLLED else journey.began
        cover = journey.covered_s, journey.rattled
        self._events.append(
            Settled(die.reported, how, started, die.stopped, *cover, struck, bool(old and tossed(die, old, settings)))
        )

    def _resume(self, die: TrackedDie) -> None:
        """A die that a hand covered just as it landed is still a thrown die when the hand lifts."""
        for old in self.having(State.COVERED):
            there = (
                apart(old.reading, die.reading) < self._settings.roll_edges and old.reading.value == die.reading.value
            )
            if there and not old.reported and not die.journey.rolled:
                die.journey = old.journey
                self.dice.remove(old)

    def _was_lying(self, die: TrackedDie) -> bool:
        journey = die.journey
        travelled = journey.free_edges > self._settings.roll_edges
        tumbled = travelled and (journey.tumbled or journey.turns > 0)
        if journey.overlooked or (journey.began <= self.unwatched_until and not tumbled):
            return True
        background = self._hands.background
        if die.faint and not journey.moves and background.new_share(die.reading) < self._settings.small_share:
            return True
        return not travelled and background.is_pattern(die.reading)

    def _odd_size(self, die: TrackedDie) -> bool:
        """Whether it is far from the size of this table's dice, like a cup's floor, and no new set of dice."""

        def alike(edge: float) -> bool:
            return size_ratio(edge, die.reading.edge) < self._settings.odd_size_ratio

        others = [other for other in self.having(State.MOVING, State.IN_HAND) if other is not die]
        newcomers = others + [d for d in self.having(State.AT_REST) if d.reported and self._recent(d)]
        return bool(self.edge and not alike(self.edge) and not any(alike(d.reading.edge) for d in newcomers))

    def _learn_size(self, die: Reading) -> None:
        if die.sure:
            self._edges.append(die.edge)
            self.edge = max(min(self._edges), statistics.median(self._edges) / self._settings.same_die_ratio)

    def _summary(self, die: TrackedDie, number: int, shape: Sequence[int]) -> RestingDie:
        read = die.reading.die()
        others = [other.reading.die() for other in self.having(State.AT_REST) if other is not die]
        sure = die.sure and not self._known.is_cocked(read, others, shape)
        return _resting(number, die.reading, sure, die.faint, shape)

    def _reread(self, shape: Sequence[int]) -> None:
        for die in self.having(State.AT_REST):
            if not (was := die.reported):
                continue
            read = die.reading.value, die.sure, die.faint
            if self._recent(die):
                # A die that has just settled beside it may show it up as cocked.
                if read == (was.value, was.sure, was.faint) and self._settled_at < self._motion.time:
                    continue
            elif not read[1] or read[0] == was.value:
                continue
            now = self._summary(die, was.number, shape)
            if (now.value, now.sure, now.faint) != (was.value, was.sure, was.faint):
                die.reported = now
                self._events.append(Reread(now))

    def _note_unread(self) -> None:
        time, rolling_at = self._motion.time, self._hands.rolling_at
        if self._events or self.having(State.MOVING, State.IN_HAND):
            self._explained_at = time
        elif self._explained_at + self._settings.roll_memory_s < rolling_at < time - self._settings.quiet_s:
            self._explained_at = time
            self._events.append(NothingRead())
            self._must_look_again = True

    def _look_again(self, picture: np.ndarray) -> None:
        """Once a throw has landed, reports whatever else came with it, in case the throw is short of dice."""
        if not self._must_look_again or self.moving:
            return
        self._must_look_again = False
        tracked = self.having(State.AT_REST, State.MOVING, State.IN_HAND)
        edges = [die.reading.edge for die in tracked if die.arrived and self._recent(die)]
        edge = (
            statistics.median(edges) if edges else self.edge or self._settings.usual_edge_share * min(picture.shape[:2])
        )
        # Beside dice that have landed, one that seems to lie on a hand that nobody found may only be in a shadow.
        unheld = [die.reading for die in self.having(State.IN_HAND) if edges and not self._hands.touched(die.reading)]
        guesses = [
            _resting(next(self._numbers), guess, False, guess.promise < self._settings.guess_promise, picture.shape)
            for guess in unheld + self._scanner.look_again(picture, edge, [die.latest for die in tracked])
            if self._room(guess) >= 0
        ]
        if guesses:
            self._events.append(Guessed(tuple(guesses)))


def _resting(number: int, die: Reading, sure: bool, faint: bool, shape: Sequence[int]) -> RestingDie:
    place = Place(die.x / shape[1], die.y / shape[0], die.edge / shape[1])
    return RestingDie(number, die.value, sure, die.x, die.y, die.edge, faint, place)


def _only_seen_at(die: TrackedDie, place: Reading, settings: Settings) -> bool:
    return max(apart(die.journey.first, place), apart(die.latest, place)) <= settings.same_place_edges


def _pair_up(dice: Sequence[TrackedDie], readings: Sequence[Reading], settings: Settings) -> dict[TrackedDie, Reading]:
    """The reading that continues each die, nearest first."""
    gaps = [
        (gap + settings.same_place_edges * (die.latest.value != reading.value and gap > settings.drift_edges), d, r)
        for d, die in enumerate(dice)
        for r, reading in enumerate(readings)
        if (gap := apart(die.latest, reading)) < settings.step_edges
        and size_ratio(die.latest.edge, reading.edge) < settings.same_die_ratio
    ]
    pairs: dict[TrackedDie, Reading] = {}
    for _, d, r in sorted(gaps):
        if dice[d] not in pairs and readings[r] not in pairs.values():
            pairs[dice[d]] = readings[r]
    return pairs

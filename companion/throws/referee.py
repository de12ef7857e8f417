"""Decides, from the dice at rest, when there is a throw to play or to ask about."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from companion.throws.ledger import Ledger, Role, Stay
from companion.throws.messages import Progress, Throw, Wanted
from companion.throws.surface import Surface
from companion.throws.tracks import apart
from companion.vision.cocked import cocked
from companion.vision.die import Die

TOGETHER = 1.0  # seconds within which dice that stop came from one hand
STRAY = 3.0  # a die that lay this long before a full throw is no part of it
SECOND_LOOK = 0.45  # seconds for an unsure die to become clear; four times as long while a hand is at it


def dice_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _values(stays: Sequence[Stay]) -> tuple[int, ...]:
    return tuple(stay.value for stay in _left_to_right(stays))


def _left_to_right(stays: Sequence[Stay]) -> list[Stay]:
    return sorted(stays, key=lambda stay: stay.reading.x)


def _without(stays: Sequence[Stay], values: Sequence[int]) -> list[Stay]:
    """The stays that are left when one is set aside for each value."""
    rest = list(stays)
    for value in values:
        if found := next((stay for stay in rest if stay.value == value), None):
            rest.remove(found)
    return rest


def _only_shifted(stays: Sequence[Stay]) -> bool:
    """Whether these are the same dice as before: nudged, pushed together, or seen by a camera that was bumped."""
    if any(stay.twin is None or stay.tumbled for stay in stays):
        return False
    if all(stay.nudged and stay.role is Role.MOVED for stay in stays):
        return True
    if len(stays) == 1:
        return False
    shifts = np.array([(s.reading.x - s.twin.reading.x, s.reading.y - s.twin.reading.y) for s in stays if s.twin])
    huddled = all(s.touched and any(apart(s.reading, o.reading) < 1.6 for o in stays if o is not s) for s in stays)
    return huddled or bool(np.ptp(shifts, axis=0).max() < 0.5 * stays[0].reading.edge)


class Referee:
    def __init__(self, ledger: Ledger, surface: Surface, shape: Sequence[int]) -> None:
        self._ledger, self._surface, self._shape = ledger, surface, shape
        self._number = 0
        self._played: list[Stay] = []
        self._asked: list[Stay] = []  # the clear dice of a question: throwing the unclear ones again completes them
        self._waiting: list[Stay] = []  # a full throw that has not been called yet
        self._seen: deque[Die] = deque(maxlen=9)

    def progress(self, wanted: Wanted) -> Progress:
        if not wanted.dice:
            return Progress()
        thrown = self._lying(Role.THROWN)
        if self._unsettled():
            return Progress("Watching the dice")
        if 0 < len(thrown) < wanted.dice and any(stay not in self._asked for stay in thrown):
            return Progress(f"I see {len(thrown)} of {wanted.dice} dice", landed=_values(thrown))
        idle = _without(self._lying(Role.IDLE, Role.MOVED), wanted.kept)
        offered = len(idle) == wanted.dice and not any(stay.throw for stay in idle)
        return Progress(f"Throw {dice_words(wanted.dice)}", lying=_values(idle) if offered else ())

    def call(self, wanted: Wanted) -> Throw | None:
        now = self._surface.time
        for stay in self._lying(Role.THROWN, Role.MOVED):
            if not wanted.dice or (stay.role is Role.MOVED and now - stay.since > 2 * STRAY):
                stay.role = Role.SPENT if stay.throw else Role.IDLE
        waiting, self._waiting = self._waiting, []
        if len(waiting) == wanted.dice and all(stay.role is Role.THROWN for stay in waiting):
            if any(stay.taken and stay.until < now for stay in waiting):
                return self._decide(waiting, "", wait=False)  # a hand has come for them, so this is all there is to see
            if all(stay.until > now for stay in waiting):
                self._waiting = waiting
        thrown, moved = self._lying(Role.THROWN), self._lying(Role.MOVED)
        if not (thrown or moved):
            return None
        if len(thrown) >= wanted.dice:
            self._waiting = thrown
        last = max(stay.since for stay in thrown + moved)
        if (now - last < 1.5 and self._unsettled()) or (now - last < 0.6 and self._rolling(thrown + moved)):
            return None
        if knocked := self._knocked_over(thrown, wanted):
            return knocked
        if len(thrown) > wanted.dice:
            return self._too_many(thrown, wanted, last)
        if len(thrown) == wanted.dice:
            return self._decide(thrown, "")
        return self._make_up(thrown, moved, wanted)

    def _lying(self, *roles: Role) -> list[Stay]:
        """Those seen in this very frame, oldest first."""
        stays = (s for track, s in self._ledger.stays.items() if s.role in roles and track.seen == self._surface.time)
        return sorted(stays, key=lambda stay: stay.since)

    def _unsettled(self) -> bool:
        return any(track.latest.presence > 0.8 for track in self._ledger.moving)

    def _rolling(self, stays: list[Stay]) -> bool:
        return self._surface.rolling(stays[0].reading.edge)

    def _too_many(self, thrown: list[Stay], wanted: Wanted, last: float) -> Throw | None:
        likely = [stay for stay in thrown if stay.reading.presence > 0.85 or stay.tumbled]
        recent = [stay for stay in likely if last - stay.since < STRAY and stay not in self._asked]
        for chosen in (likely, recent):
            if len(chosen) == wanted.dice:
                return self._decide(chosen, "")
        best = sorted(thrown, key=lambda stay: (stay in recent, stay.reading.confidence))[-wanted.dice :]
        return self._decide(best, f"I see {dice_words(len(thrown))}, but this throw is of {dice_words(wanted.dice)}.")

    def _make_up(self, thrown: list[Stay], moved: list[Stay], wanted: Wanted) -> Throw | None:
        """Too few dice are known to be thrown, but a thrown die can happen to show what a missing one showed."""
        moved = [stay for stay in moved if not (thrown and stay.bumped)]
        short, others = wanted.dice - len(thrown), _without(moved, wanted.kept)
        with_them = [stay for stay in moved if any(abs(stay.since - other.since) < TOGETHER for other in thrown)]
        if len(_without(with_them, wanted.kept)) == short:
            return self._decide(thrown + _without(with_them, wanted.kept), "")
        if len(with_them) >= short:
            return self._decide(
                thrown + with_them[-short:], "I can't tell which dice were thrown and which were moved."
            )
        others = [stay for stay in others if not (thrown and stay.nudged)]
        if len(others) >= short:
            return self._decide(thrown + others[-short:], "I didn't see all these dice roll. Were they thrown?")
        return None

    def _knocked_over(self, thrown: list[Stay], wanted: Wanted) -> Throw | None:
        """The question to ask when a die of the last throw has turned over with no hand near."""
        claimed = [stay.twin for stay in self._ledger.stays.values() if stay.role is Role.MOVED]
        for ghost in self._ledger.ghosts:
            if ghost not in self._played or not ghost.throw or ghost.taken or ghost in claimed:
                continue
            near = [s for s in thrown if 0 <= s.since - ghost.until < 1.2 and apart(s.reading, ghost.reading) < 2.5]
            if not near or not (len(thrown) > len(near[:1]) or any(s.throw for s in self._ledger.stays.values())):
                continue
            victim = max(near, key=lambda stay: (stay.came_from is ghost, stay.began))
            victim.role, victim.throw, ghost.throw = Role.SPENT, ghost.throw, 0
            self._played[self._played.index(ghost)] = victim
            if victim.value == ghost.value:
                continue
            rest = [stay for stay in thrown if stay is not victim]
            if len(rest) >= wanted.dice:
                return self._decide(
                    rest[-wanted.dice :], "A die that was lying there has been knocked over.", wait=False
                )
            values, changed = tuple(stay.value for stay in self._played), self._played.index(victim)
            return Throw(values, "A die was knocked over after it had been played.", (changed,), corrects=True)
        return None

    def _decide(self, chosen: list[Stay], doubt: str, wait: bool = True) -> Throw | None:
        chosen = _left_to_right(chosen)
        if _only_shifted(chosen):
            for stay in chosen:
                stay.role, stay.throw = Role.SPENT, stay.twin.throw if stay.twin else 0
            return None
        dice = [stay.reading.die() for stay in chosen]
        unsure = [k for k, die in enumerate(dice) if not die.sure or cocked(die, [*self._seen, *dice], self._shape)]
        for stay in (chosen[k] for k in unsure):
            patience = SECOND_LOOK * (4 if self._surface.touched(stay.reading) else 1)
            if wait and self._surface.time - stay.since < patience:
                return None
        if all(stay.twin and stay.touched and not stay.tumbled for stay in chosen) or (
            doubt and all(stay.role is Role.MOVED for stay in chosen)
        ):
            doubt = "These show the same as before, and I didn't see them roll. Was it a new throw?"
        stayed = [s for s in self._ledger.stays.values() if s.throw and s.throw == self._number and s not in chosen]
        throw = Throw(_values(chosen), doubt or _unclear(len(unsure)), tuple(unsure), _values(stayed))
        self._close(chosen, [s for k, s in enumerate(chosen) if k not in unsure] if unsure and not doubt else [])
        self._seen.extend(dice)
        return throw

    def _close(self, chosen: list[Stay], still_open: list[Stay]) -> None:
        self._number += 1
        for stay in (*self._ledger.stays.values(), *self._ledger.ghosts):
            if stay.role in (Role.THROWN, Role.MOVED):
                stay.role = Role.SPENT
        for stay in chosen:
            stay.role, stay.throw = Role.THROWN if stay in still_open else Role.SPENT, self._number
        self._played, self._asked, self._waiting = chosen, still_open, []


def _unclear(count: int) -> str:
    return {0: "", 1: "One die is cocked or hard to read."}.get(count, f"{count} dice are cocked or hard to read.")

"""Groups the dice that lie uncounted into handfuls: those that came from one hand or cup at one moment."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.throws.events import How, RestingDie, Settled
from companion.throws.messages import Wanted
from companion.throws.settings import SETTINGS

UNSEEN = (How.UNCOVERED, How.APPEARED, How.SLID_IN)  # new dice that may have rolled where the camera did not see
NOT_SEEN_TO_ROLL = "I didn't see all these dice roll. Were they thrown?"
SAME_AS_BEFORE = "These show the same as before, and I didn't see them roll. Was it a new throw?"


@dataclass(eq=False)
class KnownDie:
    """What the collector knows of one die."""

    die: RestingDie
    arrival: Settled  # how it came to be a candidate for a throw
    before: RestingDie | None = None  # where it lay until then
    candidate: bool = True  # for the next throw
    done: bool = False  # it was played, asked about or set aside, and still shows that value
    turned_from: int | None = None  # what it showed as thrown, if fingers have turned it since
    in_view: bool = True
    left: bool = False

    @property
    def rolled(self) -> bool:
        return self.arrival.how is How.ROLLED

    @property
    def value(self) -> int:
        return self.turned_from or self.die.value


@dataclass
class Handful:
    dice: list[KnownDie]
    doubt: str = ""  # why they may not have been thrown
    # Dice that moved at the same moment. One of them may be a thrown die that was not recognised as such.
    unseen: list[KnownDie] = field(default_factory=list)
    handled: list[KnownDie] = field(default_factory=list)

    @property
    def started(self) -> float:
        return max(known.arrival.started for known in self.dice)

    @property
    def stopped(self) -> float:
        return max(known.arrival.stopped for known in self.dice)


def left_to_right(dice: Iterable[KnownDie]) -> list[KnownDie]:
    return sorted(dice, key=lambda known: known.die.x)


def values(dice: Iterable[KnownDie]) -> tuple[int, ...]:
    return tuple(known.value for known in left_to_right(dice))


def handfuls(candidates: Sequence[KnownDie], wanted: Wanted) -> list[Handful]:
    """Newest first. Dice that were only handled are in none."""
    rest = sorted(candidates, key=lambda known: (known.rolled, known.arrival.started), reverse=True)
    found, strays = [], []
    while rest:
        group = [k for k in rest if abs(k.arrival.started - rest[0].arrival.started) <= SETTINGS.together_s]
        rest = [known for known in rest if known not in group]
        rolled = [known for known in group if known.rolled]
        unseen = [known for known in group if known.arrival.how in UNSEEN]
        handled = [known for known in group if known not in rolled + unseen]
        if rolled:  # beside thrown dice, one that repeats a value by chance is likelier than one put back
            repeats = [k for k in handled if k.arrival.how is How.PUT_BACK and k.value not in wanted.kept]
            found.append(Handful(rolled, "", unseen + repeats, [known for known in handled if known not in repeats]))
        elif handful := _without_rolling(unseen, handled, wanted):
            found.append(handful)
        else:
            strays += [known for known in group if known.arrival.how in (*UNSEEN, How.SET_DOWN)]
    for handful in found:  # a die that was thrown back in may not have been seen to roll
        handful.handled += [known for known in strays if known.arrival.started > handful.started]
    return sorted(found, key=lambda handful: -handful.started)


def _without_rolling(unseen: list[KnownDie], handled: list[KnownDie], wanted: Wanted) -> Handful | None:
    """Dice from under a cup, or from between two frames of a slow camera. One die alone could be either, or a spare."""
    changed = unseen + [known for known in handled if known.arrival.how is not How.RETURNED]
    if len(rattled := [known for known in changed if known.arrival.rattled]) > 1:
        return Handful(rattled, handled=[known for known in unseen + handled if known not in rattled])
    if len(unseen) > 1 or (unseen and wanted.dice == 1):
        put_back = Counter(values(unseen)) <= Counter(wanted.kept)
        clear = len(unseen) > 1 and not put_back and all(_from_cup_or_between_frames(k.arrival) for k in unseen)
        return Handful(unseen, "" if clear else NOT_SEEN_TO_ROLL, handled=handled)
    if len(changed) < 2 or len(changed) not in wanted.counts:
        return None
    if unseen or any(known.arrival.how in (How.TURNED, How.SET_DOWN) for known in changed):
        return Handful(changed, NOT_SEEN_TO_ROLL)
    repeated = all(known.arrival.how in (How.SLID, How.PUT_BACK) for known in changed)
    return Handful(changed, SAME_AS_BEFORE) if repeated and _rearranged(changed) else None


def _from_cup_or_between_frames(arrival: Settled) -> bool:
    """A hand that was only beside a die, and neither covered nor carried it, did not put it there."""
    beside = arrival.how is How.UNCOVERED and not arrival.covered_s
    return arrival.how is How.APPEARED or beside or arrival.covered_s >= SETTINGS.cup_s


def _rearranged(slid: list[KnownDie]) -> bool:
    """Whether these dice did more than shift as one, or get pushed together, or get moved one after another."""
    now, before = [known.die for known in slid], [known.before or known.die for known in slid]
    shifts = [complex(a.x - b.x, a.y - b.y) / a.edge for a, b in zip(now, before, strict=True)]
    starts = [known.arrival.started for known in slid]
    return (
        max(starts) - min(starts) <= SETTINGS.push_s
        and max(abs(a - b) for a in shifts for b in shifts) > SETTINGS.rearranged_edges
        and _spread(now) > SETTINGS.gathered_ratio * _spread(before)
    )


def _spread(dice: list[RestingDie]) -> float:
    return statistics.fmean(a.edges_from(b) for a in dice for b in dice)

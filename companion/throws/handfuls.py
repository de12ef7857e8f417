"""Groups the uncounted dice into handfuls: those that came from one hand, cup or shake of a tray."""

import statistics
from collections import Counter
from dataclasses import dataclass, field

from companion.messages import Words, msg
from companion.throws.events import How, RestingDie
from companion.throws.ledger import KnownDie, Ledger, values
from companion.throws.messages import Wanted
from companion.throws.settings import Settings

UNSEEN = (How.UNCOVERED, How.APPEARED, How.SLID_IN)  # new dice that may have rolled where the camera did not see
NOT_SEEN_TO_ROLL = msg("I didn't see all these dice roll. Were they thrown?")
SAME_AS_BEFORE = msg("These show the same as before, and I didn't see them roll. Was it a new throw?")


@dataclass
class Handful:
    dice: list[KnownDie]
    doubt: Words = ""  # why they may not have been thrown
    unseen: list[KnownDie] = field(default_factory=list)  # arrived with them, and count if the throw needs them
    handled: list[KnownDie] = field(default_factory=list)  # moved with them, and count only by a question
    shaken: bool = False

    @property
    def started(self) -> float:
        return max(known.arrival.started for known in self.dice)

    @property
    def stopped(self) -> float:
        return max(known.arrival.stopped for known in self.dice)


def handfuls(ledger: Ledger, wanted: Wanted, settings: Settings) -> list[Handful]:
    """Newest first. Dice that were only handled are in none."""
    if shaken := _shaken(ledger, wanted, settings):
        return [shaken]
    rest = sorted(ledger.candidates, key=lambda known: (known.rolled, known.arrival.started), reverse=True)
    found, strays = [], [known for known in ledger.in_view if known.how is How.FOUND and not known.counted]
    while rest:
        group = [k for k in rest if abs(k.arrival.started - rest[0].arrival.started) <= settings.together_s]
        rest = [known for known in rest if known not in group]
        rolled = [known for known in group if known.rolled]
        unseen = [known for known in group if known.how in UNSEEN]
        handled = [known for known in group if known not in rolled + unseen]
        if rolled:  # beside thrown dice, one that repeats a value by chance is likelier than one put back
            repeats = [known for known in handled if known.how is How.PUT_BACK and known.value not in wanted.kept]
            found.append(Handful(rolled, "", unseen + repeats, [known for known in handled if known not in repeats]))
        elif handful := _without_rolling(unseen, handled, wanted, settings):
            found.append(handful)
        else:
            strays += [known for known in group if known.how in (*UNSEEN, How.SET_DOWN)]
    for handful in found:  # a die that was noticed late, or thrown back in, may not have been seen to roll
        first = min(known.arrival.started for known in handful.dice)
        handful.handled += [known for known in strays if known.arrival.started > first]
    return sorted(found, key=lambda handful: -handful.started)


def _shaken(ledger: Ledger, wanted: Wanted, settings: Settings) -> Handful | None:
    """Dice that all left their places at once and landed anew, as in a tray, box or dome.

    The tracker takes some of them for the old dice and some for new ones, so they are matched only by number.
    """
    moved = [known for known in ledger.candidates if known.how is not How.RETURNED]
    times = [known.set_off for known in moved if known.set_off is not None and known.arrival.tossed]
    if not times:
        return None
    began = max(times)
    landed = [known for known in moved if known.arrival.stopped >= began - settings.push_s]
    # A die that never came to rest after the last shake set off then.
    set_off = [
        known
        for known in ledger.dice
        if known.set_off is not None
        and (abs(known.set_off - began) <= settings.push_s or (known.arrival.tossed and known in landed))
    ]
    expected = len([known for known in ledger.in_view if known.counted]) if wanted.any_number else wanted.dice
    if len(set_off) < max(len(landed), expected) or not any(_changed_face(known, len(set_off)) for known in landed):
        return None
    tumbled = [known for known in landed if known.how in (How.ROLLED, How.KNOCKED) or known.arrival.tossed]
    others = [known for known in landed if known not in tumbled]
    nudged = [known for known in others if known.before and known.die.edges_from(known.before) < settings.roll_edges]
    if len(nudged) >= len(tumbled):
        return None  # a bump
    unseen = [known for known in others if known.how in UNSEEN]
    return Handful(tumbled, "", unseen, [known for known in others if known not in unseen], shaken=True)


def _changed_face(known: KnownDie, dice: int) -> bool:
    """Fingers can flick one die, but not several at once."""
    return known.how in (How.KNOCKED, How.ROLLED) or (dice > 1 and not known.counted)


def _without_rolling(
    unseen: list[KnownDie], handled: list[KnownDie], wanted: Wanted, settings: Settings
) -> Handful | None:
    """Dice from under a cup, or from between two frames of a slow camera. One die alone could be either, or a spare."""
    changed = unseen + [known for known in handled if known.how is not How.RETURNED]
    if len(rattled := [known for known in changed if known.arrival.rattled]) > 1:
        return Handful(rattled, handled=[known for known in unseen + handled if known not in rattled])
    if len(unseen) > 1 or (unseen and (wanted.dice == 1 or wanted.any_number)):
        put_back = Counter(values(unseen)) <= Counter(wanted.kept)
        clear = len(unseen) > 1 and not put_back and not any(_may_be_placed(known, settings) for known in unseen)
        return Handful(unseen, "" if clear else NOT_SEEN_TO_ROLL, handled=handled)
    under_the_cup = [known for known in unseen + handled if known.arrival.rattled]
    if rattled and len(under_the_cup) == wanted.dice > 1:  # the others may have landed just as they lay
        return Handful(under_the_cup, NOT_SEEN_TO_ROLL)
    if len(changed) < 2 or len(changed) not in wanted.counts:
        return None
    if unseen or any(known.how in (How.TURNED, How.SET_DOWN) for known in changed):
        return Handful(changed, NOT_SEEN_TO_ROLL)
    repeated = not wanted.any_number and all(known.how in (How.SLID, How.PUT_BACK) for known in changed)
    return Handful(changed, SAME_AS_BEFORE) if repeated and _rearranged(changed, settings) else None


def _may_be_placed(known: KnownDie, settings: Settings) -> bool:
    """Whether it was pushed in, or left by a hand that covered its place too briefly for a cup."""
    return known.how is How.SLID_IN or (known.how is How.UNCOVERED and 0 < known.arrival.covered_s < settings.cover_s)


def _rearranged(slid: list[KnownDie], settings: Settings) -> bool:
    """Whether these dice did more than shift as one, or get pushed together, or get moved one after another."""
    now, before = [known.die for known in slid], [known.before or known.die for known in slid]
    shifts = [complex(a.x - b.x, a.y - b.y) / a.edge for a, b in zip(now, before, strict=True)]
    starts = [known.arrival.started for known in slid]
    return (
        max(starts) - min(starts) <= settings.push_s
        and max(abs(a - b) for a in shifts for b in shifts) > settings.roll_edges
        and _spread(now) > settings.clearly_less_ratio * _spread(before)
    )


def _spread(dice: list[RestingDie]) -> float:
    return statistics.fmean(a.edges_from(b) for a in dice for b in dice)

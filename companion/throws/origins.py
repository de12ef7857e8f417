"""Works out where a die that has come to rest came from: it is a die that went missing, or a new one."""

from collections.abc import Sequence

from companion.throws.events import How
from companion.throws.settings import Settings
from companion.throws.tracked_die import TrackedDie, apart, size_ratio


def pushed_from(die: TrackedDie, old: TrackedDie, settings: Settings) -> bool:
    """Whether `die` set off just as, and just where, `old` vanished: too soon to have been picked up and thrown."""
    journey = die.journey
    return (
        0 <= journey.began - old.hidden_at <= settings.push_s
        and journey.released - old.hidden_at <= 2 * settings.push_s
        and apart(journey.first, old.reading) <= settings.push_edges
    )


def origin(die: TrackedDie, missing: Sequence[TrackedDie], settings: Settings) -> tuple[How, TrackedDie | None]:
    """How the die came to rest, and which of the missing dice it is, if any."""
    journey, value = die.journey, die.reading.value
    missing = [old for old in missing if size_ratio(old.reading.edge, die.reading.edge) < settings.same_die_ratio]
    # A die that slid shows what it showed, so a missing die of that value is the best explanation.
    missing = sorted(missing, key=lambda old: (old.reading.value != value, apart(old.reading, die.reading)))
    repeats = bool(missing) and missing[0].reading.value == value
    for old in missing:
        if not (pushed_from(die, old, settings) or _handled_in_place(die, old, settings)):
            continue
        if old.reading.value == value:
            return How.KNOCKED if journey.tumbled and not old.hidden_by_hand else How.SLID, old
        if journey.rolled:
            return How.TURNED if old.hidden_by_hand else How.KNOCKED, old
        # A hand that is like the surface may be noticed only as it leaves.
        if (old.hidden_by_hand or journey.from_hand) and not repeats:
            return How.TURNED, old
    if journey.rolled and not journey.slid and (journey.moves or die.reading.presence > settings.likely_presence):
        return How.ROLLED, None
    if repeats:
        lifted = journey.began > missing[0].vacant_since and not journey.slid
        return How.PUT_BACK if lifted else How.SLID, missing[0]
    if journey.rolled and journey.slid:
        return How.SLID_IN, None
    if journey.from_hand:
        return How.SET_DOWN if journey.carried else How.UNCOVERED, None
    return How.APPEARED, None


def tossed(die: TrackedDie, old: TrackedDie, settings: Settings) -> bool:
    """Whether `old` became `die` by tumbling clear of any hand, rather than by being nudged or turned by fingers."""
    journey = die.journey
    if old.hidden_by_hand or journey.from_hand:
        return journey.tumbled and journey.free_edges > settings.roll_edges
    travelled = max(journey.free_edges, apart(old.reading, die.reading)) > settings.roll_edges
    return travelled and (journey.turns > 0 or journey.tumbled or old.reading.value != die.reading.value)


def _handled_in_place(die: TrackedDie, old: TrackedDie, settings: Settings) -> bool:
    """Whether `die` never got far from where `old` lay, and there was no time to pick it up and throw it."""
    at_once = old.hidden_by_hand and die.stopped - old.hidden_at <= 2 * settings.push_s
    return (
        apart(die.reading, old.reading) < settings.handling_edges
        and die.journey.free_edges < settings.handling_edges
        and old.hidden_at <= die.journey.began
        and (at_once or die.journey.began <= old.vacant_since)
    )

"""Makes a throw out of the handfuls that lie there, and says what is in doubt about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from companion.throws.handfuls import NOT_SEEN_TO_ROLL, UNSEEN, Handful, KnownDie
from companion.throws.messages import Wanted, dice_words
from companion.throws.settings import SETTINGS


@dataclass
class Proposal:
    dice: list[KnownDie]
    reason: str  # for `companion watch --explain`
    doubt: str = ""
    doubtful: list[KnownDie] = field(default_factory=list)
    more_may_come: bool = False  # so that it is too early to decide
    partial: bool = False


def propose(handfuls: Sequence[Handful], wanted: Wanted, all_in_view: int | None, rolled_out: float) -> Proposal:
    """`all_in_view` is the number of dice that, with those that stayed, accounts for the whole of the last throw.
    `rolled_out` is when a die last rolled out of view.
    """
    newest, most = handfuls[0], max(wanted.counts)
    dice, doubt = _thrown(newest, most), newest.doubt
    doubtful = list(dice) if doubt else []
    reason, stale = "they came from one hand or cup", False
    for later, earlier in pairwise(handfuls):
        more, gap = _thrown(earlier, wanted.whole(len(dice)) - len(dice)), later.started - earlier.stopped
        full = len(dice) in (wanted.dice, all_in_view)
        if len(dice + more) != most and (full or (gap > SETTINGS.stray_s and len(dice + more) > wanted.dice)):
            break
        expected = len(more) > 1 or abs(rolled_out - earlier.started) < 2 * SETTINGS.together_s
        if not earlier.dice[0].rolled or gap > (SETTINGS.abandoned_s if expected else SETTINGS.stray_s):
            doubt, stale = "Not all of these dice were thrown together. Are they one throw?", True
            doubtful += more
        dice, reason = dice + more, "they landed one after another"
    if len(dice) > most:
        best = sorted(dice, key=lambda k: (not k.die.faint, k.rolled, k.arrival.started, k.die.sure))[-most:]
        return Proposal(
            best, "too many dice", f"I see {dice_words(len(dice))}, but this throw is of {dice_words(most)}."
        )
    if len(dice) not in wanted.counts:
        short = wanted.whole(len(dice)) - len(dice)
        if short > len(newest.handled):
            return Proposal(dice, "too few dice", partial=True)
        added = _likeliest(newest.handled, wanted)[:short]
        reason = "some were only seen to move"
        return Proposal(dice + added, reason, NOT_SEEN_TO_ROLL, doubtful + added, more_may_come=True)
    if doubt or len(dice) in (most, all_in_view):
        return Proposal(dice, reason, doubt, doubtful, more_may_come=stale)
    # A larger throw would be legal too, so a die that is out of sight would pass for a choice.
    if len(dice) != wanted.dice or all_in_view or rolled_out > newest.started - SETTINGS.together_s:
        doubt = f"I see {dice_words(len(dice))}. Is that all that were thrown?"
    return Proposal(dice, "a larger throw would be legal too", doubt, more_may_come=True)


def _thrown(handful: Handful, count: int) -> list[KnownDie]:
    """The dice of a handful, where `count` would complete the throw."""
    unseen = [known for known in handful.unseen if not known.die.faint]
    dice = handful.dice + [known for known in unseen if known.arrival.how in UNSEEN]
    clear = [known for known in dice if not known.die.faint]
    if len(dice) >= count:
        return clear if len(clear) == count else dice
    return handful.dice + (unseen if len(handful.dice + unseen) >= count else handful.unseen)


def _likeliest(handled: list[KnownDie], wanted: Wanted) -> list[KnownDie]:
    return sorted(handled, key=lambda known: (known.value in wanted.kept, known.done, -known.arrival.started))

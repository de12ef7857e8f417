"""The rules that make a throw of the dice that lie there, and say what is in doubt. They change nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from companion.messages import Words, msg, plural
from companion.throws.events import How, Observation
from companion.throws.handfuls import NOT_SEEN_TO_ROLL, SAME_AS_BEFORE, UNSEEN, Handful, handfuls
from companion.throws.ledger import KnownDie, Ledger, Status, left_to_right, values
from companion.throws.messages import MAX_HANDFUL, Wanted
from companion.throws.settings import Settings

BY_FINGERS = (How.TURNED, How.SET_DOWN)


@dataclass(frozen=True)
class Proposal:
    dice: list[KnownDie]
    reason: str  # for `companion watch --explain`
    doubt: Words = ""
    doubtful: list[KnownDie] = field(default_factory=list)
    wait_s: float = 0.0  # for more dice, from when the last of these stopped
    partial: bool = False
    replaces_question: bool = False
    corrects: bool = False

    def doubting(self, doubt: Words, dice: Sequence[KnownDie]) -> "Proposal":
        """With these dice in doubt too, if there are any. The first reason is the one given."""
        return replace(self, doubt=self.doubt or doubt, doubtful=[*self.doubtful, *dice]) if dice else self


@dataclass(frozen=True)
class Situation:
    """All that a decision rests on."""

    ledger: Ledger
    wanted: Wanted
    settings: Settings
    last: Sequence[KnownDie] = ()  # the dice of the last throw
    correctable: Sequence[KnownDie] = ()  # those of them that were knocked over just after it was played
    asked: Proposal | None = None  # the newest throw that is waiting to be played

    @property
    def stayed(self) -> list[KnownDie]:
        """The dice of the last throw that were not thrown again."""
        return [known for known in self.last if known.in_view and known.counted]

    def rolled_out_near(self, time: float) -> bool:
        at = self.ledger.rolled_out_at
        return at is not None and -self.settings.together_s < at - time < self.settings.long_wait_s


def propose(now: Situation) -> Proposal | None:
    """The throw, the part of a throw or the question that the dice make, by the first rule that applies."""
    found = handfuls(now.ledger, now.wanted, now.settings)
    if not found:
        return _correction(now) or _unexplained(now)
    proposal = _completion(found, now) or (_any_number if now.wanted.any_number else _wanted_number)(found, now)
    if not found[0].shaken:
        if proposal.partial:
            under_way = any(known.rolled for known in proposal.dice)
            return _correction(now) or (None if under_way else _unexplained(now)) or proposal
        proposal = _doubt_handling(proposal, now.ledger)
    return _doubt_readings(proposal, now.ledger.guesses)


def reason_to_wait(proposal: Proposal, frame: Observation, settings: Settings) -> str:
    """Why it is too early to play or ask, if it is."""
    still_for = frame.time - max(known.arrival.stopped for known in proposal.dice)
    plain = not proposal.doubt and not proposal.wait_s and all(k.rolled or k.arrival.tossed for k in proposal.dice)
    if frame.moving and still_for < (settings.patience_s if plain else settings.long_wait_s):
        return "a die is still moving"
    if frame.held and not plain and still_for < settings.patience_s:
        return "a hand is at a die"
    if still_for < proposal.wait_s:
        return "another die may follow"
    if frame.unsettled and (proposal.wait_s or proposal.doubt) and still_for < settings.second_look_s:
        return "something else may be a die"
    if proposal.doubt and not proposal.corrects and still_for < settings.second_look_s:
        return "taking a second look"
    return ""


def lying_dice(dice: Sequence[KnownDie], wanted: Wanted) -> list[KnownDie]:
    """These dice without the kept ones, if that leaves just the wanted number."""
    lying = left_to_right(dice)
    for value in wanted.kept:
        if len(lying) > wanted.dice and (kept := [known for known in lying if known.value == value]):
            lying.remove(min(kept, key=lambda known: known.candidate))
    return lying if len(lying) == wanted.dice and not wanted.any_number else []


def _completion(found: list[Handful], now: Situation) -> Proposal | None:
    """The newest question's throw, if only its doubtful or missing dice have been thrown again."""
    if not (asked := now.asked) or not asked.doubt or asked.corrects or now.wanted.any_number:
        return None
    firm = [known for known in asked.dice if known not in asked.doubtful]
    again = [known for handful in found for known in handful.dice]
    whole = len(asked.dice) if asked.doubtful else max(now.wanted.counts)
    if not firm or len(firm + again) != whole or not all(known.in_view and known.counted for known in firm):
        return None
    if any(known.in_view for known in asked.doubtful) or not all(known.rolled for known in again):
        return None
    return Proposal(firm + again, "the doubtful dice were thrown again", replaces_question=True)


def _wanted_number(found: list[Handful], now: Situation) -> Proposal:
    wanted, settings, most = now.wanted, now.settings, max(now.wanted.counts)
    # Where another number would be legal too, the dice that stayed tell how many were thrown again.
    accounted_for = len(now.last) - len(now.stayed) if wanted.also and now.stayed else 0
    proposal = _joined(found, now, accounted_for)
    count = len(proposal.dice)
    if count > most:
        doubt = plural(
            "I see {seen} dice, but this throw is of {count} die.",
            "I see {seen} dice, but this throw is of {count} dice.",
            most,
            seen=count,
        )
        return Proposal(_likeliest(proposal.dice, most), "too many dice", doubt)
    if count not in wanted.counts:
        return _made_up(proposal, found[0], now)
    if proposal.doubt or count in (most, accounted_for):
        return proposal
    # A die that is out of sight would pass for a choice to throw fewer.
    reason = "a larger throw would be legal too"
    if count == wanted.dice and not accounted_for and not now.rolled_out_near(found[0].started):
        return Proposal(proposal.dice, reason, wait_s=settings.together_s)
    doubt = plural(
        "I see {count} die. Is that all that were thrown?", "I see {count} dice. Is that all that were thrown?", count
    )
    return Proposal(proposal.dice, reason, doubt, wait_s=settings.patience_s)


def _joined(found: list[Handful], now: Situation, accounted_for: int) -> Proposal:
    """The newest handful, with as many earlier ones as it needs."""
    wanted, settings, most = now.wanted, now.settings, max(now.wanted.counts)
    reason = "they were shaken" if found[0].shaken else "they came from one hand or cup"
    proposal = Proposal(dice := _thrown(found[0], most, settings), reason).doubting(
        found[0].doubt, dice if found[0].doubt else []
    )
    for later, earlier in pairwise(found):
        count = len(proposal.dice)
        more, gap = _thrown(earlier, wanted.whole(count) - count, settings), later.started - earlier.stopped
        stray = gap > settings.long_wait_s and count + len(more) > wanted.dice
        if count + len(more) != most and (count in (wanted.dice, accounted_for) or stray):
            break
        proposal = replace(proposal, dice=proposal.dice + more, reason="they landed one after another")
        expected = len(more) > 1 or now.rolled_out_near(earlier.started)
        if not earlier.dice[0].rolled or gap > (settings.abandoned_s if expected else settings.long_wait_s):
            doubt = msg("Not all of these dice were thrown together. Are they one throw?")
            proposal = replace(proposal, doubt=doubt, doubtful=proposal.doubtful + more, wait_s=settings.next_die_s)
    return proposal


def _thrown(handful: Handful, count: int, settings: Settings) -> list[KnownDie]:
    """The dice of a handful, where `count` would complete the throw. The less likely are used only if needed."""
    began = min(known.arrival.started for known in handful.dice)
    dice = handful.dice + handful.unseen
    clear = [known for known in dice if not known.die.faint]
    plain = [
        known
        for known in clear
        if known in handful.dice or (known.how in UNSEEN and known.arrival.stopped > began - settings.moment_s)
    ]
    if len(plain) >= count:
        return plain
    unrepeated = [known for known in dice if known in handful.dice or known.how in UNSEEN]
    return next((each for each in (clear, unrepeated) if len(each) == count), dice)


def _likeliest(dice: list[KnownDie], count: int) -> list[KnownDie]:
    return sorted(dice, key=lambda k: (not k.die.faint, k.rolled, k.arrival.started, k.die.sure))[-count:]


def _made_up(short: Proposal, newest: Handful, now: Situation) -> Proposal:
    """A question, if whatever else moved or arrived makes up the number. Otherwise a partial throw."""
    wanted, lacking = now.wanted, now.wanted.whole(len(short.dice)) - len(short.dice)
    handled = sorted(newest.handled, key=lambda k: (k.value in wanted.kept, k.counted, -k.arrival.started))
    added = (handled + now.ledger.guesses)[:lacking]
    if len(added) < lacking:
        return Proposal(short.dice, "too few dice", partial=True)
    reason, wait_s = "what else moved makes up the number", now.settings.patience_s
    proposal = Proposal(short.dice + added, reason, doubtful=short.doubtful, wait_s=wait_s)
    return proposal.doubting(NOT_SEEN_TO_ROLL, [known for known in added if known in handled])


def _any_number(found: list[Handful], now: Situation) -> Proposal:
    """With no number to check them against, all the dice that may have come with the handful are offered."""
    thrown = [known for handful in found for known in handful.dice + handful.unseen]
    moved = dict.fromkeys(known for handful in found for known in handful.handled)
    perhaps = [known for known in moved if found[0].shaken or _may_be_new(known, now.settings)]
    dice = thrown + perhaps + [known for known in now.ledger.guesses if not known.die.faint]
    if len(dice) > MAX_HANDFUL:
        doubt = msg("I see {seen} dice, but can count only {most} at once.", seen=len(dice), most=MAX_HANDFUL)
        return Proposal(_likeliest(dice, MAX_HANDFUL), "too many dice", doubt, wait_s=now.settings.handful_s)
    proposal = Proposal(dice, "a handful", wait_s=now.settings.handful_s)
    for handful in found:
        proposal = proposal.doubting(handful.doubt, handful.dice if handful.doubt else [])
    return proposal.doubting(NOT_SEEN_TO_ROLL, perhaps)


def _may_be_new(known: KnownDie, settings: Settings) -> bool:
    """Whether it was set down, or has turned up too far from the old die that it was taken for."""
    if known.how in (How.SET_DOWN, How.FOUND, *UNSEEN):
        return True
    return known.before is not None and known.die.edges_from(known.before) > settings.handling_edges


def _doubt_handling(proposal: Proposal, ledger: Ledger) -> Proposal:
    turned = [known for known in proposal.dice if known.turned_from]
    proposal = proposal.doubting(msg("A die was turned over by hand. This is how it landed."), turned)
    began = min(known.arrival.started for known in proposal.dice)
    ours = {known.die.number for known in proposal.dice}
    for knock in [known.knock for known in ledger.dice if known.knock]:
        if knock.stopped >= began and (knock.struck or knock.die.number) not in ours:
            nearest = min(proposal.dice, key=lambda known: known.die.edges_from(knock.die))
            proposal = proposal.doubting(msg("A die that was lying there has been knocked over."), [nearest])
    return proposal


def _doubt_readings(proposal: Proposal, guesses: list[KnownDie]) -> Proposal:
    unsure = [known for known in proposal.dice if not known.die.sure]
    if dismissed := [known for known in unsure if known in guesses]:
        doubt = plural(
            "I can't read {count} die. I read pips, but not numerals.",
            "I can't read {count} dice. I read pips, but not numerals.",
            len(dismissed),
        )
    else:
        doubt = plural(
            "{count} die is cocked or hard to read.", "{count} dice are cocked or hard to read.", len(unsure)
        )
    all_faint = proposal.dice if all(known.die.faint for known in proposal.dice) else []
    return proposal.doubting(doubt, unsure).doubting(msg("I am not sure that this is a die."), all_faint)


def _correction(now: Situation) -> Proposal | None:
    if not now.correctable or now.asked:
        return None
    doubt = msg("A die was knocked over after it had been played.")
    return Proposal(list(now.last), "a played die was knocked over", doubt, list(now.correctable), corrects=True)


def _unexplained(now: Situation) -> Proposal | None:
    """The floor under every other rule: the wanted dice lie there, changed, and not just by fingers."""
    ledger, wanted = now.ledger, now.wanted
    changed = [known for known in ledger.candidates if known.status is Status.NEW or known.arrival.tossed]
    changed += [known for known in ledger.guesses if not known.die.faint]
    dice = lying_dice(changed, wanted) or lying_dice(ledger.in_view, wanted)
    unexplained = [known for known in dice if known in changed and known.how not in BY_FINGERS]
    last = now.asked.dice if now.asked else now.last
    # One of the last dice that was lost from sight may have been found again as a new one.
    found_again = any(k.status is Status.DONE for k in dice) and sorted(values(dice)) == sorted(values(last))
    if not unexplained or found_again:
        return None
    proposal = Proposal(dice, "no rule explains these dice", wait_s=now.settings.patience_s)
    if all(known in ledger.guesses for known in dice):
        return _doubt_readings(proposal, ledger.guesses)
    return proposal.doubting(SAME_AS_BEFORE if all(known.counted for known in dice) else NOT_SEEN_TO_ROLL, dice)

"""Collects dice into throws. It alone holds a partial throw and an open question, and it sees no pixels."""

import math
from collections import Counter
from dataclasses import dataclass, field

from companion.throws.events import (
    Event,
    Hidden,
    How,
    Left,
    NothingRead,
    Observation,
    Reread,
    Restarted,
    RolledOut,
    Settled,
    Stopped,
)
from companion.throws.handfuls import Handful, KnownDie, handfuls, left_to_right, values
from companion.throws.messages import Progress, Throw, Wanted, dice_words
from companion.throws.proposals import Proposal, propose
from companion.throws.settings import SETTINGS

UNREAD = "Something was thrown, but I can't read any dice. Throw again, or type them."
INTERRUPTED = "The camera was interrupted. Throw all the dice again."


@dataclass
class _Queued:
    throw: Throw
    dice: list[KnownDie] = field(default_factory=list)  # in the order of the throw's values
    firm: list[KnownDie] = field(default_factory=list)  # of a question: throwing only the others again completes it


class ThrowCollector:
    """Give it each observation and each change at the table; then `take` the throws that are ready to be played."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted, self.progress = wanted, Progress()
        self.reason = ""  # for the latest decision, or for waiting
        self._dice: dict[int, KnownDie] = {}
        self._queue: list[_Queued] = []
        self._partial: list[KnownDie] = []
        self._last = _Queued(Throw(()))  # the last throw, whose dice may be kept
        self._correctable_until = self._rolled_out = self._cleared_at = -math.inf
        self._knocks: list[Settled] = []
        self._scored = wanted.last  # outlasts the start of a new game
        self._done_values = Counter[int]()  # what lay there when the dice were last dealt with
        self._stopped: Stopped | None = Stopped()
        self._borrowed_until = -math.inf  # dice found by then were put down to set the camera up
        self._notice = ""
        self._frame = Observation(-math.inf)
        self._waiting = False  # for time to pass
        self._decide()

    @property
    def question(self) -> Throw | None:
        return self._queue[0].throw if self._queue and not self._queue[0].throw.sure else None

    @property
    def behind_question(self) -> tuple[Throw, ...]:
        """Throws that have landed since the open question."""
        return tuple(queued.throw for queued in self._queue[1:]) if self.question else ()

    @property
    def busy(self) -> bool:
        """Whether a decision needs more frames."""
        return self._waiting or self._frame.moving or (bool(self._queue) and not self.question)

    def skip(self, frame: Observation) -> bool:
        """Takes a frame that can change nothing, and refuses any other. It needs no lock."""
        if frame.events or frame.moving or frame.held != self._frame.held or self.busy:
            return False
        self._frame = frame
        return True

    def observe(self, frame: Observation) -> None:
        self._frame = frame
        if self._waiting and any(self._snatches(event) for event in frame.events):
            self._decide(last_chance=True)
        for event in frame.events:
            self._record(event)
        self._decide()

    def take(self) -> Throw | None:
        """The next throw to play, unless a question comes before it. Tell `want` what follows before taking another."""
        if not self._queue or self.question:
            return None
        self._last, self._correctable_until = self._queue.pop(0), self._frame.time + SETTINGS.just_played_s
        self._decide()
        return self._last.throw

    def want(self, wanted: Wanted) -> None:
        if self._partial and wanted.dice != self.wanted.dice and not self._frame.moving:
            self._set_aside()  # it was thrown for another number of dice
        self.wanted, self._scored = wanted, wanted.last or self._scored
        while self._queue and not (throw := self._queue[0].throw).corrects and len(throw.values) not in wanted.counts:
            self._queue.pop(0)
            self._notice = f"The throw of {' '.join(map(str, throw.values))} no longer fits, and was not played."
        self._decide()

    def ask(self, throw: Throw) -> None:
        """Opens a question of the table's own about the throw that was just taken or typed."""
        self._queue.insert(0, _Queued(throw))
        self._correctable_until = -math.inf
        self._decide()

    def answered(self, wanted: Wanted) -> None:
        """The question's throw was played, as guessed or as typed. Dice thrown since count if they are now a throw."""
        answered = self._queue.pop(0)
        if not answered.throw.corrects:
            self._last = answered
        self._correctable_until, since, self._partial = -math.inf, self._partial, []
        self.want(wanted)
        if since and self._partial and not self._frame.moving:
            self._set_aside()
            self._decide()

    def dismiss(self) -> None:
        """The question was about no throw. A full throw that has landed since takes its place."""
        del self._queue[:1]
        self._set_aside()
        self.want(self.wanted)

    def corrected(self) -> None:
        """Someone has put the last throw right, so the camera has no more to say about it."""
        self._correctable_until = -math.inf
        self._queue = [queued for queued in self._queue if not queued.throw.corrects]
        self.want(self.wanted)

    def clear(self, offer_lying: bool = False) -> None:
        """Drops any question and partial throw. The dice that lie there are done with, or else are offered."""
        self._queue, self._correctable_until = [], -math.inf
        self._set_aside(done=not offer_lying)
        self._decide()

    def _set_aside(self, done: bool = True) -> None:
        self._cleared_at, self._knocks, self._notice = self._frame.time, [], ""
        for known in self._dice.values():
            known.candidate, known.done, known.turned_from = False, known.done or done, None
        if done and (lying := [known for known in self._dice.values() if not known.left]):
            self._done_values = Counter(values(lying))

    def _snatches(self, event: Event) -> bool:
        known = self._dice.get(event.number) if isinstance(event, Hidden) and event.by_hand else None
        return bool(known and known.candidate and known.arrival.how not in (How.RETURNED, How.SLID, How.TURNED))

    def _record(self, event: Event) -> None:
        match event:
            case Settled():
                self._settled(event)
            case Reread(die) if die.number in self._dice:
                self._dice[die.number].die = die
            case Hidden(number) | Left(number) if number in self._dice:
                self._dice[number].in_view, self._dice[number].left = False, isinstance(event, Left)
            case RolledOut():
                self._rolled_out = self._frame.time
            case NothingRead():
                self._notice = UNREAD
            case Restarted() | Stopped():
                borrowed = isinstance(event, Restarted) and self._stopped and self._stopped.reason
                self._borrowed_until = self._frame.time + SETTINGS.together_s if borrowed else -math.inf
                self._stopped = event if isinstance(event, Stopped) else None
                self._forget_dice()

    def _forget_dice(self) -> None:
        if any(known.candidate and known.rolled and known.in_view for known in self._dice.values()):
            self._notice = INTERRUPTED
        lying = [known for known in self._dice.values() if not known.left]
        if lying and (any(known.done for known in lying) or self._may_be_scored(lying)):
            self._done_values = Counter(values(lying))
        for known in self._dice.values():
            known.in_view, known.left = False, True
        self._dice, self._knocks = {}, []
        self._correctable_until = self._rolled_out = self._cleared_at = -math.inf

    def _settled(self, event: Settled) -> None:
        die, how, self._stopped = event.die, event.how, None
        known = self._dice.pop(die.number, None) or KnownDie(die, event, candidate=False)
        self._dice[die.number] = known
        for number in [n for n, other in self._dice.items() if not other.in_view][: -SETTINGS.remembered_dice]:
            del self._dice[number]
        if how is How.KNOCKED or event.struck is not None:
            self._knocks = [*self._knocks[-SETTINGS.remembered_dice :], event]
        if how not in (How.RETURNED, How.FOUND):
            self._notice = ""
        if known.candidate and (known.rolled or how in (How.RETURNED, How.SLID)) and not event.rattled:
            # Still part of the same throw. Another die may knock it over, but fingers may not turn it.
            if how is How.TURNED:
                known.turned_from = known.value
        elif how is not How.RETURNED or (event.rattled and not known.candidate):
            known.arrival, known.before, known.turned_from = event, known.die, None
            known.candidate = how is not How.FOUND and event.started > self._cleared_at
            known.done = known.done if die.value == known.die.value else False
            known.done |= event.started <= self._borrowed_until if how is How.FOUND else not known.candidate
        known.die, known.in_view, known.left = die, True, False

    def _decide(self, last_chance: bool = False) -> None:
        """`last_chance`: a hand has come for the dice, so this is all that there is to see."""
        self._waiting, self._partial = False, []
        if not self.wanted.dice:
            for known in self._dice.values():
                known.candidate, known.done = False, known.done or known.candidate
            self.progress = Progress(self._stopped.reason if self._stopped else "")
            return
        candidates = [known for known in self._dice.values() if known.candidate and known.in_view]
        if found := handfuls(candidates, self.wanted):
            completion = self._completion(found)
            proposal = completion or propose(found, self.wanted, self._all_in_view(), self._rolled_out)
            self._add_doubts(proposal)
            if proposal.partial:
                self._partial, self.reason = proposal.dice, f"waiting: {proposal.reason}"
            elif not last_chance and (wait := self._reason_to_wait(proposal)):
                self._waiting, self.reason = True, f"waiting: {wait}"
            else:
                self._close(proposal, replaces_question=completion is not None)
        if not (self._waiting or self._frame.moving):
            self._offer_correction()
        self.progress = self._progress()

    def _stayed(self) -> list[KnownDie]:
        """The dice of the last throw that were not thrown again."""
        return [known for known in self._last.dice if known.in_view and known.done]

    def _all_in_view(self) -> int | None:
        stayed = self._stayed()
        rest = len(self._last.dice) - len(stayed)
        return rest if self.wanted.also and stayed and rest else None

    def _completion(self, found: list[Handful]) -> Proposal | None:
        """The newest question's throw, if only its doubtful or missing dice have been thrown again."""
        if not self._queue or not (firm := (asked := self._queue[-1]).firm):
            return None
        doubtful = [known for known in asked.dice if known not in firm]
        again = [known for handful in found for known in handful.dice]
        whole = len(asked.dice) if doubtful else max(self.wanted.counts)
        if len(firm + again) != whole or not all(known.in_view and known.done for known in firm):
            return None
        if any(known.in_view for known in doubtful) or not all(known.rolled for known in again):
            return None
        return Proposal(firm + again, "the doubtful dice were thrown again")

    def _add_doubts(self, proposal: Proposal) -> None:
        began = min(known.arrival.started for known in proposal.dice)
        ours = {known.die.number for known in proposal.dice}
        doubts = []
        if turned := [known for known in proposal.dice if known.turned_from]:
            doubts.append(("A die was turned over by hand. This is how it landed.", turned))
        for knock in self._knocks:
            if knock.stopped >= began and (knock.struck or knock.die.number) not in ours:
                nearest = min(proposal.dice, key=lambda known: known.die.edges_from(knock.die))
                doubts.append(("A die that was lying there has been knocked over.", [nearest]))
        if unsure := [known for known in proposal.dice if not known.die.sure]:
            subject = "One die is" if len(unsure) == 1 else f"{len(unsure)} dice are"
            doubts.append((f"{subject} cocked or hard to read.", unsure))
        if all(known.die.faint for known in proposal.dice):
            doubts.append(("I am not sure that this is a die.", proposal.dice))
        for doubt, dice in doubts:
            proposal.doubt, proposal.doubtful = proposal.doubt or doubt, proposal.doubtful + dice

    def _reason_to_wait(self, proposal: Proposal) -> str:
        frame = self._frame
        still_for = frame.time - max(known.arrival.stopped for known in proposal.dice)
        plain = not proposal.doubt and not proposal.more_may_come and all(known.rolled for known in proposal.dice)
        if frame.moving and still_for < (SETTINGS.moving_wait_s if plain else SETTINGS.doubt_wait_s):
            return "a die is still moving"
        if frame.held and not plain and still_for < SETTINGS.moving_wait_s:
            return "a hand is at a die"
        if proposal.more_may_come and still_for < (SETTINGS.next_die_s if proposal.doubt else SETTINGS.together_s):
            return "another die may follow"
        if proposal.doubt and still_for < SETTINGS.second_look_s:
            return "taking a second look"
        return ""

    def _close(self, proposal: Proposal, replaces_question: bool) -> None:
        dice = left_to_right(proposal.dice)
        unsure = tuple(k for k, known in enumerate(dice) if known in proposal.doubtful)
        stayed = values(known for known in self._stayed() if known not in dice)
        firm = [known for known in dice if known not in proposal.doubtful]
        queued = _Queued(Throw(values(dice), proposal.doubt, unsure, stayed), dice, firm if proposal.doubt else [])
        self.reason = f"{'asked' if proposal.doubt else 'played'}: {proposal.reason}"
        self._set_aside()
        self._cleared_at = -math.inf  # a die that is still on its way starts the next throw
        if replaces_question:
            self._queue[-1] = queued
        elif len(self._queue) <= SETTINGS.max_waiting_throws:
            self._queue.append(queued)
        else:
            self._notice = "That throw was not kept. Answer the question first."

    def _offer_correction(self) -> None:
        """Asks about the last throw, if another die has knocked one of its dice over just after it was played."""
        if self._queue:
            return
        last, knocked = self._last, {k.die.number for k in self._knocks if k.started <= self._correctable_until}
        changed = tuple(
            k
            for k, known in enumerate(last.dice)
            if known.die.number in knocked and known.value != last.throw.values[k]
        )
        if changed:
            doubt = "A die was knocked over after it had been played."
            self._queue.append(_Queued(Throw(tuple(known.value for known in last.dice), doubt, changed, corrects=True)))
            self._correctable_until, self.reason = -math.inf, "asked: a played die was knocked over"
            for k in changed:
                last.dice[k].candidate, last.dice[k].done = False, True

    def _progress(self) -> Progress:
        wanted = self.wanted
        if self._stopped:
            return Progress(self._stopped.reason)
        shown = self._partial and values(self._partial) == self.progress.landed  # and may be being completed by hand
        if self._waiting or (self._frame.moving and not shown):
            return Progress("Watching the dice")
        if self._partial:
            landed = values(self._partial)
            return Progress(f"I see {len(landed)} of {wanted.whole(len(landed))} dice", landed=landed)
        if self._frame.held:
            return Progress("Let go of the dice")
        return Progress(self._notice or f"Throw {dice_words(wanted.dice)}", lying=self._lying())

    def _lying(self) -> tuple[int, ...]:
        """The wanted number of dice, lying there uncounted."""
        lying = left_to_right(known for known in self._dice.values() if known.in_view and not known.done)
        for value in self.wanted.kept:
            if len(lying) > self.wanted.dice and (kept := [known for known in lying if known.value == value]):
                lying.remove(kept[0])
        offered = len(lying) == self.wanted.dice and not self._queue and not self._may_be_scored(lying)
        return values(lying) if offered else ()

    def _may_be_scored(self, dice: list[KnownDie]) -> bool:
        """After a restart only their values can tell, whatever has joined them since."""
        counts = Counter(values([known for known in dice if known.arrival.how is How.FOUND] or dice))
        return counts <= Counter(self._scored) + Counter(self.wanted.kept) or counts <= self._done_values

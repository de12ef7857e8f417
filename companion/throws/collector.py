"""Holds the throws that wait to be played, an open question and a partial throw. It sees no pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.messages import Words, msg, plural
from companion.throws.events import Event, Hidden, How, NothingRead, Observation, Restarted, Settled, Stopped
from companion.throws.ledger import KnownDie, Ledger, Status, left_to_right, values
from companion.throws.messages import Progress, Throw, Wanted
from companion.throws.proposals import Proposal, Situation, lying_dice, propose, reason_to_wait
from companion.throws.settings import DEFAULTS, Settings

UNREAD = msg("Something was thrown, but I can't read it. I read pips, but not numerals. Throw again, or type it.")
INTERRUPTED = msg("The camera was interrupted. Throw all the dice again.")


@dataclass(frozen=True)
class _Closed:
    """A throw, and the dice that it was made of, in the order of its values."""

    throw: Throw
    proposal: Proposal
    played_at: float | None = None  # set while a knock may still correct it


class ThrowCollector:
    """Give it each observation and each change at the table; then `take` the throws that are ready to be played."""

    def __init__(self, wanted: Wanted, settings: Settings = DEFAULTS) -> None:
        self.wanted, self.progress = wanted, Progress()
        self.reason = ""  # for the latest decision, or for waiting
        self._settings, self._ledger = settings, Ledger(settings)
        self._frame = Observation(0)
        self._pending: Proposal | None = None  # partial, or waiting for time to pass
        self._queue: list[_Closed] = []
        self._last = _Closed(Throw(()), Proposal([], ""))
        self._notice: Words = ""
        self._decide()

    @property
    def question(self) -> Throw | None:
        return self._queue[0].throw if self._queue and not self._queue[0].throw.sure else None

    @property
    def behind_question(self) -> tuple[Throw, ...]:
        """Throws that have landed since the open question."""
        return tuple(closed.throw for closed in self._queue[1:]) if self.question else ()

    @property
    def busy(self) -> bool:
        """Whether a decision needs more frames."""
        looking_again = bool(self._pending) and self._frame.unsettled
        return self._waiting or looking_again or self._frame.moving or (bool(self._queue) and not self.question)

    def skip(self, frame: Observation) -> bool:
        """Takes a frame that can change nothing, and refuses any other. It needs no lock."""
        if frame.events or frame.moving or frame.held != self._frame.held or self.busy:
            return False
        self._frame = frame
        return True

    def observe(self, frame: Observation) -> None:
        self._frame = frame
        events = list(frame.events)
        hidden = {event.number: event for event in events if isinstance(event, Hidden)}
        if self._pending and self._is_snatched(self._pending, hidden):
            # A die that stops just as the others are taken still belongs with them.
            landed = [event for event in events if isinstance(event, Settled) and event.die.number not in hidden]
            self._record(landed)
            self._decide(last_chance=True)
            events = [event for event in events if event not in landed]
        self._record(events)
        self._decide()

    def take(self) -> Throw | None:
        """The next throw to play, unless a question comes before it. Tell `want` what follows before taking another."""
        if not self._queue or self.question:
            return None
        self._last = replace(self._queue.pop(0), played_at=self._frame.time)
        self._decide()
        return self._last.throw

    def want(self, wanted: Wanted) -> None:
        if wanted.dice != self.wanted.dice:
            self._drop_partial()  # it was thrown for another number of dice
        self.wanted = replace(wanted, last=wanted.last or self.wanted.last)  # which outlasts the start of a new game
        while self._queue and not (throw := self._queue[0].throw).corrects and len(throw.values) not in wanted.counts:
            self._queue.pop(0)
            dice = " ".join(map(str, throw.values))
            self._notice = msg("The throw of {dice} no longer fits, and was not played.", dice=dice)
        self._decide()

    def ask(self, throw: Throw) -> None:
        """Opens a question of the table's own about the throw that was just taken or typed."""
        self._queue.insert(0, _Closed(throw, Proposal([], "")))
        self._finalise_last()
        self._decide()

    def answered(self, wanted: Wanted) -> None:
        """The question's throw was played, as guessed or as typed. Dice thrown since count if they are now a throw."""
        answered = self._queue.pop(0)
        self._last = self._last if answered.throw.corrects else answered
        self._finalise_last()
        self._pending = None
        self.want(wanted)
        self._drop_partial()
        self._decide()

    def dismiss(self) -> None:
        """The question was about no throw. A full throw that has landed since takes its place."""
        del self._queue[:1]
        self._set_aside()
        self.want(self.wanted)

    def corrected(self) -> None:
        """Someone has put the last throw right, so the camera has no more to say about it."""
        self._finalise_last()
        self._queue = [closed for closed in self._queue if not closed.throw.corrects]
        self.want(self.wanted)

    def clear(self, offer_lying: bool = False) -> None:
        """Drops any question and partial throw. The dice that lie there are done with, or else are offered."""
        self._queue = []
        self._finalise_last()
        self._set_aside(offer_lying)
        self._decide()

    @property
    def _waiting(self) -> bool:
        return self._pending is not None and not self._pending.partial

    @property
    def _landed(self) -> tuple[int, ...]:
        return values(self._pending.dice) if self._pending and self._pending.partial else ()

    @property
    def _scored(self) -> tuple[int, ...]:
        return (*self.wanted.last, *self.wanted.kept)

    def _finalise_last(self) -> None:
        self._last = replace(self._last, played_at=None)

    def _set_aside(self, offer_lying: bool = False) -> None:
        self._ledger.clear(self._frame.time, offer_lying)
        self._notice = ""

    def _drop_partial(self) -> None:
        if self._landed and not self._frame.moving:
            self._set_aside()

    def _is_snatched(self, pending: Proposal, hidden: dict[int, Hidden]) -> bool:
        """Whether a hand has come for a die that was thrown, or all the dice have set off again, as in a tray."""
        if len(pending.dice) > 1 and all(known.die.number in hidden for known in pending.dice):
            return True
        handled = (How.RETURNED, How.SLID, How.TURNED, How.KNOCKED)
        taken = (self._ledger.get(number) for number, event in hidden.items() if event.by_hand)
        return any(known and known.candidate and known.how not in handled for known in taken)

    def _record(self, events: Sequence[Event]) -> None:
        for event in events:
            self._note(event)
            self._ledger.record(event, self._frame.time, self._scored)
        self._ledger.recognise_scored(self._scored)

    def _note(self, event: Event) -> None:
        match event:
            case Settled(how=how) if how not in (How.RETURNED, How.FOUND):
                self._notice = ""
            case NothingRead():
                self._notice = UNREAD
            case Restarted() | Stopped():
                self._finalise_last()
                if any(known.rolled for known in self._ledger.candidates):
                    self._notice = INTERRUPTED

    def _decide(self, last_chance: bool = False) -> None:
        """With `last_chance`, the dice are being taken away, so this is all that there is to see."""
        if not self.wanted.dice:
            for known in self._ledger.dice:
                known.status = Status.DONE if known.candidate else known.status
        now = self._situation()
        self._pending = proposal = propose(now) if self.wanted.dice else None
        if proposal and proposal.partial:
            self.reason = f"waiting: {proposal.reason}"
        elif proposal and not last_chance and (wait := reason_to_wait(proposal, self._frame, self._settings)):
            self.reason = f"waiting: {wait}"
        elif proposal:
            self._close(proposal, now)
        self.progress = self._progress()

    def _situation(self) -> Situation:
        last, asked = self._last.proposal.dice, self._queue[-1].proposal if self._queue else None
        knocked: list[KnownDie] = []
        if self._last.played_at is not None and not self.wanted.any_number:
            until = self._last.played_at + self._settings.just_played_s
            played = zip(last, self._last.throw.values, strict=True)
            knocked = [k for k, value in played if k.knock and k.knock.started <= until and k.value != value]
        return Situation(self._ledger, self.wanted, self._settings, last, knocked, asked)

    def _close(self, proposal: Proposal, now: Situation) -> None:
        dice = proposal.dice if proposal.corrects else left_to_right(proposal.dice)
        throw = Throw(
            tuple(known.value for known in dice),
            proposal.doubt,
            unsure=tuple(k for k, known in enumerate(dice) if known in proposal.doubtful),
            stayed=values(known for known in now.stayed if known not in dice),
            corrects=proposal.corrects,
            places=tuple(known.die.place for known in dice),
        )
        self.reason, self._pending = f"{'asked' if proposal.doubt else 'played'}: {proposal.reason}", None
        if proposal.corrects:
            self._finalise_last()
            for known in proposal.doubtful:
                known.status = Status.DONE
        else:
            self._ledger.close_throw()
            self._notice = ""
        closed = _Closed(throw, replace(proposal, dice=dice))
        if proposal.replaces_question:
            self._queue[-1] = closed
        elif len(self._queue) <= self._settings.max_waiting_throws:
            self._queue.append(closed)
        else:
            self._notice = msg("That throw was not kept. Answer the question first.")
        if proposal.corrects:
            self._decide()  # the die that did it may be the start of the next throw

    def _progress(self) -> Progress:
        wanted, landed = self.wanted, self._landed
        if self._ledger.stopped:
            return Progress(self._ledger.stopped.reason)
        if not wanted.dice:
            return Progress()
        shown = landed and landed == self.progress.landed  # it stays on show, since a hand may be completing it
        if self._waiting or (self._frame.moving and not shown):
            return Progress(msg("Watching the dice"))
        if landed:
            whole = wanted.whole(len(landed))
            return Progress(msg("I see {seen} of {count} dice", seen=len(landed), count=whole), landed=landed)
        if self._frame.held:
            return Progress(msg("Let go of the dice"))
        lying = lying_dice([known for known in self._ledger.in_view if not known.counted], wanted)
        offered = () if self._queue or self._ledger.may_be_scored(lying, self._scored) else values(lying)
        return Progress(self._notice or _invitation(wanted), lying=offered)


def _invitation(wanted: Wanted) -> Words:
    if wanted.any_number:
        return msg("Throw a handful of dice")
    return plural("Throw {count} die", "Throw {count} dice", wanted.dice)

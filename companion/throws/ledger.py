"""What is known of each die on the surface, kept up to date from the tracker's events."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.throws.events import (
    Event,
    Guessed,
    Hidden,
    How,
    Left,
    Reread,
    Restarted,
    RestingDie,
    RolledOut,
    Settled,
    Stopped,
)
from companion.throws.settings import Settings


class Status(Enum):
    LYING = auto()  # uncounted, and no part of the next throw; one key may accept it
    NEW = auto()  # it has arrived or changed its value, and may be part of the next throw
    DONE = auto()  # played, asked about or set aside
    MOVED = auto()  # done, and moved since with the same value showing: perhaps thrown again


class Sight(Enum):
    IN_VIEW = auto()
    HIDDEN = auto()
    GONE = auto()


@dataclass(eq=False)
class KnownDie:
    die: RestingDie
    arrival: Settled  # how it got its status
    status: Status
    sight: Sight = Sight.IN_VIEW
    before: RestingDie | None = None  # where it lay until it arrived
    set_off: float | None = None  # when it last left its place
    knock: Settled | None = None  # it was knocked over, or struck another, since the last throw
    turned_from: int | None = None  # what it showed as thrown, if fingers have turned it since

    @property
    def in_view(self) -> bool:
        return self.sight is Sight.IN_VIEW

    @property
    def candidate(self) -> bool:
        """Whether it may be part of the next throw."""
        return self.status in (Status.NEW, Status.MOVED)

    @property
    def counted(self) -> bool:
        """Whether the value that it shows has been dealt with."""
        return self.status in (Status.DONE, Status.MOVED)

    @property
    def how(self) -> How:
        return self.arrival.how

    @property
    def rolled(self) -> bool:
        return self.how is How.ROLLED

    @property
    def value(self) -> int:
        return self.turned_from or self.die.value


def left_to_right(dice: Iterable[KnownDie]) -> list[KnownDie]:
    return sorted(dice, key=lambda known: known.die.x)


def values(dice: Iterable[KnownDie]) -> tuple[int, ...]:
    return tuple(known.value for known in left_to_right(dice))


class Ledger:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._dice: dict[int, KnownDie] = {}
        self.guesses: list[KnownDie] = []  # things that came with the latest dice, and that the reader dismissed
        self._done_guesses: list[RestingDie] = []  # which the tracker may yet find, as new dice
        self.rolled_out_at: float | None = None
        self.stopped: Stopped | None = Stopped()  # None while frames are watched
        self._cleared_at: float | None = None  # dice that had set off by then are done with
        self._done_values = Counter[int]()  # all that identifies the done dice after a restart
        self._found_are_done = False  # dice were dealt with while nobody was watching

    @property
    def dice(self) -> list[KnownDie]:
        return list(self._dice.values())

    @property
    def in_view(self) -> list[KnownDie]:
        return [known for known in self._dice.values() if known.in_view]

    @property
    def candidates(self) -> list[KnownDie]:
        return [known for known in self.in_view if known.candidate]

    def get(self, number: int) -> KnownDie | None:
        return self._dice.get(number)

    def record(self, event: Event, time: float, scored: Sequence[int]) -> None:
        """`scored` are the values of the last throw and of any kept dice."""
        match event:
            case Settled():
                self._settle(event)
            case Reread(die) if known := self.get(die.number):
                known.die = die
            case Hidden(number) if known := self.get(number):
                known.sight, known.set_off = Sight.HIDDEN, time
            case Left(number) if known := self.get(number):
                known.sight = Sight.GONE
            case Guessed(dice):
                landed = max((known.arrival.stopped for known in self.candidates), default=time)
                arrivals = [Settled(die, How.APPEARED, landed, landed) for die in dice]
                self.guesses = [KnownDie(each.die, each, Status.NEW, Sight.GONE) for each in arrivals]
            case RolledOut():
                self.rolled_out_at = time
            case Restarted() | Stopped():
                self._forget(scored)
                self.stopped = event if isinstance(event, Stopped) else None
                self._found_are_done |= bool(self.stopped and self.stopped.reason)

    def recognise_scored(self, scored: Sequence[int]) -> None:
        """Marks dice that were never seen to arrive as done, if together they show exactly the scored values."""
        found = [known for known in self.in_view if known.status is Status.LYING and known.how is How.FOUND]
        if Counter(values(found)) in (Counter(scored), self._done_values):
            for known in found:
                known.status = Status.DONE

    def close_throw(self) -> None:
        """Every die that has settled is done with. One that is still on its way starts the next throw."""
        self._done_guesses = [known.die for known in self.guesses] or self._done_guesses
        self._withdraw(Status.DONE)
        self._cleared_at = None
        self._note_done_values()

    def clear(self, time: float, offer_lying: bool = False) -> None:
        """No die that has set off by now is part of the next throw."""
        if offer_lying:
            self._withdraw(Status.LYING)
        else:
            self.close_throw()
            self._found_are_done |= self.stopped is not None
        self._cleared_at = time

    def may_be_scored(self, dice: Sequence[KnownDie], scored: Sequence[int]) -> bool:
        """After a restart only their values can tell, whatever has joined them since."""
        counts = Counter(values([known for known in dice if known.how is How.FOUND] or dice))
        return counts <= Counter(scored) or counts <= self._done_values

    def _withdraw(self, uncounted: Status) -> None:
        self.guesses = []
        for known in self._dice.values():
            known.status = Status.DONE if known.counted else uncounted
            known.knock = known.turned_from = known.set_off = None

    def _present(self) -> list[KnownDie]:
        return [known for known in self._dice.values() if known.sight is not Sight.GONE]

    def _note_done_values(self) -> None:
        if present := self._present():
            self._done_values = Counter(values(present))

    def _forget(self, scored: Sequence[int]) -> None:
        present = self._present()
        if any(known.counted for known in present) or self.may_be_scored(present, scored):
            self._note_done_values()
        if self.stopped is None:
            self._found_are_done = False
        for known in self._dice.values():
            known.sight = Sight.GONE
        self._dice, self.guesses, self._done_guesses = {}, [], []
        self.rolled_out_at = self._cleared_at = None

    def _settle(self, event: Settled) -> None:
        self.stopped, how = None, event.how
        old = self._dice.pop(event.die.number, None)
        known = old or KnownDie(event.die, event, Status.LYING)
        self._dice[event.die.number] = known  # the newest last
        if _continues_its_throw(known, event):
            if how is How.TURNED:
                known.turned_from = known.value
            elif how is How.KNOCKED:
                known.arrival = replace(known.arrival, stopped=event.stopped)
        elif how is not How.RETURNED or (not known.candidate and (event.rattled or _may_be_another(known))):
            known.status = self._status_after(known, event)
            known.arrival, known.before, known.turned_from = event, old.die if old else None, None
        if how is How.ROLLED:
            self._done_guesses = []
        if how is How.RETURNED:
            known.set_off = None
        elif how is not How.FOUND:
            self.guesses, self._found_are_done = [], False
        if how is How.KNOCKED or event.struck is not None:
            known.knock = event
        known.die, known.sight = event.die, Sight.IN_VIEW
        for missing in [each for each in self._dice.values() if not each.in_view][: -self._settings.remembered_dice]:
            del self._dice[missing.die.number]

    def _status_after(self, known: KnownDie, event: Settled) -> Status:
        unchanged = known.counted and event.die.value == known.die.value
        near = self._settings.roll_edges
        if event.how is not How.ROLLED and any(event.die.edges_from(guess) < near for guess in self._done_guesses):
            return Status.DONE
        if event.how is How.FOUND:
            return Status.DONE if unchanged or self._found_are_done else Status.LYING
        if self._cleared_at is not None and event.started <= self._cleared_at:
            return Status.DONE
        return Status.MOVED if unchanged else Status.NEW


def _continues_its_throw(known: KnownDie, event: Settled) -> bool:
    """A die of a partial throw stays in it when it is moved, unless it goes under a rattled cup."""
    if not known.candidate or event.rattled:
        return False
    return known.rolled or event.how is How.RETURNED or (event.how is How.SLID and not event.tossed)


def _may_be_another(returned: KnownDie) -> bool:
    """A die that had left may seem to be back because a new one has landed in just its place."""
    return returned.sight is Sight.GONE and returned.counted

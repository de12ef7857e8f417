"""A camera without pictures: it tells a collector or a table what the tracker would."""

import itertools
from dataclasses import replace

from companion.throws.collector import ThrowCollector
from companion.throws.detector import report
from companion.throws.events import Hidden, How, Left, Observation, Reread, Restarted, RestingDie, Settled
from companion.throws.messages import Wanted

# Shared, so that several cameras can take turns at one table.
NUMBERS, TENTHS = itertools.count(1), itertools.count(1)


class Camera:
    def __init__(self, observe):
        self._observe, self.dice = observe, []

    def tell(self, *events, **state):
        self._observe(Observation(self.now(), events, **state))

    def wait(self, seconds, **state):
        for _ in range(round(seconds * 10)):
            self.tell(**state)

    def now(self):
        return next(TENTHS) / 10

    def reread(self, die, **changes):
        self.tell(Reread(replace(die, **changes)))

    def settle(self, dice, how, started=None, moving=False, **evidence):
        now = self.now()
        self.dice = [die for die in self.dice if die.number not in {new.number for new in dice}] + list(dice)
        self.tell(*(Settled(die, how, started or now, now, **evidence) for die in dice), moving=moving)
        return list(dice)

    def land(self, values, how=How.ROLLED, unsure=(), **evidence):
        """New dice come to rest, from left to right."""
        numbered = zip(values, NUMBERS, strict=False)
        dice = [RestingDie(n, value, k not in unsure, x=5.0 * n) for k, (value, n) in enumerate(numbered)]
        return self.settle(dice, how, **evidence)

    def change(self, die, how, value=None, **evidence):
        """A die that lay there is moved, and may show another value."""
        self.tell(Hidden(die.number, by_hand=how is not How.KNOCKED))
        return self.settle([replace(die, value=value or die.value)], how, **evidence)[0]

    def shake(self, values, hows=None):
        """All the dice set off at once, and land far away. A die that the tracker lost comes back as a new one."""
        before, self.dice = self.dice, []
        self.tell(*(Hidden(die.number, by_hand=False) for die in before), moving=True)
        for die, value, how in zip(before, values, hows or [How.KNOCKED] * len(values), strict=True):
            if how in (How.KNOCKED, How.SLID, How.TURNED):
                self.settle([replace(die, value=value, y=die.y + 4)], how, moving=True, tossed=True)
            else:
                self.land([value], how, moving=True)

    def take(self, dice=None):
        dice = list(self.dice if dice is None else dice)
        self.dice = [die for die in self.dice if die not in dice]
        self.tell(*(Hidden(die.number) for die in dice))
        self.tell(*(Left(die.number) for die in dice))

    def throw(self, values, unsure=()):
        """The last dice are picked up, and these are thrown and left long enough for any decision."""
        self.take()
        dice = self.land(values, unsure=unsure)
        self.wait(2.2)
        return dice

    def find(self, values):
        """The camera starts again, with these dice lying there."""
        self.dice = []
        self.tell(Restarted())
        return self.land(values, How.FOUND)


class Watching(Camera):
    def __init__(self, *wanted, **more):
        self.collector, self.reports = ThrowCollector(Wanted(*wanted, **more)), []
        super().__init__(lambda observation: self.reports.append(report(self.collector, observation)))

    def said(self, wait=3):
        """What has been reported since last asked, as "12 34?"."""
        self.wait(wait)
        reports, self.reports = self.reports, []
        return " ".join("".join(map(str, r.values)) + "?" * (not r.sure) for r in reports if r)

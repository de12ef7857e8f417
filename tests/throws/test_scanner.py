"""The throw logic, with a reader that is made to slip as the real one rarely does."""

from dataclasses import replace
from itertools import chain

import numpy as np

from companion.camera.demo.stage import Stage
from companion.throws.lookout import Lookout
from companion.throws.messages import Wanted
from companion.vision.reader import DiceReader

TWO = np.eye(7)[2]


def watch(lookout, dice, *scripts):
    throws = (lookout.see(frame.picture, frame.time, Wanted(dice)) for frame in chain(*scripts))
    return [(throw.values, throw.sure) for throw in throws if throw]


class HalfSighted(DiceReader):
    """Except from close by, it finds the lower half of a die, and takes that for a two."""

    def find(self, picture, scales, least):
        spots = super().find(picture, scales, least)
        close = min(scales) > 0.6
        return spots if close else [replace(s, y=s.y + 0.3 * s.edge, strength=0.45) for s in spots if s.strength > 0.5]

    def classify(self, picture, spots, look=0):
        pairs = zip(spots, super().classify(picture, spots, look), strict=True)
        return [
            replace(r, x=s.x, y=s.y, edge=s.edge, probabilities=TWO, hidden=0) if s.strength == 0.45 else r
            for s, r in pairs
        ]


def test_half_a_four_is_not_played_as_a_two():
    stage = Stage(seed=3)
    lookout = Lookout(HalfSighted())
    watch(lookout, 1, stage.wait(0.3))
    stage.put([4])
    assert watch(lookout, 1, stage.wait(1)) == [((4,), True)]


class Forgetful(DiceReader):
    blind_left_of = 0

    def classify(self, picture, spots, look=0):
        return [r for r in super().classify(picture, spots, look) if r.x > self.blind_left_of]

    def classify_averaged(self, picture, spots):
        return [r for r in super().classify_averaged(picture, spots) if r.x > self.blind_left_of]


def test_a_thrown_die_that_the_reader_loses_still_counts_while_it_looks_the_same():
    stage, reader = Stage(seed=3), Forgetful()
    lookout = Lookout(reader)
    assert watch(lookout, 2, stage.wait(0.3), stage.throw([5], [(120, 150)]), stage.wait(0.6)) == []
    reader.blind_left_of = 200
    late = (stage.change_light(0.7), stage.wait(0.6), stage.throw([3], [(500, 200)]), stage.wait(0.6))
    assert watch(lookout, 2, *late) == [((5, 3), True)]

"""Frames in, throws out, for when there is no table: `companion watch`, test throws and benchmarks."""

import numpy as np

from companion.throws.collector import ThrowCollector
from companion.throws.events import Observation
from companion.throws.messages import Throw, Wanted
from companion.throws.observer import DiceObserver
from companion.throws.settings import DEFAULTS, Settings
from companion.vision.reader import DiceReader


class ThrowDetector:
    """Nobody answers its questions: each is reported once, and stands until the next throw replaces it."""

    def __init__(self, wanted: Wanted, reader: DiceReader | None = None, settings: Settings = DEFAULTS) -> None:
        self.observer, self.collector = DiceObserver(reader, settings), ThrowCollector(wanted, settings)
        self.observation = Observation(0)

    def see(self, picture: np.ndarray, time: float) -> Throw | None:
        self.observation = self.observer.see(picture, time)
        return report(self.collector, self.observation)


def report(collector: ThrowCollector, observation: Observation) -> Throw | None:
    """The throw or the question that this observation brings, if any."""
    if collector.skip(observation):
        return None
    asked = collector.question
    collector.observe(observation)
    if collector.behind_question:
        collector.dismiss()
    return collector.take() or (collector.question if collector.question is not asked else None)

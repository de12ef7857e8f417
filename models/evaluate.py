"""Scores weights on labelled photos: by set-up, by view, and at each threshold that `sure` could have."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.camera.pictures import load_picture
from companion.vision.networks import Networks
from companion.vision.reader import DiceReader
from companion.vision.readings import SURE
from models.photos import labelled

THRESHOLDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)


@dataclass(frozen=True)
class Result:
    set_up: str
    view: str
    values: list[int]
    read: list[int]
    confidence: float  # of the least sure die; 0 for one that is doubted on other grounds

    @property
    def right(self) -> bool:
        return self.read == self.values

    @property
    def misread(self) -> bool:
        """A wrong count stops a game, but this would be played."""
        return not self.right and not self.miscounted

    @property
    def miscounted(self) -> bool:
        return len(self.read) != len(self.values)


@dataclass(frozen=True)
class Score:
    right: int
    silently_wrong: int

    @classmethod
    def of(cls, results: list[Result]) -> "Score":
        return cls(sum(r.right for r in results), sum(r.confidence >= SURE and not r.right for r in results))

    def no_worse_than(self, other: "Score") -> bool:
        return self.right >= other.right and self.silently_wrong <= other.silently_wrong


def is_improvement(new: list[Score], old: list[Score]) -> bool:
    """Whether weights are better on some set of photos, and worse on none."""
    return new != old and all(ours.no_worse_than(theirs) for ours, theirs in zip(new, old, strict=True))


def read_all(weights: Path, set_ups: list[Path]) -> list[Result]:
    reader, results = DiceReader(Networks(weights)), []
    for set_up in set_ups:
        for path, row in labelled(set_up):
            dice = reader.read(load_picture(path))
            confidence = min((die.confidence * (die.sure or die.confidence < SURE) for die in dice), default=1)
            results.append(Result(set_up.name, row["view"], row["values"], sorted(d.value for d in dice), confidence))
    return results


def _table(results: list[Result], heading: str, group: Callable[[Result], str]) -> Iterator[str]:
    yield f"\n| {heading} | photos right | dice right | unsure | sure but misread | sure but miscounted |"
    yield "|---" * 6 + "|"
    for name in sorted(set(map(group, results))):
        rows = [result for result in results if group(result) == name]
        found = sum((Counter(r.read) & Counter(r.values)).total() for r in rows)
        dice = sum(max(len(r.read), len(r.values)) for r in rows)
        sure = [result for result in rows if result.confidence >= SURE]
        doubt = f"{len(rows) - len(sure)} | {sum(r.misread for r in sure)} | {sum(r.miscounted for r in sure)}"
        yield f"| {name} | {sum(r.right for r in rows)}/{len(rows)} | {found}/{dice} | {doubt} |"


def report(results: list[Result]) -> Iterator[str]:
    """Markdown tables, as in the model card."""
    yield from _table(results, "photos", lambda _: "all")
    yield from _table(results, "view", lambda result: result.view)
    yield from _table(results, "set-up", lambda result: result.set_up)
    yield "\n| sure from | questions | silent misreads |\n|---|---|---|"
    for least in THRESHOLDS:
        asked = sum(result.confidence < least for result in results)
        yield f"| {least} | {asked} | {sum(r.misread and r.confidence >= least for r in results)} |"

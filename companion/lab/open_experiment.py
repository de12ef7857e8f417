"""One saved experiment while it is being done. Each change is saved first. Use it under the store's lock."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from companion.lab.experiments import find_experiment
from companion.lab.results import Results
from companion.messages import Illegal, Malformed, msg, plural
from companion.storage.experiments import SavedExperiments
from companion.storage.store import Store
from companion.throws.messages import Wanted

MAX_THROWS = 20_000
MAX_SIMULATED = 100_000
FEW_DICE = 6  # more than this are read as one handful, since nobody would wait for a missing one to be found


class OpenExperiment:
    def __init__(self, store: Store, id: str) -> None:
        self.id, self._store, self._saved = id, store, SavedExperiments(store.database)
        self.details = self._saved.details(id)
        self.experiment = find_experiment(self.details.experiment)
        self.chances = self.experiment.chances(self.details.dice)
        self.simulated = Results(self.experiment, self.details.dice)  # never saved
        self.fresh: list[int] = []  # the outcomes that the latest throw added to
        self.changes = 0
        self._count_again()

    def throw(self, source: int, dice: list[int]) -> None:
        self.results.check(source, dice)
        if self.results.tally.throws >= MAX_THROWS:
            raise Illegal(msg("An experiment holds {most:,} throws. Start a new one.", most=MAX_THROWS))
        with self._store.database.transaction():
            self._saved.add_handful(self.id, source, dice)
        self.fresh = self.results.add(source, dice)
        self.changes += 1

    def undo(self, source: int) -> None:
        if source not in self.results.by_source:
            raise Illegal(msg("There is nothing to undo."))
        self._saved.remove_last_handful(self.id, source)
        self._count_again()

    def reveal(self, revealed: bool) -> None:
        self._change(revealed=revealed)

    def predict(self, heights: list[float]) -> None:
        """Only the shape of a sketch matters, where the outcomes' shares must add up to 1."""
        if heights and len(heights) != len(self.chances):
            wanted = plural("A prediction has {count} height.", "A prediction has {count} heights.", len(self.chances))
            raise Malformed(wanted, "predict")
        scale = sum(heights) if self.experiment.shares_add_up else 1
        self._change(prediction=tuple(height / scale for height in heights) if any(heights) else ())

    def follow(self, value: int) -> None:
        if value not in self.experiment.followable(self.details.dice):
            raise Malformed(msg("This experiment has no outcome {value}.", value=value), "follow")
        self._change(follow=value)

    def simulate(self, throws: int) -> None:
        """0 takes the simulated throws away."""
        if self.simulated.tally.throws + throws > MAX_SIMULATED:
            raise Illegal(msg("The chart holds {most:,} simulated throws. Clear them first.", most=MAX_SIMULATED))
        if not throws:
            self.simulated = Results(self.experiment, self.details.dice)
        self.simulated.simulate(throws, Random())
        self.changes += 1

    def _change(self, **changed: object) -> None:
        details = replace(self.details, **changed)
        self._saved.change(self.id, details)
        self.details = details
        self.changes += 1

    def _count_again(self) -> None:
        self.results = Results(self.experiment, self.details.dice)
        self.fresh = []
        for handful in self._saved.handfuls(self.id):
            self.results.add(handful.source, handful.dice)
        self.changes += 1


@dataclass(frozen=True)
class Bench:
    """What a table is lent to: the experiment, as one source of its throws."""

    open: OpenExperiment
    source: int

    def wanted(self) -> Wanted:
        dice = self.open.results.wanted(self.source)
        return Wanted(dice) if dice and dice <= FEW_DICE else Wanted(dice or FEW_DICE, any_number=True)

    def throw(self, dice: list[int]) -> None:
        self.open.throw(self.source, dice)

    def undo(self) -> None:
        self.open.undo(self.source)

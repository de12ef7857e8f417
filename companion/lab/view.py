"""What the lab shows. Nothing in it follows from the theory until that is revealed."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

import numpy as np

from companion.lab.fairness import FairnessTest, fairness_test
from companion.lab.kinds import Experiment, Tally
from companion.lab.open_experiment import OpenExperiment
from companion.messages import Text, Words, maths, msg

POINTS = 150  # on the chart of a share that settles


class Source(NamedTuple):
    table: str  # its id
    name: Words


class LabOutcome(TypedDict):
    value: int
    label: Words
    count: int
    share: float | None  # null until anything counts towards it
    expected: float | None
    exact: Text | None  # the theory as a fraction
    predicted: float | None
    simulated: float | None


class SharePoint(TypedDict):
    trials: int
    share: float


class LabChoice(TypedDict):
    value: int
    label: Words


class Settling(TypedDict):
    value: int
    choices: list[LabChoice]
    real: list[SharePoint]
    simulated: list[SharePoint]
    expected: float | None


class Theory(TypedDict):
    working: list[Text]
    grid: list[list[int]]


class LabTable(TypedDict):
    number: int  # 0 for the laptop's
    table: str | None  # the id of the table, while it is taking part
    name: Words
    throws: int
    last: list[int]
    wanted: int | None  # null for any number
    prompt: Text
    counts: list[int]
    shares: list[float | None]


class LabView(TypedDict):
    id: str | None
    experiment: str | None
    title: Words
    question: Words
    heading: Words
    dice: int | None
    faces: bool  # whether the outcomes are a die's faces
    shares_add_up: bool
    throws: int
    trials: int
    simulated: int
    outcomes: list[LabOutcome]
    fresh: list[int]
    settling: Settling | None
    theory: Theory | None
    fairness: FairnessTest | None
    tables: list[LabTable]


NO_EXPERIMENT = LabView(
    id=None,
    experiment=None,
    title="",
    question="",
    heading="",
    dice=None,
    faces=False,
    shares_add_up=True,
    throws=0,
    trials=0,
    simulated=0,
    outcomes=[],
    fresh=[],
    settling=None,
    theory=None,
    fairness=None,
    tables=[],
)


def lab_view(open: OpenExperiment, taking_part: Mapping[int, Source]) -> LabView:
    experiment, details, tally = open.experiment, open.details, open.results.tally
    faces = [tally.counts[value] for value in open.chances]
    return LabView(
        id=open.id,
        experiment=experiment.id,
        title=experiment.title,
        question=experiment.question,
        heading=experiment.heading,
        dice=details.dice,
        faces=type(experiment) is Experiment,
        shares_add_up=experiment.shares_add_up,
        throws=tally.throws,
        trials=len(tally.trials),
        simulated=open.simulated.tally.throws,
        outcomes=_outcomes(open),
        fresh=open.fresh,
        settling=_settling(open),
        theory=_theory(experiment, details.dice) if details.revealed else None,
        fairness=fairness_test(faces) if experiment.tests_fairness else None,
        tables=[
            _table(open, number, taking_part.get(number)) for number in sorted({*taking_part, *open.results.by_source})
        ],
    )


def source_name(number: int) -> Text:
    return msg("Table {number}", number=number) if number else msg("The laptop")


def _outcomes(open: OpenExperiment) -> list[LabOutcome]:
    details, tally = open.details, open.results.tally
    return [
        LabOutcome(
            value=value,
            label=open.experiment.label(value),
            count=tally.counts[value],
            share=_share(open.experiment, tally, value),
            expected=float(chance.exact) if details.revealed else None,
            exact=maths(chance.written) if details.revealed else None,
            predicted=details.prediction[place] if details.prediction else None,
            simulated=_share(open.experiment, open.simulated.tally, value),
        )
        for place, (value, chance) in enumerate(open.chances.items())
    ]


def _share(experiment: Experiment, tally: Tally, value: int) -> float | None:
    return tally.counts[value] / total if (total := experiment.out_of(tally, value)) else None


def _settling(open: OpenExperiment) -> Settling:
    chances = open.experiment.followable(open.details.dice)
    value = open.details.follow
    if value not in chances:
        value = 6 if 6 in chances else max(chances)
    return Settling(
        value=value,
        choices=[LabChoice(value=each, label=open.experiment.label(each)) for each in chances],
        real=_shares_so_far(open.results.tally, value),
        simulated=_shares_so_far(open.simulated.tally, value),
        expected=float(chances[value].exact) if open.details.revealed else None,
    )


def _shares_so_far(tally: Tally, value: int) -> list[SharePoint]:
    """Spaced for an axis on which each step is ten times as many trials."""
    if not tally.trials:
        return []
    hits = np.cumsum(np.array(tally.trials) == value)
    counts = np.unique(np.geomspace(1, len(hits), POINTS).round().astype(int))
    return [SharePoint(trials=int(count), share=float(hits[count - 1] / count)) for count in counts]


def _theory(experiment: Experiment, dice: int | None) -> Theory:
    return Theory(working=experiment.working(dice), grid=experiment.grid(dice))


def _table(open: OpenExperiment, number: int, source: Source | None) -> LabTable:
    tally, wanted = open.results.by_source.get(number, Tally()), open.results.wanted(number)
    return LabTable(
        number=number,
        table=source.table if source else None,
        name=source.name if source else source_name(number),
        throws=tally.throws,
        last=list(tally.last),
        wanted=wanted,
        prompt=open.experiment.prompt(wanted, tally.last),
        counts=[tally.counts[value] for value in open.chances],
        shares=[_share(open.experiment, tally, value) for value in open.chances],
    )

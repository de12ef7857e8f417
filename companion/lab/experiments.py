"""The experiments. Their ids are public and saved."""

from math import prod

from companion.lab.kinds import Decay, Experiment, OneThrow, UntilASix
from companion.messages import Malformed, Text, listed, maths, msg, quoted

MAX_DICE = 40


def _by_missing(size: int) -> Text:
    return msg(
        "Or take away the ways that have no six: {sum}.", sum=maths(f"{6**size} − {5**size} = {6**size - 5**size}")
    )


EXPERIMENTS = (
    Experiment(id="faces", title=msg("Faces"), question=msg("Which face comes up most?"), heading=msg("Face")),
    OneThrow(
        id="sum",
        title=msg("Sum"),
        question=msg("Which sum comes up most?"),
        heading=msg("Sum"),
        sizes=range(1, 7),
        size=2,
        outcome=sum,
    ),
    OneThrow(
        id="difference",
        title=msg("Difference"),
        question=msg("How far apart are the highest die and the lowest?"),
        heading=msg("Difference"),
        sizes=range(2, 7),
        size=2,
        outcome=lambda dice: max(dice) - min(dice),
    ),
    OneThrow(
        id="product",
        title=msg("Product"),
        question=msg("Multiply the dice. Which product comes up most?"),
        heading=msg("Product"),
        sizes=range(2, 4),
        size=2,
        outcome=prod,
    ),
    OneThrow(
        id="highest",
        title=msg("Highest die"),
        question=msg("How high is the highest die?"),
        heading=msg("Highest die"),
        sizes=range(2, 11),
        size=2,
        outcome=max,
    ),
    OneThrow(
        id="at-least-one-six",
        title=msg("At least one six"),
        question=msg("How often is there a six among the dice?"),
        heading=msg("Outcome"),
        sizes=range(1, 11),
        size=4,
        outcome=lambda dice: int(6 in dice),
        labels={0: msg("No six"), 1: msg("At least one six")},
        shortcut=_by_missing,
    ),
    UntilASix(
        id="until-a-six",
        title=msg("Throws until a six"),
        question=msg("How many throws does it take to get a six?"),
        heading=msg("Throws"),
        sizes=(1,),
        size=1,
    ),
    Decay(
        id="decay",
        title=msg("Decay"),
        question=msg("Take out the sixes after each throw. How many dice are left?"),
        heading=msg("After this many throws"),
        sizes=range(2, MAX_DICE + 1),
        size=30,
    ),
    Experiment(
        id="fair",
        title=msg("Is this die fair?"),
        question=msg("Is it fair? Throw one die, or many of one kind."),
        heading=msg("Face"),
        tests_fairness=True,
    ),
)


def find_experiment(id: str) -> Experiment:
    if found := next((each for each in EXPERIMENTS if each.id == id), None):
        return found
    known = listed((each.id for each in EXPERIMENTS), "or")
    raise Malformed(msg("There is no experiment {id}. Choose {known}.", id=quoted(id), known=known), "experiment")


def chosen_size(experiment: Experiment, dice: int | None) -> int | None:
    """Any experiment can be held to one number of dice."""
    sizes = experiment.sizes or range(1, MAX_DICE + 1)
    if dice is None or dice in sizes:
        return dice or experiment.size
    raise Malformed(msg("This experiment takes from {least} to {most} dice.", least=sizes[0], most=sizes[-1]), "dice")

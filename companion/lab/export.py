"""An experiment as spreadsheets: a row for each real throw, and the counts."""

from collections.abc import Iterator
from datetime import datetime

from companion.lab.open_experiment import OpenExperiment
from companion.lab.results import Results
from companion.messages import Words, msg
from companion.reports.spreadsheets import Sheet
from companion.storage.experiments import Handful


def throws_sheet(open: OpenExperiment, handfuls: list[Handful]) -> Sheet:
    most = max((len(handful.dice) for handful in handfuls), default=0)
    columns: dict[str, Words] = {
        "throw": msg("Throw"),
        "time": msg("Time"),
        "table": msg("Table"),
        "dice": msg("Dice"),
        "outcome": msg("Outcome"),
    }
    each_die = {f"die {number}": msg("Die {number}", number=number) for number in range(1, most + 1)}
    return Sheet(msg("Throws"), columns | each_die, _throws(open, handfuls))


def counts_sheet(open: OpenExperiment) -> Sheet:
    """The theory is left out until it has been revealed."""
    experiment, tally = open.experiment, open.results.tally
    columns = {"value": experiment.heading, "count": msg("Thrown"), "of": msg("Out of"), "expected": msg("Theory")}
    rows = (
        {"value": value, "count": tally.counts[value], "of": experiment.out_of(tally, value)}
        | ({"expected": float(chance.exact)} if open.details.revealed else {})
        for value, chance in open.chances.items()
    )
    return Sheet(msg("Counts"), columns, rows)


def _throws(open: OpenExperiment, handfuls: list[Handful]) -> Iterator[dict[str, object]]:
    results = Results(open.experiment, open.details.dice)
    for number, (source, time, dice) in enumerate(handfuls, 1):
        yield {
            "throw": number,
            "time": datetime.fromtimestamp(int(time)),
            "table": source,
            "dice": " ".join(map(str, dice)),
            "outcome": open.experiment.result(dice, results.add(source, dice)),
        } | {f"die {place}": die for place, die in enumerate(dice, 1)}

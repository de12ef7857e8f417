"""The probability lab: its page, the open experiment, and the saved ones."""

from datetime import datetime
from io import BytesIO
from typing import Annotated, TypedDict

import numpy as np
from flask import Blueprint, Response, render_template, send_file
from flask.typing import ResponseReturnValue
from msgspec import UNSET, Meta, Struct, UnsetType

from companion.lab import export, strategies
from companion.lab.experiments import EXPERIMENTS, find_experiment
from companion.lab.open_experiment import OpenExperiment
from companion.lab.strategies import HoldingRule
from companion.messages import Malformed, Text, msg
from companion.reports.spreadsheets import as_csv, as_xlsx
from companion.server.access import Role, allow
from companion.server.context import body, services, store
from companion.server.language import wording
from companion.server.routes.reports import XLSX
from companion.storage.experiments import SavedExperiments

blueprint = Blueprint("lab", __name__)


class LabCommand(Struct, forbid_unknown_fields=True):
    """Send one. `dice` goes with `experiment`."""

    experiment: str | UnsetType = UNSET
    dice: int | None = None
    resume: str | UnsetType = UNSET
    throw: list[int] | UnsetType = UNSET
    undo: bool | UnsetType = UNSET
    predict: list[Annotated[float, Meta(ge=0, le=1)]] | UnsetType = UNSET
    reveal: bool | UnsetType = UNSET
    simulate: Annotated[int, Meta(ge=0, le=10_000)] | UnsetType = UNSET
    follow: int | UnsetType = UNSET
    pool: bool | UnsetType = UNSET


class RaceRequest(Struct, forbid_unknown_fields=True):
    rules: Annotated[list[HoldingRule], Meta(min_length=2, max_length=2)]


class ExperimentEntry(TypedDict):
    id: str
    title: Text
    question: Text
    sizes: list[int]
    size: int | None


class PastExperiment(TypedDict):
    id: str
    experiment: str
    title: Text
    dice: int | None
    throws: int
    played: str


class ExperimentList(TypedDict):
    experiments: list[ExperimentEntry]
    saved: list[PastExperiment]


@blueprint.get("/lab")
def page() -> str:
    return render_template("lab.html", games=strategies.GAMES)


@blueprint.get("/api/lab")
@allow(Role.WATCHER)
def state() -> ResponseReturnValue:
    return dict(services().lab.view())


@blueprint.post("/api/lab")
def command() -> ResponseReturnValue:
    asked, lab = body(LabCommand), services().lab
    given = {name: value for name in asked.__struct_fields__ if (value := getattr(asked, name)) is not UNSET}
    dice = given.pop("dice")
    if len(given) != 1 or (dice is not None and "experiment" not in given):
        raise Malformed(msg('Send one command, such as {{"experiment": "sum", "dice": 2}}.'))
    [(name, value)] = given.items()
    with store():
        match name:
            case "experiment":
                lab.start(value, dice)
            case "resume":
                lab.resume(value)
            case "pool":
                lab.pool(value)
            case "throw" | "undo":
                lab.laptop().command({name: value})
            case _:
                getattr(lab.open(), name)(value)
        return state()


@blueprint.delete("/api/lab")
def finish() -> ResponseReturnValue:
    services().lab.close()
    return state()


@blueprint.post("/api/lab/race")
def race() -> ResponseReturnValue:
    first, second = body(RaceRequest).rules
    return dict(strategies.race((first, second), np.random.default_rng()))


@blueprint.get("/api/lab/experiments")
def experiments() -> ResponseReturnValue:
    with store() as saved:
        past = SavedExperiments(saved.database).all()
    listing = ExperimentList(
        experiments=[
            ExperimentEntry(id=each.id, title=each.title, question=each.question, sizes=[*each.sizes], size=each.size)
            for each in EXPERIMENTS
        ],
        saved=[
            PastExperiment(
                id=id,
                experiment=details.experiment,
                title=find_experiment(details.experiment).title,
                dice=details.dice,
                throws=throws,
                played=datetime.fromtimestamp(played).astimezone().isoformat(timespec="seconds"),
            )
            for id, details, played, throws in past
            if throws
        ],
    )
    return dict(listing)


@blueprint.delete("/api/lab/experiments/<id>")
def delete(id: str) -> ResponseReturnValue:
    services().lab.delete(id)
    return {"deleted": True}


@blueprint.get("/api/lab/experiments/<id>/export.<any(csv, xlsx):kind>")
def export_experiment(id: str, kind: str) -> Response:
    with store() as saved:
        open, handfuls = OpenExperiment(saved, id), SavedExperiments(saved.database).handfuls(id)
    throws, name = export.throws_sheet(open, handfuls), f"{open.experiment.id}-{id}.{kind}"
    if kind == "csv":
        data, mimetype = as_csv(list(throws.columns), throws.rows, wording()), "text/csv"
    else:
        data, mimetype = as_xlsx([throws, export.counts_sheet(open)], wording()), XLSX
    return send_file(BytesIO(data), mimetype, as_attachment=True, download_name=name)

"""Routes that look back over saved games: history, statistics and exports."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from companion.reports import history
from companion.reports.export import as_csv
from companion.reports.statistics import statistics
from companion.server.context import number, store, table

blueprint = Blueprint("reports", __name__)


@blueprint.get("/history")
def history_page() -> str:
    return render_template("history.html")


@blueprint.get("/statistics")
def statistics_page() -> str:
    return render_template("statistics.html")


@blueprint.get("/api/games")
def past_games() -> ResponseReturnValue:
    with store() as saved:
        return history.past_games(saved, number("limit", 50, 1, 200), number("offset", 0, 0, 10**8))


@blueprint.get("/api/games/<id>/export.csv")
def export(id: str) -> ResponseReturnValue:
    with table().opened(id) as (games, record):
        steps = games.steps(record.id)
    headers = {"Content-Disposition": f'attachment; filename="{record.latest.game.about.id}-{record.id}.csv"'}
    return Response(as_csv(steps), mimetype="text/csv", headers=headers)


@blueprint.get("/api/statistics")
def dice_statistics() -> ResponseReturnValue:
    id = request.args.get("game")
    if id is not None:
        id = table().state(id)["id"]
    with store() as saved:
        counts = saved.games.throw_counts(id)
    return statistics(counts)

"""Routes that look back over saved games: history, statistics, the children's answers, and exports."""

from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from companion.classroom.delete_child import delete_child
from companion.games.errors import Malformed
from companion.games.names import parse_name
from companion.reports import export, history
from companion.reports.answers import GivenAnswer, given_answers, report
from companion.reports.selection import Selection, parse_selection
from companion.reports.statistics import statistics
from companion.server.context import number, services, store, table
from companion.storage.errors import FromNewerVersion, Missing, Unreadable
from companion.storage.games import Record, Step

blueprint = Blueprint("reports", __name__)
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_GAMES_IN_A_WORKBOOK = 2000


@blueprint.get("/<any(history, statistics, report):page>")
def report_page(page: str) -> str:
    with store() as saved:
        return render_template(f"{page}.html", classes=list(saved.classes.all()))


@blueprint.get("/api/games")
def past_games() -> ResponseReturnValue:
    limit, offset = number("limit", 50, 1, 200), number("offset", 0, 0, 10**8)
    with store() as saved:
        page = history.past_games(saved, _selection().games(saved, bool(number("thrown", 0, 0, 1))), limit, offset)
        for game in page["games"]:
            playing = services().lesson.with_game(game["id"])
            game["table"] = playing and {"id": playing.id, "name": playing.name}
        return page


@blueprint.get("/api/statistics")
def dice_statistics() -> ResponseReturnValue:
    selection = _selection()
    ids: list[str] | None
    with store() as saved:
        if "game" in request.args:
            ids = [table().state(request.args["game"])["id"]]
        elif number("room", 0, 0, 1):
            ids = services().lesson.game_ids(saved.games.ids_at)
        else:
            ids = None if selection == Selection() else selection.games(saved)
        return statistics(saved.games.throw_counts(ids))


@blueprint.get("/api/report")
def answers_report() -> ResponseReturnValue:
    with store() as saved:
        return report(_answers(), _selection().children(saved))


@blueprint.delete("/api/children")
def delete_childs_data() -> ResponseReturnValue:
    child = parse_name(request.args.get("name", ""), "The child's name")
    with store() as saved:
        return {"deleted": True, "games": delete_child(saved, child, _selection().class_name)}


@blueprint.get("/api/answers.csv")
def answers_csv() -> Response:
    return _download(export.answers_csv(_answers()), "answers.csv", "text/csv")


@blueprint.get("/api/games/<id>/export.<any(csv, xlsx):kind>")
def export_game(id: str, kind: str) -> Response:
    with table().opened(id) as (games, record):
        steps, answers = games.steps(record.id), given_answers(table().store, [record.id])
    name = f"{record.latest.game.about.id}-{record.id}.{kind}"
    if kind == "csv":
        return _download(export.game_csv(steps), name, "text/csv")
    return _download(export.workbook([(record, steps)], answers), name, XLSX)


@blueprint.get("/api/export.xlsx")
def export_games() -> Response:
    with store() as saved:
        ids = _selection().games(saved, thrown=True)
    if len(ids) > MOST_GAMES_IN_A_WORKBOOK:
        raise Malformed(
            f"That is {len(ids):,} games, and a file holds {MOST_GAMES_IN_A_WORKBOOK:,}. Choose fewer dates."
        )
    return _download(export.workbook(_one_by_one(ids[::-1]), _answers()), "dice-games.xlsx", XLSX)


def _selection() -> Selection:
    return parse_selection(request.args.get("class"), request.args.get("from"), request.args.get("to"))


def _answers() -> list[GivenAnswer]:
    selection = _selection()
    with store() as saved:
        return given_answers(saved, selection.games(saved), selection.since, selection.until)


def _one_by_one(ids: list[str]) -> Iterator[tuple[Record, list[Step]]]:
    """Lets go of the store between games, so that a long export holds up no throw."""
    for id in ids:
        with suppress(Missing, Unreadable, FromNewerVersion):
            with store() as saved:
                game = saved.games.record(id), saved.games.steps(id)
            yield game


def _download(data: bytes, name: str, kind: str) -> Response:
    return Response(data, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})

"""Routes that look back over saved games: history, statistics, the children's answers, and exports.

They read on a connection of their own, so that no table waits for a report.
"""

from contextlib import AbstractContextManager, ExitStack

from flask import Blueprint, Response, request

from companion.messages import Malformed, msg
from companion.reports import export
from companion.reports.answers import ClassReport, class_report
from companion.reports.child import ChildReport, child_report
from companion.reports.history import PastGames, TableAt, past_games
from companion.reports.selection import Selection, parse_selection
from companion.reports.statistics import DiceStatistics, statistics
from companion.server.context import number, services, table, viewer
from companion.server.language import wording
from companion.storage.store import Reader

blueprint = Blueprint("reports", __name__)
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_GAMES_IN_A_WORKBOOK = 5000  # about twice a class's year


@blueprint.get("/api/games")
def history() -> PastGames:
    limit, offset, thrown = number("limit", 50, 1, 200), number("offset", 0, 0, 10**8), number("thrown", 0, 0, 1)
    with services().lesson.change_lock:
        groups = [(group, services().tables[group.id].game_id) for group in services().lesson.groups]
    tables = {game: TableAt(id=group.id, name=group.name) for group, game in groups if game}
    with _reading() as saved:
        return past_games(saved, _selection().games(saved, bool(thrown)), limit, offset, tables)


@blueprint.get("/api/statistics")
def dice_statistics() -> DiceStatistics:
    selection = _selection()
    with _reading() as saved:
        if "game" in request.args:
            with table().opened(request.args["game"]) as (_, record):
                ids, selection = [record.id], Selection()
        elif number("room", 0, 0, 1):
            ids, selection = services().lesson.game_ids(saved.games.ids_at), Selection()
        else:
            ids = selection.games(saved)
        return statistics(saved.games.throw_counts(ids, selection.since, selection.until))


@blueprint.get("/api/report")
def report() -> ClassReport:
    with _reading() as saved:
        return class_report(saved, _selection())


@blueprint.get("/api/report/children/<id>")
def report_on_child(id: str) -> ChildReport:
    with _reading() as saved:
        return child_report(saved, saved.children.known(id), _selection())


@blueprint.get("/api/answers.csv")
def answers_csv() -> Response:
    selection = _selection()
    with _reading() as saved:
        data = export.answers_csv(saved, selection.games(saved), selection, wording())
    return _download(data, "answers.csv", "text/csv")


@blueprint.get("/api/games/<id>/export.<any(csv, xlsx):kind>")
def export_game(id: str, kind: str) -> Response:
    words = table().wording(id, viewer())
    with _reading() as saved, ExitStack() as held:
        games, record = held.enter_context(table().opened(id))
        if saved.games.exists(record.id):
            held.close()
        else:  # the demo's game, which only its table can read
            saved = saved._replace(games=games)
        name = f"{record.latest.game.about.id}-{record.id}.{kind}"
        if kind == "csv":
            return _download(export.game_csv(saved.games.steps(record.id), words), name, "text/csv")
        return _download(export.workbook(saved, [record.id], Selection(), words), name, XLSX)


@blueprint.get("/api/export.xlsx")
def export_games() -> Response:
    selection = _selection()
    with _reading() as saved:
        ids = selection.games(saved, thrown=True)
        if len(ids) > MOST_GAMES_IN_A_WORKBOOK:
            raise Malformed(
                msg(
                    "That is {games:,} games, and a file holds {most:,}. Choose one class, or fewer dates.",
                    games=len(ids),
                    most=MOST_GAMES_IN_A_WORKBOOK,
                )
            )
        return _download(export.workbook(saved, ids, selection, wording()), "dice-games.xlsx", XLSX)


def _reading() -> AbstractContextManager[Reader]:
    return services().store.reading()


def _selection() -> Selection:
    return parse_selection(request.args.get("class"), request.args.get("from"), request.args.get("to"))


def _download(data: bytes, name: str, kind: str) -> Response:
    return Response(data, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})

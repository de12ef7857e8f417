"""Routes for the tables: opening and closing the groups', and playing at any. With no id, it is the laptop's."""

from typing import TypedDict

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.classroom import summary
from companion.classroom.commands import NewTables, Teacher
from companion.classroom.summary import LastLesson, LessonSummary
from companion.messages import Words, msg
from companion.server.access import Role, allow, joined_table, role
from companion.server.context import LAPTOP, body, services, table, viewer
from companion.server.language import wording
from companion.table.view import View

blueprint = Blueprint("tables", __name__)
OpenTable = TypedDict("OpenTable", {"id": str, "name": Words, "code": str | None, "class": str | None, "state": View})


class OpenTables(TypedDict):
    tables: list[OpenTable]


class ClosedTables(OpenTables):
    summary: LessonSummary


class LessonReport(TypedDict):
    lesson: LastLesson | None
    summary: LessonSummary


@blueprint.post("/api/tables")
def open_all() -> OpenTables:
    Teacher(services().lesson, viewer().language).open_tables(body(NewTables), services().seats.codes)
    if services().started_open:
        services().network.let_in(True)  # closing an earlier lesson shut them out
    return listing()


@blueprint.post("/api/tables/resume")
def take_up() -> OpenTables:
    if not services().lesson:
        services().room.forget_devices()
    services().lesson.take_up(services().seats.codes)
    services().network.let_in(True)
    return listing()


@blueprint.get("/api/tables")
def listing() -> OpenTables:
    lesson, tables = services().lesson, list[OpenTable]()
    with lesson.store.locked():  # so that none closes meanwhile
        for group in lesson.groups:
            view = lesson.tables[group.id].view_for(viewer())
            tables.append(
                {"id": group.id, "name": group.name, "code": group.code, "class": lesson.class_name, "state": view}
            )
    return OpenTables(tables=tables)


@blueprint.delete("/api/tables")
def close_all() -> ClosedTables:
    """Ends the whole lesson: the seats close too. Devices are shut out first, because that cannot fail."""
    services().network.let_in(False)
    services().seats.close()
    if not services().lesson:
        return ClosedTables(tables=[], summary=LessonSummary(tables=[], short_names={}))
    services().lesson.close()
    return ClosedTables(tables=[], summary=summary.summary(services().lesson, wording()))


@blueprint.get("/api/lesson")
def lesson_report() -> LessonReport:
    return LessonReport(lesson=last_lesson(), summary=summary.summary(services().lesson, wording()))


def last_lesson() -> LastLesson | None:
    return summary.last_lesson(services().lesson)


@blueprint.get("/api/table")
@blueprint.get("/api/tables/<table_id>")
@allow(Role.SEAT)
def state(table_id: str = LAPTOP) -> View:
    return table(table_id).state(viewer=viewer())


@blueprint.post("/api/table")
@blueprint.post("/api/tables/<table_id>/commands")
@allow(Role.SEAT)
def command(table_id: str = LAPTOP) -> View:
    return table(table_id).command(body(), viewer())


@blueprint.get("/")
@blueprint.get("/remote", defaults={"page": "remote"})
@allow(Role.WATCHER)
def laptop_page(page: str = "board") -> ResponseReturnValue:
    """A device that has joined is sent to its own page, so that every link back to the board works for it too."""
    if not request.authorization:
        if role() == Role.SEAT:
            return redirect("/seat")
        if role() == Role.GROUP and (joined := joined_table()):
            return redirect(f"/table/{joined.id}")
    table(LAPTOP)
    return render_template(f"{page}.html")


@blueprint.get("/table/<table_id>")
@allow(Role.STRANGER)
def group_page(table_id: str) -> ResponseReturnValue:
    joined = joined_table()
    if joined and joined.id == table_id:
        return render_template("board.html", table_id=joined.id, table_name=joined.name, role="group")
    if role() == Role.HOST:
        if table_id == LAPTOP:
            return redirect("/")
        return render_template("board.html", table_id=table_id, table_name=services().lesson.named(table_id).name)
    if request.authorization:
        abort(403, msg("That token is not for this table."))
    return redirect("/join")

"""Routes for the tables: opening and closing the groups', and playing at any. With no id, it is the laptop's."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.classroom import commands
from companion.classroom.lesson import MAX_TABLES
from companion.games.catalogue import DEFAULT_GAME, find_game, new_game
from companion.games.game import Game
from companion.games.names import parse_name, parse_names
from companion.messages import Malformed, msg
from companion.server.access import Role, allow, joined_table, role
from companion.server.context import LAPTOP, body, services, table
from companion.storage.lessons import Group
from companion.table.requests import only, switch

blueprint = Blueprint("tables", __name__)


@blueprint.post("/api/tables")
def open_all() -> ResponseReturnValue:
    fields, lesson = only(body(), "game", "options", "groups", "names", "class", "think_first"), services().lesson
    games = _games(fields)
    class_name = None if fields.get("class") is None else parse_name(fields["class"], "A class's name")
    think_first = None if fields.get("think_first") is None else switch(fields["think_first"])
    with lesson.changing():
        names = [name if fields.get("names") else None for name in games]
        for group, game in zip(lesson.arrange(names, class_name, services().seats.codes), games.values(), strict=True):
            table(group.id).start(game, remember_names=False, class_name=class_name)
            if think_first is not None:
                table(group.id).command({"think_first": think_first})
    if services().started_open:
        services().network.let_in(True)  # closing an earlier lesson shut them out
    return listing()


@blueprint.post("/api/tables/resume")
def take_up() -> ResponseReturnValue:
    services().lesson.take_up(services().seats.codes)
    services().network.let_in(True)
    return listing()


@blueprint.get("/api/tables")
def listing() -> ResponseReturnValue:
    return {"tables": [_described(group) for group in services().lesson.groups]}


@blueprint.delete("/api/tables")
def close_all() -> ResponseReturnValue:
    summary = commands.summary(services().lesson)
    services().lesson.close()
    services().seats.close()
    services().network.let_in(False)
    return {"tables": [], "summary": summary}


@blueprint.get("/api/table")
@blueprint.get("/api/tables/<table_id>")
@allow(Role.SEAT)
def state(table_id: str = LAPTOP) -> ResponseReturnValue:
    return table(table_id).state()


@blueprint.post("/api/table")
@blueprint.post("/api/tables/<table_id>/commands")
@allow(Role.GROUP)
def command(table_id: str = LAPTOP) -> ResponseReturnValue:
    reached, asked = table(table_id), body()
    if role() == Role.GROUP and isinstance(asked, dict) and "play_unsaved" in asked:
        abort(403, "Only the teacher may choose to play without saving.")  # it applies to every table
    return reached.command(asked)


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


def _described(group: Group) -> dict[str, Any]:
    state = table(group.id).broadcast.latest_state()
    return {
        "id": group.id,
        "name": group.name,
        "code": group.code,
        "class": services().lesson.class_name,
        "state": state,
    }


def _games(fields: dict[str, Any]) -> dict[str, Game]:
    """Each group's game by its table's name. All are checked before any table opens or closes."""
    groups = fields.get("groups")
    if "game" not in fields:
        raise Malformed(f'Name the game, such as "game": "{DEFAULT_GAME}".')
    game = find_game(fields["game"]).about.id
    if not isinstance(groups, list) or not groups:
        raise Malformed('The groups must be a list of lists of names, such as [["Ada", "Bo"], ["Cy", "Di"]].')
    if len(groups) > MAX_TABLES:
        raise Malformed(f"At most {MAX_TABLES} tables can be open, and that is {len(groups)}. Make the groups larger.")
    names = [f"Table {number}" for number in range(1, len(groups) + 1)]
    if fields.get("names") is not None:
        names = parse_names(fields["names"], "The groups' names", MAX_TABLES)
    if len(names) != len(groups):
        raise Malformed("Give one name for each group.")
    games = {}
    for name, players in zip(names, groups, strict=True):
        try:
            games[name] = new_game(game, players, fields.get("options"))
        except Malformed as error:
            raise Malformed(f"{name}: {error}") from error
    return games

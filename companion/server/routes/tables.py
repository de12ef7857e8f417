"""Routes for the groups' tables: opening and closing them, joining one by its code, and playing at it."""

import secrets
from typing import Any

from flask import Blueprint, abort, current_app, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from companion.classroom import lesson
from companion.classroom.join_codes import DIGITS, WrongCodes, parse_code
from companion.classroom.open_tables import MAX_TABLES, OpenTable
from companion.games.catalogue import DEFAULT_GAME, find_game, new_game
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.names import parse_name, parse_names
from companion.server.access import TABLE_COOKIE, Role, allow, joined_table, network, role, room
from companion.server.context import LAPTOP, body, open_tables, table_named
from companion.table.requests import only, switch

blueprint = Blueprint("tables", __name__)
BROWSER_COOKIE = "companion_browser"  # tells apart the browsers behind one address, to count their wrong codes
COOKIE_SECONDS = 365 * 24 * 3600  # the token itself ends when its table closes or lapses


@blueprint.post("/api/tables")
def open_all() -> ResponseReturnValue:
    fields = only(body(), "game", "options", "groups", "names", "class", "think_first")
    games = _games(fields)
    class_name = None if fields.get("class") is None else parse_name(fields["class"], "A class's name")
    think_first = None if fields.get("think_first") is None else switch(fields["think_first"])
    open_tables().open(games, class_name, think_first)
    if current_app.config["LAN"]:
        network().let_in(True)  # closing an earlier lesson shut them out
    return listing()


@blueprint.post("/api/tables/resume")
def take_up() -> ResponseReturnValue:
    open_tables().take_up(on_the_laptop=table_named(LAPTOP).game_id)
    network().let_in(True)
    return listing()


@blueprint.get("/api/tables")
def listing() -> ResponseReturnValue:
    return {"tables": [_described(each) for each in open_tables()]}


@blueprint.delete("/api/tables")
def close_all() -> ResponseReturnValue:
    summary = lesson.summary(open_tables())
    open_tables().close()
    network().let_in(False)
    return {"tables": [], "summary": summary}


@blueprint.get("/api/tables/<table_id>")
@allow(Role.GROUP)
def state(table_id: str) -> ResponseReturnValue:
    return table_named(table_id).state()


@blueprint.post("/api/tables/<table_id>/commands")
@allow(Role.GROUP)
def command(table_id: str) -> ResponseReturnValue:
    table, asked = table_named(table_id), body()
    if role() == Role.GROUP and isinstance(asked, dict) and "play_unsaved" in asked:
        abort(403, "Only the teacher may choose to play without saving.")  # it applies to every table
    return table.command(asked)


@blueprint.get("/table/<table_id>")
@allow(Role.STRANGER)
def page(table_id: str) -> ResponseReturnValue:
    joined = joined_table()
    if joined and joined.id == table_id:
        return render_template("board.html", table_id=joined.id, table_name=joined.name, role="group")
    if role() == Role.HOST:
        if table_id == LAPTOP:
            return redirect("/")
        return render_template("board.html", table_id=table_id, table_name=open_tables().named(table_id).name)
    if request.authorization:
        abort(403, "That token is not for this table.")
    return redirect("/join")


@blueprint.get("/j")
@blueprint.get("/J")
@blueprint.get("/join")
@allow(Role.STRANGER)
def join_page() -> ResponseReturnValue:
    response = make_response(render_template("join.html", digits=DIGITS, joined=joined_table()))
    if BROWSER_COOKIE not in request.cookies:
        response.set_cookie(BROWSER_COOKIE, secrets.token_hex(8), httponly=True, samesite="Lax")
    return response


@blueprint.post("/api/join")
@allow(Role.STRANGER)
def join() -> ResponseReturnValue:
    code = parse_code(only(body(), "code").get("code"))
    wrong: WrongCodes = current_app.extensions["wrong_codes"]
    caller = request.remote_addr or "", request.cookies.get(BROWSER_COOKIE, "")
    with wrong.lock:
        if seconds := wrong.wait(*caller):
            raise TooManyRequests(f"Too many wrong codes. Try again in {seconds} seconds.", retry_after=seconds)
        if not (found := open_tables().with_code(code)):
            wrong.add(*caller)
            hint = "Look at the big screen and try again." if open_tables() else "No tables are open yet."
            abort(403, f"No group has that code. {hint}")
    room().heard_from(found.id)
    response = make_response({"table": found.id, "token": found.token, "name": found.name})
    response.set_cookie(TABLE_COOKIE, found.token, httponly=True, samesite="Lax", max_age=COOKIE_SECONDS)
    return response


def _described(each: OpenTable) -> dict[str, Any]:
    state = each.table.broadcast.latest_state()  # `state()` raises for a table whose game cannot be read
    return {"id": each.id, "name": each.name, "code": each.code, "class": each.class_name, "state": state}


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

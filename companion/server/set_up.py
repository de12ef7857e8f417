"""Routes for setting a game up: the games on offer, their lengths, and the names."""

from dataclasses import asdict

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.catalogue import all_games, new_game
from companion.games.errors import Malformed
from companion.games.names import MAX_CLASS, MAX_NAME, MAX_PLAYERS, parse_name, parse_names
from companion.games.words import quoted
from companion.server.access import Role, allow
from companion.server.context import body, number, table
from companion.table.class_list import read_class_list
from companion.table.errors import Missing
from companion.table.estimates import estimate
from companion.table.requests import game_from, only, switch
from companion.table.teams import deal

blueprint = Blueprint("set_up", __name__, url_prefix="/api")
MAX_CLASSES = 200


@blueprint.get("/catalogue")
@allow(Role.WATCHER)
def catalogue() -> ResponseReturnValue:
    limits = {"players": MAX_PLAYERS, "name": MAX_NAME, "class": MAX_CLASS}
    return {"games": [game.about.described() for game in all_games().values()], "limits": limits}


@blueprint.get("/estimates")
def estimates() -> ResponseReturnValue:
    players = [str(player) for player in range(number("players", 2, 1, MAX_PLAYERS))]
    return {
        id: estimate(new_game(id, players)) if len(players) >= game.about.min_players else None
        for id, game in all_games().items()
    }


@blueprint.post("/estimates")
def estimate_one() -> ResponseReturnValue:
    game = game_from(body())
    return estimate(game) | {"players": game.players, "options": game.options}


@blueprint.get("/settings")
def settings() -> ResponseReturnValue:
    with table().saved() as book:
        return {name: book.store.setting(name) for name in ("last", "think_first")}


@blueprint.post("/names/read")
def read_names() -> ResponseReturnValue:
    fields = only(body(), "text", "layout")
    return asdict(read_class_list(fields.get("text"), fields.get("layout")))


@blueprint.post("/names/deal")
def deal_names() -> ResponseReturnValue:
    fields = only(body(), "names", "teams", "shuffle")
    return deal(fields.get("names"), fields.get("teams"), switch(fields.get("shuffle", False)))


@blueprint.get("/classes")
def classes() -> ResponseReturnValue:
    with table().saved() as book:
        return {"classes": [{"name": name, "names": names} for name, names in book.store.classes().items()]}


@blueprint.post("/classes")
def save_class() -> ResponseReturnValue:
    fields = only(body(), "name", "names")
    name, names = (
        parse_name(fields.get("name"), "A class's name"),
        parse_names(fields.get("names"), "A class", MAX_CLASS),
    )
    with table().saved() as book, book.database.transaction():
        if len(book.store.classes().keys() - {name}) >= MAX_CLASSES:
            raise Malformed(f"At most {MAX_CLASSES} classes can be saved. Delete one first.")
        book.store.set_class(name, names)
    return classes()


@blueprint.delete("/classes")
def delete_class() -> ResponseReturnValue:
    name = request.args.get("name", "")
    with table().saved() as book, book.database.transaction():
        if name not in book.store.classes():
            raise Missing(f"There is no saved class {quoted(name)}.")
        book.store.set_class(name, None)
    return classes()

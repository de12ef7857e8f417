"""What the teacher does to the whole room: commands for every table, moving children, and the closing summary."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import SimpleNamespace as OpenTable
from typing import Any

from companion.classroom.lesson import Lesson as OpenTables
from companion.games.actions import Action
from companion.games.catalogue import find_game, new_game, next_game
from companion.games.errors import Illegal, Malformed
from companion.games.game import Game
from companion.games.names import parse_name
from companion.games.words import quoted
from companion.storage.errors import FromNewerVersion, Missing, Unreadable
from companion.storage.games import Record
from companion.table.requests import only, switch
from companion.table.state import State


def command(tables: OpenTables, body: object) -> None:
    """Raises Malformed or Illegal, naming the table, before anything has changed."""
    fields = only(body, *COMMANDS)
    if len(fields) != 1:
        raise Malformed(f"Send exactly one of {', '.join(COMMANDS)}.")
    if not tables:
        raise Illegal("No tables are open.")
    [(name, value)] = fields.items()
    COMMANDS[name](tables, value)


def summary(tables: OpenTables) -> State:
    """Every game of the lesson in which a die was thrown, table by table."""
    with tables.store.locked() as store:
        listed = []
        for each in _all(tables):
            games = []
            for id in store.games.ids_at(each.id):
                with suppress(Unreadable, FromNewerVersion):
                    game, throws = store.games.record(id).latest.game, store.games.count_throws_after(id, 0)
                    ahead = [game.players[player] for player in (game.winners if game.over else game.leaders())]
                    games.append(
                        {"id": id, "title": game.about.name, "over": game.over, "ahead": ahead, "throws": throws}
                    )
            listed.append({"name": each.name, "games": [game for game in games if game["throws"]]})
    return {"tables": listed}


def _set_switch(name: str) -> Callable[[OpenTables, Any], None]:
    def set_for_all(tables: OpenTables, value: object) -> None:
        on = switch(value)
        for each in _all(tables):
            _command(each, {name: on})

    return set_for_all


def _last_round(tables: OpenTables, value: object) -> None:
    if value is not True:
        raise Malformed('Send "last_round": true.')
    for each in _all(tables):
        with suppress(Illegal, Missing):  # it has finished, or is in its last round already
            _command(each, {"act": {"last_round": True}})


def _next_game(tables: OpenTables, value: object) -> None:
    fields = {} if value is True else only(value, "game", "options")
    if "game" in fields:
        find_game(fields["game"])
    with tables.store.locked():
        following = []
        for each in _all(tables):
            with suppress(Missing):
                following.append((each, _for(each, next_game, _record(each).latest.game, **fields)))
        for each, game in following:
            each.table.start(game, remember_names=False, class_name=each.class_name)


def _add(tables: OpenTables, value: object) -> None:
    fields = only(value, "name", "to")
    with tables.store.locked():
        _regrouping(_named(tables, fields.get("to")), Action("join", {"name": parse_name(fields.get("name"))}))()


def _move(tables: OpenTables, value: object) -> None:
    """A table that its last child leaves is closed."""
    fields = only(value, "name", "from", "to")
    name, old, new = (
        parse_name(fields.get("name")),
        _named(tables, fields.get("from")),
        _named(tables, fields.get("to")),
    )
    if old.id == new.id:
        raise Illegal(f"{name} is at {old.name} already.")
    with tables.store.locked():
        game = _record(old).latest.game
        player = next((player for player in game.present if game.players[player] == name), None)
        if player is None:
            raise Illegal(f"{old.name} has nobody called {quoted(name)}.")
        join, emptied = _regrouping(new, Action("join", {"name": name})), len(game.present) == 1
        leave = None if emptied else _regrouping(old, Action("leave", player))
        join()
        if leave:
            leave()
    if emptied:
        with tables.changing():
            tables.empty(old.id)


def _regrouping(each: OpenTable, action: Action) -> Callable[[], object]:
    """Checks that a child can join or leave, and returns what does it. After a win, the new group starts a new game."""
    record = _record(each)
    game = record.latest.game
    if game.over and not record.hidden:
        names = [game.players[player] for player in game.present if action != ("leave", player)]
        names += [action.value["name"]] if action.kind == "join" else []
        options = {name: value for name, value in game.options.items() if not isinstance(value, list)}
        return partial(_start_keeping_the_pause, each, _for(each, new_game, game.about.id, names, options))
    if record.hidden and (action.kind == "leave" or game.over):
        raise Illegal(f"{each.name} is in the middle of a question. Try again once it is answered.")
    _for(each, game.after, action)
    return lambda: _command(each, {"act": {action.kind: action.value}})


def _start_keeping_the_pause(each: OpenTable, game: Game) -> None:
    paused = each.table.state()["table"]["paused"]
    each.table.start(game, remember_names=False, class_name=each.class_name)
    each.table.command({"paused": paused})


def _command(each: OpenTable, body: dict[str, Any]) -> None:
    each.table.command({"show_me": False})  # an example would refuse it
    each.table.command(body)


def _all(lesson: OpenTables) -> list[OpenTable]:
    return [_named(lesson, group.id) for group in lesson.groups]


def _named(lesson: OpenTables, id: Any) -> OpenTable:
    return OpenTable(id=id, name=lesson.named(id).name, table=lesson.tables[id], class_name=lesson.class_name)


def _record(each: OpenTable) -> Record:
    with each.table.opened("current") as (_, record):
        return record


def _for(each: OpenTable, make: Callable[..., Game], *arguments: Any, **named: Any) -> Game:
    """Puts the table's name in front of a refusal."""
    try:
        return make(*arguments, **named)
    except (Illegal, Malformed) as error:
        raise type(error)(f"{each.name}: {error}") from error


COMMANDS = {
    "paused": _set_switch("paused"),
    "think_first": _set_switch("think_first"),
    "last_round": _last_round,
    "next_game": _next_game,
    "add": _add,
    "move": _move,
}

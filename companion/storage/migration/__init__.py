"""Upgrades formats 1 and 2, which kept names in every step and answer. No other code knows those formats."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.storage.answers import Answers
from companion.storage.children import Children
from companion.storage.classes import Arrangement, Classes
from companion.storage.connection import Connection
from companion.storage.games import SavedGames
from companion.storage.migration.old_file import GARBLED, OLD_TABLES, OldFile, mend, table_id
from companion.storage.migration.old_game import OldGame
from companion.storage.settings import Settings
from companion.storage.tables import LAPTOP, Tables

__all__ = ["OLD_TABLES", "mend", "migrate"]


def migrate(source: Connection, new: Connection, progress: Callable[[int, int], None]) -> int:
    """Fills `new`, which is empty. Returns how many games could not be read."""
    old, children = OldFile(source), Children(new)
    classes, answers = Classes(new, children), Answers(new, children)
    games = SavedGames(new, answers)
    for row in old.rows("classes"):
        with suppress(*GARBLED):
            _carry_class(row, classes, children)
    rows, settings = old.rows("games"), old.settings()
    typed, last, lost = settings.get("last"), None, 0
    for done, row in enumerate(rows):
        progress(done, len(rows))
        try:
            with new.transaction():
                game = OldGame(old, row, children)
                game.save(games, answers)
        except GARBLED:
            lost += 1
        else:
            last = game.as_last(typed) or last
    progress(len(rows), len(rows))
    with suppress(*GARBLED):
        if typed and not last:  # its game has been deleted
            cast = children.settle(typed["players"], typed["teams"])
            last = {"game": typed["game"], "players": cast.players, "teams": cast.teams}
        Settings(new).set("last", last)
    for name in {child.class_name for child in children.all()} - {None, *classes.names()}:
        classes.delete(str(name))  # so that a new class of that name does not inherit these children
    for name in settings.keys() & {"network", "remotes"}:
        Settings(new).set(name, settings[name])
    _carry_tables(old, new, games, settings)
    return lost


def _carry_class(row: dict[str, Any], classes: Classes, children: Children) -> None:
    name = row["name"]
    classes.save(name, [str(child) for child in json.loads(row["names"])])
    ids, details = {child.name: child.id for child in children.of_class(name)}, json.loads(row.get("details") or "{}")

    def as_ids(field: str) -> list[list[str]]:
        return [[ids[member] for member in members if member in ids] for members in details.get(field, [])]

    team_names = [children.team_for(team, ids.values()) for team in details.get("team_names", [])]
    classes.arrange(name, Arrangement(as_ids("teams"), team_names, as_ids("groups")))


def _carry_tables(old: OldFile, new: Connection, games: SavedGames, settings: dict[str, Any]) -> None:
    keys = ["current"]
    for row in old.rows("open_tables"):
        with suppress(*GARBLED):
            table = json.loads(row["details"])
            numbered = re.fullmatch(r"Table (\d+)", table["name"])
            lesson = {"id": 1, "class": table["class_name"], "opened": table["opened"], "renewed": table["opened"]}
            if not keys[1:]:
                new.put("lessons", **lesson)
            new.put(
                "lesson_tables",
                **{"id": row["id"], "lesson": 1, "code": table["code"], "token": table["token"]},
                number=int(numbered[1]) if numbered else row["position"] + 1,
                name=None if numbered else table["name"],
            )
            keys.append(f"table:{row['id']}")
    for key in keys:
        game, prefix = settings.get(key), "" if table_id(key) == LAPTOP else f"{key}:"
        Tables(new).update(
            table_id(key),
            game=game if isinstance(game, str) and games.exists(game) else None,
            paused=bool(settings.get(f"{prefix}paused")),
            think_first=settings.get(f"{prefix}think_first", settings.get("think_first")),
            camera_hidden=bool(settings.get(f"{prefix}camera_hidden")),
            taps=settings.get(f"{prefix}taps") or (),
        )

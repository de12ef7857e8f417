"""Routes for setting a game up: the page, the games on offer and their lengths."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, TypedDict

from flask import Blueprint, render_template, request
from msgspec import Struct

from companion.classroom.estimates import Estimate, estimate
from companion.classroom.lesson import MAX_TABLES
from companion.classroom.summary import LastLesson, last_lesson
from companion.games.catalogue import all_games, new_game
from companion.games.explained import Described, described
from companion.games.names import MAX_CLASS, MAX_NAME, MAX_PLAYERS
from companion.messages import Name
from companion.messages.meanings import internal
from companion.server.access import allow
from companion.server.context import body, number, services, store, table
from companion.server.language import wording
from companion.server.routes.classes import SavedClass, saved_classes
from companion.server.routes.rules import game_named
from companion.storage.children import Children
from companion.storage.games import Record
from companion.storage.tables import LAPTOP
from companion.table.game_log import GameLog
from companion.table.requests import NewGame, new_game_from
from companion.table.robot import is_robot, robot_ids
from companion.table.view import View
from companion.table.viewer import Role

blueprint = Blueprint("set_up", __name__)
Limits = TypedDict("Limits", {"players": int, "name": int, "class": int, "tables": int})
LastPlayed = TypedDict(
    "LastPlayed",
    {
        "id": Annotated[str | float | None, internal("Differs from one game or lesson to the next.")],
        "today": bool,
        "class": str | None,
        "game": str | None,
        "options": dict[str, Any],
        "robots": int,
        "players": list[Name],
        "teams": list[list[Name]],
        "groups": list[list[Name]],
    },
)
NOTHING_PLAYED: LastPlayed = {
    "id": None,
    "today": False,
    "class": None,
    "game": None,
    "options": {},
    "robots": 0,
    "players": [],
    "teams": [],
    "groups": [],
}


class GameCatalogue(TypedDict):
    games: list[Described]
    limits: Limits


class FormOpening(TypedDict):
    catalogue: GameCatalogue
    classes: list[SavedClass]
    chosen: Annotated[str | None, internal("The game that the address asks for.")]
    think_first: bool | None
    last: LastPlayed


class PracticeGame(Struct, forbid_unknown_fields=True):
    game: str
    options: dict[str, Any] | None = None


class CheckedForm(Estimate):
    players: list[str]
    options: dict[str, Any]


@blueprint.get("/set-up")
def page() -> str:
    asked = request.args.get("game")
    with store() as saved:
        think_first, last = saved.tables.get(LAPTOP).think_first, _last_played()
    opening = FormOpening(
        catalogue=catalogue(),
        classes=saved_classes(),
        chosen=game_named(asked).about.id if asked else None,
        think_first=think_first,
        last=last,
    )
    return render_template("set_up.html", opening=opening)


@blueprint.get("/api/catalogue")
@allow(Role.WATCHER)
def catalogue() -> GameCatalogue:
    limits: Limits = {"players": MAX_PLAYERS, "name": MAX_NAME, "class": MAX_CLASS, "tables": MAX_TABLES}
    return {"games": [described(game) for game in all_games().values()], "limits": limits}


@blueprint.get("/api/estimates")
def estimates() -> dict[str, Estimate | None]:
    players = [str(player) for player in range(number("players", 2, 1, MAX_PLAYERS))]
    return {
        id: estimate(new_game(id, players))
        if game.about.min_players <= len(players) <= game.about.max_players
        else None
        for id, game in all_games().items()
    }


@blueprint.post("/api/estimates")
def estimate_one() -> CheckedForm:
    game = new_game_from(body(NewGame), wording().language)
    return {**estimate(game), "players": [id for id in game.players if not is_robot(id)], "options": game.options}


@blueprint.post("/api/children/<id>/practice")
def practise(id: str) -> View:
    """Starts a game against the robot, with think first. It takes an id, since a guest's name may be a namesake's."""
    asked = body(PracticeGame)
    with store() as saved:
        child = saved.children.known(id)
        table().begin(new_game(asked.game, [child.id, *robot_ids(1)], asked.options), child.class_name)
        return table().command({"think_first": True})


@blueprint.get("/api/settings")
def settings() -> dict[str, object]:
    with store() as saved:
        last, think_first = saved.settings.get("last"), saved.tables.get(LAPTOP).think_first
    if last:
        last |= {"players": [*map(Name, last["players"])], "teams": [[*map(Name, team)] for team in last["teams"]]}
    return {"last": last, "think_first": think_first}


def _last_played() -> LastPlayed:
    """The later of the board's game and the groups' lesson, or else the last names used."""
    saved = services().store
    record, lesson, names = GameLog(saved).current(), last_lesson(services().lesson), saved.settings.get("last")
    on_board = record and _on_the_board(record, saved.children)
    if lesson and lesson["groups"] and not (record and on_board and record.played > lesson["opened"]):
        return _in_groups(lesson, saved.children)
    if on_board or not names:
        return on_board or NOTHING_PLAYED
    _, players, teams = _named(range(len(names["players"])), names["players"], names["teams"], saved.children)
    return {**NOTHING_PLAYED, "players": players, "teams": teams}


def _on_the_board(record: Record, children: Children) -> LastPlayed | None:
    """With those who are still in it. None if nobody has a name, as when an empty board has filled itself."""
    game = record.latest.game
    seats, players, teams = _named(game.present, game.players, game.teams, children)
    if not players:
        return None
    options = {
        name: [value[seat] for seat in seats] if isinstance(value, list) else value
        for name, value in game.options.items()
    }
    return {
        "id": record.id,
        "today": date.fromtimestamp(record.started) == _today(),
        "class": record.class_name,
        "game": game.about.id,
        "options": options,
        "robots": sum(is_robot(game.players[seat]) for seat in game.present),
        "players": players,
        "teams": teams,
        "groups": [],
    }


def _in_groups(lesson: LastLesson, children: Children) -> LastPlayed:
    groups = [[name for name in group["players"] if _can_play(name.id, children)] for group in lesson["groups"]]
    return {
        **NOTHING_PLAYED,
        "id": lesson["opened"],
        "today": date.fromtimestamp(lesson["opened"]) == _today(),
        "class": lesson["class"],
        "players": [name for group in groups for name in group],
        "groups": [group for group in groups if group],
    }


def _named(
    seats: Iterable[int], players: list[str], teams: list[list[str]], children: Children
) -> tuple[list[int], list[Name], list[list[Name]]]:
    """Those seats with their players and teams, leaving out anyone who cannot be named on the form."""
    members = [[Name(id) for id in team if _can_play(id, children)] for team in teams or ([id] for id in players)]
    kept = [seat for seat in seats if members[seat]]
    return kept, [Name(players[seat]) for seat in kept], [members[seat] for seat in kept if teams]


def _can_play(id: str, children: Children) -> bool:
    """Not a robot, an unnamed seat, or a child who was deleted or has left their class."""
    child = children.get(id)
    return child is not None and not child.former


def _today() -> date:
    return date.today()

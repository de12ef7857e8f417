"""The list of saved games."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from companion.games.published import Standing, standings
from companion.messages import Name, Words
from companion.reports.answers import InClass
from companion.storage.errors import FromNewerVersion, Missing, Unreadable
from companion.storage.games import Record
from companion.storage.store import Reader
from companion.storage.tables import LAPTOP


class TableAt(TypedDict):
    id: str
    name: Words


class PastGame(InClass):
    id: str
    game: str
    title: Words
    players: list[Words]
    teams: list[list[Words]]
    pawns: list[int]
    options: dict[str, Any]
    scores: list[int]
    score_label: Words
    score_texts: Annotated[list[Words], Meta(description="Each score with its unit: `1 point`.")]
    turn: int | None
    over: bool
    winners: list[int]
    standings: list[Standing]
    throws: int
    started: Annotated[str, Meta(description="ISO 8601.")]
    played: str
    current: bool
    table: Annotated[TableAt | None, Meta(description="The open table that has it.")]


class PastGames(TypedDict):
    total: int
    games: list[PastGame]
    unreadable: Annotated[list[str], Meta(description="The ids of the damaged games on this page.")]


def past_games(saved: Reader, ids: list[str], limit: int, offset: int, tables: Mapping[str, TableAt]) -> PastGames:
    """`tables` has the open tables, by the id of their game."""
    games, unreadable, current = [], [], saved.tables.get(LAPTOP).game
    for id in ids[offset : offset + limit]:
        try:
            games.append(_summary(saved, saved.games.record(id), id == current, tables.get(id)))
        except (Unreadable, FromNewerVersion):
            unreadable.append(id)
        except Missing:  # deleted meanwhile
            continue
    return {"games": games, "unreadable": unreadable, "total": len(ids)}


def stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _summary(saved: Reader, record: Record, current: bool, table: TableAt | None) -> PastGame:
    game = record.latest.game
    return {
        "id": record.id,
        "game": game.about.id,
        "title": game.about.name,
        "class": record.class_name,
        "players": [Name(id) for id in game.players],
        "teams": [[Name(id) for id in team] for team in game.teams],
        "pawns": game.pawns,
        "options": game.options,
        "scores": game.scores,
        "score_label": game.about.score_label,
        "score_texts": [game.about.scored(score) for score in game.scores],
        "turn": None if game.over else game.turn,
        "over": game.over,
        "winners": game.winners,
        "standings": standings(game),
        "throws": saved.games.count_throws_after(record.id, 0),
        "started": stamp(record.started),
        "played": stamp(record.played),
        "current": current,
        "table": table,
    }

"""The latest lesson, open or closed: its groups for the set-up form, and what was played for its summary."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any, TypedDict

from companion.classroom.lesson import Lesson
from companion.classroom.line_ups import LineUp, is_robot
from companion.messages import Name, Wording, Words
from companion.storage.errors import FromNewerVersion, Missing, Unreadable
from companion.storage.games import Record
from companion.storage.store import Reader
from companion.table.short_names import short_names


class LessonGroup(TypedDict):
    name: Words
    players: list[Name]
    game: str
    options: dict[str, Any]
    robots: int


LastLesson = TypedDict(
    "LastLesson",
    {"open": bool, "opened": float, "today": bool, "class": str | None, "groups": list[LessonGroup]},
)


class PlayedGame(TypedDict):
    id: str
    title: Words
    throws: int
    over: bool
    alone: bool
    ahead: list[str]  # the winners, or else the leaders


class PlayedTable(TypedDict):
    name: Words
    stars: int
    games: list[PlayedGame]


class LessonSummary(TypedDict):
    tables: list[PlayedTable]
    short_names: dict[str, str]  # by the full name


def last_lesson(lesson: Lesson) -> LastLesson | None:
    if not (saved := lesson.saved):
        return None
    groups = []
    with lesson.store.reading() as reader:
        for group in saved.groups:
            for record in _readable(reader, [] if group.emptied else [reader.tables.get(group.id).game or ""]):
                game, line_up = record.latest.game, LineUp.of(record.latest.game)
                players = [Name(id) for id in line_up.children]
                options = line_up.options_for([game.players[player] for player in game.present])
                groups.append(
                    LessonGroup(
                        name=group.name,
                        players=players,
                        game=line_up.game,
                        options=options or {},
                        robots=line_up.robots,
                    )
                )
    today = date.fromtimestamp(saved.renewed) == date.today()
    return {"open": bool(lesson), "opened": saved.opened, "today": today, "class": saved.class_name, "groups": groups}


def summary(lesson: Lesson, wording: Wording) -> LessonSummary:
    """Every game of the lesson in which a die was thrown, table by table. An emptied table is here too."""
    saved, tables, everyone = lesson.saved, [], set()
    with lesson.store.reading() as reader:
        for group in sorted(saved.groups, key=lambda group: group.number) if saved else ():
            assert saved
            table = PlayedTable(name=group.name, stars=0, games=[])
            for record in _readable(reader, reader.games.ids_at(group.id, saved.opened)):
                game, throws = record.latest.game, reader.games.count_throws_after(record.id, 0)
                names = [wording.say(Name(id)) for id in game.players]
                ahead = [names[player] for player in (game.winners if game.over else game.leaders())]
                everyone.update(names)
                table["stars"] += sum(
                    stars for id, stars in reader.answers.stars(record.id).items() if not is_robot(id)
                )
                if throws:
                    played = PlayedGame(
                        id=record.id,
                        title=game.about.name,
                        throws=throws,
                        over=game.over,
                        alone=len(names) == 1,
                        ahead=ahead,
                    )
                    table["games"].append(played)
            tables.append(table)
    return LessonSummary(tables=tables, short_names=dict(zip(everyone, short_names(list(everyone)), strict=True)))


def _readable(reader: Reader, ids: list[str]) -> Iterator[Record]:
    for id in ids:
        with suppress(Missing, Unreadable, FromNewerVersion):
            yield reader.games.record(id)

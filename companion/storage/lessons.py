"""The latest lesson with its tables, and the seats at the laptop's table, so that a restart finds them again."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from companion.messages import Words, msg
from companion.storage.connection import Connection

SEATS_SETTING = "seats"


class Group(NamedTuple):
    """A table of the lesson."""

    id: str  # random, so that a page left open from an earlier lesson never lands on a new table
    number: int
    own_name: str | None = None
    code: str | None = None  # None, like the token, unless the table is open
    token: str | None = None
    emptied: bool = False  # closed for good, and kept for the summary

    @property
    def name(self) -> Words:
        return self.own_name or msg("Table {number}", number=self.number)


class SavedLesson(NamedTuple):
    class_name: str | None
    opened: float  # Unix seconds, like the next two
    renewed: float  # when its tables were last opened
    closed: float | None = None
    groups: tuple[Group, ...] = ()


class SavedSeats(NamedTuple):
    code: str
    renewed: float
    tokens: dict[str, str]  # by the player's id


class Lessons:
    """Only the latest lesson is kept. A row that cannot be read costs that row alone."""

    def __init__(self, database: Connection) -> None:
        self._database = database

    def latest(self) -> SavedLesson | None:
        groups = []
        for row in self._database.run(
            "SELECT id, number, name, code, token, emptied FROM lesson_tables ORDER BY rowid"
        ):
            with suppress(msgspec.ValidationError):
                groups.append(msgspec.convert(row, Group, strict=False))
        for row in self._database.run("SELECT class, opened, renewed, closed FROM lessons"):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(row, SavedLesson)._replace(groups=tuple(groups))
        return None

    def save(self, lesson: SavedLesson | None) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM lessons")
            if lesson:
                self._database.run("INSERT INTO lessons VALUES (1, ?, ?, ?, ?)", *lesson[:4])
                for id, *rest in lesson.groups:
                    self._database.run("INSERT INTO lesson_tables VALUES (?, 1, ?, ?, ?, ?, ?)", id, *rest)

    def unname_tables(self, class_name: str | None, is_meant: Callable[[str], bool]) -> None:
        """Gives these tables of a class's lesson their usual names back."""
        if (lesson := self.latest()) and lesson.class_name == class_name:
            groups = (each._replace(own_name=None) if is_meant(each.own_name or "") else each for each in lesson.groups)
            self.save(lesson._replace(groups=tuple(groups)))

    def seats(self) -> SavedSeats | None:
        tokens = dict(self._database.run("SELECT player, token FROM seats WHERE typeof(token) = 'text'"))
        for (value,) in self._database.run("SELECT value FROM settings WHERE name = ?", SEATS_SETTING):
            with suppress(msgspec.DecodeError):
                return SavedSeats(*msgspec.json.decode(str(value), type=tuple[str, float]), tokens)
        return None

    def save_seats(self, seats: SavedSeats | None) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM seats")
            self._database.put("settings", name=SEATS_SETTING, value=msgspec.json.encode(seats and seats[:2]).decode())
            for player, token in seats.tokens.items() if seats else ():
                self._database.put("seats", player=player, token=token)

    def has_codes(self) -> bool:
        """Whether any device could join."""
        lesson = self.latest()
        return bool(self.seats() or (lesson and any(group.code for group in lesson.groups)))

"""The groups' tables that are open now: one game, one code and one token each.

A lesson that is closed, or left for a school day without play, is put away: its tables keep their games, and lose
their codes and tokens. It can be taken up again until another is opened.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from companion.classroom.join_codes import new_code
from companion.games.errors import Illegal
from companion.games.game import Game
from companion.storage.errors import Missing, NotSaved
from companion.storage.open_tables import SavedTables
from companion.storage.store import Store
from companion.table.table import Table

MAX_TABLES = 20
SCHOOL_DAY_SECONDS = 8 * 3600
PUT_AWAY_FIELDS = ("name", "class_name")
SAVED_FIELDS = ("name", "code", "token", "class_name", "opened")


@dataclass(frozen=True)
class OpenTable:
    id: str  # random, so that a page left open from an earlier lesson never lands on a new table
    name: str
    code: str
    token: str
    class_name: str | None
    opened: float  # Unix seconds
    table: Table


class OpenTables:
    """Changed under the store's lock. The list is replaced whole, so reading it never waits for the disk."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_close: list[Callable[[Table], None]] = []  # called with each table that closes, outside the lock
        self._saved = SavedTables(store.database)
        self._open: tuple[OpenTable, ...] = ()
        self.put_away: dict[str, dict[str, Any]] = {}  # the last lesson's tables by id, while none is open
        self._next_look = 0.0  # the open tables cannot lapse before then
        with suppress(NotSaved), store.locked():
            saved = {id: details for id, details in self._saved.all().items() if isinstance(details, dict)}
            self._open = tuple(
                OpenTable(id, **{name: details[name] for name in SAVED_FIELDS}, table=Table(store, table_key(id)))
                for id, details in saved.items()
                if details.keys() >= set(SAVED_FIELDS)
            )
            self.put_away = {id: details for id, details in saved.items() if details.keys() == set(PUT_AWAY_FIELDS)}
        store.after_recovery.append(lambda: self._save(self._open, {}))

    def __iter__(self) -> Iterator[OpenTable]:
        return iter(self._open)

    def __len__(self) -> int:
        return len(self._open)

    @property
    def opened(self) -> float | None:
        """When the lesson began."""
        return min((each.opened for each in self), default=None)

    def named(self, id: object) -> OpenTable:
        if found := next((each for each in self if each.id == id), None):
            return found
        raise Missing("That table is not open. The teacher may have closed it.")

    def with_code(self, code: str) -> OpenTable | None:
        return next((each for each in self if same_secret(code, each.code)), None)

    def with_token(self, token: str) -> OpenTable | None:
        return next((each for each in self if same_secret(token, each.token)), None)

    def with_game(self, id: str) -> OpenTable | None:
        return next((each for each in self if each.table.game_id == id), None)

    def open(self, games: dict[str, Game], class_name: str | None, think_first: bool | None) -> None:
        """A table for each named game, in place of the open ones. If the disk refuses, those stay open."""
        with self._opening() as opened:
            for name, game in games.items():
                opened.append(self._with_new_code(secrets.token_hex(4), name, class_name, opened))
                table = opened[-1].table
                table.start(game, remember_names=False, class_name=class_name)
                if think_first is not None:
                    table.command({"think_first": think_first})

    def take_up(self, on_the_laptop: str | None) -> None:
        """Reopens the lesson with new codes, but for tables whose game has been deleted or moved to the laptop."""
        with self.store.locked():
            if self._open:
                return  # a double click
            with self._opening() as opened:
                for id, details in self.put_away.items():
                    game = self.store.settings.get(table_key(id))
                    if game != on_the_laptop and self.store.games.exists(str(game)):
                        opened.append(self._with_new_code(id, details["name"], details["class_name"], opened))
        if not opened:
            raise Illegal("There is no lesson to take up again. Make new groups.")

    def close(self, only: OpenTable | None = None) -> None:
        """One table for good, or all of them until they are taken up again. Their games stay saved."""
        with self.store.locked():
            if only:
                closed = self._replace([each for each in self if each is not only], {})
            else:
                closed = self._replace([], self._as_put_away())
        self._end(closed)

    def forget(self) -> None:
        """Closes every table, and leaves no lesson to take up."""
        self._end(self._replace([], {}))

    def lapse_if_idle(self) -> None:
        """Closes the lesson after a school day without play. Until that is possible, it waits for no lock."""
        if not self._open or time.time() < self._next_look:
            return
        with self.store.locked():
            times = [each.opened for each in self]
            with suppress(NotSaved), self.store.locked():
                times += [self.store.games.last_played(table_key(each.id)) for each in self]
            self._next_look = max(times, default=0) + SCHOOL_DAY_SECONDS
            if time.time() < self._next_look:
                return
            closed, self.put_away, self._open = list(self), self._as_put_away(), ()
            with suppress(NotSaved), self.store.locked():  # a full disk must not keep the codes alive
                self._save((), self.put_away)
        self._end(closed)

    def _as_put_away(self) -> dict[str, dict[str, Any]]:
        return {each.id: {name: getattr(each, name) for name in PUT_AWAY_FIELDS} for each in self} or self.put_away

    def _with_new_code(self, id: str, name: str, class_name: str | None, others: list[OpenTable]) -> OpenTable:
        code, token = new_code(each.code for each in (*self, *others)), secrets.token_urlsafe(32)
        return OpenTable(id, name, code, token, class_name, time.time(), Table(self.store, table_key(id)))

    @contextmanager
    def _opening(self) -> Iterator[list[OpenTable]]:
        """The tables that the caller adds to the list replace the open ones, unless the disk refuses."""
        opened: list[OpenTable] = []
        try:
            yield opened
            closed = self._replace(opened, {})
        except NotSaved:
            self._end(opened)
            raise
        self._end(closed)

    def _replace(self, tables: list[OpenTable], put_away: dict[str, dict[str, Any]]) -> list[OpenTable]:
        """Returns the tables that are no longer open."""
        with self.store.locked():
            self._save(tuple(tables), put_away)
            before, self._open, self.put_away, self._next_look = self._open, tuple(tables), put_away, 0
        return [each for each in before if each not in tables]

    def _end(self, closed: list[OpenTable]) -> None:
        for each in closed:
            each.table.close()
            for hook in self.on_close:
                hook(each.table)

    def _save(self, tables: tuple[OpenTable, ...], put_away: dict[str, dict[str, Any]]) -> None:
        rows = put_away | {each.id: {name: getattr(each, name) for name in SAVED_FIELDS} for each in tables}
        with self.store.database.transaction():
            for id in self._saved.all().keys() - rows.keys():
                self.store.settings.delete_under(table_key(id))
            self._saved.replace(rows)


def table_key(id: str) -> str:
    """The name of the setting that holds this table's game."""
    return f"table:{id}"


def same_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())

"""The groups' tables that are open now: one game, one code and one token each."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from companion.classroom.join_codes import new_code
from companion.games.game import Game
from companion.storage.errors import Missing, NotSaved
from companion.storage.open_tables import SavedTables
from companion.storage.store import Store
from companion.table.table import Table

MAX_TABLES = 20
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
        with suppress(NotSaved), store.locked():
            self._open = tuple(
                OpenTable(id, **{name: details[name] for name in SAVED_FIELDS}, table=Table(store, table_key(id)))
                for id, details in self._saved.all().items()
                if isinstance(details, dict) and details.keys() >= set(SAVED_FIELDS)
            )
        store.after_recovery.append(lambda: self._save(self._open))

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
        opened: list[OpenTable] = []
        now = time.time()
        try:
            for name, game in games.items():
                id, code = secrets.token_hex(4), new_code(each.code for each in (*self, *opened))
                table = Table(self.store, table_key(id))
                opened.append(OpenTable(id, name, code, secrets.token_urlsafe(32), class_name, now, table))
                table.start(game, remember_names=False, class_name=class_name)
                if think_first is not None:
                    table.command({"think_first": think_first})
            self._replace(lambda _: opened)
        except NotSaved:
            for each in opened:
                each.table.close()
            raise

    def close(self, only: OpenTable | None = None) -> None:
        """One table, or all. Their games stay saved."""
        self._replace(lambda tables: [each for each in tables if only and each is not only])

    def _replace(self, change: Callable[[tuple[OpenTable, ...]], list[OpenTable]]) -> None:
        with self.store.locked():
            before, after = self._open, tuple(change(self._open))
            self._save(after)
            self._open = after
        for each in before:
            if each not in after:
                each.table.close()
                for hook in self.on_close:
                    hook(each.table)

    def _save(self, tables: tuple[OpenTable, ...]) -> None:
        with self.store.database.transaction():
            for id in self._saved.all().keys() - {each.id for each in tables}:
                self.store.settings.delete_under(table_key(id))
            self._saved.replace({each.id: {name: getattr(each, name) for name in SAVED_FIELDS} for each in tables})


def table_key(id: str) -> str:
    """The name of the setting that holds this table's game."""
    return f"table:{id}"


def same_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())

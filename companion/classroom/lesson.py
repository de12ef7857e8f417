"""The lesson: the groups' tables, each with a code and a token that last until the lesson is closed.

A lesson that is closed, or left for a school day without play, keeps its games and its summary, and loses its codes
and tokens. It can be taken up again until another is opened.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count

from companion.classroom.join_codes import new_code, new_token, same_secret
from companion.classroom.tables import Tables, not_open
from companion.messages import Illegal, msg
from companion.storage.errors import NotSaved
from companion.storage.lessons import Group, Lessons, SavedLesson
from companion.table.table import Table

MAX_TABLES = 20
SCHOOL_DAY_SECONDS = 8 * 3600


class Lesson:
    """Its length is the number of open tables.

    Hold `change_lock` to read several tables with no change half made. A change takes the store's lock first, so a
    reader must not wait for the store while holding it.
    """

    def __init__(self, tables: Tables, on_close: Callable[[Table], None]) -> None:
        """`on_close` gets each table that has closed, outside the store's lock."""
        self.tables, self.store = tables, tables.laptop.store
        self.saved: SavedLesson | None = None
        self.change_lock = threading.RLock()
        self._rows, self._on_close = Lessons(self.store.database), on_close
        self._next_look = 0.0  # it cannot lapse before then
        with suppress(NotSaved), self._following():
            self._reload()
        self.store.after_recovery.append(lambda: self._rows.save(self.saved))
        self.store.after_rewrite.append(self._reload)

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def groups(self) -> list[Group]:
        """Those whose tables are open."""
        return [group for group in self._every_group if group.code]

    @property
    def put_away(self) -> list[Group]:
        """Those that taking the lesson up would open again."""
        return [group for group in self._every_group if not group.code and not group.emptied]

    @property
    def class_name(self) -> str | None:
        return saved.class_name if (saved := self.saved) else None

    @property
    def codes(self) -> list[str]:
        return [group.code for group in self._every_group if group.code]

    def named(self, id: str) -> Group:
        if found := next((group for group in self.groups if group.id == id), None):
            return found
        raise not_open()

    def with_code(self, code: str) -> Group | None:
        return next((group for group in self.groups if same_secret(code, group.code)), None)

    def with_token(self, token: str) -> Group | None:
        return next((group for group in self.groups if same_secret(token, group.token)), None)

    def with_game(self, game: str) -> Group | None:
        id = self.tables.id_for_game(game)
        return next((group for group in self.groups if group.id == id), None)

    def playing(self, but: str | None = None) -> frozenset[str]:
        """The ids of the children at the open tables."""
        tables = (self.tables.groups.get(group.id) for group in self.groups if group.id != but)
        return frozenset(child for table in tables if table for child in table.playing())

    def game_ids(self, ids_at: Callable[[str, float], list[str]]) -> list[str]:
        """Every game of the lesson. `ids_at` is that of the saved games."""
        saved = self.saved
        return [id for group in saved.groups for id in ids_at(group.id, saved.opened)] if saved else []

    @contextmanager
    def changing(self, *others: Table) -> Iterator[None]:
        """One transaction for the lesson and every group's table. They show its changes once all are saved."""
        with self._following(), ExitStack() as held:
            for table in (*others, *self.tables.groups.values()):
                held.enter_context(table.held())
            with self.store.database.transaction():
                yield

    def arrange(self, names: Sequence[str | None], class_name: str | None, other_codes: Iterable[str]) -> list[Group]:
        """A table for each name, or None for the usual one. Call it in `changing`, and start a game at each.

        The open tables are used first, in order, so that their devices stay joined.
        """
        now, before = time.time(), self.groups
        goes_on = self.saved if before and class_name == self.class_name else None
        groups = [group._replace(own_name=name) for group, name in zip(before, names, strict=False)]
        for name in names[len(groups) :]:
            number = next(number for number in count(1) if number not in [group.number for group in groups])
            groups.append(_with_code(Group(secrets.token_hex(4), number, name), [*groups, *before], other_codes))
        used = [group.id for group in groups]
        emptied = [_emptied(group) for group in goes_on.groups if group.id not in used] if goes_on else []
        self._save(SavedLesson(class_name, goes_on.opened if goes_on else now, now, None, (*groups, *emptied)))
        return groups

    def empty(self, id: str) -> None:
        """Closes one table for good. Call it in `changing`."""
        assert self.saved
        groups = tuple(_emptied(group) if group.id == id else group for group in self.saved.groups)
        self._save(self.saved._replace(groups=groups))
        if not self.groups:
            self._save(_closed(self.saved))

    def close(self) -> None:
        with self.changing():
            if self.saved and self.groups:
                self._save(_closed(self.saved))

    def take_up(self, other_codes: Iterable[str]) -> None:
        """Reopens the lesson with new codes, but for tables whose game has been deleted or moved to the laptop."""
        with self.changing():
            if self.groups:
                return  # a double click
            groups: list[Group] = []
            for group in self._every_group:
                game = self.store.tables.get(group.id).game
                has_game = game and game != self.tables.laptop.game_id and self.store.games.exists(game)
                reopens = has_game and not group.emptied
                groups.append(_with_code(group, groups, other_codes) if reopens else _emptied(group))
            if not self.saved or not any(group.code for group in groups):
                raise Illegal(msg("There is no lesson to take up again. Make new groups."))
            self._save(self.saved._replace(renewed=time.time(), closed=None, groups=tuple(groups)))

    @contextmanager
    def deleting(self, game: str | None) -> Iterator[None]:
        """For the deletion of a game, which closes its table, or of all games, which leaves no lesson."""
        with self.changing(self.tables.laptop):
            if game is None:
                self._save(None)
            elif group := self.with_game(game):
                self.empty(group.id)
            yield

    def lapse_if_idle(self) -> None:
        """Closes the lesson after a school day without play. Until that is possible, it waits for no lock."""
        if time.time() < self._next_look or not self.groups:
            return
        with self._following():
            if not (self.saved and self.groups):
                return
            times = [self.saved.renewed]
            with suppress(NotSaved), self.store.locked():
                times += [self.store.games.last_played(group.id) for group in self.groups]
            self._next_look = max(times) + SCHOOL_DAY_SECONDS
            if time.time() >= self._next_look:
                self.saved = _closed(self.saved)._replace(closed=max(times))
                with suppress(NotSaved), self.store.locked():  # a full disk must not keep the codes alive
                    self._rows.save(self.saved)

    @property
    def _every_group(self) -> tuple[Group, ...]:
        return saved.groups if (saved := self.saved) else ()

    def _save(self, lesson: SavedLesson | None) -> None:
        before, kept = self.saved, [group.id for group in lesson.groups] if lesson else []
        for group in self._every_group:
            if group.id not in kept:
                self.store.tables.forget(group.id)
        self._rows.save(lesson)
        self.store.database.on_rollback(lambda: self._hold(before))
        self._hold(lesson)

    def _reload(self) -> None:
        self._hold(self._rows.latest())

    def _hold(self, lesson: SavedLesson | None) -> None:
        for group in lesson.groups if lesson else ():
            if group.code:
                self.tables.open(group.id, elsewhere=partial(self.playing, but=group.id))
        self.saved, self._next_look = lesson, 0

    @contextmanager
    def _following(self) -> Iterator[None]:
        """Holds both locks, and afterwards closes the tables that are no longer the lesson's."""
        closed = []
        try:
            with self.store.locked(), self.change_lock:
                try:
                    yield
                finally:
                    closed = self.tables.close_all_but([group.id for group in self.groups])
        finally:
            for table in closed:
                self._on_close(table)


def _with_code(group: Group, others: Iterable[Group], other_codes: Iterable[str]) -> Group:
    return group._replace(code=new_code([*(other.code for other in others), *other_codes]), token=new_token())


def _emptied(group: Group) -> Group:
    return group._replace(code=None, token=None, emptied=True)


def _closed(lesson: SavedLesson) -> SavedLesson:
    groups = tuple(group._replace(code=None, token=None) for group in lesson.groups)
    return lesson._replace(closed=time.time(), groups=groups)

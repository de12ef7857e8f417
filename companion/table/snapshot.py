"""A table at one moment, and what each viewer is shown of it. It never changes, so it is read without a lock."""

from collections import Counter
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple, cast

import msgspec

from companion.games.actions import Action
from companion.messages import Name, Wording
from companion.storage.answers import Given
from companion.storage.games import Record
from companion.storage.store import Store
from companion.table import answers, players, rights
from companion.table.position import Memo, Position, no_game
from companion.table.robot import robots_in
from companion.table.stars import Stars, by_player
from companion.table.view import AbsentChild, GameView, OwnSeat, SeatsView, TableView, View
from companion.table.viewer import Role, Viewer
from companion.throws.messages import Progress

NO_GAME = cache(no_game)


class Seats(NamedTuple):
    """While the players may answer on their own devices."""

    code: str
    taken: frozenset[str]  # the ids of children and teams


class Reading(NamedTuple):
    """All that a view needs from the store."""

    position: Position | None = None
    stars: Stars = Stars()
    given: tuple[Given, ...] = ()  # the answers to the position's latest throw
    absent: tuple[AbsentChild, ...] = ()

    @classmethod
    def of(cls, store: Store, record: Record, demo: bool = False, elsewhere: Collection[str] = ()) -> "Reading":
        absent = tuple(players.absent(store.children, record, elsewhere))
        return cls(Position.read(store, record, demo), Stars.read(store, record), (), absent).with_new_answers(store)

    def with_new_answers(self, store: Store) -> "Reading":
        if self.position and (throw := self.position.latest_throw) and throw.question:
            return self._replace(given=tuple(store.answers.to(self.position.record.id, throw)))
        return self


@dataclass(frozen=True)
class Snapshot:
    position: Position | None
    stars: Stars
    given: tuple[Given, ...]
    absent: tuple[AbsentChild, ...]
    _: KW_ONLY
    table: TableView  # as the host's script sees it
    seats: Seats | None = None
    lesson: int = 0
    current: bool = True
    serial: int = field(default=0, compare=False)
    _memo: Memo = field(default_factory=Memo, init=False, compare=False)

    def view_for(self, viewer: Viewer) -> View:
        """Worded, and shared with other callers, who must not change it."""
        return self._memo.get(viewer, lambda: self._view(viewer))

    def json_for(self, viewer: Viewer) -> str:
        return self._memo.get((viewer, "json"), lambda: msgspec.json.encode(self.view_for(viewer)).decode())

    def only_adds_answers_to(self, earlier: "Snapshot") -> bool:
        return replace(self, given=earlier.given) == earlier

    def player_at(self, viewer: Viewer) -> int | None:
        return self._seated.get(viewer.seat or "")

    @cached_property
    def _seated(self) -> dict[str, int]:
        """The player of each child or team who has a device and is in this game."""
        if not (self.position and self.seats):
            return {}
        found = {id: players.player_of(self.position.real.game, id) for id in self.seats.taken}
        return {id: player for id, player in found.items() if player is not None}

    def _view(self, viewer: Viewer) -> View:
        position = self.position
        wording = position.wording(viewer) if position else Wording(viewer.language)
        seated = frozenset(self._seated) if self.seats else None
        game, shown = self._game(viewer)
        rest = {
            "serial": self.serial,
            "current": self.current and bool(position),
            "stars": by_player(position.real.game, self._stars(viewer))[: len(game["players"])] if position else [],
            "goal": self.stars.goal,
            "best": self.stars.best,
            "hiding": bool(position and position.hiding),
            "question": position and answers.open_question(position, self.given, seated, viewer.seat),
            "waiting": position.waiting if position else 0,
            "spread": position and self._memo.get("spread", lambda: answers.spread(position, self.given)),
            "seats": self._seats(viewer),
            "seat": self._own_seat(viewer),
            "absent": self.absent if viewer.is_teacher else [],
            "lesson": self.lesson,
            "table": self._table(viewer),
        }
        rest["may"] = rights.may(self, viewer, cast(View, {**game, **rest}))
        return cast(View, {**game, **wording.plain(rest), "shown": shown})

    def _game(self, viewer: Viewer) -> tuple[GameView, GameView | None]:
        """The game, and for a viewer who sees everything, the game as the class sees it."""
        if not (position := self.position):
            return NO_GAME(), None
        game = position.real.game
        everybody = tuple(range(len(game.players)))
        if viewer.sees_everything:
            shown = position.view(viewer, position.shown, everybody) if position.hiding else None
            return position.view(viewer, position.real, everybody), shown
        if viewer.role >= Role.GROUP:  # this device chooses for those who have none
            sees = tuple(sorted({*everybody} - {*self._seated.values(), *robots_in(game)}))
            return position.view(viewer, position.shown, sees), None
        own = self.player_at(viewer)
        view = position.view(viewer, position.shown, () if own is None else (own,))
        if viewer.seat and view["offers"]:
            is_own = [
                own is not None and game.is_own_move(own, Action(*sent))
                for each in view["offers"]
                for sent in each["action"].items()
            ]
            view = view | {"offers": list(compress(view["offers"], is_own))}
        return view, None

    def _stars(self, viewer: Viewer) -> Counter[str]:
        stars = Counter(self.stars.all if viewer.sees_everything else self.stars.at_the_table)
        if viewer.seat:
            stars[viewer.seat] = self.stars.all[viewer.seat]
        return stars

    def _seats(self, viewer: Viewer) -> SeatsView | None:
        if not self.seats:
            return None
        return SeatsView(code=self.seats.code if viewer.is_teacher else None, seated=sorted({*self._seated.values()}))

    def _own_seat(self, viewer: Viewer) -> OwnSeat | None:
        if not viewer.seat:
            return None
        position, own = self.position, answers.own_answer(self.given, viewer.seat)
        return OwnSeat(
            player=self.player_at(viewer),
            name=Name(viewer.seat) if position and position.children and not position.demo else "",
            stars=self.stars.all[viewer.seat],
            given=own.given if own else None,
            result=answers.seat_result(position, own) if position and own else None,
        )

    def _table(self, viewer: Viewer) -> TableView:
        table = self.table.copy()
        if viewer.role <= Role.SEAT:
            table["answer"] = None
        if table["can_undo"] and rights.refusal(self, viewer, "undo"):
            table["can_undo"], table["undoes"] = False, None
        if self.position and self.position.hiding and not viewer.sees_everything and table["mode"] != "lab":
            # These follow the real game. Even how many dice come next could give a win away.
            table.update({"wanted": 0, "also": [], "progress": Progress(), "doubt": None, "offer_clip": False})
        return table

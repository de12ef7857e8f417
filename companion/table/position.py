"""A game as it stands, read from the store once for each change. It is worded later, without the store's lock."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from companion.games.catalogue import DEFAULT_GAME, new_game
from companion.games.game import Game
from companion.games.published import game_fields, last_fields
from companion.games.questions import Level
from companion.messages import Name, Wording
from companion.storage.children import Children
from companion.storage.games import Record
from companion.storage.steps import Step
from companion.storage.store import Store
from companion.table import robot
from companion.table.edits import may_have_held
from companion.table.short_names import short_names
from companion.table.think_first import QUIET_ACTIONS, throws_in_question
from companion.table.view import AskedThrow, GameView, RecentThrow
from companion.table.viewer import Viewer

RECENT = 8
T = TypeVar("T")


class Memo:
    """Forty streams wake at once, and want the same thing. One works it out while the others wait."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._made: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key not in self._made:
                self._made[key] = make()
            return self._made[key]


@dataclass(frozen=True)
class Scene:
    """The game at one step."""

    number: int
    game: Game
    last: Game  # the game whose `last` is on show
    recent: list[Step]  # throws, newest first
    may_have_held: bool = False


@dataclass(frozen=True, eq=False)
class Position:
    record: Record
    children: Children | None  # None in an example, whose ids are its names
    real: Scene
    shown: Scene  # the same, unless think first is holding a result back
    asked: list[Step] = field(default_factory=list)  # the throws of the open question
    waiting: int = 0
    demo: bool = False
    _memo: Memo = field(default_factory=Memo, init=False)

    @classmethod
    def read(cls, store: Store, record: Record, demo: bool = False) -> Self:
        real = _scene(store, record, record.latest)
        if not record.hidden:
            return cls(record, store.children, real, real, demo=demo)
        shown = _scene(store, record, store.games.step(record.id, record.hidden.shown))
        asked = [_with_present_players(throw, real.game) for throw in throws_in_question(store, record)]
        waiting = store.games.count_throws_after(record.id, shown.number) - len(asked)
        shown = replace(shown, may_have_held=real.may_have_held and bool(asked) and not waiting)
        return cls(record, store.children, real, shown, asked, waiting, demo)

    @property
    def hiding(self) -> bool:
        return self.shown is not self.real

    @property
    def latest_throw(self) -> Step | None:
        """The latest that the class has seen, with or without its result."""
        return next(iter(self.asked[-1:] + self.shown.recent), None)

    def level(self, id: str) -> Level:
        return self.children.level(id) if self.children else "core"

    def answerer(self, throw: Step) -> str:
        """Who answers at the table: whoever now sits in the thrower's place, or after a robot, the next person."""
        game, player = self.real.game, throw.game.last["player"] or 0
        if not robot.is_robot(throw.thrower):
            return throw.game.last["member"] or game.players[player]
        people = [each for each in game.present if not robot.is_robot(game.players[each])] or [player]
        person = min(people, key=lambda each: (each - player) % len(game.players))
        return game.next_member(person) if game.teams else game.players[person]

    def wording(self, viewer: Viewer) -> Wording:
        if not viewer.as_board:
            return Wording(viewer.language, self._name)
        short = self._short_names(viewer.language)
        return Wording(viewer.language, lambda id: short.get(id) or self._name(id))

    def view(self, viewer: Viewer, scene: Scene, sees: tuple[int, ...]) -> GameView:
        """Worded, and shared by all viewers who see alike. `sees` are the players whose hidden choices it has."""
        alike = (scene is self.real, viewer.language, viewer.as_board, viewer.sees_everything)
        view = self._memo.get(alike, lambda: self._view(viewer, scene))
        if not sees or type(scene.game).view_for is Game.view_for:
            return view
        pieces = self._memo.get((alike, sees), lambda: self.wording(viewer).plain(scene.game.view_for(sees)))
        return view | {"view": pieces}

    def _view(self, viewer: Viewer, scene: Scene) -> GameView:
        record, game = self.record, scene.game
        level = self.level(self.answerer(scene.recent[0])) if viewer.sees_everything and scene.recent else "core"
        view = GameView(
            **game_fields(game),
            id=record.id,
            revision=record.revision,
            step=scene.number,
            demo=self.demo,
            can_undo=record.can_undo,
            can_redo=record.can_redo,
            may_have_held=scene.may_have_held,
            last=last_fields(scene.last, level) if scene.number else None,
            recent=list(map(recent_throw, scene.recent)),
            robots=robot.robots_in(game),
            alone=len(game.players) == 1,
            short_names=[self._short_names(viewer.language)[id] for id in game.players],
        )
        if scene is not self.real or not self.children or robot.has_the_turn(game):
            view["choices"], view["offers"] = [], []
        full_names = Wording(viewer.language, self._name).plain(view["players"])
        return self.wording(viewer).plain(view) | {"players": full_names}

    def _name(self, id: str) -> object:
        return self.children.name(id) if self.children else id

    def _short_names(self, language: str) -> dict[str, str]:
        def shorten(ids: list[str]) -> dict[str, str]:
            names = Wording(language, self._name).plain(list(map(Name, ids)))
            return dict(zip(ids, short_names(names), strict=True))

        game = self.real.game
        members = [member for team in game.teams for member in team]
        return self._memo.get(language, lambda: shorten(game.players) | shorten(members))


def no_game() -> GameView:
    """The same fields as any game's, all empty."""
    fields = Wording().plain(game_fields(new_game(DEFAULT_GAME, ["Ada"])))
    return {name: type(value)() for name, value in fields.items() if name != "chances"} | {  # type: ignore[return-value]
        **{"id": None, "game": None, "turn": None, "last": None, "revision": 0, "step": 0},
        **dict.fromkeys(("demo", "can_undo", "can_redo", "may_have_held", "alone"), False),
        **{name: [] for name in ("recent", "robots", "short_names")},
    }


def asked_throw(throw: Step) -> AskedThrow:
    last = throw.game.last
    thrower = Name(last["member"]) if last["member"] else None
    return AskedThrow(
        throw=throw.number, player=last["player"] or 0, name=Name(last["id"]), thrower=thrower, dice=last["dice"]
    )


def recent_throw(throw: Step) -> RecentThrow:
    last = throw.game.last
    return RecentThrow(**asked_throw(throw), result=last["result"], working=list(last["working"]))


def _with_present_players(step: Step, now: Game) -> Step:
    """An earlier step, as if those who have taken over a seat since had been in it."""
    size, last = len(step.game.players), step.game.last
    if last["player"] is not None:
        last = last | {"id": now.players[last["player"]]}
    return step._replace(game=replace(step.game, players=now.players[:size], pawns=now.pawns[:size], last=last))


def _scene(store: Store, record: Record, step: Step) -> Scene:
    throws, last = store.games.throws_up_to(record.id, step.number, RECENT), step.game
    if step.action.kind in QUIET_ACTIONS and throws and throws[0].question:
        since = store.games.steps(record.id, throws[0].number + 1)[: step.number - throws[0].number]
        if all(later.action.kind in QUIET_ACTIONS for later in since):  # the class has yet to go through its working
            last = _with_present_players(throws[0], record.latest.game).game
    game = _with_present_players(step, record.latest.game).game
    return Scene(step.number, game, last, throws, may_have_held(store.games, record.id, step))

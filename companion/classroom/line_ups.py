"""Who plays what at a group's table, and the game that follows when that changes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion.games.catalogue import find_game, new_game
from companion.games.game import Game
from companion.messages import ENGLISH, Illegal, Malformed, msg
from companion.storage.children import Children
from companion.storage.lessons import Group


@dataclass(frozen=True)
class LineUp:
    game: str
    children: list[str]  # ids, in the order of play
    robots: int = 0
    options: dict[str, Any] | None = None  # None for those of the game `before`, if it is the same game
    before: Game | None = field(default=None, repr=False)

    @classmethod
    def of(cls, game: Game) -> Self:
        """Those who are still in the game."""
        present = [game.players[player] for player in game.present]
        children = [id for id in present if not is_robot(id)]
        return cls(game.about.id, children, len(present) - len(children), before=game)

    @property
    def missing(self) -> int:
        """How many more players the game needs."""
        return max(0, find_game(self.game).about.min_players - len(self.children) - self.robots)

    def new_game(self, saved: Children, language: str = ENGLISH) -> Game:
        """Each player keeps their animal, and in the same game their own options."""
        ids = [*self.children, *(f"robot-{number + 1}" for number in range(self.robots))]
        pawns = {id: child.pawn for id in ids if (child := saved.get(id))}
        if self.before:
            pawns |= zip(self.before.players, self.before.pawns, strict=True)
        options = self.options_for(ids)
        return new_game(self.game, ids, options, pawns=[pawns.get(id) for id in ids], language=language)

    def options_for(self, ids: Sequence[str]) -> dict[str, Any] | None:
        before = self.before
        if self.options is not None or not before or find_game(self.game) is not type(before):
            return self.options
        options = dict(before.options)
        for option in before.about.options:
            if isinstance(values := options[option.name], list):
                own = dict(zip(before.players, values, strict=True))
                options[option.name] = [own.get(id, option.default) for id in ids]
        return options


def is_robot(id: str) -> bool:
    return id.startswith("robot-")


def shared_out(line_ups: dict[Group, LineUp]) -> dict[Group, LineUp]:
    """Without the groups that are too small for their game, smallest first. Each child joins the smallest other."""
    left = dict(line_ups)
    while len(left) > 1 and (small := [group for group in reversed(left) if left[group].missing]):
        for child in left.pop(min(small, key=lambda group: len(left[group].children))).children:
            to = min(left, key=lambda group: (not left[group].missing, len(left[group].children)))
            left[to] = replace(left[to], children=[*left[to].children, child])
    return left


@contextmanager
def naming(group: Group) -> Iterator[None]:
    """Puts the table's name in front of a refusal."""
    try:
        yield
    except (Illegal, Malformed) as error:
        raise type(error)(msg("{table}: {refusal}", table=group.name, refusal=error.message), error.field) from error

"""What a player may do besides throwing. A game lists its own in `Game.moves`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from companion.games.actions import Yes
from companion.messages import Text, msg


@dataclass(frozen=True, kw_only=True)
class Move:
    name: str  # of the action, and of the game's method that plays it
    takes: Any  # the type of its value
    key: str = ""  # on the board's keyboard. Without one it has no button either, and is made on the game's piece
    told: Callable[[Text], Text] | None = None  # for the example. Without it, the result must say who did what
    ends_turn: bool = False  # then a clicker's forward key makes it
    by_anyone: bool = False  # made by any player, not only the one in turn
    seconds: float = 3  # a guess at how long a class takes over it


HOLD = Move(name="hold", takes=Yes, key="H", told=lambda name: msg("{name} holds", name=name), ends_turn=True)

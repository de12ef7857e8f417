"""What a player may do besides throwing. A game lists its own in `Game.moves`."""

from dataclasses import dataclass

from companion.games.actions import Parser, yes


@dataclass(frozen=True, kw_only=True)
class Move:
    name: str  # of the action, and of the game's method that plays it
    parse: Parser
    key: str  # on the board's keyboard
    verb: str = ""  # for the example: "holds". Without one, the result must say who did what
    ends_turn: bool = False  # then a clicker's forward key makes it
    by_anyone: bool = False  # made by any player, not only the one in turn
    seconds: float = 3  # a guess at how long a class takes over it


HOLD = Move(name="hold", parse=yes, key="H", verb="holds", ends_turn=True)

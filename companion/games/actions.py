"""The actions that make up a game, checked for form. Whether one is legal now is the game's business."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict

from msgspec import Meta

from companion.games.names import MAX_CLASS, MAX_PLAYERS
from companion.messages import Malformed, checked, listed, msg, quoted

MAX_DICE = 6
NOT_A_THROW = msg("A throw is a list of 1 to {most} dice, such as [1, 2, 5].", most=MAX_DICE)

Yes = Literal[True]
Index = Annotated[int, Meta(ge=0, le=2**53 - 1, extra={"refusal": msg("Expected a whole number, 0 or more.")})]
Face = Annotated[int, Meta(ge=1, le=6, extra={"refusal": msg("A die shows a whole number from 1 to 6.")})]
Dice = Annotated[list[Face], Meta(min_length=1, max_length=MAX_DICE, extra={"refusal": NOT_A_THROW})]
Animal = Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)]
Id = Annotated[str, Meta(min_length=1, max_length=64)]
Sent = dict[str, Any]  # an action as it is sent: {"hold": true}


class Action(NamedTuple):
    kind: str
    value: Any = True

    def sent(self) -> Sent:
        return {self.kind: self.value}


def roll(*dice: int) -> Action:
    return Action("roll", list(dice))


class PawnAction(TypedDict):
    player: Index
    animal: Animal


class SeatAction(TypedDict):
    """Gives a player's place in the game, with its score, to whoever has this id."""

    player: Index
    id: Id
    animal: NotRequired[Animal | None]


class JoinAction(TypedDict):
    """A player, a new team with its members, or one more member of a team."""

    id: Id
    members: NotRequired[Annotated[list[Id], Meta(min_length=1, max_length=MAX_CLASS)]]
    team: NotRequired[Index]
    animal: NotRequired[Animal | None]


# The actions of every game, each with the type of its value. A game adds its own moves to these.
PLAYS: dict[str, Any] = {
    "roll": Dice,
    "skip": Yes,
    "seat": SeatAction,
    "pawn": PawnAction,
    "pass_thrower": Yes,
    "join": JoinAction,
    "leave": Index,
    "last_round": Yes,
    "finish": Yes,
}


def parse_action(body: object, types: Mapping[str, Any]) -> Action:
    if not isinstance(body, dict) or len(body) != 1:
        raise Malformed(msg("Send exactly one of {actions}.", actions=listed(types, "or")))
    [(kind, value)] = body.items()
    if kind not in types:
        known = listed(types, "or")
        raise Malformed(msg("There is no action {name}. Send one of {actions}.", name=quoted(kind), actions=known))
    return Action(kind, checked(value, types[kind], kind))

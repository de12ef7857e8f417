"""What the latest action did. It is saved with the game, and published as `last`."""

from typing import Literal, TypedDict

from companion.messages import Text, Words

FussKind = Literal["advance", "comeback", "arrival", "win", "wipe", "out"]


class Fuss(TypedDict):
    """A celebration, or a commiseration."""

    kind: FussKind
    player: int
    text: Text


class Report(TypedDict):
    action: str
    player: int | None
    id: str  # of that player, at the time
    member: str | None  # the id of the team's member who threw
    dice: list[int]
    had: int | None  # the number that a throw started from. Its question is worked out from this, and never saved
    working: list[Text]
    result: Words
    fuss: list[Fuss]


def new_report(action: str = "start", player: int | None = None, id: str = "", member: str | None = None) -> Report:
    return Report(action=action, player=player, id=id, member=member, dice=[], had=None, working=[], result="", fuss=[])

"""What the latest action did. It is saved with the game, and published as `last`."""

from typing import Any, TypedDict

from companion.games.questions import Ask


class Report(TypedDict):
    action: str
    player: int | None
    name: str
    thrower: str | None
    dice: list[int]
    question: str  # for the class to answer before the rest is shown
    ask: Ask | None  # the question's answer and hint
    working: list[str]
    result: str
    fuss: list[dict[str, Any]]  # the celebrations, under their released name


def new_report(action: str = "start", player: int | None = None, name: str = "", thrower: str | None = None) -> Report:
    return Report(
        action=action,
        player=player,
        name=name,
        thrower=thrower,
        dice=[],
        question="",
        ask=None,
        working=[],
        result="",
        fuss=[],
    )

"""What a throw under the camera means beyond its dice: the choice that it accepts, and whose dice they are."""

from collections import Counter

from companion.games.actions import Action
from companion.games.errors import Illegal
from companion.games.game import Game

Place = dict[str, int]


def suggested_place(game: Game) -> Place | None:
    return next((choice.value for choice in game.choices() if choice.kind == "place"), None)


def fits(game: Game, place: Place) -> bool:
    try:
        game.after(Action("place", place))
    except Illegal:
        return False
    return True


def dice_wanted(game: Game) -> int:
    """For the next throw, which may first accept a suggested place."""
    if place := suggested_place(game):
        game = game.after(Action("place", place))
    return game.dice * game.throws_at_once()


def actions_for(game: Game, dice: list[int], moved_to: Place | None, stayed: tuple[int, ...] = ()) -> list[Action]:
    roll = Action("roll", dice)
    if place := suggested_place(game):
        return [Action("place", moved_to if moved_to and fits(game, moved_to) else place), roll]
    lying = Counter(stayed)
    if not lying >= Counter(game.kept()):
        for choice in game.choices():
            if choice.kind == "keep" and lying[choice.value] >= 2:
                return [choice, roll]
    return [roll]

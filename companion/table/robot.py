"""The robot opponent: whose seats it has, what it does next, and the answer that it says."""

import random
import re
import threading
from collections.abc import Callable

from companion.games.actions import Action
from companion.games.automatic import robot_action
from companion.games.game import Game
from companion.games.questions import Question

SECONDS = 2.0  # before each thing that it does
SECONDS_FOR_PEOPLE = 8.0  # before a throw that counts for everyone, while a person may still choose
SHARE_WRONG = 1 / 3


def is_robot(id: str) -> bool:
    return re.fullmatch(r"robot-\d+", id) is not None


def robot_ids(count: int) -> list[str]:
    return [f"robot-{number + 1}" for number in range(count)]


def robots_in(game: Game) -> list[int]:
    return [player for player, id in enumerate(game.players) if is_robot(id)]


def has_the_turn(game: Game) -> bool:
    return not game.over and is_robot(game.players[game.turn])


def next_action(game: Game) -> Action | None:
    return robot_action(game, robots_in(game), lambda: random.randint(1, 6))


def moves_out_of_turn(game: Game) -> list[Action]:
    """Those that it has yet to make, which a person's quick throw must not cost it."""
    moves: list[Action] = []
    while not has_the_turn(game) and (move := next_action(game)) and not (game := game.after(move)).over:
        moves.append(move)
    return moves


def seconds_until_due(game: Game) -> float | None:
    """None if it has nothing to do."""
    if not (action := next_action(game)):
        return None
    people_choose = action.kind == "roll" and set(game.undecided()) - set(robots_in(game))
    return SECONDS_FOR_PEOPLE if people_choose else SECONDS


def claim(question: Question, question_id: str | None) -> int:
    """The same after a restart. No viewer is sent the id, so none can tell whether the claim is right."""
    chance = random.Random(question_id)
    mistakes = question.mistakes()[:3]
    return chance.choice(mistakes) if mistakes and chance.random() < SHARE_WRONG else question.answer


class Alarm:
    """Calls `ring` with the position that it was set for, unless it has since been set for another."""

    def __init__(self, ring: Callable[[object], None]) -> None:
        self._ring = ring
        self._timer: threading.Timer | None = None
        self.position: object = None

    def set(self, position: object, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self.position, self._timer = position, None
        if seconds is not None:
            self._timer = threading.Timer(seconds, self._ring, [position])
            self._timer.daemon = True
            self._timer.start()

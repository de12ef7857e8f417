"""A player that needs no person, and what it tells us about how long a game takes. The dice are handed in."""

from collections.abc import Callable
from copy import deepcopy

from companion.games.actions import Action
from companion.games.game import Game

Die = Callable[[], int]

# A guess at a class's pace, with passing the dice and doing the sum.
SECONDS_TO_THROW = 10
LONGEST_MINUTES = 180
ACTIONS_TO_SIMULATE = 1500  # some 25 games for two players, and quick enough for a live form


def next_action(game: Game, die: Die) -> Action:
    return game.advice() or Action("roll", [die() for _ in range(game.dice)])


def minutes(start: Game, die: Die) -> int:
    """The mean length of simulated games from this start, each cut off at LONGEST_MINUTES."""
    seconds, games, actions = 0.0, 0, 0
    while actions < ACTIONS_TO_SIMULATE and games < 100:
        game, clock = deepcopy(start), 0.0
        hands = start.throws_at_once()
        while not game.over and clock < LONGEST_MINUTES * 60:
            action = next_action(game, die)
            game.play(action)
            move = game.move(action.kind)
            clock += move.seconds if move else SECONDS_TO_THROW / hands
            actions += 1
        seconds += clock
        games += 1
    return max(1, min(LONGEST_MINUTES, round(seconds / games / 60)))

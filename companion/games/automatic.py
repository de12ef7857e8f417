"""Players that need no person, and what they tell us about how long a game takes. The dice are handed in."""

from collections.abc import Callable, Collection
from copy import deepcopy

from companion.games.actions import Action
from companion.games.game import Game

Die = Callable[[], int]

# A guess at a class's pace, with passing the dice and doing the sum.
SECONDS_TO_THROW = 10
LONGEST_MINUTES = 180
ACTIONS_TO_SIMULATE = 1500  # some 25 games for two players, and quick enough for a live form


def next_action(game: Game, die: Die) -> Action:
    return game.advice() or _throw(game, die)


def robot_action(game: Game, robots: Collection[int], die: Die) -> Action | None:
    """What one of these players does now, in turn or out of it. None while it is up to the others."""
    if choice := next(filter(None, map(game.advice, robots)), None):
        return choice
    return _throw(game, die) if game.turn in robots and not game.over else None


def minutes(start: Game, die: Die) -> int:
    """The mean length of simulated games from this start, each cut off at LONGEST_MINUTES."""
    seconds, games, actions = 0.0, 0, 0
    while actions < ACTIONS_TO_SIMULATE and games < 100:
        game, clock = deepcopy(start), 0.0
        hands = start.throws_at_once()
        while not game.over and clock < LONGEST_MINUTES * 60:
            action = next_action(game, die)
            if not (move := game.move(action.kind)):
                clock += SECONDS_TO_THROW / hands
            elif not (move.by_anyone and game.last["action"] == move.name):  # everyone makes these at once
                clock += move.seconds
            game.play(action)
            actions += 1
        seconds += clock
        games += 1
    return max(1, min(LONGEST_MINUTES, round(seconds / games / 60)))


def _throw(game: Game, die: Die) -> Action:
    return Action("roll", [die() for _ in range(game.dice)])

"""Races two rules for holding in First to 100. All the games are played at once, a throw at a time."""

from collections.abc import Callable
from math import sqrt
from typing import Annotated, Literal, TypedDict

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from companion.messages import Text, msg, plural

GAMES = 10_000
TARGET = 100
LONGEST_GAME = 2000  # throws; two reckless rules could go on almost for ever
CHECKPOINTS = 100

Numbers = NDArray[np.int64]


class HoldingRule(Struct, frozen=True, forbid_unknown_fields=True):
    at: Annotated[int, Meta(ge=1, le=TARGET)]
    counting: Literal["points", "throws"] = "points"  # in this turn

    def holds(self, total: Numbers, throws: Numbers) -> NDArray[np.bool_]:
        return (total if self.counting == "points" else throws) >= self.at

    def title(self) -> Text:
        if self.counting == "points":
            return msg("Hold at {points}", points=self.at)
        return plural("Hold after {count} throw", "Hold after {count} throws", self.at)


class RacePoint(TypedDict):
    trials: int
    share: float  # of the games so far, won by the first rule
    margin: float  # 19 races in 20 come this close to the true share


class StrategyRace(TypedDict):
    titles: list[Text]
    games: int
    wins: list[int]
    points: list[RacePoint]
    verdict: Text


def race(rules: tuple[HoldingRule, HoldingRule], random: np.random.Generator) -> StrategyRace:
    won = winners(rules, GAMES, lambda games: random.integers(1, 7, (2, games)))
    first = np.cumsum(won[won >= 0] == 0)
    counts = np.unique(np.linspace(min(20, len(first)), len(first), CHECKPOINTS, dtype=int))
    points = [_point(int(first[count - 1]), int(count)) for count in counts]
    titles, end = [rule.title() for rule in rules], points[-1]
    if abs(end["share"] - 0.5) <= end["margin"]:
        verdict = msg("Too close to call: luck alone could make this difference.")
    else:
        verdict = msg(
            "“{rule}” is better: luck alone would seldom make this difference.", rule=titles[end["share"] < 0.5]
        )
    wins = [int(first[-1]), len(first) - int(first[-1])]
    return StrategyRace(titles=titles, games=len(first), wins=wins, points=points, verdict=verdict)


def winners(rules: tuple[HoldingRule, HoldingRule], games: int, throw: Callable[[int], Numbers]) -> Numbers:
    """Which rule won each game, or -1 if it had no end. They take turns to start, which is an advantage."""
    won, playing = np.full(games, -1), np.arange(games)
    turn, banked = playing % 2, np.zeros((games, 2), int)
    total, throws = np.zeros(games, int), np.zeros(games, int)
    for _ in range(LONGEST_GAME):
        dice, each = throw(len(playing)), np.arange(len(playing))
        ones = (dice == 1).sum(axis=0)
        total, throws = np.where(ones, 0, total + dice.sum(axis=0)), throws + 1
        bank = np.where(ones == 2, 0, banked[each, turn])
        wins = bank + total >= TARGET
        ends = (ones > 0) | np.where(turn, rules[1].holds(total, throws), rules[0].holds(total, throws))
        banked[each, turn] = bank + total * ends
        won[playing[wins]] = turn[wins]
        playing, banked, turn, total, throws = (
            values[~wins] for values in (playing, banked, turn ^ ends, total * ~ends, throws * ~ends)
        )
        if not len(playing):
            break
    return won


def _point(wins: int, games: int) -> RacePoint:
    """The margin is that of Agresti and Coull, which stays honest when one rule wins nearly every game."""
    steadied = (wins + 2) / (games + 4)
    return RacePoint(trials=games, share=wins / games, margin=1.96 * sqrt(steadied * (1 - steadied) / (games + 4)))

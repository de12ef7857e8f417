"""Exact chances of winning a race along a track, in which the players cannot affect each other.

Every array here has a row for each player. Nothing is sampled: sums run until less than 1e-15 is left.
"""

import numpy as np

from companion.games.names import MAX_PLAYERS

# Gauss-Legendre points on 0..1. Half as many as there are players integrate their polynomials exactly.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss((MAX_PLAYERS + 1) // 2)
NODES, WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2


class Race:
    def __init__(self, turn: np.ndarray) -> None:
        """`turn[a, b]` is the chance that one turn takes a player from a to b. The last position is home."""
        self.turn = turn
        away = [np.append(np.ones(len(turn) - 1), 0.0)]
        while away[-1].max() > 1e-15:
            away.append(turn @ away[-1])
        self.away = np.array(away).T  # [position, k]: the chance of not being home after k more turns

    def chances(self, to_play: list[int], played: list[int], finish_round: bool, last_round: bool) -> list[float]:
        """From the positions of those still to play in this round, in order, and of those who have played."""
        if last_round:
            wins = self._in_one_round(to_play, played, finish_round)
        elif finish_round:
            away = np.vstack([self.away[to_play], np.hstack([np.ones((len(played), 1)), self.away[played, :-1]])])
            away = _while_open(away)
            wins = _shares(away[:, 1:], away[:, :-1] - away[:, 1:])
        else:
            away = _while_open(self.away[to_play + played])
            wins = _first_home(away[:, :-1], away[:, 1:])
        return [min(1.0, max(0.0, float(win))) for win in wins]

    def _in_one_round(self, to_play: list[int], played: list[int], finish_round: bool) -> np.ndarray:
        at = np.vstack([self.turn[to_play], np.eye(len(self.turn))[played]])
        behind = np.cumsum(at, axis=1) - at
        if finish_round:
            return _shares(behind, at)
        return _shares(behind[:, :-1], at[:, :-1]) + _first_home(np.ones((len(at), 1)), behind[:, -1:])


def _while_open(away: np.ndarray) -> np.ndarray:
    """Drops the turns by which somebody is all but sure to be home."""
    return away[:, : np.count_nonzero(away.prod(axis=0) > 1e-15) + 1]


def _others(earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
    """For each player, the product of `earlier` over the rows above and of `later` over the rows below."""
    one = np.ones_like(earlier[:1])
    above = np.cumprod(np.concatenate([one, earlier[:-1]]), axis=0)
    below = np.cumprod(np.concatenate([one, later[:0:-1]]), axis=0)[::-1]
    return above * below


def _first_home(away_before: np.ndarray, away_after: np.ndarray) -> np.ndarray:
    """A player wins in a turn by getting home when those ahead in the order, and those after, are still away."""
    return ((away_before - away_after) * _others(away_after, away_before)).sum(axis=1)


def _shares(worse: np.ndarray, equal: np.ndarray) -> np.ndarray:
    """Each player's expected share of a win that ties split, given the chance of each result and of a worse one.

    A tie with m others is worth 1 / (m + 1), which is the integral of x to the m from 0 to 1.
    """
    terms = worse[..., None] + equal[..., None] * NODES
    return (equal * (_others(terms, terms) @ WEIGHTS)).sum(axis=1)

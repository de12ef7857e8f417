"""Turns a class into the players of a game."""

import random

from companion.games.errors import Malformed
from companion.games.names import MAX_CLASS, MAX_PLAYERS, parse_names
from companion.table.state import State


def deal(names: object, teams: object, shuffle: bool) -> State:
    """The `players` and `teams` with which to start a game. With no number of teams, each child plays alone."""
    children = parse_names(names, "The names", MAX_CLASS)
    if shuffle:
        random.shuffle(children)
    if teams is None:
        return {"players": children, "teams": []}
    most = min(MAX_PLAYERS, len(children))
    if type(teams) is not int or not 1 <= teams <= most:
        raise Malformed(f"The number of teams must be a whole number from 1 to {most}.")
    return {
        "players": [f"Team {team + 1}" for team in range(teams)],
        "teams": [children[team::teams] for team in range(teams)],
    }

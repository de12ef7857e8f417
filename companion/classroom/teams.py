"""A class's teams and groups."""

import random
from collections import Counter
from dataclasses import replace
from typing import Any

from companion.games.errors import Malformed
from companion.games.names import MAX_CLASS, MAX_PLAYERS, parse_name, parse_names
from companion.games.words import quoted
from companion.storage.classes import Arrangement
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
        "players": _usual_names(teams),
        "teams": [children[team::teams] for team in range(teams)],
    }


def rearranged(saved: Arrangement, names: list[str], fields: dict[str, Any]) -> Arrangement:
    """With the `teams`, `team_names` and `groups` of a request. What it does not mention is kept."""
    if "groups" in fields:
        saved = replace(saved, groups=_parse_lists(fields["groups"], "group", names))
    if "teams" in fields:
        teams = _parse_lists(fields["teams"], "team", names)
        saved = replace(saved, teams=teams, team_names=_usual_names(len(teams)))
    if "team_names" in fields:
        given = fields["team_names"]
        if not isinstance(given, list) or len(given) != len(saved.teams):
            raise Malformed("The team names must be a list with one name for each team.")
        saved = replace(saved, team_names=[parse_name(name, "A team's name") for name in given])
    return saved


def _usual_names(teams: int) -> list[str]:
    return [f"Team {team + 1}" for team in range(teams)]


def _parse_lists(value: object, what: str, names: list[str]) -> list[list[str]]:
    if not isinstance(value, list) or len(value) > len(names):
        raise Malformed(f"The {what}s must be a list with a list of the class's names for each {what}.")
    lists = [parse_names(members, f"A {what}", MAX_CLASS) for members in value]
    for name, times in Counter(name for members in lists for name in members).items():
        if name not in names:
            raise Malformed(f"{quoted(name)} is in a {what}, but not in the class.")
        if times > 1:
            raise Malformed(f"{quoted(name)} is in more than one {what}.")
    return lists

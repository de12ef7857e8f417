"""A class's teams and groups."""

import random
from collections import Counter
from dataclasses import replace
from typing import TypedDict

from companion.games.names import MAX_PLAYERS, parse_name
from companion.messages import Malformed, Wording, Words, msg, quoted
from companion.storage.classes import Arrangement
from companion.storage.store import Store


class DealtNames(TypedDict):
    players: list[Words]
    teams: list[list[str]]


def deal(names: list[str], teams: int | None, shuffle: bool) -> DealtNames:
    """The `players` and `teams` with which to start a game. With no number of teams, each child plays alone."""
    children = random.sample(names, len(names)) if shuffle else names
    if teams is None:
        return {"players": [*children], "teams": []}
    most = min(MAX_PLAYERS, len(children))
    if not 1 <= teams <= most:
        raise Malformed(msg("The number of teams must be a whole number from 1 to {most}.", most=most), "teams")
    return {"players": _usual_names(teams), "teams": [children[team::teams] for team in range(teams)]}


def rearrange(
    store: Store,
    class_name: str,
    teams: list[list[str]] | None,
    team_names: list[str] | None,
    groups: list[list[str]] | None,
    wording: Wording,
) -> None:
    """Saves a class's teams and groups, given by name. What is None is kept."""
    saved: Arrangement = store.classes.arrangement(class_name)
    ids = {child.name.casefold(): child.id for child in store.children.of_class(class_name)}
    if groups is not None:
        saved = replace(saved, groups=_as_ids(groups, ids, "groups"))
    if teams is not None:
        saved = replace(saved, teams=_as_ids(teams, ids, "teams"))
        if team_names is None:
            team_names = [wording.say(name) for name in _usual_names(len(teams))]
    if team_names is not None:
        if len(team_names) != len(saved.teams):
            raise Malformed(msg("The team names must be a list with one name for each team."), "team_names")
        known = {wording.say(store.children.name(id)): id for id in saved.team_names}
        named = [known.get(name) or store.children.team_for(name, ids.values()) for name in map(parse_name, team_names)]
        saved = replace(saved, team_names=named)
    store.classes.arrange(class_name, saved)


def _usual_names(teams: int) -> list[Words]:
    return [msg("Team {number}", number=team + 1) for team in range(teams)]


def _as_ids(lists: list[list[str]], ids: dict[str, str], field: str) -> list[list[str]]:
    lists, in_teams = [list(map(parse_name, members)) for members in lists], field == "teams"
    times = Counter(name.casefold() for members in lists for name in members)
    for name in (name for members in lists for name in members):
        if name.casefold() not in ids:
            if in_teams:
                raise Malformed(msg("{name} is in a team, but not in the class.", name=quoted(name)), field)
            raise Malformed(msg("{name} is in a group, but not in the class.", name=quoted(name)), field)
        if times[name.casefold()] > 1:
            if in_teams:
                raise Malformed(msg("{name} is in more than one team.", name=quoted(name)), field)
            raise Malformed(msg("{name} is in more than one group.", name=quoted(name)), field)
    return [[ids[name.casefold()] for name in members] for members in lists]

"""Players' names: tidy, within limits, and never two alike."""

import unicodedata
from collections.abc import Iterable

from companion.games.errors import Malformed
from companion.games.words import quoted

MAX_PLAYERS = 40
MAX_NAME = 60
MAX_CLASS = 200
JOINERS = "\u200c\u200d"  # invisible, but Persian, the Indic scripts and emoji are spelled with them


def tidy(text: str) -> str:
    """One line, single spaces, and nothing invisible that could turn the text around it back to front."""
    spaced = " ".join(text.split())
    seen = (c for c in spaced if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join("".join(seen).split())).strip(JOINERS + " ")


def parse_name(value: object, what: str = "A name") -> str:
    if not isinstance(value, str):
        raise Malformed(f"{what} must be text, not {quoted(value)}.")
    name = tidy(value)
    if not name:
        raise Malformed(f"{what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Malformed(f"{what} can have at most {MAX_NAME} characters, and {quoted(name)} has {len(name)}.")
    return name


def unlike(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, else "Ada (2)"."""
    folded = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in folded:
        number += 1
        suffix = f" ({number})"
        candidate = name[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate


def distinct(names: Iterable[str]) -> list[str]:
    result: list[str] = []
    for name in names:
        result.append(unlike(name, result))
    return result


def parse_names(value: object, what: str, most: int) -> list[str]:
    if not isinstance(value, list) or not 1 <= len(value) <= most:
        raise Malformed(f"{what} must be a list of 1 to {most} names.")
    return distinct(parse_name(name) for name in value)


def parse_teams(value: object, players: int) -> list[list[str]]:
    """The members of each team, in the order in which they throw. Empty when the players are not teams."""
    if value is None or value == []:
        return []
    if not isinstance(value, list) or len(value) != players:
        raise Malformed("The teams must be a list with one list of members for each player.")
    if sum(len(team) for team in value if isinstance(team, list)) > MAX_CLASS:
        raise Malformed(f"The teams can have at most {MAX_CLASS} members in all.")
    return [parse_names(team, "A team", MAX_CLASS) for team in value]

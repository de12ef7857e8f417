"""Players' names: tidy, within limits, and never two alike."""

import unicodedata
from collections.abc import Iterable

from companion.messages import Malformed, Words, msg, quoted

MAX_PLAYERS = 40
MAX_NAME = 60
MAX_CLASS = 200
JOINERS = "\u200c\u200d"  # invisible, but Persian, the Indic scripts and emoji are spelled with them


def tidy(text: str) -> str:
    """One line, single spaces, and nothing invisible that could turn the text around it back to front."""
    spaced = " ".join(text.split())
    seen = (c for c in spaced if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join("".join(seen).split())).strip(JOINERS + " ")


def parse_name(value: object, what: Words = "", field: str | None = None) -> str:
    """`what` begins the refusal, as in "A team's name"."""
    what = what or msg("A name")
    if not isinstance(value, str):
        raise Malformed(msg("{what} must be text, not {given}.", what=what, given=quoted(value)), field)
    name = tidy(value)
    if not name:
        raise Malformed(msg("{what} cannot be empty.", what=what), field)
    if len(name) > MAX_NAME:
        too_long = msg(
            "{what} can have at most {most} characters, and {name} has {length}.",
            what=what,
            most=MAX_NAME,
            name=quoted(name),
            length=len(name),
        )
        raise Malformed(too_long, field)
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


def parse_names(value: object, what: Words, most: int, field: str | None = None) -> list[str]:
    if not isinstance(value, list) or not 1 <= len(value) <= most:
        raise Malformed(msg("{what} must be a list of 1 to {most} names.", what=what, most=most), field)
    return distinct(parse_name(name, field=field) for name in value)


def parse_teams(value: object, players: int) -> list[list[str]]:
    """The members of each team, in the order in which they throw. Empty when the players are not teams."""
    if value is None or value == []:
        return []
    if not isinstance(value, list) or len(value) != players:
        raise Malformed(msg("The teams must be a list with one list of members for each player."), "teams")
    if sum(len(team) for team in value if isinstance(team, list)) > MAX_CLASS:
        raise Malformed(msg("The teams can have at most {most} members in all.", most=MAX_CLASS), "teams")
    return [parse_names(team, msg("A team"), MAX_CLASS, "teams") for team in value]

"""What a game declares about itself. It is the same whatever the options."""

from dataclasses import asdict, dataclass
from typing import Any

from companion.games.options import Option, Options
from companion.games.questions import Skill


@dataclass(frozen=True, kw_only=True)
class About:
    id: str
    order: int  # its place in the list of games
    name: str
    aliases: tuple[str, ...] = ()
    dice: str
    skill: str  # in a teacher's words
    skills: tuple[Skill, ...]  # to search and filter by
    ages: tuple[int, int]  # from and to
    summary: str
    options: tuple[Option, ...]
    short: Options  # the options for a shorter game
    min_players: int = 1
    example_players: int = 2  # Ada, Bo, Cy and Di, or as many of them as the example needs
    score_label: str = "points"
    rules_version: int = 1  # raise it when a fix changes what a list of actions comes to

    def described(self) -> dict[str, Any]:
        return asdict(self) | {"options": [option.described() for option in self.options]}

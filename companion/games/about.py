"""What a game declares about itself. The set-up form, `companion games` and the rules pages are made from this."""

from dataclasses import asdict, dataclass
from typing import Any

from companion.games.options import Option, Options


@dataclass(frozen=True, kw_only=True)
class About:
    id: str
    order: int  # its place in the list of games
    name: str
    aliases: tuple[str, ...] = ()
    dice: str
    skill: str
    summary: str
    how_to_play: tuple[str, ...]
    example: str
    rulings: tuple[str, ...] = ()
    options: tuple[Option, ...]
    short: Options  # the options for a shorter game
    min_players: int = 1
    score_label: str = "points"
    rules_version: int = 1  # raise it when a fix changes what a list of actions comes to

    def described(self) -> dict[str, Any]:
        return asdict(self) | {"options": [option.described() for option in self.options]}

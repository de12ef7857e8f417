"""What a game declares about itself. It is the same whatever the options."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

from companion.games.names import MAX_PLAYERS
from companion.games.options import Option, OptionEntry, Options
from companion.games.questions import Skill
from companion.messages import Text, msg, plural

ANY_AGE = 99


class AboutEntry(TypedDict):
    id: str
    order: int
    name: Text
    aliases: list[str]
    dice: Text
    skill: Text
    skills: list[Skill]
    ages: tuple[int, int]
    ages_text: Text
    summary: Text
    options: list[OptionEntry]
    short: dict[str, Any]
    min_players: int
    max_players: int
    everyone_plays: bool
    score_label: Text


@dataclass(frozen=True, kw_only=True)
class About:
    id: str
    order: int  # its place in the list of games
    name: Text
    aliases: tuple[str, ...] = ()
    dice: Text
    skill: Text  # in a teacher's words
    skills: tuple[Skill, ...]  # to search and filter by
    ages: tuple[int, int]  # from and to
    summary: Text
    options: tuple[Option, ...]
    short: Options  # the options for a shorter game
    min_players: int = 1
    max_players: int = MAX_PLAYERS
    example_players: int = 2  # Ada, Bo, Cy and Di, or as many of them as the example needs
    unit: Callable[[int], Text] = lambda score: plural("point", "points", score)  # what a score counts
    everyone_plays: bool = False  # every throw counts for all, so nobody waits for a turn
    lowest_wins: bool = False
    rules_version: int = 1  # raise it when a fix changes what a list of actions comes to

    @property
    def score_label(self) -> Text:
        return self.unit(2)

    @property
    def ages_text(self) -> Text:
        least, most = self.ages
        return (
            msg("{least} and up", least=least) if most == ANY_AGE else msg("{least} to {most}", least=least, most=most)
        )

    @property
    def too_many(self) -> Text:
        return msg("{game} takes at most {most} players or teams.", game=self.name, most=self.max_players)

    def scored(self, score: int) -> Text:
        return msg("{score} {unit}", score=score, unit=self.unit(score))

    def described(self) -> AboutEntry:
        return AboutEntry(
            id=self.id,
            order=self.order,
            name=self.name,
            aliases=list(self.aliases),
            dice=self.dice,
            skill=self.skill,
            skills=list(self.skills),
            ages=self.ages,
            ages_text=self.ages_text,
            summary=self.summary,
            options=[option.described() for option in self.options],
            short=self.short,
            min_players=self.min_players,
            max_players=self.max_players,
            everyone_plays=self.everyone_plays,
            score_label=self.score_label,
        )


def rounds_won(score: int) -> Text:
    return plural("round won", "rounds won", score)

"""The kinds of option that a game can declare. Each checks its value and describes itself to the set-up form."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NotRequired, TypedDict

from companion.games.names import parse_name, tidy
from companion.games.numbers import read_distance, read_whole
from companion.messages import ENGLISH, Malformed, Text, listed, msg, quoted

Options = dict[str, Any]
OptionKind = Literal["switch", "number", "distance", "choice", "text"]


class OptionChoice(TypedDict):
    value: str
    label: Text
    meaning: Text


class OptionEntry(TypedDict):
    kind: OptionKind
    name: str
    label: Text
    meaning: Text
    default: Any
    per_player: bool
    least: NotRequired[int]
    most: NotRequired[int]
    only: NotRequired[list[int]]
    choices: NotRequired[list[OptionChoice]]


@dataclass(frozen=True)
class Option:
    kind: ClassVar[OptionKind]

    name: str
    label: Text
    meaning: Text
    default: Any
    per_player: bool = False  # one value for all, or a list with one for each player

    def parse(self, value: object, players: int, language: str) -> Any:
        field = f"options.{self.name}"
        if not (self.per_player and isinstance(value, list)):
            return self._parse_field(value, language, field)
        if len(value) != players:
            needs = msg(
                "{option} needs one value, or a list of {players}: one for each player.",
                option=quoted_label(self),
                players=players,
            )
            raise Malformed(needs, field)
        return [self._parse_field(each, language, f"{field}[{player}]") for player, each in enumerate(value)]

    def parse_one(self, value: object, language: str) -> Any:
        raise NotImplementedError

    def described(self) -> OptionEntry:
        return OptionEntry(
            kind=self.kind,
            name=self.name,
            label=self.label,
            meaning=self.meaning,
            default=self.default,
            per_player=self.per_player,
        )

    def _parse_field(self, value: object, language: str, field: str) -> Any:
        try:
            return self.parse_one(value, language)
        except Malformed as error:
            raise Malformed(error.message, field) from None


def quoted_label(option: Option) -> Text:
    return msg("“{text}”", text=option.label)


def _not_among(option: Option, values: list[str], given: object) -> Malformed:
    allowed = listed(values, "or")
    return Malformed(
        msg(
            "{option} must be {allowed}, not {given}.",
            option=quoted_label(option),
            allowed=allowed,
            given=quoted(given),
        )
    )


@dataclass(frozen=True)
class Switch(Option):
    kind: ClassVar[OptionKind] = "switch"

    def parse_one(self, value: object, language: str) -> bool:
        if not isinstance(value, bool):
            raise _not_among(self, ["true", "false"], value)
        return value


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    """A whole number. One whose default is None may be left empty."""

    kind: ClassVar[OptionKind] = "number"

    least: int
    most: int
    only: tuple[int, ...] = ()  # where not every number between them will do

    def parse_one(self, value: object, language: str) -> int | None:
        if self.default is None and value in (None, ""):
            return None
        number = read_whole(value, language) if isinstance(value, str) else value
        if self.only and number not in self.only:
            raise _not_among(self, [str(each) for each in self.only], value)
        if type(number) is not int or not self.least <= number <= self.most:
            outside = msg(
                "{option} must be a whole number from {least} to {most:,}, not {given}.",
                option=quoted_label(self),
                least=self.least,
                most=self.most,
                given=quoted(value),
            )
            raise Malformed(outside)
        return number

    def described(self) -> OptionEntry:
        entry = super().described() | {"least": self.least, "most": self.most}
        return entry | {"only": list(self.only)} if self.only else entry


@dataclass(frozen=True, kw_only=True)
class Distance(Number):
    kind: ClassVar[OptionKind] = "distance"

    def parse_one(self, value: object, language: str) -> int | None:
        return super().parse_one(read_distance(value, language) if isinstance(value, str) else value, language)


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    kind: ClassVar[OptionKind] = "choice"

    choices: dict[str, tuple[Text, Text]]  # each value with its label and its meaning

    def parse_one(self, value: object, language: str) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise _not_among(self, list(self.choices), value)
        return value

    def described(self) -> OptionEntry:
        choices = [OptionChoice(value=value, label=a, meaning=b) for value, (a, b) in self.choices.items()]
        return super().described() | {"choices": choices}


@dataclass(frozen=True, kw_only=True)
class FreeText(Option):
    kind: ClassVar[OptionKind] = "text"

    default_words: Text  # the default as it is shown

    def parse_one(self, value: object, language: str) -> str:
        if isinstance(value, str) and not tidy(value):
            return self.default
        return parse_name(value, quoted_label(self))

    def described(self) -> OptionEntry:
        return super().described() | {"default": self.default_words}


def rounds(default: int | None, meaning: Text | None = None, most: int = 10_000) -> Number:
    return Number("rounds", msg("Rounds"), meaning or msg("How many turns everyone gets."), default, least=1, most=most)


def target(default: int) -> Number:
    return Number("target", msg("Target"), msg("The score that wins."), default, least=1, most=100_000)


FINISH_ROUND = Switch(
    "finish_round",
    msg("Finish the round"),
    msg("Everyone gets as many turns; then the highest score wins, and ties share. Fairer to those who throw later."),
    False,
)


def parse_options(declared: tuple[Option, ...], given: object, players: int, language: str = ENGLISH) -> Options:
    """`language` decides how a typed number is read."""
    if not isinstance(given, dict):
        raise Malformed(msg("The options must be an object, such as {example}.", example='{"target": 50}'), "options")
    known = [option.name for option in declared]
    for name in given:
        if name not in known:
            unknown = msg(
                "This game has no option {name}. Its options are {known}.", name=quoted(name), known=listed(known)
            )
            raise Malformed(unknown, "options")
    return {each.name: each.parse(given.get(each.name, each.default), players, language) for each in declared}

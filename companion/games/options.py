"""The kinds of option that a game can declare. Each checks its value and describes itself to the set-up form."""

from dataclasses import asdict, dataclass
from typing import Any

from companion.games.errors import Malformed
from companion.games.names import parse_name, tidy
from companion.games.numbers import read_distance, read_whole
from companion.games.words import listed, quoted

Options = dict[str, Any]


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    meaning: str
    default: Any
    per_player: bool = False  # one value for all, or a list with one for each player

    def parse(self, value: object, players: int) -> Any:
        if not (self.per_player and isinstance(value, list)):
            return self.parse_one(value)
        if len(value) != players:
            raise Malformed(f"The option {self.name} needs one value, or a list of {players}: one for each player.")
        return [self.parse_one(each) for each in value]

    def parse_one(self, value: object) -> Any:
        raise NotImplementedError

    def refusal(self, value: object, allowed: str) -> Malformed:
        return Malformed(f"The option {self.name} must be {allowed}, not {quoted(value)}.")

    def described(self) -> dict[str, Any]:
        return {"kind": type(self).__name__.lower(), **asdict(self)}


@dataclass(frozen=True)
class Switch(Option):
    def parse_one(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self.refusal(value, "true or false")
        return value


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    """A whole number. One whose default is None may be left empty."""

    least: int
    most: int

    def parse_one(self, value: object) -> int | None:
        if self.default is None and value in (None, ""):
            return None
        number = read_whole(value) if isinstance(value, str) else value
        if type(number) is not int or not self.least <= number <= self.most:
            raise self.refusal(value, f"a whole number from {self.least} to {self.most:,}")
        return number


@dataclass(frozen=True, kw_only=True)
class Distance(Number):
    def parse_one(self, value: object) -> int | None:
        return super().parse_one(read_distance(value) if isinstance(value, str) else value)


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    choices: dict[str, str]  # each value with its meaning

    def parse_one(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise self.refusal(value, listed(self.choices, "or"))
        return value

    def described(self) -> dict[str, Any]:
        return super().described() | {"choices": [{"value": v, "meaning": m} for v, m in self.choices.items()]}


@dataclass(frozen=True)
class Text(Option):
    def parse_one(self, value: object) -> str:
        if isinstance(value, str) and not tidy(value):
            return self.default
        return parse_name(value, f"The option {self.name}")


def rounds(default: int | None, meaning: str = "How many turns everyone gets.") -> Number:
    return Number("rounds", "Rounds", meaning, default, least=1, most=10_000)


def target(default: int) -> Number:
    return Number("target", "Target", "The score that wins.", default, least=1, most=100_000)


FINISH_ROUND = Switch(
    "finish_round",
    "Finish the round",
    "Everyone gets as many turns; then the highest score wins, and ties share. Fairer to those who throw later.",
    False,
)


def parse_options(declared: tuple[Option, ...], given: object, players: int) -> Options:
    if not isinstance(given, dict):
        raise Malformed('The options must be an object, such as {"target": 50}.')
    known = [option.name for option in declared]
    for name in given:
        if name not in known:
            raise Malformed(f"This game has no option {quoted(name)}. Its options are {listed(known)}.")
    return {option.name: option.parse(given.get(option.name, option.default), players) for option in declared}

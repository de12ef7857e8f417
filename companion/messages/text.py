"""The kinds of text. None is a dataclass or a tuple, which JSON encoders would take apart instead of wording."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from companion.messages.wording import Wording


class Text:
    """Words in no language yet. It is never changed once made. `parts` are its constructor's arguments."""

    __slots__ = ("parts",)

    def __init__(self, *parts: Any) -> None:
        self.parts = parts

    def worded(self, wording: Wording) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        """English, with ids for names: for logs, tests and the command line."""
        return self.worded(Wording())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.parts!r}"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Text) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(str(self))

    def __deepcopy__(self, memo: object) -> Self:
        return self


Words = Text | str  # a plain string is shown as it is: what a user typed, digits, or "" for nothing


class Message(Text):
    def worded(self, wording: Wording) -> str:
        english, arguments = self.parts
        return wording.fill(wording.catalogue.text(english), arguments)


class Plural(Text):
    def worded(self, wording: Wording) -> str:
        one, many, arguments = self.parts
        return wording.fill(wording.catalogue.plural(one, many, arguments["count"]), arguments)


class Name(Text):
    """Whoever has this id, under the name that they have when it is worded."""

    def __init__(self, id: str) -> None:
        super().__init__(id)

    @property
    def id(self) -> str:
        return self.parts[0]

    def worded(self, wording: Wording) -> str:
        return wording.say(wording.names(self.id))


class Listed(Text):
    def worded(self, wording: Wording) -> str:
        return wording.listed(*self.parts)


class Joined(Text):
    def worded(self, wording: Wording) -> str:
        parts, between = self.parts
        return between.join(map(wording.say, parts))


class Maths(Text):
    def worded(self, wording: Wording) -> str:
        signs = {"×": wording.say(msg("×")), "÷": wording.say(msg("÷")), ".": wording.decimal_mark}
        return self.parts[0].translate(str.maketrans(signs))


def msg(english: str, /, **arguments: object) -> Text:
    """`msg("{name} scores {points}", name=Name(id), points=3)`. Pass a literal, so that it reaches the catalogue.

    An argument is a Text, a string or a number. `{most:,}` groups digits, and `{mean:.1f}` rounds. Write a brace twice.
    """
    return Message(english, arguments)


def plural(one: str, many: str, count: int, /, **arguments: object) -> Text:
    """`plural("{count} die", "{count} dice", 3)`."""
    return Plural(one, many, {"count": count, **arguments})


def listed(items: Iterable[object], last: Literal["and", "or"] = "and") -> Text:
    """Such as "Ada, Bo and Cy"."""
    return Listed(list(items), last)


def joined(parts: Iterable[object], between: str = " ") -> Text:
    """Whole sentences or sums, one after another. Empty ones are left out."""
    return Joined([part for part in parts if part != ""], between)


def maths(written: str) -> Text:
    """Digits and signs alone, such as "4 × 0.5 = 2". Each language has its own ×, ÷ and decimal mark."""
    return Maths(written)

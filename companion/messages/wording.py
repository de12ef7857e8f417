"""Turns texts into words, for one language and one way of naming the players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from string import Formatter
from typing import Any, Literal

import msgspec
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from companion.messages.catalogue import ENGLISH, Catalogue, catalogue, languages

__all__ = ["ENGLISH", "Wording", "languages"]


@dataclass(frozen=True)
class Wording(Formatter):
    language: str = ENGLISH
    names: Callable[[str], object] = str  # from a player's id to their name, or to a Text such as "Someone"

    def say(self, value: object) -> str:
        """The words for a Text, a string or a number."""
        return self.format_field(value, "")

    def json(self, value: object) -> bytes:
        """With every Text in it worded."""
        return msgspec.json.encode(value, enc_hook=self._worded)

    def plain(self, value: object) -> Any:
        """The same, as lists and dictionaries."""
        return msgspec.json.decode(self.json(value))

    @property
    def catalogue(self) -> Catalogue:
        return catalogue(self.language)

    @property
    def decimal_mark(self) -> str:
        return get_decimal_symbol(self._locale)

    @property
    def group_mark(self) -> str:
        return get_group_symbol(self._locale)

    def fill(self, template: str, arguments: Mapping[str, object]) -> str:
        return self.vformat(template, (), arguments)

    def listed(self, items: Sequence[object], last: Literal["and", "or"]) -> str:
        return format_list([self.say(item) for item in items], "or" if last == "or" else "standard", self._locale)

    def format_field(self, value: Any, format_spec: str) -> str:
        if hasattr(value, "worded"):
            return value.worded(self)
        written = format(value, format_spec)
        if isinstance(value, float) or (isinstance(value, int) and format_spec):
            return written.translate({ord("."): self.decimal_mark, ord(","): self.group_mark})
        return written

    @property
    def _locale(self) -> str:
        return "en_GB" if self.language == ENGLISH else self.language  # the product's English has no comma before "and"

    def _worded(self, value: Any) -> str:
        if not hasattr(value, "worded"):
            raise NotImplementedError(f"{type(value).__name__} cannot be sent as JSON")
        return value.worded(self)

"""The translations: one gettext file for each language, in `locale`. English is the text in the code."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from pathlib import Path

from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent / "locale"
ENGLISH = "en"


@dataclass(frozen=True)
class Catalogue:
    forms: dict[str, tuple[str, ...]]  # by the English text, or its singular: one form, or one for each plural
    form_for: Callable[[int], int]
    in_scripts: frozenset[str] = frozenset()  # the texts that the pages' scripts use

    def text(self, english: str) -> str:
        return self.forms.get(english, (english,))[0]

    def plural(self, one: str, many: str, count: int) -> str:
        forms = self.forms.get(one, ())
        return forms[self.form_for(abs(count))] if forms[1:] else one if abs(count) == 1 else many

    def for_scripts(self) -> dict[str, object]:
        """A page may not evaluate the plural rule, so it gets its results. From 100 on, the last two digits decide."""
        return {
            "forms": {english: self.forms[english] for english in sorted(self.in_scripts)},
            "form_for": [self.form_for(count) for count in range(200)],
        }


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


@cache
def catalogue(language: str) -> Catalogue:
    if language == ENGLISH:
        return Catalogue({}, lambda count: int(count != 1))
    with (FOLDER / f"{language}.po").open("rb") as file:
        entries = read_po(file)
    forms, in_scripts = {}, set()
    for entry in entries:
        english, translated = _as_tuple(entry.id)[0], _as_tuple(entry.string)
        if english and all(translated):
            forms[english] = translated
            if any(path.endswith(".js") for path, _ in entry.locations):
                in_scripts.add(english)
    return Catalogue(forms, c2py(entries.plural_expr), frozenset(in_scripts))


def _as_tuple(value: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value or "",)

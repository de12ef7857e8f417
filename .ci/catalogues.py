"""Keeps the translations in step with the texts in the code.

`catalogues.py check` fails on a missing translation, a wrong placeholder or a text that is no longer used.
`catalogues.py update [LANGUAGE...]` adds the new texts to every catalogue, and starts one for each language named.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from companion.messages.catalogue import FOLDER

ROOT = Path(__file__).resolve().parent.parent
SOURCES = {"companion/**/*.py": "python", "web/templates/**/*.html": "jinja2", "web/static/js/**/*.js": "javascript"}
CALLS = {"msg": (1,), "msgParts": (1,), "plural": (1, 2)}
OPTIONS = {"parse_template_string": True, "jsx": False, "silent": "false"}
HEADER = {
    "project": "Dice Companion",
    "version": "",
    "msgid_bugs_address": " ",
    "last_translator": " ",
    "language_team": " ",
}
PLACEHOLDER = re.compile(r"(?<!\{)\{(\w+)(:[^{}]*)?\}")


def texts() -> Catalog:
    found = Catalog()
    for pattern, method in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            for _, text, *_ in extract_from_file(method, path, CALLS, options=OPTIONS):
                found.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return found


def update(language: str, template: Catalog) -> None:
    path = FOLDER / f"{language}.po"
    old = read(path) if path.exists() else Catalog(language, header_comment="# Say here who translated this.")
    new = Catalog(language, header_comment=old.header_comment, fuzzy=False, creation_date=old.creation_date, **HEADER)
    new.revision_date = new.creation_date
    for entry in filter(lambda entry: entry.id, template):
        known = old.get(entry.id)
        blank = ("",) * new.num_plurals if entry.pluralizable else ""
        new.add(entry.id, known.string if known and known.id == entry.id else blank, entry.locations).flags.clear()
    with path.open("wb") as file:
        write_po(file, new, width=0, include_lineno=False, sort_by_file=True)


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    yield from (f"no longer used: {entry.id!r}" for entry in catalogue if entry.id and entry.id not in template)
    for wanted in filter(lambda entry: entry.id, template):
        entry = catalogue.get(wanted.id)
        forms = as_forms(entry.string) if entry else ()
        if not entry or not all(forms) or len(forms) != (catalogue.num_plurals if wanted.pluralizable else 1):
            yield f"not translated: {wanted.id!r}"
        elif in_scripts(entry) != in_scripts(wanted):
            yield f"has moved into or out of the pages' scripts: {wanted.id!r}"
        elif not all(has_its_placeholders(form, wanted) for form in forms):
            yield f"wrong placeholders: {wanted.id!r} is {entry.string!r}"


def has_its_placeholders(form: str, english: Message) -> bool:
    """A plural's form may leave the count out, or put it in, as "a die" and "1 die" do."""
    wanted = {found for text in as_forms(english.id) for found in PLACEHOLDER.findall(text)}
    differing = wanted ^ set(PLACEHOLDER.findall(form))
    braces = [len(re.findall("[{}]", PLACEHOLDER.sub("", text))) for text in (form, as_forms(english.id)[0])]
    return braces[0] == braces[1] and all(english.pluralizable and name == "count" for name, _ in differing)


def in_scripts(entry: Message) -> bool:
    return any(path.endswith(".js") for path, _ in entry.locations)


def as_forms(value: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value or "",)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def main(command: str = "", *more: str) -> str | None:
    template, paths = texts(), sorted(FOLDER.glob("*.po"))
    if command == "update":
        for language in {*more, *(path.stem for path in paths)}:
            update(language, template)
    elif command != "check":
        return __doc__
    elif found := [f"{path.name}: {fault}" for path in paths for fault in faults(read(path), template)]:
        return "\n".join([*found, "Run .ci/catalogues.py update, and translate what it adds."])
    print(f"{len(template)} texts.")
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

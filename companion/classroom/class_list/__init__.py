"""Reads a class list: the text becomes a grid, a guess or the teacher ticks rows and columns, and those give names."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from companion.classroom.class_list.grid import Grid, Row, read_grid
from companion.classroom.class_list.guess import Guess, guess, most
from companion.classroom.class_list.words import Part, could_be_name, is_plain, name_heading
from companion.games.errors import Malformed
from companion.games.names import MAX_CLASS, MAX_NAME, distinct
from companion.games.words import quoted


@dataclass
class ClassList:
    """The reply of `POST /api/names/read`."""

    grid: list[list[str]]
    columns: list[int]
    skipped: list[int]
    layout: str
    names: list[str] = field(default_factory=list)
    ignored: list[dict[str, str]] = field(default_factory=list)  # text, and why
    notes: list[str] = field(default_factory=list)
    doubts: list[dict[str, object]] = field(default_factory=list)  # text, and the row that it is about
    ambiguous: bool = False


def read_class_list(
    text: object, layout: object = None, columns: object = None, skipped: object = None, known: Collection[str] = ()
) -> ClassList:
    """`layout`, `columns` and `skipped` overrule the guess. A line that is one of the `known` names is a child."""
    if layout not in (None, "rows", "cells"):
        raise Malformed("The layout must be rows or cells.")
    grid = read_grid(text, known)
    ticked = guess(grid)
    settled = {at for at, row in enumerate(grid.rows) if len(row.cells) == 1 and row.text in known}
    if settled:
        ticked.columns = sorted({0, *ticked.columns})
        ticked.skipped = {at: why for at, why in ticked.skipped.items() if at not in settled}
    ticked.layout = str(layout or ticked.layout)
    if columns is not None:
        ticked.columns = _numbers(columns, "columns", grid.width)
    if skipped is not None:
        ticked.skipped = {
            at: ticked.skipped.get(at, "not ticked") for at in _numbers(skipped, "skipped", len(grid.rows))
        }

    found = ClassList([row.cells for row in grid.rows], ticked.columns, sorted(ticked.skipped), ticked.layout)
    children = _children(grid, ticked, found)
    if len(children) > MAX_CLASS:
        raise Malformed(f"A class can have at most {MAX_CLASS} names, and this list has {len(children)}.")
    names = [name for _, name in children]
    found.names = distinct(names)
    _check_names(grid, children, ticked)
    if columns is None or skipped is None:  # or the teacher has answered them
        found.doubts = [{"row": at, "text": text} for at, text in dict.fromkeys(ticked.doubts) if at not in settled]
    found.ambiguous = bool(found.doubts)
    found.notes = [str(doubt["text"]) for doubt in found.doubts[:5]]
    found.notes += [
        f"Another {old} is called {new}." for old, new in zip(names, found.names, strict=True) if old != new
    ]
    return found


def read_players(text: str) -> tuple[list[str], list[str]]:
    """The names in `--players`, and any doubts. On a single line every entry is a player, "4B" and "Name" too."""
    rows = read_grid(text).rows
    if len(rows) == 1:
        return [cell for cell in rows[0].filled if not cell.endswith(":")], []
    found = read_class_list(text)
    return found.names, [f"Left out {quoted(line['text'])}: {line['why']}." for line in found.ignored] + found.notes


def _numbers(value: object, name: str, count: int) -> list[int]:
    if not isinstance(value, list) or not all(type(number) is int and 0 <= number < count for number in value):
        raise Malformed(f"The field {name} must be a list of whole numbers below {count}.")
    return sorted(set(value))


def _children(grid: Grid, ticked: Guess, found: ClassList) -> list[tuple[int, str]]:
    """Each name, with its row."""
    heading = Row([], False, False) if ticked.heading not in ticked.skipped else grid.rows[ticked.heading]
    groups = (
        [[column] for column in ticked.columns] if ticked.layout == "cells" else _name_parts(heading, ticked.columns)
    )
    parted = any(said and said.part != Part.WHOLE for said in map(name_heading, heading.cells))
    joiner = ", " if grid.separator == ", " and not parted else " "
    rows = [row for at, row in enumerate(grid.rows) if at not in ticked.skipped]
    # A stray "N/A" among names is dropped, but a column of numbers that was ticked on purpose is kept.
    wordy = {column for column in ticked.columns if most([could_be_name(row[column]) for row in rows if row[column]])}
    children = []
    for at, row in enumerate(grid.rows):
        stray = {c for c in wordy if not could_be_name(row[c])} if len(ticked.columns) > 1 else set()
        if at not in ticked.skipped and any(re.search(r"[^\W\d]{3}[^:：]*$", row[c][:MAX_NAME]) for c in stray):
            ticked.doubt(f"Is every name in {quoted(row.text)} found?", at)
        names = [joiner.join(row[c] for c in group if row[c] and c not in stray) for group in groups]
        if at in ticked.skipped or not any(names):
            found.ignored.append({"text": row.text[:100], "why": ticked.skipped.get(at, "no name in it")})
            continue
        for name in filter(None, names):
            if len(name) <= MAX_NAME:
                children.append((at, name))
            else:
                found.ignored.append({"text": name[:100], "why": f"longer than {MAX_NAME} characters"})
                ticked.doubt(f"{quoted(name)} is too long for a name.", at)
    return children


def _name_parts(heading: Row, columns: list[int]) -> list[list[int]]:
    """The columns of each child in a row, first name first. A heading that comes again starts another child."""
    groups: list[list[int]] = [[]]
    for column in columns:
        if len(groups[-1]) > 1 and heading[column] and heading[column] == heading[groups[-1][0]]:
            groups.append([])
        groups[-1].append(column)

    def part(column: int) -> Part:
        said = name_heading(heading[column])
        return said.part if said else Part.LAST if any(map(name_heading, heading.cells[:column])) else Part.WHOLE

    return [sorted(group, key=part) for group in groups]


def _check_names(grid: Grid, children: list[tuple[int, str]], ticked: Guess) -> None:
    """Whatever the grid was, the result should look like a class."""
    names = [name for _, name in children]
    if grid.rows and (not names or (len(names) == 1 and len(grid.rows) > 1 and grid.width > 2)):
        ticked.doubt("Where are the names?")
    capitals = [(at, name) for at, name in children if name.isupper() and len(name) > 1]
    if 0 < len(capitals) < len(names) * 0.8:
        ticked.doubt(f"Is {quoted(capitals[0][1])} a child?", capitals[0][0])
    numbered_alike = len({name.rstrip("0123456789").split(" ")[0] for name in names}) == 1  # "Team 1", "Team 2"
    commas = most(["," in name for name in names])
    for at, name in children:
        if not (is_plain(name) or numbered_alike) or name.count(",") > commas:
            ticked.doubt(f"Is {quoted(name)} one child's name?", at)
    twice = [name for name, times in Counter(names).items() for _ in range(times - 1)]
    if len(twice) > len(names) / 4 or any(" " in name for name in twice):
        ticked.doubt(f"{quoted(twice[0])} is there more than once. Are they different children?")
    if len(names) > 2 and all(name.startswith(f"{letter}. ") for name, letter in zip(names, "ABC", strict=False)):
        ticked.doubt("Are A, B and C initials?")
    endings = [name.split()[-1] for name in names if len(name.split()) > 2]
    if len(endings) > max(2, len(names) / 2) and len(set(endings)) <= len(endings) * 2 / 3:
        ticked.doubt(f"Is {quoted(endings[0])} part of a name?")

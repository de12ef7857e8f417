"""Reads a class list: the text becomes a grid, a guess or the teacher ticks rows and columns, and those give names."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict

from msgspec import Struct

from companion.classroom.class_list.grid import Grid, Row, read_grid
from companion.classroom.class_list.guess import NO_NAME, Guess, Layout, guess, most
from companion.classroom.class_list.words import Part, could_be_name, is_plain, name_heading
from companion.games.names import MAX_CLASS, MAX_NAME, distinct
from companion.messages import Malformed, Text, msg, quoted

MOST_NOTES = 5


class IgnoredLine(TypedDict):
    text: str
    row: int
    why: Text


class ListDoubt(TypedDict):
    text: Text
    row: int | None


class ClassList(Struct):
    """The reply of `POST /api/names/read`."""

    grid: list[list[str]]
    columns: list[int]
    skipped: list[int]
    layout: Layout
    names: list[str]
    ignored: list[IgnoredLine]
    notes: list[Text]
    doubts: list[ListDoubt]
    ambiguous: bool
    can_turn: bool  # some name is like "Moss, Ada"
    turned: bool  # and is given as "Ada Moss"


@dataclass(frozen=True)
class Ticks:
    """What the teacher has chosen in the grid. Whatever is None is guessed."""

    layout: Layout | None = None
    columns: list[int] | None = None
    skipped: list[int] | None = None
    turned: bool | None = None


def read_class_list(text: str, ticks: Ticks | None = None, known: Collection[str] = ()) -> ClassList:
    """A line that is one of the `known` names is a child, and stays as it is."""
    ticks, grid = ticks or Ticks(), read_grid(text, known)
    ticked = guess(grid)
    settled = {at for at, row in enumerate(grid.rows) if len(row.cells) == 1 and row.text in known}
    if settled:
        ticked.columns = sorted({0, *ticked.columns})
        ticked.skipped = {at: why for at, why in ticked.skipped.items() if at not in settled}
    ticked.layout = ticks.layout or ticked.layout
    if ticks.columns is not None:
        ticked.columns = _within(ticks.columns, "columns", grid.width)
    if ticks.skipped is not None:
        skipped = _within(ticks.skipped, "skipped", len(grid.rows))
        ticked.skipped = {at: ticked.skipped.get(at, msg("not ticked")) for at in skipped}

    children, ignored = _children(grid, ticked)
    if len(children) > MAX_CLASS:
        raise Malformed(
            msg(
                "A class can have at most {most} names, and this list has {count}.", most=MAX_CLASS, count=len(children)
            )
        )
    turnable = [_turned(name) != name for at, name in children if at not in settled]
    turned = any(turnable) and (most(turnable) if ticks.turned is None else ticks.turned)
    children = [(at, _turned(name) if turned and at not in settled else name) for at, name in children]
    _check_names(grid, children, ticked)
    answered = ticks.columns is not None and ticks.skipped is not None
    doubts = [
        ListDoubt(row=at, text=text) for at, text in dict.fromkeys(ticked.doubts) if not (answered or at in settled)
    ]
    names = distinct(name for _, name in children)
    notes = [doubt["text"] for doubt in doubts[:MOST_NOTES]]
    if turned:
        notes.append(msg("Names with a comma are turned round, so that the first name comes first."))
    notes += [
        msg("Another {old} is called {new}.", old=old, new=new)
        for (_, old), new in zip(children, names, strict=True)
        if old != new
    ]
    return ClassList(
        grid=[row.cells for row in grid.rows],
        columns=ticked.columns,
        skipped=sorted(ticked.skipped),
        layout=ticked.layout,
        names=names,
        ignored=ignored,
        notes=notes,
        doubts=doubts,
        ambiguous=bool(doubts),
        can_turn=any(turnable),
        turned=turned,
    )


def read_players(text: str) -> tuple[list[str], list[str]]:
    """The names in `--players`, and any doubts. On a single line every entry is a player, "4B" and "Name" too."""
    rows = read_grid(text).rows
    if len(rows) == 1:
        return [cell for cell in rows[0].filled if not cell.endswith(":")], []
    found = read_class_list(text)
    left_out = [f"Left out {quoted(line['text'])}: {line['why']}." for line in found.ignored]
    return found.names, [*left_out, *map(str, found.notes)]


def _within(numbers: list[int], name: str, count: int) -> list[int]:
    if not all(0 <= number < count for number in numbers):
        raise Malformed(
            msg("The field {name} must be a list of whole numbers below {count}.", name=name, count=count), name
        )
    return sorted(set(numbers))


def _turned(name: str) -> str:
    """Gives "Anna van der Berg" for "van der Berg, Anna". A name without exactly one comma stays as it is."""
    parts = [part.strip() for part in name.split(",")]
    return " ".join(reversed(parts)) if len(parts) == 2 and all(parts) else name


def _children(grid: Grid, ticked: Guess) -> tuple[list[tuple[int, str]], list[IgnoredLine]]:
    """Each name with its row, and what was left out."""
    heading = Row([], False, False) if ticked.heading not in ticked.skipped else grid.rows[ticked.heading]
    groups = (
        [[column] for column in ticked.columns] if ticked.layout == "cells" else _name_parts(heading, ticked.columns)
    )
    parted = any(said and said.part != Part.WHOLE for said in map(name_heading, heading.cells))
    joiner = ", " if grid.separator == ", " and not parted else " "
    rows = [row for at, row in enumerate(grid.rows) if at not in ticked.skipped]
    # A stray "N/A" among names is dropped, but a column of numbers that was ticked on purpose is kept.
    wordy = {column for column in ticked.columns if most([could_be_name(row[column]) for row in rows if row[column]])}
    children, ignored = [], list[IgnoredLine]()
    for at, row in enumerate(grid.rows):
        stray = {c for c in wordy if not could_be_name(row[c])} if len(ticked.columns) > 1 else set()
        if at not in ticked.skipped and any(re.search(r"[^\W\d]{3}[^:：]*$", row[c][:MAX_NAME]) for c in stray):
            ticked.doubt(msg("Is every name in {text} found?", text=quoted(row.text)), at)
        names = [joiner.join(row[c] for c in group if row[c] and c not in stray) for group in groups]
        if at in ticked.skipped or not any(names):
            ignored.append({"text": row.text[:100], "row": at, "why": ticked.skipped.get(at, NO_NAME)})
            continue
        for name in filter(None, names):
            if len(name) <= MAX_NAME:
                children.append((at, name))
            else:
                why = msg("longer than {most} characters", most=MAX_NAME)
                ignored.append({"text": name[:100], "row": at, "why": why})
                ticked.doubt(msg("{text} is too long for a name.", text=quoted(name)), at)
    return children, ignored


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
        ticked.doubt(msg("Where are the names?"))
    capitals = [(at, name) for at, name in children if name.isupper() and len(name) > 1]
    if 0 < len(capitals) < len(names) * 0.8:
        ticked.doubt(msg("Is {text} a child?", text=quoted(capitals[0][1])), capitals[0][0])
    numbered_alike = len({name.rstrip("0123456789").split(" ")[0] for name in names}) == 1  # "Team 1", "Team 2"
    commas = most(["," in name for name in names])
    for at, name in children:
        if not (is_plain(name) or numbered_alike) or name.count(",") > commas:
            ticked.doubt(msg("Is {text} one child's name?", text=quoted(name)), at)
    twice = [name for name, times in Counter(names).items() for _ in range(times - 1)]
    if len(twice) > len(names) / 4 or any(" " in name for name in twice):
        ticked.doubt(msg("{text} is there more than once. Are they different children?", text=quoted(twice[0])))
    if len(names) > 2 and all(name.startswith(f"{letter}. ") for name, letter in zip(names, "ABC", strict=False)):
        ticked.doubt(msg("Are A, B and C initials?"))
    endings = [name.split()[-1] for name in names if len(name.split()) > 2]
    if len(endings) > max(2, len(names) / 2) and len(set(endings)) <= len(endings) * 2 / 3:
        ticked.doubt(msg("Is {text} part of a name?", text=quoted(endings[0])))

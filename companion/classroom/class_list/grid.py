"""Cuts the text of a class list into rows and cells."""

import csv
import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from companion.games.names import MAX_CLASS, tidy
from companion.messages import Malformed, msg

MAX_TEXT = 50_000
MAX_ROWS = 1000
MAX_COLUMNS = 250
HIDDEN = "\u2063"  # an invisible character that begins the line of a row that was hidden in its workbook

QUOTED_CELL = re.compile(r'(?<![^\t,;\r\n])"(?:[^"]|""){0,200}"(?![^\t,;\r\n])')  # may hold a line break
BULLET = r"[-–—•·*▪■□◦●○☐☑☒✓✔➢➤►>](?: ?\[[ xX]?\])?|\[[ xX]?\]|\(?[a-z]\)(?= )|(?:[a-z]|[ivx]+)\.(?= \w)|o(?= \w)"
MARKER = re.compile(rf"^(?:[(#]?\d{{1,3}} ?(?:\.-|[.):．、–-])(?!\d)|{BULLET}) ?")
AND = re.compile(r"(?:^| )(?:and|&|und|et|och|og) ")
BARE_NUMBER = re.compile(r"^#?\d+ ")
# What parts columns in a document or a PDF: a wide gap, a dash, or the start of a number, an address or a remark.
GAP = re.compile(r" {2,}| [-–—/] |:?(?<!,) (?=[^\s\d@]{0,64}[\d@])| (?=\([^()]*\)$)")


@dataclass(frozen=True)
class Row:
    cells: list[str]
    numbered: bool  # it began with a number or a bullet, which is not in the cells
    after_gap: bool  # a blank line is above it
    hidden: bool = False

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # none is blank
    separator: str  # ", " when commas were typed with a space, so that they could be part of a name

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def read_grid(text: str, known: Collection[str] = ()) -> Grid:
    """A line that is one of the `known` names is left whole."""
    if len(text) > MAX_TEXT:
        raise too_large()
    unwrapped = QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text.replace("\0", "").lstrip("\ufeff"))
    items = [
        (item, line.startswith(HIDDEN))
        for line in unwrapped.splitlines()
        for item in ([line] if line in known else _items(line.removeprefix(HIDDEN)))
    ]
    lines = [line for line, _ in items]
    filled = [line for line in lines if _has_text(line)]
    if len(filled) > MAX_ROWS:
        raise too_large()
    separator = _separator([line for line in filled if line not in known])
    counted = sum(line.lstrip(' "#')[:1].isdigit() for line in filled) > max(1, len(filled) / 2)
    rows: list[Row] = []
    for above, (line, hidden) in zip(["-", *lines], items, strict=False):
        if line in known:
            rows.append(Row([line], numbered=False, after_gap=False))
        elif _has_text(line):
            cells = _typed_list(line, separator) if len(filled) == 1 else _cells(line, separator)
            rows.append(replace(_row(cells, counted, after_gap=bool(rows) and not _has_text(above)), hidden=hidden))
    grid = Grid([row for row in rows if row.filled], separator)
    if grid.width > MAX_COLUMNS:
        raise too_large()
    return grid


def too_large() -> Malformed:
    return Malformed(
        msg(
            "A class can have at most {names} names, in a list of up to {rows:,} rows, {columns} columns "
            "and {characters:,} characters. Copy just the names of one class.",
            names=MAX_CLASS,
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
            characters=MAX_TEXT,
        )
    )


def _has_text(line: str) -> bool:
    return bool(tidy(line).strip(' ,;|"-:+=_'))  # a rule drawn across the page is a blank line


def _items(line: str) -> list[str]:
    """Mends a numbered list that has lost its line breaks, and a table drawn with bars."""
    if re.fullmatch(r'"?sep=.?"?[\s,;]*', line):  # Excel's hint
        return []
    if re.match(r"\s*\d{1,3}[.)] ", line) and not re.search("[\t,;]", line):
        return re.split(r" (?=\d{1,3}[.)] )", line)
    line = re.sub(r"^(\s*\d+)、", r"\1.", line).translate(str.maketrans("，、،؛；", ",,,;;"))
    return [line if "\t" in line else line.strip().removeprefix("|").replace("|", "\t")]


def _separator(lines: list[str]) -> str:
    """The first of tab, semicolon and comma that parts about as many lines as any. A comma may belong to a name."""
    bare = [MARKER.sub("", QUOTED_CELL.sub("x", line).strip()).strip() for line in lines]
    lines_with = {mark: sum(mark in line.strip(mark) for line in bare) for mark in "\t;,"}
    most = max(lines_with.values())
    spaced = [parts for line in bare if len(parts := GAP.split(BARE_NUMBER.sub("", line))) > 1]
    # "Player 1" and "Player 2" are whole names, because their first parts do not tell them apart.
    if len(spaced) > max(1, len(lines) / 2, most - 1) and len({parts[0] for parts in spaced}) > len(spaced) / 2:
        typed_commas = all(line.count(",") == line.count(", ") <= 1 for line in bare)
        if typed_commas and not lines_with["\t"] and not lines_with[";"]:
            return " "
    if most and (mark := next(mark for mark in "\t;," if lines_with[mark] > most / 2)) != ",":
        return mark
    if not most:
        return next((mark for mark in "\t;" if any(mark in line for line in lines)), ",")
    return ", " if sum(", " in line for line in bare) > most / 2 else ","


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return GAP.split(re.sub(r"^(\d+[.)]?|[-–•*])\s+", r"\1 ", line.strip()))
    mark = separator[0]
    cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    if mark == "," and (label := re.fullmatch(r"([^:：]{1,40}[:：])\s*(\S.*)", cells[0])) and any(cells[1:]):
        return [label[1], label[2], *cells[1:]] if not label[1][0].isdigit() else cells  # "Girls: Ada, Di"
    return cells


def _typed_list(line: str, separator: str) -> list[str]:
    """One line, such as "Ada, Bo; Cy and Di." In "Moss, Ada; Reed, Bo" the commas belong to the names."""
    cells = [cell for cell in _cells(line, separator) if cell.strip()]
    if '"' not in line and not all(cell.count(", ") == cell.count(",") == 1 for cell in cells):
        cells = [part for cell in cells for part in re.split("[,;\t]", cell) if part.strip()]
    if cells and '"' not in line and not any(AND.search(cell) for cell in cells[:-1]):
        last = AND.split(cells.pop().strip())
        cells += [*last[:-1], re.sub(r"(?<=\w\w)\.$", "", last[-1])] if last[1:] else last
    return [cell for cell in cells if cell]


def _row(cells: list[str], counted: bool, after_gap: bool) -> Row:
    """`counted` says that most lines begin with a number, so that the 3 of "3 Cy" is no part of the name."""
    tidied = [tidy(re.sub("[\ue000-\uf8ff]", "•", cell)) for cell in cells]  # Word's bullets are private characters
    bare = [MARKER.sub("", cell) for cell in tidied]
    if counted:
        bare = [BARE_NUMBER.sub("", cell) if re.match(r"\S+ \D+$", cell) else cell for cell in bare]
    first = next((column for column, cell in enumerate(tidied) if cell), 0)
    numbered = bool(tidied) and (bare[first] != tidied[first] or bool(re.fullmatch(r"\d[\d.,]*", tidied[first])))
    cells = [re.sub(r" ?<[^<>@]+@[^<>@]+>$", "", cell).strip() or cell for cell in bare]  # an e-mail's To line
    while cells and not cells[-1]:
        cells.pop()
    return Row(cells, numbered, after_gap)

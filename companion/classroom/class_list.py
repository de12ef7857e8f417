"""Reads a class list pasted from a spreadsheet or a document, and says what it made of it."""

import csv
import re
from dataclasses import dataclass, field

from companion.games.errors import Malformed
from companion.games.names import MAX_CLASS, MAX_NAME, distinct, tidy

MAX_TEXT = 50_000
QUOTED_CELL = re.compile(r'(?<![^\t,;\r\n])"(?:[^"]|""){0,200}"(?![^\t,;\r\n])')  # may hold a line break
NUMBERING = re.compile(r"^(?:[(#]?\d{1,3}\s*[.):．、–-]\s*|#?\d{1,3}\s+|[-–—•·*▪◦●○☐]\s*|\(?[a-z]\)\s+)")
# Numbers and marks (but not emoji), e-mail addresses, class codes such as 4B, dates, and spreadsheet errors.
NOT_A_NAME = re.compile(
    r"(?:[\d_]|[^\w\U0001f000-\U0001faff])*|\S+@\S+|\d{1,2} ?[^\W\d_]|\d{1,2}[ -]\w{3,9}[ -]\d{2,4}"
    r"|(?i:#?n/a|#\w+[!?])"
)
FIRST = r"(?:first|given|preferred|christian) ?names?|first|forenames?|prénoms?|vorname|voornaam|nombres?|имя|名"
LAST = r"(?:last|family) ?names?|last|surnames?|nom de famille|nachname|achternaam|apellidos?|cognome|фамилия|姓"
WHOLE = (
    r"(?:(?:full|student|pupil|child|player)(?:['’]?s)? ?)?names?|students?|pupils?|child(?:ren)?|players?|learners?"
    r"|noms?|nomes?|namen?|naam|élèves?|alumn[oa]s?|schüler|фио|姓名|名字|名前|氏名|이름|الاسم|שם|नाम|όνομα"
)
TITLE = re.compile(
    r"(?:class|classe|klasse|clase|year|grade|room|form|period|класс)\b.*|.*\b(?:class|list|register|roster|roll)\b.*"
    r"|.*[:：]|sep=.|#.*",
    re.IGNORECASE,
)
TOTAL = re.compile(r"(?:total|count)\b.*", re.IGNORECASE)


@dataclass
class ClassList:
    names: list[str] = field(default_factory=list)
    ignored: list[dict[str, str]] = field(default_factory=list)  # text, and why
    notes: list[str] = field(default_factory=list)
    layout: str = "cells"  # each cell is a child; with "rows", each row is
    ambiguous: bool = False  # whether the other layout could be the right one

    def ignore(self, text: str, why: str) -> None:
        self.ignored.append({"text": tidy(text)[:100], "why": why})


def read_class_list(text: object, layout: object = None) -> ClassList:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise Malformed(f"A class list must be text of at most {MAX_TEXT:,} characters.")
    if layout not in (None, "rows", "cells"):
        raise Malformed("The layout must be rows or cells.")
    found = ClassList()
    unwrapped = QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text.replace("\0", ""))
    lines = [item for line in unwrapped.splitlines() for item in _items(line) if tidy(item)]
    mark = _separator(lines)
    rows = [row for row in (_cells(line, mark) for line in lines) if any(row)]
    rows, columns = _below_the_heading(rows, found)
    people = [names for row in rows if (names := _names_in(row, columns, found))]
    widths = {len(names) for names in people}
    found.ambiguous = not columns and len(people) > 1 and max(widths) > 1
    if found.ambiguous and not layout:
        numbered = all(NUMBERING.match(row[0] + " ") for row in rows)
        layout = "rows" if numbered or (widths == {2} and (mark == "\t" or len(people) > 2)) else "cells"
    found.layout = "rows" if layout == "rows" or (columns and layout is None) else "cells"
    if found.layout == "rows":
        names = [" ".join(parts) for parts in people]
    else:
        names = [name for parts in people for name in _split_last_and(parts, mark)]
    if found.ambiguous:
        found.notes.append(f"Each {'line' if found.layout == 'rows' else 'entry'} was read as one child.")
    _keep(names, found)
    return found


def _items(line: str) -> list[str]:
    """A numbered list that has lost its line breaks, as when copied from a PDF, and a table drawn with bars."""
    if re.match(r"\s*\d{1,3}[.)] ", line) and not re.search("[\t,;]", line):
        return re.split(r" (?=\d{1,3}[.)] )", line)
    return [line.replace("|", "\t") if " | " in line or line.startswith("|") else line]


def _separator(lines: list[str]) -> str:
    """The mark that most lines have. A comma may belong to a name, so it loses a tie."""
    lines_with = {mark: sum(mark in line.strip() for line in lines) for mark in "\t;,"}
    return max(lines_with, key=lambda mark: lines_with[mark]) if any(lines_with.values()) else ","


def _cells(line: str, mark: str) -> list[str]:
    line = re.sub("[，、،؛；]", mark, re.sub(r"^(\s*\d+)、", r"\1.", line))
    cells = [tidy(cell) for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    # Several kinds of separator in one line: a typed list, unless it is a spreadsheet's "Lovelace, Ada".
    mixed = mark != "," and '"' not in line and sum(map(bool, cells)) > 1 and re.search("[,;]", "".join(cells))
    if mixed and not any(NOT_A_NAME.fullmatch(cell) for cell in cells if cell):
        return [tidy(part) for cell in cells for part in re.split("[,;]", cell)]
    return cells


def _below_the_heading(rows: list[list[str]], found: ClassList) -> tuple[list[list[str]], list[int]]:
    """The rows after any title and heading, and the columns that a heading says hold the names."""
    for top, row in enumerate(rows[:6]):
        if columns := _name_columns(row):
            for skipped in rows[: top + 1]:
                found.ignore(" ".join(skipped), "a heading")
            below = [other for other in rows[top + 1 :] if other != row]
            return below, columns if sum(map(bool, row)) > 1 else []
    if rows and (label := re.match(r"(.{1,40}?)[:：]\s*(\S.*)", rows[0][0])) and not NUMBERING.match(rows[0][0]):
        found.ignore(label[1], "a heading")
        return [[label[2], *rows[0][1:]], *rows[1:]], []
    numbered = [bool(NUMBERING.match(row[0] + " ")) for row in rows]
    if 0 < numbered.count(False) <= 3 <= sum(numbered) and numbered == sorted(numbered):
        for skipped in rows[: numbered.count(False)]:
            found.ignore(" ".join(skipped), "a heading")
        return rows[numbered.count(False) :], []
    while len(rows) > 1 and sum(map(bool, rows[0])) == 1 and TITLE.fullmatch(max(rows[0])):
        if _is_one_of_a_kind(max(rows[0]), max(rows[1])):
            break
        found.ignore(max(rows[0]), "a heading")
        rows = rows[1:]
    return rows, []


def _is_one_of_a_kind(first: str, second: str) -> bool:
    """Whether "Class 4A" is followed by "Class 4B", and so is a player."""
    return first.split()[0] == second.split()[0] and not first.startswith("#")


def _name_columns(row: list[str]) -> list[int]:
    def headed(pattern: str) -> list[int]:
        return [i for i, cell in enumerate(row) if re.fullmatch(pattern, cell.replace("_", " ").strip(": "), re.I)][:1]

    first, last, whole = headed(FIRST), headed(LAST), headed(WHOLE)
    return (first or whole) + (last or (whole if first else []))


def _names_in(row: list[str], columns: list[int], found: ClassList) -> list[str]:
    cells = [row[column] for column in columns if column < len(row)] if columns else row
    cells = [NUMBERING.sub("", cell, count=1) for cell in cells if not NOT_A_NAME.fullmatch(cell)]
    if not columns and cells[1:] and len(max(cells, key=len)) > 1:
        cells = [cell for cell in cells if cell not in ("M", "F")]
    if not cells or TOTAL.fullmatch(next(filter(None, row))):
        found.ignore(" ".join(row), "no name in it")
        return []
    return cells


def _split_last_and(parts: list[str], mark: str) -> list[str]:
    """Reads "Ada, Bo and Cy." as three."""
    if mark != "," or len(parts) < 2:
        return parts
    last = re.sub(r"(?<=\w\w)\.$", "", parts[-1])
    return parts[:-1] + [name for name in re.split(r"(?:^| )(?:and|&) ", last) if name]


def _keep(names: list[str], found: ClassList) -> None:
    for name in names:
        if len(name) > MAX_NAME:
            found.ignore(name, f"longer than {MAX_NAME} characters")
    names = [name for name in map(tidy, names) if 0 < len(name) <= MAX_NAME]
    if len(names) > MAX_CLASS:
        raise Malformed(f"A class can have at most {MAX_CLASS} names, and this list has {len(names)}.")
    found.names = distinct(names)
    found.notes += [
        f"Another {old} is called {new}." for old, new in zip(names, found.names, strict=True) if old != new
    ]

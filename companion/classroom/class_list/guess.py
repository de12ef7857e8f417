"""Guesses which rows and columns of a grid hold the children, and says what it is not sure of.

A word alone proves little, since Child is a surname and a heading may be in any language. So each guess also rests on
the cells around it: a word above a column of numbers, values that repeat, a row that is unlike the others.
"""

from collections import Counter
from dataclasses import dataclass, field
from statistics import mean
from typing import Literal

from companion.classroom.class_list import words
from companion.classroom.class_list.grid import Grid, Row
from companion.classroom.class_list.words import Part, could_be_name, has, is_label, is_title, name_heading
from companion.games.names import MAX_CLASS
from companion.messages import Text, msg, quoted

MOST_TITLES = 12  # rows above the heading
MOST_COMPARED = 40  # rows that each row is compared with
A_HEADING, NO_NAME, WAS_HIDDEN = msg("a heading"), msg("no name in it"), msg("hidden in the workbook")
Layout = Literal["rows", "cells"]


@dataclass
class Guess:
    heading: int | None = None  # its row
    columns: list[int] = field(default_factory=list)
    layout: Layout = "cells"  # each cell is a child; with "rows", each row is
    skipped: dict[int, Text] = field(default_factory=dict)  # rows, and why
    doubts: list[tuple[int | None, Text]] = field(default_factory=list)  # the row that it is about, and a sentence

    def doubt(self, sentence: Text, row: int | None = None) -> None:
        self.doubts.append((row, sentence))


def guess(grid: Grid) -> Guess:
    """Hidden rows are left out, and have no say in the guess."""
    shown = [at for at, row in enumerate(grid.rows) if not row.hidden]
    # A hidden heading still says which column is which.
    if shown and any(_is_sure_heading(row) for row in grid.rows[: shown[0]]):
        shown.insert(0, next(at for at, row in enumerate(grid.rows) if _is_sure_heading(row)))
    found = _guess(Grid([grid.rows[at] for at in shown], grid.separator))
    hidden = {at: WAS_HIDDEN for at, row in enumerate(grid.rows) if row.hidden}
    found.heading = None if found.heading is None else shown[found.heading]
    found.skipped = {shown[at]: why for at, why in found.skipped.items()} | hidden
    found.doubts = [(None if at is None else shown[at], sentence) for at, sentence in found.doubts]
    return found


def _guess(grid: Grid) -> Guess:
    found = Guess()
    if len(grid.rows) == 1:
        _one_line(grid.rows[0], found)
    elif grid.rows:
        _find_heading(grid.rows, found)
        body = {at: row for at, row in enumerate(grid.rows) if at not in found.skipped}
        _find_columns(grid, list(body.values()), found)
        _skip_other_rows(grid, body, found)
        _check_children({at: row for at, row in body.items() if at not in found.skipped}, found)
    return found


def most(votes: list[bool]) -> bool:
    return sum(votes) > len(votes) / 2


def _one_line(row: Row, found: Guess) -> None:
    found.columns = [column for column, cell in enumerate(row.cells) if could_be_name(cell)]
    names = [row[column] for column in found.columns]
    if names and is_title(names[0]) and not all(map(is_title, names)):
        found.doubt(msg("Is {text} a child?", text=quoted(names[0])))
        del found.columns[: is_label(names[0])]
    elif any(not cell.endswith((":", "：")) for cell in row.filled if cell not in names) and names[1:]:
        found.doubt(msg("Is each entry a child?"))
    elif len(names) == 1 and (len(names[0].split()) > 2 or is_label(names[0])):
        found.doubt(msg("Is {text} one child? Put a comma between names.", text=quoted(names[0])), 0)
    elif most([is_label(name) for name in names]):
        found.doubt(msg("Is this only a heading?"))
    elif any(map(is_title, names)) and not all(map(is_title, names)):
        found.doubt(msg("Is {text} a child?", text=quoted(next(filter(is_title, names)))))


# The heading


def _find_heading(rows: list[Row], found: Guess) -> None:
    """The best of the first rows, if no child is above it. Of a heading in two lines it is the lower."""
    best = 0
    for at, row in enumerate(rows[: min(MOST_TITLES, len(rows) - 1)]):
        score = _heading_score(row, rows[at + 1 :])
        second_line = found.heading == at - 1 and row.cells != rows[at - 1].cells
        if score > best or (score == best and second_line):
            best, found.heading = score, at
        elif not score and _is_child(row, rows[at + 1 :]):
            break
    if found.heading is None:
        return
    found.skipped = dict.fromkeys(range(found.heading + 1), A_HEADING)
    heading = rows[found.heading]
    if best == 1:
        found.doubt(msg("Is {text} a heading?", text=quoted(heading.text)), found.heading)
    for at, row in enumerate(rows[: found.heading]):
        if len(row.filled) >= len(heading.filled) and not any(map(is_title, row.filled)):
            found.doubt(msg("Is {text} a title?", text=quoted(row.text)), at)


def _heading_score(row: Row, below: list[Row]) -> int:
    """0 if it is no heading, 1 if it may be one, 2 if it is one, and 3 if it also says where the names are."""
    cells = {column: cell for column, cell in enumerate(row.cells) if cell.strip("#№")}
    named = [heading for cell in cells.values() if (heading := name_heading(cell))]
    unlike = [column for column, cell in cells.items() if _is_word(cell) and _holds_values(below, column)]
    labels = [column for column, cell in cells.items() if is_label(cell) or has(cell, words.GROUP) or column in unlike]
    like_below = any(most([_first_word(other[c]) == _first_word(cells[c]) for other in below]) for c in labels)
    if len(cells) == 1 and most([len(other.filled) > 2 for other in below]):
        return 0  # a title
    if any(not heading.weak for heading in named):
        return 3 if any(heading.sure for heading in named) or len(labels) > 1 else 1
    if like_below or row.numbered:  # "Year 4" above "Year 4", or "Team 1" above "Team 2"
        return 0
    if len(labels) == len(cells) and named:
        return 3
    if len(labels) == len(cells) > 1 or (len(unlike) > 1 and len(below) > 1):
        return 2
    return int(bool(unlike) and len(cells) > 1 and len(below) > 1)


def _is_child(row: Row, below: list[Row]) -> bool:
    """Whether it is a full row of a table. In a single column, a title looks like a child: see `_check_children`."""
    usual = Counter(len(other.filled) for other in below).most_common(1)[0][0]
    if any(is_title(cell) for cell in row.filled[:1]):
        return False
    return len(row.filled) >= usual > 1 or (usual == 1 and not any(_is_sure_heading(other) for other in below[:3]))


def _is_sure_heading(row: Row) -> bool:
    return any(heading.sure and not heading.weak for cell in row.filled if (heading := name_heading(cell)))


def _first_word(cell: str) -> tuple[str, ...]:
    return words.words(cell)[:1]


def _is_word(cell: str) -> bool:
    return could_be_name(cell) and cell.casefold() not in words.VALUE | words.GONE


def _holds_values(rows: list[Row], column: int) -> bool:
    """Numbers, dates, addresses, or such words as M and F."""
    return most([not _is_word(row[column]) for row in rows if row[column]])


# The columns


def _find_columns(grid: Grid, body: list[Row], found: Guess) -> None:
    heading = Row([], False, False) if found.heading is None else grid.rows[found.heading]
    body = [row for row in body if row.cells != heading.cells and not all(map(is_label, row.filled))] or body
    wordy = [column for column in range(grid.width) if _holds_words(body, column)]
    found.columns = _named_columns(heading, body, wordy, found)
    named = bool(found.columns)
    if named:
        _add_overflow(grid, heading, body, wordy, found)
    else:
        _unnamed_columns(grid, heading, body, wordy, found)
    for column in sorted(set(wordy) - set(found.columns)):
        cells = [row[column] for row in body if row[column]]
        explained = has(heading[column], words.KNOWN - words.FILLER - words.GROUP) and is_label(heading[column])
        if not explained and len(set(cells)) > 1 and not all(map(is_title, cells)):
            complete = named and (len(found.columns) > 1 or most([" " in row[found.columns[0]] for row in body]))
            if not (heading[column] and (_repeats(cells) or (complete and not _alike(cells, found.columns)))):
                found.doubt(msg("Does the column with {text} hold names too?", text=quoted(cells[0])))


def _holds_words(body: list[Row], column: int) -> bool:
    cells = [row[column] for row in body if row[column]]
    coded = all(cell.casefold() in words.VALUE | words.GONE or not could_be_name(cell) for cell in cells)
    return not coded and sum(map(could_be_name, cells)) >= len(cells) / 2


def _repeats(cells: list[str]) -> bool:
    """Whether it has few values, as houses and classes have."""
    return len(set(cells)) <= len(cells) * 2 / 3


def _alike(cells: list[str], columns: list[int]) -> bool:
    """Whether these cells look like the whole names in the one chosen column."""
    return len(columns) == 1 and most([" " in cell and cell.istitle() for cell in cells])


def _named_columns(heading: Row, body: list[Row], wordy: list[int], found: Guess) -> list[int]:
    """Those whose heading says that they hold the names, and whose cells agree."""
    named = {column: said for column in wordy if (said := name_heading(heading[column]))}
    named = {column: said for column, said in named.items() if not _holds_logins(body, column, list(named)[:8])}

    def best(part: Part) -> list[int]:
        def rank(column: int) -> tuple[bool, ...]:
            complete = all(row[column] for row in body)
            preferred = complete and has(heading[column], words.PREFERRED)
            return named[column].sure, preferred, has(heading[column], words.CHILD), not named[column].weak

        ranks = {column: rank(column) for column in named if named[column].part == part}
        return [column for column in ranks if ranks[column] == max(ranks.values())]

    first, whole, prefix, last = map(best, Part)
    found.layout = "rows"
    if first and last:
        columns = first + prefix + last
    elif whole and (first or last) and not most([" " in row[whole[0]] for row in body]):
        columns = first + whole + prefix + last  # "Name" beside "Vorname" is the surname
    else:
        columns = whole or first or last
        half = (first or last)[:1] if whole else last[:1]
        if half and not (whole and most([row[half[0]] in row[whole[0]] for row in body])):
            columns = columns + (first + last if whole and last else [])  # "María José" beside "García"
            found.doubt(msg("Are these the right columns?"))
    _check_named(heading, {column: named[column] for column in columns}, found)
    return sorted(columns)


def _holds_logins(body: list[Row], column: int, others: list[int]) -> bool:
    """Such as "MossAda", which is made of the names beside it."""

    def contains(row: Row, other: int) -> bool:
        return 1 < len(row[other]) < len(row[column]) and row[other].casefold() in row[column].casefold()

    cased = [row for row in body if row[column].lower() != row[column].upper()]
    return any(most([" " not in row[column] and contains(row, other) for row in cased]) for other in others)


def _check_named(heading: Row, named: dict[int, words.Heading], found: Guess) -> None:
    parts = Counter(said.part for said in named.values())
    if parts.keys() == {Part.WHOLE} and len(named) > 1:
        found.layout = "cells"
    side_by_side = len({words.words(heading[column]) for column in named}) == 1 and found.heading == 0
    if not all(said.sure for said in named.values()) or (max(parts.values(), default=0) > 1 and not side_by_side):
        found.doubt(msg("Are these the right columns?"))


def _add_overflow(grid: Grid, heading: Row, body: list[Row], wordy: list[int], found: Guess) -> None:
    """A name may run on past its heading: "Moss, Ada" cut at its comma, or two cells under a merged "Name"."""
    beside = found.columns[0] + 1
    cut = grid.separator[0] == "," and most([len(row.cells) > len(heading.cells) for row in body])
    if len(found.columns) == 1 and beside in wordy and (cut or not heading[beside]):
        found.columns.append(beside)
        usual = all(len(row.filled) == 2 for row in body)
        if not (usual and grid.separator == ", " and len(heading.filled) == 1 and len(body) > 1):
            found.doubt(msg("Is each line one child?"))
        if cut and len(heading.filled) == 1 and not most([len(row.filled) == 2 for row in body]):
            found.columns, found.layout = wordy, "cells"  # "Names" above "Ada, Bo, Cy"
    elif cut:
        found.doubt(msg("Some lines have more entries than the heading. Are these the right columns?"))


def _unnamed_columns(grid: Grid, heading: Row, body: list[Row], wordy: list[int], found: Guess) -> None:
    """By their cells alone: names differ from each other, and have capitals if anything has."""
    cells = {column: [row[column] for row in body if row[column]] for column in wordy}
    tests = (
        lambda column: not is_label(heading[column]) or has(heading[column], words.GROUP),
        lambda column: not most([is_title(cell) for cell in cells[column]]),
        lambda column: not _repeats(cells[column]),
        lambda column: not most([cell.islower() for cell in cells[column]]),
    )
    columns = wordy
    for test in tests:
        columns = [column for column in columns if test(column)] or columns
    found.columns, found.layout = columns, "cells"
    if len(columns) < 2:
        return
    counts = [count for row in body if (count := sum(could_be_name(row[column]) for column in columns))]
    if all(has(heading[column], words.GROUP) for column in columns):
        return  # "Boys" and "Girls"
    whole_names = all(most([" " in cell for cell in cells[column]]) for column in columns)
    labelled = any(is_title(row.filled[0]) and len(row.filled) > 2 for row in body)  # "Table 1", then its children
    records = most([len(row.filled) > len(columns) or row.numbered for row in body])
    typed = "," in grid.separator and len(counts) < 3
    pairs = most([count == 2 for count in counts]) and max(counts) < 4 and not typed
    if not whole_names and not labelled and (records or pairs):
        found.layout = "rows"
    if max(counts) > 1 and not all(row.filled[0].endswith(":") for row in body):
        found.doubt(msg("Is each line one child, or each entry?"))


# The rows


def _skip_other_rows(grid: Grid, body: dict[int, Row], found: Guess) -> None:
    """Titles, totals, repeated headings and adults."""
    texts = {at: [row[column] for column in found.columns if row[column]] for at, row in body.items()}
    teams = most([any(map(is_title, cells)) for cells in texts.values()])  # "Class 4A" plays "Class 4B"
    if teams:
        found.doubt(msg("Are these the players?"))
    staff_list = most([_is_adult(row, found) for row in body.values()])
    headings = [grid.rows[at].cells for at in found.skipped]
    for at, row in body.items():
        names = [cell for cell in texts[at] if could_be_name(cell)]
        first = len(found.skipped) == at  # no child is above it
        if row.cells in headings or _is_sure_heading(row):
            found.skipped[at] = A_HEADING
            if row.cells not in headings:
                found.doubt(msg("Is {text} a heading?", text=quoted(row.text)), at)
        elif not names or (not teams and any(map(is_title, names)) and all(map(is_label, names))):
            found.skipped[at] = A_HEADING if first and row.filled else NO_NAME
            if _may_hide_a_child(row, texts[at]):
                found.doubt(msg("Is {text} a child?", text=quoted(row.text)), at)
        elif not teams and any(map(is_title, names)):
            _skip_title(at, row, names, first, found)
        elif not staff_list and _is_adult(row, found):
            found.skipped[at] = msg("not a child")
            found.doubt(msg("Is {text} a child?", text=quoted(" ".join(names))), at)


def _may_hide_a_child(row: Row, chosen: list[str]) -> bool:
    """As "Ada2" does, or a row whose name has slipped into another column."""
    if any(is_title(cell) or is_label(cell) for cell in row.filled[:1]):
        return False
    return any(len(word) > 1 for cell in chosen or row.filled if "@" not in cell for word in words.words(cell))


def _skip_title(at: int, row: Row, names: list[str], first: bool, found: Guess) -> None:
    text = " ".join(names)
    remark = any(mark in text for mark in ("(", " - ", " – ")) and not is_title(text.split()[0])  # "Ada (absent)"
    several = found.layout == "cells" and len(names) > 1 and not all(map(is_title, names)) and not first
    if not (row.numbered or several or (remark and not first)):
        found.skipped[at] = A_HEADING
    like_a_name = len(text.split()) == 2 and text.istitle() and words.is_plain(text)  # "Ada List"
    evident = (is_label(text.split()[0]) or (first and not like_a_name)) and not has(text, words.ADULT)
    evident = evident and len(row.filled) == 1
    if at not in found.skipped or remark or not evident:
        found.doubt(msg("Is {text} a child?", text=quoted(text)), at)


def _is_adult(row: Row, found: Guess) -> bool:
    return any(cell.casefold() in words.ADULT for column, cell in enumerate(row.cells) if column not in found.columns)


def _check_children(rows: dict[int, Row], found: Guess) -> None:
    """Looks for a row that is unlike the others. One sign raises a doubt, and two leave it out."""
    if len(rows) > 2 * MAX_CLASS:  # it will be refused
        return
    names = {at: [row[column] for column in found.columns if row[column]] for at, row in rows.items()}
    for at, row in rows.items():
        others = [other for other in rows if other != at][:MOST_COMPARED]
        signs = _signs(at, rows, others, names, found) if len(others) > 1 else 0
        if signs > 1:
            found.skipped[at] = A_HEADING
        gone = any(cell.casefold() in words.GONE for cell in row.filled)
        if signs or gone:
            text = quoted(" ".join(names[at]))
            found.doubt(msg("Is {text} in the class?", text=text) if gone else msg("Is {text} a child?", text=text), at)


def _signs(at: int, rows: dict[int, Row], others: list[int], names: dict[int, list[str]], found: Guess) -> int:
    def shape(at: int) -> tuple[bool, bool]:
        said = [word for name in names[at] for word in name.split() if len(word.strip(".")) > 1]
        return len(said) > 1, " ".join(said).isupper()

    def usual(test: list[bool]) -> bool:
        return mean(test) > 0.6

    row, top, bottom = rows[at], at == min(rows), at == max(rows)
    ids = [c for c in range(len(rows[others[0]].cells)) if all(rows[o][c] and not _is_word(rows[o][c]) for o in others)]
    bare = bool(ids) and len(row.filled) == len(names[at])
    unnumbered = not row.numbered and usual([rows[other].numbered for other in others])
    half = found.layout == "rows" and len(names[at]) == 1 and usual([len(names[other]) > 1 for other in others])
    label = all(map(is_label, names[at])) and not usual([all(map(is_label, names[other])) for other in others])
    signs = sum((bare or half, unnumbered, label))
    spaced = usual([rows[other].after_gap for other in others[1:]])
    record = found.heading is not None and len(row.filled) > 1
    apart = not spaced and not record and (row.after_gap or (top and rows[others[0]].after_gap))
    if (top and found.heading is None) or (apart and at - 1 not in found.skipped):
        rest = [names[other][0].casefold() for other in others]
        out_of_order = top and len(rest) > 2 and rest == sorted(rest) and names[at][0].casefold() > rest[0]
        odd = not any(shape(other) == shape(at) for other in others)
        # A few names may be in order by chance, and a child may be called Mary Jane.
        looks = odd + out_of_order if len(rest) > 4 or not shape(at)[0] else odd or out_of_order
        return signs + looks + apart * (top or bottom or odd or _heads_a_block(at, rows))
    return signs or (bottom and not shape(at)[0] and len(others) > 2 and all(shape(other)[0] for other in others))


def _heads_a_block(at: int, rows: dict[int, Row]) -> bool:
    return at + 1 in rows and not rows[at + 1].after_gap

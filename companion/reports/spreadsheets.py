"""Writes rows as CSV or XLSX in such a way that a spreadsheet keeps users' text as text."""

import csv
import io
import re
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from companion.messages import Text, Wording, Words

Rows = Iterable[Mapping[str, object]]  # each by its columns' names; a cell that is left out is empty

NAME_COLUMNS = ("player", "thrower", "given", "answer")
MONTH = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
# What a spreadsheet would turn into a number, a date, a time or a truth value: 007, 3-4, May 4, 1e5, 9 am.
CONVERTED = re.compile(rf"(?=.*\d)([\d\W]|{MONTH}|(?<=\d)e(?=[-+\d])|(?<= )[ap]m?$)+|true|false", re.IGNORECASE)


class Sheet(NamedTuple):
    title: Words
    columns: Mapping[str, Words]  # each one's name and heading
    rows: Rows


def as_csv(columns: Sequence[str], rows: Rows, wording: Wording) -> bytes:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    with io.TextIOWrapper(file := io.BytesIO(), encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(columns)
        writer.writerows(map(_inert, cells, columns) for cells in _cells(rows, columns, wording))
        text.flush()
        return file.getvalue()


def as_xlsx(sheets: Iterable[Sheet], wording: Wording) -> bytes:
    from openpyxl import Workbook  # slow to import, and seldom needed
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, re.sub("[\ufffe\uffff]", "\ufffd", value))  # XML cannot hold those two
        text.data_type, text.number_format = "s", "@"  # else "=1+1" would be a formula
        return text

    book, file = Workbook(write_only=True), io.BytesIO()
    for title, columns, rows in sheets:
        sheet = book.create_sheet(wording.say(title))
        sheet.freeze_panes = "A2"
        for number, name in enumerate(columns, 1):
            sheet.column_dimensions[get_column_letter(number)].width = 9 if name.startswith("die ") else 19
        sheet.append([wording.say(heading) for heading in columns.values()])
        for cells in _cells(rows, columns, wording):
            sheet.append(list(map(cell, cells)))
    book.save(file)
    return file.getvalue()


def _cells(rows: Rows, columns: Iterable[str], wording: Wording) -> Iterator[list[object]]:
    for row in rows:
        time.sleep(0)  # lets a table's thread run now, where Python would make it wait 5 ms at every turn
        yield [wording.say(value) if isinstance(value, Text) else value for value in map(row.get, columns)]


def _inert(cell: object, column: str) -> object:
    """Keeps text from being run as a formula, also where Excel splits the row at semicolons instead."""
    if not isinstance(cell, str):
        return cell
    if column in NAME_COLUMNS and CONVERTED.fullmatch(cell) and not _starts_a_formula(cell):
        cell = f"'{cell}"
    return ";".join(f"'{part}" if _starts_a_formula(part) else part for part in cell.split(";"))


def _starts_a_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))

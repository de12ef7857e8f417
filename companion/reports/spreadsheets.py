"""Writes rows as CSV or XLSX in such a way that a spreadsheet keeps users' text as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Rows = Iterable[Sequence[object]]

NAME_COLUMNS = ("player", "thrower", "given", "answer")
MONTH = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
# What a spreadsheet would turn into a number, a date, a time or a truth value: 007, 3-4, May 4, 1e5, 9 am.
CONVERTED = re.compile(rf"(?=.*\d)([\d\W]|{MONTH}|(?<=\d)e(?=[-+\d])|(?<= )[ap]m?$)+|true|false", re.IGNORECASE)


def as_csv(columns: Sequence[str], rows: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_inert(cell, column) for cell, column in zip(row, columns, strict=True)] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads UTF-8 as the local code page


def as_xlsx(sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> bytes:
    """Each sheet is given by its title, with its columns and rows."""
    from openpyxl import Workbook  # slow to import, and seldom needed
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book, file = Workbook(write_only=True), io.BytesIO()
    for title, (columns, rows) in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(columns, 1):
            sheet.column_dimensions[get_column_letter(number)].width = 7 if column.startswith("die ") else 19
        sheet.append(list(columns))
        for row in rows:
            cells = [WriteOnlyCell(sheet, _for_xml(value)) for value in row]
            for cell, value in zip(cells, row, strict=True):
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"  # else "=1+1" would be a formula
            sheet.append(cells)
    book.save(file)
    return file.getvalue()


def _for_xml(value: Any) -> Any:
    return re.sub("[\ufffe\uffff]", "\ufffd", value) if isinstance(value, str) else value


def _inert(cell: object, column: str) -> object:
    """Keeps text from being run as a formula, also where Excel splits the row at semicolons instead."""
    if not isinstance(cell, str):
        return cell
    if column in NAME_COLUMNS and CONVERTED.fullmatch(cell) and not _starts_a_formula(cell):
        cell = f"'{cell}"
    return ";".join(f"'{part}" if _starts_a_formula(part) else part for part in cell.split(";"))


def _starts_a_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))

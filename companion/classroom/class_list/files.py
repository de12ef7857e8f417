"""Turns a chosen CSV, text or XLSX file into the text that copying its cells would give."""

import csv
import io
import locale
import warnings
import zipfile
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice

import chardet

from companion.classroom.class_list.grid import MAX_COLUMNS, MAX_ROWS, MAX_TEXT, too_large
from companion.games.errors import Malformed
from companion.games.words import quoted

MAX_UNPACKED = 5_000_000  # bytes
# A few names are too little text to tell one Latin code page from another, so only this computer's joins the Western.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp932", "gb18030", "cp949")
NOT_A_LIST = "This is not a CSV, text or XLSX file. Save it as one, or copy the names and paste them."


@dataclass
class Contents:
    text: str
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)


def read_file(data: bytes, sheet: str | None = None) -> Contents:
    """`sheet` is a workbook's sheet, by default the one that was open when it was saved."""
    contents = _workbook(data, sheet) if zipfile.is_zipfile(io.BytesIO(data)) else Contents(_text(data))
    if len(contents.text) > MAX_TEXT:
        raise too_large()
    return contents


def _text(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=(*ENCODINGS, locale.getencoding()))["encoding"]
    if not encoding:
        raise Malformed(NOT_A_LIST)
    return data.decode(encoding, errors="replace")


def _workbook(data: bytes, sheet: str | None) -> Contents:
    try:
        # zipfile reads no more of a member than the size that it declares.
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
            raise Malformed(f"This workbook unpacks to over {MAX_UNPACKED // 10**6} MB. Copy the names and paste them.")
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts that are not read
            return _sheet(data, sheet)
    except Malformed:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML parsers raise
        raise Malformed(NOT_A_LIST) from error


def _sheet(data: bytes, name: str | None) -> Contents:
    import openpyxl  # slow to load

    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
        active = book.active.title if book.active else None
        name = name or (active if active in sheets else next(iter(sheets)))
        if name not in sheets:
            raise Malformed(f"This workbook has no sheet {quoted(name)}.")
        sheets[name].reset_dimensions()  # some programs declare them wrongly
        text = io.StringIO()
        plain = csv.writer(text, delimiter="\t", lineterminator="\n")
        quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
        for row in islice(sheets[name].iter_rows(values_only=True), 100 * MAX_ROWS):
            cells = ["" if value is None else str(value).removesuffix(" 00:00:00") for value in row[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells or not text.getvalue().endswith("\n\n"):
                # Quotes keep "Moss, Ada" whole in a sheet of one column, which has no tabs.
                (quoting if len(cells) == 1 and "," in cells[0] else plain).writerow(cells)
            if text.tell() > MAX_TEXT:
                raise too_large()
        return Contents(text.getvalue().strip("\n"), name, list(sheets))

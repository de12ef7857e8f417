"""Turns a chosen CSV, text or XLSX file into the text that copying its cells would give."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from xml.etree.ElementTree import iterparse

import chardet
from msgspec import Struct, field

from companion.classroom.class_list.grid import HIDDEN, MAX_COLUMNS, MAX_ROWS, MAX_TEXT, too_large
from companion.messages import Malformed, Text, msg, plural, quoted

MAX_TEXT_FILE = 256 * 1024  # bytes, as are the next three
MAX_WORKBOOK = 30 * 2**20
MAX_UNPACKED = 5_000_000  # the parts of a workbook that are loaded whole
MAX_SHEETS = 250_000_000  # sheets are streamed, and formatting whole columns can give one a million empty rows
MAX_SHEET_ROWS = 20_000  # a school's hidden rows fit; a sheet is read no further
MAX_SHEET_CELLS = 1_000_000
NOT_A_LIST = msg("This is not a CSV, text or XLSX file. Save it as one, or copy the names and paste them.")
CHECK_ACCENTS = msg(
    "Check the accents, such as ñ: this file does not say how they are written. "
    "If any is wrong, save the file as XLSX or “CSV UTF-8”, and choose it again."
)


class FileContents(Struct):
    """The reply of `POST /api/names/file`."""

    text: str
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)


def is_workbook(data: bytes) -> bool:
    return zipfile.is_zipfile(io.BytesIO(data))


def read_file(data: bytes, sheet: str | None = None) -> FileContents:
    """`sheet` is a workbook's sheet, by default the one that was open when it was saved."""
    contents = _workbook(data, sheet) if is_workbook(data) else _text(data)
    if len(contents.text) > MAX_TEXT:
        raise too_large()
    return contents


def _text(data: bytes) -> FileContents:
    encoding = chardet.detect(data)["encoding"]
    if not encoding:
        raise Malformed(NOT_A_LIST)
    is_unicode = encoding.lower().startswith(("utf", "ascii"))
    return FileContents(data.decode(encoding, errors="replace"), notes=[] if is_unicode else [CHECK_ACCENTS])


def _workbook(data: bytes, sheet: str | None) -> FileContents:
    try:
        # zipfile reads no more of a member than the size that it declares.
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        in_sheets = sum(each.file_size for each in members if each.filename.startswith("xl/worksheets/sheet"))
        in_the_rest = sum(each.file_size for each in members) - in_sheets
        for size, most in ((in_sheets, MAX_SHEETS), (in_the_rest, MAX_UNPACKED)):
            if size > most:
                sentence = msg(
                    "This workbook unpacks to over {size} MB. Copy the names and paste them.", size=most // 10**6
                )
                raise Malformed(sentence)
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts that are not read
            return _sheet(data, sheet)
    except Malformed:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML parsers raise
        raise Malformed(NOT_A_LIST) from error


def _sheet(data: bytes, name: str | None) -> FileContents:
    import openpyxl  # slow to load

    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
        active = book.active.title if book.active else None
        name = name or (active if active in sheets else next(iter(sheets)))
        if name not in sheets:
            raise Malformed(msg("This workbook has no sheet {name}.", name=quoted(name)))
        lines = list(_lines(sheets[name]))
    contents = FileContents("".join(lines).strip("\n"), name, list(sheets))
    shown = [line for line in lines if not line.startswith(HIDDEN)]
    if (hidden := len(lines) - len(shown)) and (len(lines) > MAX_ROWS or len(contents.text) > MAX_TEXT):
        contents.text = "".join(shown).strip("\n")
        contents.notes = [plural("{count:,} hidden row was left out.", "{count:,} hidden rows were left out.", hidden)]
    return contents


def _lines(sheet: Any) -> Iterator[str]:
    """A line for each row, but one blank line for each run of empty ones."""
    hidden, after_blank = _hidden_rows(sheet), True
    sheet.reset_dimensions()  # some programs declare them wrongly
    for number, row in enumerate(sheet.iter_rows(max_row=MAX_SHEET_ROWS, values_only=True), 1):
        cells = ["" if value is None else str(value).removesuffix(" 00:00:00") for value in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if number not in hidden:
            if cells or not after_blank:
                yield _line(cells)
            after_blank = not cells
        elif cells:
            yield HIDDEN + _line([" ".join(cell.split()) for cell in cells])


def _line(cells: list[str]) -> str:
    # Quotes keep "Moss, Ada" whole in a sheet of one column, which has no tabs.
    quoting = csv.QUOTE_ALL if len(cells) == 1 and "," in cells[0] else csv.QUOTE_MINIMAL
    csv.writer(line := io.StringIO(), delimiter="\t", lineterminator="\n", quoting=quoting).writerow(cells)  # type: ignore[arg-type]
    return line.getvalue()


def _hidden_rows(sheet: Any) -> set[int]:
    """Those that were filtered out or hidden by hand. openpyxl says which only if it loads the whole sheet."""
    hidden, number = set(), 0
    with sheet._get_source() as xml:
        for count, (_, element) in enumerate(iterparse(xml)):
            if count > MAX_SHEET_CELLS:
                raise too_large()
            if element.tag.endswith("}row"):
                number = int(element.get("r", number + 1))
                if element.get("hidden") in ("1", "true"):
                    hidden.add(number)
                element.clear()
                if number >= MAX_SHEET_ROWS:
                    break
    return hidden

"""Class lists from files, as schools save them."""

import io
import re
import zipfile

import openpyxl
import pytest

from tests.workbooks import workbook

CLASSES = {
    "cp1252": ["Zoë O’Neil", "José Muñoz", "François Lefèvre"],
    "cp1254": ["Barış Yılmaz", "Ayşe Doğan", "Çağla Şahin", "İpek Öztürk"],
    "cp1253": ["Γιώργος Παπαδόπουλος", "Μαρία Νικολάου", "Ελένη Γεωργίου"],
    "cp1255": ["נועה כהן", "דוד לוי", "יונתן מזרחי", "תמר אברהם", "איתי פרידמן", "מיכל ביטון", "אריאל שפירא"],
    "cp1256": ["محمد أحمد", "فاطمة علي", "يوسف حسن"],
    "cp1250": ["Łukasz Wiśniewski", "Małgorzata Żak", "Paweł Dąbrowski"],
    "cp1251": ["Анна Иванова", "Борис Петров", "Мария Смирнова"],
    "mac_roman": ["José García", "Zoë Müller", "François Lefèvre", "María Núñez"],
}


def opened(client, data, **query):
    return client.post("/api/names/file", data=data, query_string=query).json


def read(client, data, ticks=None, **query):
    return client.post("/api/names/read", json={"text": opened(client, data, **query)["text"], **(ticks or {})}).json


def with_hidden(rows, hidden):
    book = openpyxl.load_workbook(io.BytesIO(workbook(School=rows)))
    for at in hidden:
        book.active.row_dimensions[at + 1].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def packed(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_csv_file_as_excel_saves_it(client, encoding):
    data = "Nom;Prénom\r\nO’Neil;Zoë\r\nMuñoz;José\r\n".encode(encoding)
    assert read(client, data)["names"] == ["Zoë O’Neil", "José Muñoz"]


def test_a_code_page_that_may_be_guessed_wrongly_comes_with_the_cure(client):
    """chardet takes this for Windows-1250, in which ñ is ń."""
    data = "Nom;Prénom\r\nO’Neil;Zoë\r\nMuñoz;José\r\n".encode("cp1252")
    assert read(client, data)["names"][0] == "Zoë O’Neil"
    assert "CSV UTF-8" in opened(client, data)["notes"][0]


@pytest.mark.parametrize("encoding", CLASSES)
def test_any_code_page_is_read_and_only_a_guess_asks_for_a_check(client, encoding):
    text = "\r\n".join(CLASSES[encoding])
    assert read(client, text.encode(encoding))["names"] == CLASSES[encoding]
    assert "Check the accents" in opened(client, text.encode(encoding))["notes"][0]
    assert [opened(client, data)["notes"] for data in (text.encode(), text.encode("utf-16"), b"Ada")] == [[]] * 3


def test_a_workbook_gives_the_sheet_that_is_asked_for(client):
    data = workbook(
        Oak=[["Class 4B"], [], [None, "Name", "Age"], [None, "Ada", 9], [None, "Bo", 8]], Elm=[["Moss, Cy"], ["Li, Di"]]
    )
    assert opened(client, data)["sheets"] == ["Oak", "Elm"]
    assert read(client, data)["names"] == ["Ada", "Bo"]
    assert read(client, data, sheet="Elm")["names"] == ["Cy Moss", "Di Li"]
    assert read(client, data, {"turned": False}, sheet="Elm")["names"] == ["Moss, Cy", "Li, Di"]


@pytest.mark.parametrize("width", [1, 2])
def test_hidden_rows_start_unticked_with_the_reason_and_can_be_ticked(client, width):
    rows = [["Name", "Class"], ["Moss, Ada", "4A"], ["Li, Bo", "4B"], ["Reed,\nCy", "4A"], ["King, Di", "4B"]]
    data = with_hidden([row[:width] for row in rows], hidden=[1, 3])
    found = read(client, data)
    assert (found["names"], found["skipped"], found["ambiguous"]) == (["Bo Li", "Di King"], [0, 1, 3], False)
    assert [line["row"] for line in found["ignored"] if "hidden" in line["why"]] == [1, 3]
    assert read(client, data, {"skipped": [0, 3]})["names"] == ["Ada Moss", "Bo Li", "Di King"]


def test_a_hidden_heading_still_names_the_columns(client):
    data = with_hidden([["Surname", "Forename"], ["Moss", "Ada"], ["Li", "Bo"]], hidden=[0])
    assert read(client, data)["names"] == ["Ada Moss", "Bo Li"]


@pytest.mark.parametrize("others", [400, 1500])
@pytest.mark.slow
def test_a_whole_school_filtered_to_one_class_gives_that_class(client, others):
    rows = [["Name", "Class"], *[["Someone Else", "5C"]] * others, ["Ada Moss", "4B"], ["Bo Li", "4B"]]
    data = with_hidden(rows, hidden=range(1, others + 1))
    assert read(client, data)["names"] == ["Ada Moss", "Bo Li"]
    assert opened(client, data)["notes"] == ["1,500 hidden rows were left out."] * (others == 1500)


@pytest.mark.slow
def test_a_million_formatted_empty_rows_are_passed_over(client):
    with zipfile.ZipFile(io.BytesIO(workbook(Oak=[["Name"], ["Ada"], ["Bo"]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    empty = "".join(f'<row r="{row}"><c r="A{row}" s="0"/></row>' for row in range(4, 2**20 + 1)).encode()
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = re.sub(b"(?=</sheetData>)", empty, members[sheet])
    assert read(client, packed(members))["names"] == ["Ada", "Bo"]


def test_other_files_are_refused_with_the_reason_and_advice(client):
    for data, sentence in [
        (packed({"xl/sharedStrings.xml": " " * 6_000_000}), "unpacks to over 5 MB"),
        (packed({"xl/sharedStrings.xml": "not a workbook"}), "not a CSV, text or XLSX file"),
        (workbook(Oak=[["Ada"]])[:900], "not a CSV, text or XLSX file"),
        (b"%PDF-1.4\n", "not a CSV, text or XLSX file"),
        (b"Ada\n" * 20_000, "50,000 characters"),
        (bytes(300_000), "256 KB"),
    ]:
        error = opened(client, data)["error"]
        assert sentence in error and "copy" in error.lower()

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.classroom.class_list import Ticks, read_class_list, read_players
from companion.games.names import parse_names
from companion.messages import Malformed
from tests.games.strategies import any_text


def lists(file):
    lines = Path(__file__).with_name(file).read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def test_school_exports_are_read_rightly_and_few_are_flagged():
    readings = [(read_class_list(case["text"]), case["names"]) for case in lists("exports.jsonl")]
    assert [found.names for found, _ in readings] == [names for _, names in readings]
    assert sum(found.ambiguous for found, _ in readings) <= 3


def test_awkward_lists_are_right_or_flagged():
    for case in lists("awkward.jsonl"):
        found = read_class_list(case["text"])
        assert found.names == case["names"] or (found.ambiguous and case.get("only_flagged")), case["text"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nBo\nCy",
        "\ufeffAda\r\n\r\n  Bo\u00a0\r\nCy\r\n",
        "Ada, Bo, Cy,",
        "Ada, Bo and Cy.",
        "Ada;Bo;Cy",
        "Ada\tBo\tCy",
        "Ada, Bo; Cy",
        "Ada, Bo\nCy",
        "Ada、Bo，Cy",
        "1. Ada\n2) Bo\n3 Cy",
        "1. Ada, 2. Bo, 3. Cy",
        "1) Ada 2) Bo 3) Cy",
        "Ada | Bo | Cy",
        "| Name | Age |\n|---|---|\n| Ada | 9 |\n| Bo | 8 |\n| Cy | 9 |",
        "1.\tAda\n2.\tBo\n3.\tCy",
        "• Ada\n- Bo\n* Cy",
        "\uf0b7\tAda\n\uf0b7\tBo\n\uf0b7\tCy",
        "Name\nAda\nBo\nCy",
        "Class 4B\n\nAda\nBo\nCy\nTotal: 3",
        "Mrs Okoye's class\nPupils:\nAda\nBo\nCy",
        "Mr Adeyemi, Oak\nAutumn term\n1. Ada\n2. Bo\n3. Cy",
        "Name,Note\nAda,left; back in May\nBo,\nCy,",
        'Name\tNote\nAda\t"two\nlines"\nBo\t\nCy\t',
        'Name\n"Ada\nBo\nCy',
        'No,Name,Note\n1,Ada,"a;b"\n2,Bo,\n3,Cy,',
        "Names: Ada, Bo, Cy",
        "No.\tName\tHouse\n1\tAda\tRed\n2\tBo\tBlue\n3\tCy\tRed\n\t\t",
        'sep=;\n"Name";"Born"\n"Ada";01/02/2017\n"Bo";\n"Cy";',
        "Ada\tF\t4B\tada@example.org\nBo\tM\t4B\tbo@example.org\nCy\tM\t4B\t",
    ],
)
def test_lists_as_people_paste_them(text):
    assert read_class_list(text).names == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize(
    "text",
    [
        "First name\tLast name\nAda\tKing\nBo\tLi",
        "Surname,Forename,Class\nKing,Ada,Oak\nLi,Bo,Oak",
        "Nom;Prénom\nKing;Ada\nLi;Bo",
        "Ada\tKing\nBo\tLi",
        'Name\n"Ada\nKing"\nBo Li',
        "1\tAda\tKing\n2\tBo\tLi",
    ],
)
def test_a_name_in_two_columns(text):
    assert read_class_list(text).names == ["Ada King", "Bo Li"]


def test_any_script_and_awkward_names_are_kept():
    names = ["李明", "محمد", "Zoë O'Neil", "Анна", "प्रिया", "Jean-Luc", "Noam", "A. J.", "<b>Bo</b>", "=Cy", "🦊"]
    assert read_class_list("\n".join(names)).names == names
    assert read_class_list("Class 4A\nClass 4B").names == ["Class 4A", "Class 4B"]


def test_what_was_understood_is_said_and_the_other_reading_is_offered():
    text = "Year 3\nKing, Ada\nLi, Bo\nLi, Bo"
    found = read_class_list(text)
    assert (found.names, found.ambiguous) == (["Ada King", "Bo Li", "Bo Li (2)"], True)
    assert [(line["text"], str(line["why"])) for line in found.ignored] == [("Year 3", "a heading")]
    assert (str(found.notes[0]), str(found.notes[-1])) == (
        "Is each line one child, or each entry?",
        "Another Bo Li is called Bo Li (2).",
    )
    assert read_class_list(text, Ticks("cells")).names[:3] == ["King", "Ada", "Li"]


def test_the_teachers_ticks_overrule_the_guess_and_end_the_doubt():
    text = "Pavardė\tVardas\tKlasė\nMoss\tAda\t4a\nReed\tBo\t4b"
    found = read_class_list(text, Ticks("rows", [1, 2], [0]))
    assert (found.names, found.ambiguous) == (["Ada 4a", "Bo 4b"], False)
    assert found.grid == [line.split("\t") for line in text.split("\n")]
    with pytest.raises(Malformed, match="columns must be a list of whole numbers below 3"):
        read_class_list(text, Ticks(columns=[3]))


@pytest.mark.parametrize(
    "text",
    [
        'Name\n"Williams, Christopher"\n"van der Berg, Anna"\n"Ní Bhriain, Síle"\nMadonna',
        "Name\tClass\nWilliams, Christopher\t4B\nvan der Berg,Anna\t4B\nNí Bhriain, Síle\t4B\nMadonna\t4B",
    ],
)
def test_surnames_that_come_first_are_turned_round_unless_the_teacher_says_not(text):
    found = read_class_list(text)
    assert (found.names, found.turned) == (
        ["Christopher Williams", "Anna van der Berg", "Síle Ní Bhriain", "Madonna"],
        True,
    )
    assert read_class_list(text, Ticks(turned=False)).names[0] == "Williams, Christopher"


def test_one_comma_among_many_names_is_turned_only_when_asked():
    text = "Name\tAge\nMartin King, Jr.\t9\nAda Moss\t9\nBo Li\t8"
    found = read_class_list(text)
    assert (found.names[0], found.can_turn, found.turned) == ("Martin King, Jr.", True, False)
    assert read_class_list(text, Ticks(turned=True)).names == ["Jr. Martin King", "Ada Moss", "Bo Li"]


def test_names_that_are_known_are_never_taken_for_headings():
    names = ["Year 3", "Child", "4B", "Lovelace, Ada"]
    found = read_class_list("Year 3\nChild\n4B\nLovelace, Ada\nBo", known=names)
    assert (found.names, found.ambiguous) == ([*names, "Bo"], False)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada,Bo", "Ada|Bo"),
        ("Ada", "Ada"),
        (" Ada; Bo，Cy、Di\tEd,", "Ada|Bo|Cy|Di|Ed"),
        ("Ada\nBo", "Ada|Bo"),
        ("Ada, Bo and Cy", "Ada|Bo|Cy"),
        ("Ada and Bo,Cy and Di", "Ada and Bo|Cy and Di"),
        ('"Moss, Ada",Bo', "Moss, Ada|Bo"),
        ("1,2,4B,Name,Boys,Player 1,3 Musketeers,M,R2-D2", "1|2|4B|Name|Boys|Player 1|3 Musketeers|M|R2-D2"),
        ("Surname;Forename\nMoss;Ada\nReed;Bo", "Ada Moss|Bo Reed"),
    ],
)
def test_players_on_the_command_line(text, names):
    assert read_players(text)[0] == names.split("|")


def test_limits():
    for huge in ("Ada,1\n" * 1001, "Ada\nBo" + ",1" * 250):
        with pytest.raises(Malformed, match="1,000 rows, 250 columns"):
            read_class_list(huge)
    with pytest.raises(Malformed, match="at most 200 names"):
        read_class_list("Ada\n" * 201)
    with pytest.raises(Malformed, match="50,000"):
        read_class_list("a" * 50_001)
    assert str(read_class_list("a" * 50_000).ignored[0]["why"]) == "longer than 60 characters"


@given(st.lists(any_text | st.sampled_from(["\n", "\t", ",", '"', "Name", "1.", ":", "Class", " and "])).map("".join))
def test_any_text_gives_names_that_a_game_accepts(text):
    names = read_class_list(text).names
    assert not names or parse_names(names, "Names", 200) == names

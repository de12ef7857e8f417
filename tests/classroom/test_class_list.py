import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.classroom.class_list import read_class_list
from companion.classroom.teams import deal
from companion.games.errors import Malformed
from companion.games.names import parse_names
from tests.games.strategies import any_text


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
    assert (found.names, found.ambiguous) == (["King Ada", "Li Bo", "Li Bo (2)"], True)
    assert found.ignored == [{"text": "Year 3", "why": "a heading"}]
    assert found.notes == ["Each line was read as one child.", "Another Li Bo is called Li Bo (2)."]
    assert read_class_list(text, "cells").names[:3] == ["King", "Ada", "Li"]


def test_limits():
    with pytest.raises(Malformed, match="at most 200 names"):
        read_class_list("Ada\n" * 201)
    with pytest.raises(Malformed, match="50,000"):
        read_class_list("a" * 50_001)
    assert read_class_list("a" * 50_000).ignored[0]["why"] == "longer than 60 characters"


@given(st.lists(any_text | st.sampled_from(["\n", "\t", ",", '"', "Name", "1.", ":", "Class", " and "])).map("".join))
def test_any_text_gives_names_that_a_game_accepts(text):
    names = read_class_list(text).names
    assert not names or parse_names(names, "Names", 200) == names


def test_teams_are_dealt_evenly_and_a_shuffle_loses_nobody():
    names = [f"P{n}" for n in range(31)]
    assert deal(names[:5], 2, False) == {"players": ["Team 1", "Team 2"], "teams": [["P0", "P2", "P4"], ["P1", "P3"]]}
    shuffled = deal(names, None, True)["players"]
    assert shuffled != names and sorted(shuffled) == sorted(names)
    with pytest.raises(Malformed, match="from 1 to 31"):
        deal(names, 32, False)

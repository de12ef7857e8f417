import pytest

from companion.table.short_names import short_names
from tests.table.helpers import BOARD, start


@pytest.mark.parametrize(
    "forms",
    [
        {"Ada Lovelace-King": "Ada Lo", "Ada L": "Ada L", "Ada": "Ada", "Bo Diddley Junior": "Bo"},
        {"Mary Jane Smith": "Mary J", "Mary Ann Smith": "Mary A S", "Mary Ann Jones": "Mary A J"},
        {"Christopher Wilson": "Christopher", "Christopher Wilson (2)": "Christopher (2)"},
        {"Christopher Williams": "Christopher Williams", "Christopher Wilson": "Christopher Wilson"},
        {"Muhammad Abdul Rahman": "Muhammad Abdul", "Muhammad Abdullah Khan": "Muhammad Abdullah"},
        {"Table group 11": "Table 11", "Table group 12": "Table 12"},
        {"W" * 60: "WWWWWW…WW", "W" * 59 + "x": "WWWWWW…Wx"},
        {"प्रियंका कुमारी सिंह": "प्रियंका कु", "प्रियंका शर्मा सिंह जी": "प्रियंका श"},
    ],
)
def test_a_name_is_shortened_as_far_as_it_stays_clear(forms):
    assert short_names(list(forms)) == list(forms.values())


def test_only_the_board_has_short_names_in_its_sentences(lesson, table):
    start(table, "knock-out", ["Augusta Lovelace", "Bo"])
    full, board = lesson.act("skip"), table.view_for(BOARD)
    assert full["players"] == board["players"] == ["Augusta Lovelace", "Bo"]
    assert full["short_names"] == board["short_names"] == ["Augusta", "Bo"]
    assert ("Lovelace" in full["last"]["result"], "Lovelace" in board["last"]["result"]) == (True, False)

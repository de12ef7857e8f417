"""Replacing a game and taking that back, pauses, and commands that are sent twice."""

import pytest

from companion.games.errors import Illegal, Malformed
from companion.table.table import Table
from tests.lesson import Lesson


@pytest.mark.parametrize(
    ("command", "value", "players"),
    [("restart", True, ["Ada", "Bo"]), ("rematch", True, ["Bo", "Ada"]), ("rematch", {"game": "fifty"}, ["Bo", "Ada"])],
)
def test_undo_brings_back_a_replaced_game_even_after_a_restart_of_the_program(lesson, table, command, value, players):
    old = lesson.start("knock-out", 23)
    new = lesson.press(command, value)
    assert (new["players"], new["scores"], new["table"]["can_undo"]) == (players, [0, 0], True)
    state = Table(table.store).command({"undo": True})
    assert (state["id"], state["scores"], table.store.games.size()) == (old["id"], [5, 0], 1)


def test_once_the_new_game_has_begun_undo_stays_within_it(lesson):
    lesson.start("knock-out", 23)
    lesson.press("restart")
    lesson.type(66)
    assert not lesson.press("undo")["table"]["can_undo"]
    with pytest.raises(Illegal, match="nothing to undo"):
        lesson.press("undo")
    assert lesson.press("redo")["scores"] == [12, 0]


@pytest.mark.parametrize("take", ["resume", "delete"])
def test_a_game_that_another_table_took_is_not_brought_back(lesson, table, take):
    group = Lesson(Table(table.store, "group"))
    old = group.start("knock-out", 23)
    group.press("rematch")
    getattr(table, take)(old["id"])
    with pytest.raises(Illegal, match="nothing to undo"):
        group.press("undo")


def test_a_pause_outlives_a_restart_of_the_program_but_not_a_new_game(lesson, table):
    lesson.start("knock-out")
    lesson.press("paused")
    assert Table(table.store).state()["table"]["paused"]
    lesson.press("restart")
    assert not Table(table.store).state()["table"]["paused"]


def test_a_tap_sent_twice_counts_once_even_across_a_restart(lesson, table):
    lesson.start("knock-out")
    tap = {"throw": [2, 3], "tap": "a", "moment": lesson.state["table"]["moment"]}
    assert [each.command(tap)["scores"] for each in (table, table)] == [[5, 0]] * 2
    assert Table(table.store).command(tap)["scores"] == [5, 0]
    assert table.command({"throw": [2, 3], "tap": "b"})["scores"] == [5, 5]


def test_a_refused_tap_may_be_sent_again(lesson, table):
    lesson.start("first-to-100")
    with pytest.raises(Illegal):
        table.command({"act": {"hold": True}, "tap": "a"})
    lesson.type(66)
    assert table.command({"act": {"hold": True}, "tap": "a"})["scores"] == [12, 0]
    with pytest.raises(Malformed, match="tap's id"):
        table.command({"undo": True, "tap": 7})

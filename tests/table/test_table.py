"""Replacing a game and taking that back, pauses, and commands that are sent twice."""

import pytest

from companion.games.catalogue import all_games
from companion.messages import Illegal, Malformed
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
    with pytest.raises(Malformed, match="tap"):
        table.command({"undo": True, "tap": 7})


def test_an_example_plays_on_the_board_and_leaves_the_game_behind_it_alone(lesson, table):
    real = lesson.start("knock-out", 23)
    state = lesson.press("show_me", {"game": "going-to-boston", "options": {"scoring": "multiply"}})
    assert (state["game"], state["demo"], state["table"]["wanted"]) == ("going-to-boston", False, 0)
    with pytest.raises(Illegal, match="only an example"):
        lesson.type(66)
    for _ in range(state["table"]["example"]["steps"]):
        state = lesson.press("forward")
    assert (state["scores"][0], "18" in state["table"]["example"]["text"]) == (18, True)
    state = lesson.press("forward")
    assert (state["id"], state["revision"], state["table"]["example"]) == (real["id"], 1, None)
    assert table.store.games.size() == 1


@pytest.mark.parametrize("id", all_games())
def test_every_example_can_be_shown_on_an_empty_board_and_closed(lesson, id):
    assert lesson.press("show_me", {"game": id})["table"]["example"]["steps"] > 0
    assert lesson.press("forward")["recent"]
    assert lesson.press("back")["id"] is None

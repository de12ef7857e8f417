import pytest

from companion.reports.history import editable_throws
from tests.lesson import close_table, open_table


@pytest.fixture(autouse=True)
def think_first(lesson):
    lesson.press("think_first")


def board(state):
    """The scores that the class sees, the dice asked about, and how many throws wait."""
    asked = [die for throw in state["question"]["throws"] for die in throw["dice"]] if state["question"] else None
    return (state["shown"] or state)["scores"], asked, state["waiting"]


def test_the_answer_waits_for_a_key_but_the_scores_do_not(lesson, table):
    before = lesson.start("martinetti")
    state = lesson.throw(125)
    assert (state["scores"], board(state)) == ([3, 0], ([0, 0], [1, 2, 5], 0))
    assert state["question"]["text"] == "How far can Ada go?"
    assert all(state["shown"][name] == before[name] for name in ("chances", "view", "recent", "last", "turn"))
    with table.opened("current") as (games, record):
        assert editable_throws(games, record)[0]["result"] == ""
    assert board(lesson.press("forward")) == ([3, 0], None, 0)


def test_an_eager_throw_neither_spoils_the_answer_nor_is_lost(lesson):
    lesson.start("martinetti")
    lesson.throw(125)
    assert board(lesson.throw(123)) == ([0, 0], [1, 2, 5], 1)
    assert [board(lesson.press("reveal")) for _ in range(3)] == [
        ([3, 0], None, 1),
        ([3, 0], [1, 2, 3], 0),
        ([3, 6], None, 0),
    ]


def test_a_restart_keeps_the_switch_and_the_secret(lesson, table, data_dir):
    lesson.start("martinetti", 125, 123)
    close_table(table)
    lesson.table = open_table(data_dir)
    assert (board(lesson.state), lesson.state["table"]["think_first"]) == (([0, 0], [1, 2, 5], 1), True)
    close_table(lesson.table)


def test_editing_and_renaming_keep_the_secret(lesson):
    lesson.start("knock-out", 11, 12)
    for _ in range(3):
        lesson.press("reveal")
    assert board(lesson.act(23, {"correct": [2, 4]})) == ([2, 3], [2, 4], 0)
    assert board(lesson.act({"fix": {"throw": 1, "dice": [6, 6]}})) == ([12, 3], [2, 4], 0)
    assert board(lesson.act({"remove": 1})) == ([3, 0], [2, 4], 0)
    assert board(lesson.act("undo")) == ([12, 3], [2, 4], 0)
    assert lesson.act({"rename": {"player": 0, "name": "Cy"}})["shown"]["players"] == ["Cy", "Bo"]


def test_undoing_the_hidden_throw_or_switching_off_leaves_nothing_hidden(lesson):
    assert lesson.start("knock-out", 23, "undo")["shown"] is None
    lesson.act(23, 66)
    assert board(lesson.press("think_first", False)) == ([5, 12], None, 0)


def test_a_throw_with_nothing_to_work_out_is_shown_at_once(lesson):
    assert lesson.start("going-to-boston", 152, 11)["shown"] is None
    assert lesson.act(3)["question"]["text"] == "What is the score for 5, 1 and 3?"


def test_two_throws_made_together_are_one_question(lesson):
    lesson.start("dice-wars", together=True)
    assert board(lesson.throw(6612)) == ([5, 5], [6, 6, 1, 2], 0)
    assert board(lesson.press("reveal")) == ([6, 4], None, 0)


def test_a_rectangle_appears_only_with_its_answer(lesson):
    lesson.start("block-out")
    assert lesson.throw(35)["table"]["placing"] is None
    assert lesson.press("forward")["table"]["placing"]["fits"]
    assert board(lesson.throw(22)) == ([15, 0], [2, 2], 0)

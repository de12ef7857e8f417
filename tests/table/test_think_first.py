import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.catalogue import all_games
from companion.messages import Illegal, Malformed
from companion.table.looking_back import editable_throws, preview
from tests.games.test_every_game import any_start
from tests.lesson import Lesson, close_table, open_table
from tests.table.helpers import any_action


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
        assert editable_throws(games, record)["throws"][0]["result"] == ""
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
    assert lesson.act(3)["question"]["sum"] == "5 + 1 + 3 = ▢"


def test_two_throws_made_together_are_one_question(lesson):
    lesson.start("dice-wars", together=True)
    assert board(lesson.throw(6612)) == ([5, 5], [6, 6, 1, 2], 0)
    assert board(lesson.press("reveal")) == ([6, 4], None, 0)


def test_a_rectangle_appears_only_with_its_answer(lesson):
    lesson.start("block-out")
    assert lesson.throw(35)["table"]["placing"] is None
    assert lesson.press("forward")["table"]["placing"]["fits"]
    assert board(lesson.throw(22)) == ([15, 0], [2, 2], 0)


@pytest.mark.parametrize("actions", [("undo", "redo"), ({"remove": 1}, "undo"), ({"correct": [2, 4]}, "undo")])
def test_taking_a_hidden_throw_away_and_back_leaves_it_hidden(lesson, actions):
    lesson.start("knock-out", 23)
    assert board(lesson.act(*actions)) == ([0, 0], [2, 3], 0)


def test_an_answer_that_was_seen_is_not_asked_for_again(lesson):
    lesson.start("knock-out", 23)
    lesson.press("reveal")
    assert board(lesson.act("undo", "redo")) == ([5, 0], None, 0)


@pytest.mark.parametrize("action", [{"rename": {"player": 0, "name": "Cy"}}, "last_round"])
def test_a_change_to_the_lesson_keeps_the_question_and_then_the_working(lesson, action):
    working = lesson.start("martinetti", 125)["last"]["working"]
    state = lesson.act(action)
    assert state["question"]["text"] == f"How far can {state['players'][0]} go?"
    last = lesson.press("reveal")["last"]
    assert (last["working"], last["dice"], last["name"]) == (working, [1, 2, 5], state["players"][0])


def test_no_refusal_preview_or_practice_gives_a_hidden_win_away(lesson, table):
    lesson.start("fifty", 66, target=25)
    for attempt in (lambda: lesson.type(12), lambda: lesson.act("last_round")):
        with pytest.raises(Illegal, match="Answer the question"):
            attempt()
    with table.opened("current") as (games, record):
        assert "25" not in str(preview(games, record, {"correct": [1, 2]})["changes"])
    lesson.press("paused")
    for dice in (66, 12):
        with pytest.raises(Illegal, match="Answer the question"):
            lesson.type(dice)
        assert (lesson.throw(dice)["table"]["practice"], lesson.state["table"]["doubt"]) == (None, None)
    lesson.act("undo")
    assert lesson.type(12)["table"]["practice"]["name"] == "Ada"


def test_a_right_answer_reveals_and_a_wrong_one_gets_a_hint_and_one_more_try(lesson):
    lesson.start("make-10", 3)
    state = lesson.press("answer", 7)
    assert board(state) == ([7, 0], None, 0)
    assert state["table"]["answer"] == {"right": True, "given": 7, "tries": 1, "answer": "7", "solved": "3 + 7 = 10"}
    assert lesson.act(4)["question"]["hint"] is None
    state = lesson.press("answer", 5)
    assert (board(state), state["table"]["change"], state["question"]["tries"]) == (([7, 0], [4], 0), "answer", 1)
    assert state["question"]["hint"]["view"][0]["kind"] == "frame"
    state = lesson.press("answer", 5)
    assert (board(state), state["table"]["change"]) == (([7, 6], None, 0), "reveal")
    with pytest.raises(Illegal, match="no question"):
        lesson.press("answer", 6)


@pytest.mark.parametrize("given", ["7", 7.5, True, None, [7], 10**9])
def test_an_answer_is_a_whole_number(lesson, given):
    lesson.start("make-10", 3)
    with pytest.raises(Malformed, match="whole number"):
        lesson.press("answer", given)
    assert lesson.state["question"]["tries"] == 0


def test_a_corrected_throw_starts_with_two_tries(lesson):
    lesson.start("make-10", 3)
    lesson.press("answer", 6)
    assert lesson.act({"correct": [4]})["question"]["tries"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("id", all_games())
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_no_result_is_shown_before_its_question_is_answered_or_revealed(id, seed):
    rng, lesson = random.Random(seed), Lesson(open_table())
    lesson.press("think_first")
    lesson.table.start(any_start(id, rng))
    released = set()  # the ids of the questions whose answers the class has been shown
    for _ in range(30):
        state = lesson.state
        with lesson.table.opened("current") as (games, record):
            steps = games.steps(record.id)
        asked = [steps[throw["throw"]].question for throw in (state["question"] or {"throws": []})["throws"]]
        throw = rng.choice(state["recent"]) if state["recent"] else {"throw": 1, "dice": [1]}
        dice = [rng.randint(1, 6) for _ in throw["dice"]]
        edits = [{"undo": True}, {"redo": True}, {"remove": throw["throw"]}, {"correct": dice}]
        edits += [{"fix": {"throw": throw["throw"], "dice": dice}}, {"rename": {"player": 0, "name": "Zed"}}]
        try:
            if (chance := rng.random()) < 0.25 and state["shown"]:
                after = lesson.answer(rng.random() < 0.5) if asked else lesson.press("reveal")
                assert after["scores"] == state["scores"]
                released.update(asked if after["table"]["change"] == "reveal" else ())
            elif chance < 0.6 or state["over"]:
                lesson.table.act("current", rng.choice(edits))
            elif "roll" in (action := any_action(steps[-1].game, rng)) or not state["shown"]:
                lesson.table.act("current", action)
        except (Illegal, Malformed):
            continue
        with lesson.table.opened("current") as (games, record):
            steps = games.steps(record.id)
        shown = lesson.state["shown"] or lesson.state
        released.update(step.question for step in steps[: shown["step"] + 1] if not step.game.question())
        assert {step.question for step in steps[: shown["step"] + 1]} - {None} <= released
        assert shown["scores"] == steps[shown["step"]].game.scores
    close_table(lesson.table)

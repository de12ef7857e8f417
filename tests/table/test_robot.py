import json
import random
from types import SimpleNamespace

import pytest

from companion.games.catalogue import all_games
from companion.messages import Illegal
from companion.table import robot
from companion.table.table import Table
from tests.lesson import close_table, open_table
from tests.table.helpers import GROUP, answers, right_answer, start


@pytest.fixture
def dice(monkeypatch):
    """The robot's next dice. When they run out, it throws seeded ones."""
    queue, rng = [], random.Random(1)
    chance = SimpleNamespace(Random=random.Random, randint=lambda *ends: queue.pop(0) if queue else rng.randint(*ends))
    monkeypatch.setattr(robot, "random", chance)
    return queue


def wait_for_throws(table, count):
    listener = table.broadcast.listen(9)
    while len(json.loads(listener.next(timeout=10))["recent"]) < count:
        pass


def test_it_plays_by_itself_even_after_a_restart(table, monkeypatch):
    start(table, "knock-out", ["Ada"], robots=1)
    table.command({"throw": [2, 3]})
    monkeypatch.setattr(robot, "SECONDS", 0.01)
    again = Table(table.store)
    wait_for_throws(again, 2)
    state = again.state()
    assert (state["players"], state["robots"], state["turn"], state["alone"]) == (["Ada", "Robot"], [1], 0, False)


def test_it_waits_during_a_pause_an_example_and_a_question(lesson, table):
    start(table, "knock-out", ["Ada"], robots=1)
    lesson.press("think_first")
    due = lambda: table._play.robot_seconds() is not None  # noqa: E731
    assert (due(), lesson.type(23) and due(), lesson.answer() and due()) == (False, False, True)
    for command, value in (("paused", True), ("show_me", {"game": "fifty"})):
        assert (lesson.press(command, value) and due(), lesson.press(command, False) and due()) == (False, True)


def test_nobody_throws_for_it(lesson, table):
    start(table, "knock-out", ["Ada"], robots=1)
    lesson.throw(23)
    state = lesson.throw(66)
    assert (lesson.thrown, state["table"]["doubt"], table.wanted().dice) == (["Ada 23"], None, 0)
    assert "throw" not in state["may"]
    for attempt in (lambda: lesson.type(66), lambda: lesson.act(66)):
        with pytest.raises(Illegal, match="robot"):
            attempt()
    lesson.press("forward")
    lesson.throw(11)
    assert [throw.split()[0] for throw in lesson.thrown] == ["Ada", "Robot", "Ada"]


@pytest.mark.parametrize(
    ("game", "options", "throws", "wanted"),
    [
        ("block-out", {}, [35], (0, ())),
        ("dice-wars", {"together": True}, [], (2, ())),
        ("farkle", {}, [111523], (2, (3, 4, 5))),
    ],
)
def test_the_camera_waits_for_no_throw_that_would_be_the_robots(lesson, table, game, options, throws, wanted):
    start(table, game, ["Ada"], robots=1, **options)
    lesson.act(*throws)
    assert (table.wanted().dice, tuple(sorted(table.wanted().also))) == wanted


def test_undo_goes_back_to_the_childs_turn_and_redo_brings_the_same_reply(lesson, table):
    start(table, "knock-out", ["Ada"], robots=1)
    table.command({"throw": [2, 3]}, GROUP)
    replied = lesson.press("forward")
    state = table.command({"undo": True}, GROUP)
    assert (state["turn"], state["recent"], state["table"]["forward"]) == (0, [], None)
    assert lesson.press("redo")["recent"] == replied["recent"]


def test_a_correction_is_of_the_childs_throw_and_keeps_the_robots(lesson, table):
    start(table, "knock-out", ["Ada"], robots=1)
    lesson.type(23)
    reply = lesson.press("forward") and lesson.thrown[1]
    lesson.act({"correct": [2, 4]})
    assert lesson.thrown == ["Ada 24", reply]
    with pytest.raises(Illegal, match="robot"):
        lesson.act({"fix": {"throw": 2, "dice": [1, 1]}})
    lesson.act({"remove": 1})
    assert lesson.thrown == [reply]


@pytest.mark.slow
def test_it_says_its_answer_is_sometimes_wrong_and_the_child_marks_it(lesson, table):
    lesson.press("think_first")
    start(table, "make-10", ["Ada"], robots=1, rounds=40)
    were_right = []
    for turn in range(40):
        lesson.type(3)
        lesson.press("reveal")
        state = lesson.press("forward")
        claim = state["question"]["claim"]["value"]
        assert Table(table.store).state()["question"]["claim"]["value"] == claim
        assert ("mark" in state["may"], "answer" in state["may"]) == (True, False)
        were_right.append(claim == right_answer(table))
        state = lesson.press("mark", bool(turn % 2))
        assert (state["table"]["answer"]["right"], state["hiding"]) == (were_right[-1] == bool(turn % 2), False)
    assert (set(were_right), answers(table)) == ({True, False}, [])


def test_its_dice_stay_out_of_the_statistics(client, lesson, table):
    start(table, "knock-out", ["Ada"], robots=1)
    lesson.type(23)
    lesson.press("forward")
    assert client.get("/api/statistics").json["throws"] == 1


def test_a_quick_throw_does_not_cost_it_its_own_move(lesson, table):
    start(table, "skunk", ["Ada", "Bo", "Cy", "Di"], robots=1)
    state = lesson.act(66, 66, 66, 12)
    assert state["scores"][4] > 0
    with pytest.raises(Illegal, match="robot"):
        lesson.act(66 if state["turn"] != 4 else "skip", {"sit": [4]})


@pytest.mark.slow
@pytest.mark.parametrize("id", all_games())
def test_a_child_can_play_every_game_to_its_end_against_it(id, dice):
    rng, table, about = random.Random(2), open_table(), all_games()[id].about
    table.command({"think_first": True})
    state = start(table, id, ["Ada"], robots=max(1, about.min_players - 1), **about.short)
    for _ in range(3000):
        if state["over"] and not state["hiding"]:
            break
        if state["hiding"] or state["table"]["forward"] == "robot":
            state = table.command({"forward": True}, GROUP)
        elif choice := table.record.latest.game.advice(0):
            state = table.command({"act": choice.sent()}, GROUP)
        else:
            state = table.command({"throw": [rng.randint(1, 6) for _ in range(state["table"]["wanted"])]}, GROUP)
    close_table(table)
    assert state["winners"]

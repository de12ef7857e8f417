"""Everyone answers: each player on their own device."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.messages import Illegal
from companion.storage.errors import NotSaved
from companion.table.table import Table
from companion.table.viewer import Forbidden, Role, Viewer
from tests.table.helpers import BOARD, WATCHER, answers, change_child, ids, right_answer, seat_everyone, start

NAMES = ["Ada", "Bo", "Cy"]


def test_everyone_answers_at_their_own_level_and_only_the_teacher_reveals(lesson, table):
    start(table, "make-10", NAMES)
    ada, bo, cy = seat_everyone(table)
    change_child(table, ada.seat, level="support")
    change_child(table, cy.seat, level="stretch")
    moment = lesson.type(3)["table"]["moment"]
    assert [len(table.view_for(each)["question"]["choices"]) for each in (ada, bo, BOARD, WATCHER)] == [3, 0, 0, 0]
    for viewer, given in ((ada, 7), (bo, 6), (cy, right_answer(table, "stretch"))):
        view = table.command({"answer": given, "tap": "1"}, viewer)
        assert (view["seat"]["given"], view["seat"]["result"], view["seat"]["stars"]) == (given, None, 0)
        assert (view["hiding"], view["spread"], view["goal"]["stars"], view["may"]) == (True, None, 0, [])
    question = table.view_for(BOARD)["question"]
    assert (question["answered"], question["of"], question["tries"], question["hint"]) == (3, 3, 0, None)
    state = table.command({"forward": True, "moment": moment})
    assert (state["stars"], state["goal"]["stars"]) == ([1, 0, 1], 2)
    assert state["spread"] == [{"label": "6", "count": 1, "right": False}, {"label": "7", "count": 2, "right": True}]
    assert [table.view_for(each)["seat"]["result"]["right"] for each in (ada, bo, cy)] == [True, False, True]
    assert answers(table) == [("Ada", 1, True), ("Bo", 1, False), ("Cy", 1, True)]


def test_nobody_can_tell_who_was_wrong(lesson, table):
    def after(*given):
        start(table, "make-10", NAMES)
        seats = seat_everyone(table)
        lesson.type(3)
        for viewer, value in zip(seats, given, strict=True):
            table.command({"answer": value}, viewer)
        lesson.press("reveal")
        moving = dict.fromkeys(("id", "serial", "goal", "table"))
        return [table.view_for(each) | moving for each in (seats[0], BOARD, WATCHER)]

    assert after(7, 7, 5) == after(7, 5, 7)


def test_a_seat_answers_once_and_may_repeat_it_after_a_restart(lesson, table):
    start(table, "make-10", NAMES)
    ada, *_ = seat_everyone(table)
    tap = {"answer": 6, "situation": lesson.type(3)["table"]["situation"], "tap": "a"}
    table.command(tap, ada)
    again = Table(table.store)
    again.seat("12345", ids(table))
    for repeat in (tap, {"answer": 6}):
        assert again.command(repeat, ada)["question"]["answered"] == 1
    with pytest.raises(Illegal, match="already answered"):
        again.command({"answer": 7}, ada)
    assert answers(table) == [("Ada", 1, False)]


@pytest.mark.parametrize(
    "command",
    [
        {"reveal": True},
        {"forward": True},
        {"throw": [1, 2]},
        {"undo": True},
        {"paused": True},
        {"rematch": True},
        {"act": {"sit": [1]}},
        {"act": {"sit": [0, 1]}},
        {"act": {"skip": True}},
        {"act": {"hold": True}},
        {"act": {"pawn": {"player": 0, "animal": 9}}},
    ],
)
@pytest.mark.parametrize("revealed", [True, False])
def test_a_seat_is_refused_all_but_its_own(lesson, table, command, revealed):
    start(table, "skunk", NAMES)
    ada, *_ = seat_everyone(table)
    lesson.type(34)
    before = lesson.press("reveal") if revealed else lesson.state
    with pytest.raises(Forbidden):
        table.command(command, ada)
    assert lesson.state == before


def sent_together(table, commands):
    """What each command raised, when all arrive while the store is busy."""
    with ThreadPoolExecutor(len(commands)) as devices:
        with table.store.locked():
            sent = [devices.submit(table.command, *each) for each in commands]
            while len(table._from_seats._waiting) < len(commands):
                time.sleep(0.001)
        return [each.exception() and type(each.exception()) for each in sent]


def test_answers_that_arrive_together_are_saved_together_and_one_refusal_spoils_no_other(lesson, table):
    start(table, "make-10", [f"Child {number}" for number in range(40)])
    first, *seats = seat_everyone(table)
    lesson.type(3)
    statements = []
    table.store.database.sqlite.set_trace_callback(statements.append)
    raised = sent_together(table, [({"reveal": True}, first), *(({"answer": 7}, seat) for seat in seats)])
    assert (raised, statements.count("COMMIT"), len(answers(table))) == ([Forbidden] + [None] * 39, 1, 39)
    assert table.view_for(BOARD)["question"]["answered"] == 39


def test_answers_that_cannot_be_saved_are_all_refused_and_can_be_sent_again(lesson, table):
    start(table, "make-10", NAMES)
    commands = [({"answer": 7, "tap": "a"}, seat) for seat in seat_everyone(table)]
    lesson.type(3)
    table.store.database.run("PRAGMA query_only = 1")
    assert (sent_together(table, commands), lesson.state["question"]["answered"]) == ([NotSaved] * 3, 0)
    table.store.database.run("PRAGMA query_only = 0")
    assert (sent_together(table, commands), lesson.state["question"]["answered"]) == ([None] * 3, 3)
    assert lesson.state["table"]["storage"]["fault"] == ""


def test_a_seats_move_cannot_bring_the_answer_out(lesson, table):
    start(table, "skunk", NAMES)
    ada, *_ = seat_everyone(table)
    lesson.type(34)
    with pytest.raises(Illegal, match="Answer the question"):
        table.command({"act": {"sit": [0]}}, ada)
    assert lesson.state["hiding"]


@pytest.mark.parametrize("guard", ["moment", "situation"])
def test_a_tap_outlasts_other_seats_taps_but_not_a_throw(lesson, table, guard):
    start(table, "skunk", [*NAMES, "Di"])
    ada, bo, cy, _ = seat_everyone(table)
    lesson.type(34)
    seen = {guard: lesson.press("reveal")["table"][guard]}
    table.command({"act": {"sit": [0]}} | seen, ada)
    table.command({"act": {"sit": [1]}} | seen, bo)
    table.command({"throw": [5, 6]} | seen)
    with pytest.raises(Illegal, match="moved on"):
        table.command({"answer": 7} | seen, cy)
    lesson.press("reveal")
    with pytest.raises(Illegal, match="moved on"):
        table.command({"act": {"sit": [2]}} | seen, cy)
    assert lesson.act({"sit": [3]})["scores"] == [7, 7, 0, 18]


def test_an_eager_throw_does_not_make_an_answer_late(lesson, table):
    start(table, "make-10", NAMES)
    ada, *_ = seat_everyone(table)
    seen = lesson.throw(3)["table"]["situation"]
    lesson.throw(4)
    table.command({"answer": 7, "situation": seen}, ada)
    assert answers(table) == [("Ada", 1, True)]


def test_nobody_else_learns_where_a_digit_was_put(lesson, table):
    def after(place):
        start(table, "place-it", NAMES)
        ada, bo, _ = seat_everyone(table)
        if lesson.type(5)["hiding"]:
            lesson.press("reveal")
        table.command({"act": {"put": {"player": 0, "place": place}}}, ada)
        moving = dict.fromkeys(("id", "serial", "table"))
        return [table.view_for(each) | moving for each in (ada, bo, BOARD, WATCHER)]

    (own, *others), (own_again, *others_again) = after(0), after(2)
    assert (own != own_again, others) == (True, others_again)


def test_a_seat_outlasts_games_and_waits_while_its_child_is_not_playing(lesson, table):
    start(table, "make-10", ["Owls", "Bats"], teams=[["Ada"], ["Bo"]])
    owls, _ = seat_everyone(table)
    start(table, "fifty", ["Bats", "Owls"], teams=[["Bo"], ["Ada"]])
    assert table.view_for(owls)["seat"]["player"] == 1
    start(table, "make-10", ["Cy"])
    lesson.type(3)
    assert (table.view_for(owls)["seat"]["player"], lesson.state["question"]["of"]) == (None, 0)
    with pytest.raises(Forbidden):
        table.command({"answer": 7}, owls)


def test_only_the_teacher_is_sent_the_code(table):
    start(table, "make-10", NAMES)
    ada, *_ = seat_everyone(table)
    assert [table.view_for(each)["seats"]["code"] for each in (BOARD, ada, WATCHER)] == ["12345", None, None]


def test_a_seats_stream_skips_to_the_newest_view_and_sleeps_through_others_answers(lesson, table):
    start(table, "make-10", NAMES)
    ada, bo, _ = seat_everyone(table)
    seat, board = (table.broadcast.listen(2, each) for each in (Viewer(Role.SEAT, ada.seat), BOARD))
    lesson.type(3)
    assert json.loads(seat.next(0))["question"]["answered"] == 0
    board.woken.clear()
    table.command({"answer": 7}, bo)
    assert (seat.woken.is_set(), board.woken.is_set()) == (False, True)
    assert json.loads(seat.next(0))["question"]["answered"] == 1

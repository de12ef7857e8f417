"""What each viewer sees and may send."""

import pytest

from companion.messages import Illegal
from companion.storage.errors import Missing
from companion.table.requests import NextGame
from companion.table.table import Table
from companion.table.view import View
from companion.table.viewer import Forbidden
from tests.lesson import Lesson
from tests.table.helpers import BOARD, GROUP, REMOTE, WATCHER, start


@pytest.fixture
def group(table):
    lesson = Lesson(Table(table.store, "group"))
    lesson.start("knock-out", players=["Ada", "Bo", "Cy"])
    return lesson.table


@pytest.mark.parametrize("viewer", [BOARD, REMOTE, GROUP, WATCHER])
def test_only_the_hosts_script_is_sent_a_hidden_result(lesson, table, viewer):
    lesson.press("think_first")
    lesson.start("knock-out", target=10)
    host, view = lesson.act(66), table.view_for(viewer)
    assert (host["winners"], host["last"]["ask"]["answer"], host["shown"]["scores"]) == ([0], 12, [0, 0])
    assert (view["hiding"], view["shown"], view["last"], view["over"], view["scores"]) == (
        True,
        None,
        None,
        False,
        [0, 0],
    )
    assert view["question"] == host["question"]
    lesson.act({"correct": [2, 3]})
    other = table.view_for(viewer)
    for each in (view, other):
        assert each.keys() == View.__required_keys__
    differences = {name for name in view if view[name] != other[name]}
    assert differences <= {"question", "revision", "serial", "table"}
    assert {name for name in view["table"] if view["table"][name] != other["table"][name]} <= {
        *("moment", "change", "situation")
    }


def test_an_empty_board_has_the_same_fields(table):
    assert table.view_for(BOARD).keys() == View.__required_keys__


@pytest.mark.parametrize(
    "command",
    [
        {"paused": True},
        {"think_first": False},
        {"play_unsaved": True},
        {"restart": True},
        {"act": {"leave": 1}},
        {"act": {"rename": {"player": 0, "name": "Zed"}}},
        {"act": {"join": {"name": "Zed"}}},
        {"act": {"finish": True}},
    ],
)
def test_a_group_is_refused_what_is_the_teachers(group, command):
    before = group.state()
    with pytest.raises(Forbidden):
        group.command(command, GROUP)
    if "act" in command:
        with pytest.raises(Forbidden):
            group.act("current", command["act"], GROUP)
    assert group.state() == before
    assert not set(command.get("act", command)) & set(group.view_for(GROUP)["may"])


def test_a_group_plays_corrects_and_undoes_its_own_changes(group):
    for command in (
        {"throw": [2, 3]},
        {"act": {"correct": [2, 4]}},
        {"act": {"skip": True}},
        {"act": {"pawn": {"player": 0, "animal": 9}}},
        {"undo": True},
        {"redo": True},
        {"rematch": True},
        {"back": True},
    ):
        assert set(command.get("act", command)) <= set(group.view_for(GROUP)["may"])
        state = group.command(command, GROUP)
    assert (state["scores"], state["turn"]) == ([6, 0, 0], 2)


def test_a_paused_group_can_do_nothing_even_in_its_next_game(group):
    group.command({"paused": True})
    group.command({"rematch": True})
    assert group.view_for(GROUP)["may"] == []
    for attempt in (
        lambda: group.command({"paused": False}, GROUP),
        lambda: group.command({"throw": [2, 3]}, GROUP),
        lambda: group.act("current", {"roll": [2, 3]}, GROUP),
        lambda: group.rematch("current", NextGame(), GROUP),
    ):
        with pytest.raises(Forbidden):
            attempt()


@pytest.mark.parametrize("teachers", [{"act": {"leave": 1}}, {"act": {"join": {"name": "Di"}}}, {"rematch": True}])
@pytest.mark.parametrize("undo", [{"undo": True}, {"back": True}, {"act": {"undo": True}}])
def test_a_group_cannot_undo_the_teachers_change_even_after_a_restart(group, teachers, undo):
    group.command({"throw": [2, 3]}, GROUP)
    group.command(teachers)
    group = Table(group.store, "group")
    assert not group.view_for(GROUP)["table"]["can_undo"]
    with pytest.raises(Forbidden):
        group.command(undo, GROUP)


def test_a_group_cannot_correct_the_teachers_move_away(group):
    start(group, "fifty", ["Ada", "Bo", "Cy"], target=25)
    group.command({"throw": [1, 2]}, GROUP)
    group.act("current", {"leave": 2})
    with pytest.raises(Forbidden):
        group.act("current", {"correct": [6, 6]}, GROUP)


@pytest.mark.parametrize("finished_first", [True, False])
def test_after_the_last_round_for_all_a_group_has_no_rematch_until_the_teacher_starts_one(group, finished_first):
    steps = [group.wind_up, lambda: group.act("current", {"finish": True})]
    for step in reversed(steps) if finished_first else steps:
        step()
    group = Table(group.store, "group")
    assert "rematch" not in group.view_for(GROUP)["may"]
    with pytest.raises(Forbidden):
        group.command({"rematch": True}, GROUP)
    group.command({"rematch": True})
    assert "rematch" in group.view_for(GROUP)["may"]


def test_a_group_is_offered_the_answer_only_after_a_try(group):
    group.command({"think_first": True})
    assert not {"reveal", "forward"} & set(group.command({"throw": [2, 3]}, GROUP)["may"])
    assert {"reveal", "forward"} <= set(group.command({"answer": 99}, GROUP)["may"])


def test_a_watcher_may_do_nothing_and_learns_no_answer(lesson, table):
    lesson.press("think_first")
    lesson.start("make-10", 3)
    assert lesson.press("answer", 987)["table"]["answer"]["given"] == 987
    view = table.view_for(WATCHER)
    assert (view["may"], view["table"]["answer"]) == ([], None)
    with pytest.raises(Forbidden):
        table.command({"reveal": True}, WATCHER)


def test_a_situation_counts_a_double_tap_once_and_outlasts_a_restart(lesson, table):
    tap = {"throw": [2, 3], "situation": lesson.start("knock-out")["table"]["situation"]}
    again = Table(table.store)
    assert again.command(tap)["scores"] == [5, 0]
    with pytest.raises(Illegal, match="moved on"):
        again.command(tap)


def test_a_tap_that_arrives_after_its_table_closed_is_refused(group):
    group.close()
    with pytest.raises(Missing):
        group.command({"throw": [2, 3]}, GROUP)


def test_a_tap_for_a_game_that_another_table_deleted_is_refused(group, table):
    table.delete(group.game_id)
    with pytest.raises(Missing):
        group.command({"throw": [2, 3]}, GROUP)


def test_changes_to_held_tables_are_published_together_or_not_at_all(group, table):
    listener = group.broadcast.listen(1)
    listener.next(0)
    with pytest.raises(Illegal), group.held(), table.store.database.transaction():
        group.command({"paused": True})
        group.act("current", {"leave": 1})
        assert listener.next(0) is None
        raise Illegal("The other table refuses.")
    state = group.view_for()
    assert (state["left"], state["table"]["paused"]) == ([], False)

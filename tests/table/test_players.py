"""Each child is one person, through renames, hand-overs, latecomers, undo and corrections."""

import pytest

from companion.messages import Illegal
from companion.storage.deleting import delete_children
from companion.storage.errors import Missing
from companion.table.table import Table
from tests.table.helpers import BOARD, WATCHER, answers, ids, save_class, start


@pytest.fixture(autouse=True)
def think_first(lesson):
    lesson.press("think_first")


def rename(player, name, **more):
    return {"rename": {"player": player, "name": name, **more}}


def delete(table, id):
    with table.store.locked() as store:
        delete_children(store, [id])
    table.reload()


def test_renaming_a_team_called_2_leaves_the_sums_alone(lesson, table):
    start(table, "make-10", ["1", "2"], teams=[["Ada"], ["Bo"]])
    working = lesson.act(2)["last"]["working"]
    state = lesson.act(rename(1, "Owls"))
    assert (state["players"], state["recent"][0]["working"]) == (["1", "Owls"], working)


@pytest.mark.parametrize(
    ("name", "more", "who"),
    [
        ("Zoë", {}, "Zoë"),
        ("ZOE", {}, "ZOE"),
        ("Zoe Moss", {}, "Zoe Moss"),
        ("Cy", {}, "Zoe"),
        ("Cy", {"same_child": True}, "Cy"),
        ("Zoey", {"same_child": False}, "Zoe"),
    ],
)
def test_a_correction_keeps_the_child_and_a_hand_over_leaves_their_answers_behind(lesson, name, more, who):
    lesson.start("make-10", 3, players=["Zoe"])
    lesson.answer()
    assert lesson.act(rename(0, name, **more), 4)["players"] == [name]
    lesson.answer()
    assert answers(lesson.table) == [(who, 1, True), (name, 1, True)]


def test_a_classmate_with_a_near_name_is_another_child(lesson, table):
    save_class(table, "4B", ["Jon", "John", "Bo"])
    before = lesson.start("make-10", players=["Jon", "Bo"]) and list(ids(table))
    assert lesson.act(rename(0, "John"))["players"] == ["John", "Bo"]
    assert (ids(table)[0] != before[0], table.store.children.name(before[0])) == (True, "Jon")


@pytest.mark.parametrize(("first", "name"), [("Zoe", "Zoë"), ("Zoe", "Cy"), ("Player 1", "Cy")])
def test_undo_and_redo_of_a_rename_touch_nothing_else(lesson, first, name):
    lesson.start("make-10", 3, players=[first])
    lesson.answer()
    renamed = lesson.act(rename(0, name)), answers(lesson.table)
    state = lesson.act("undo")
    assert (state["players"], state["scores"], answers(lesson.table)) == ([first], [7], [(first, 1, True)])
    assert (lesson.act("redo")["players"], answers(lesson.table)) == ([name], renamed[1])


def test_naming_a_placeholder_gives_the_child_its_answers(lesson):
    lesson.start("make-10", 3, players=["Player 1", "Player 2"])
    lesson.answer()
    state = lesson.act(rename(0, "Ada"), rename(1, "Ada"))
    assert (state["players"], state["stars"], answers(lesson.table)) == (["Ada", "Ada (2)"], [1, 0], [("Ada", 1, True)])


def test_a_placeholder_can_be_named_as_a_child_of_a_saved_class(lesson, table):
    children = save_class(table, "4B", ["Ada", "Bo"])
    lesson.start("make-10", rename(0, "Ada"), rename(1, "Bo"), players=["Player 1", "Player 2"])
    assert ids(table) == children


def test_deleting_a_child_who_handed_her_seat_over_spares_the_other(lesson, table):
    lesson.start("make-10", 3, players=["Ada"])
    ada = ids(table)[0]
    lesson.answer()
    lesson.act(4, rename(0, "Cy"))
    lesson.answer()
    delete(table, ada)
    assert (lesson.state["players"], answers(table)) == (["Cy"], [("Cy", 1, True)])
    assert "Ada" not in str(lesson.state)


@pytest.mark.parametrize("renames", [[(0, "Bo"), (1, "Ada")], [(0, "X"), (1, "Ada"), (0, "Bo")]])
def test_two_names_can_be_swapped(lesson, table, renames):
    lesson.start("make-10")
    ada, bo = ids(table)
    assert lesson.act(*(rename(*each) for each in renames))["players"] == ["Bo", "Ada"]
    assert ids(table) == [bo, ada]
    delete(table, ada)
    assert lesson.state["players"] == ["Bo", "Someone"]


def test_a_correction_after_a_rematch_reaches_the_earlier_game(lesson, table):
    old = lesson.start("make-10", players=["Zoe", "Bo"])
    lesson.press("rematch")
    lesson.act(rename(1, "Zoë"))
    assert table.state(old["id"])["players"] == ["Zoë", "Bo"]


def test_an_answer_goes_with_its_throw_when_a_stray_one_is_removed(lesson):
    lesson.start("make-10", 1)
    lesson.press("reveal")
    lesson.act(3)
    lesson.answer()
    lesson.act({"remove": 1})
    assert (answers(lesson.table), lesson.state["stars"]) == ([("Ada", 1, True)], [1, 0])
    assert lesson.act("undo")["stars"] == [0, 1]


def test_they_held_makes_a_right_answer_right(lesson):
    lesson.start("first-to-100", 66)
    lesson.press("reveal")
    lesson.act(34)
    assert not lesson.press("answer", 7)["table"]["answer"]["right"]
    lesson.act("they_held")
    assert answers(lesson.table) == [("Bo", 1, True)]


def test_undo_and_the_same_dice_are_no_fresh_first_try(lesson):
    lesson.start("make-10", 3)
    lesson.answer(right=False)
    lesson.answer(right=False)
    assert lesson.act("undo", 3)["question"]["tries"] == 0
    assert lesson.answer()["stars"] == [0, 0]
    assert answers(lesson.table) == [("Ada", 1, False), ("Ada", 2, False), ("Ada", 3, True)]


def test_an_answer_to_a_misread_throw_stops_counting(lesson):
    lesson.start("make-10", 3)
    lesson.answer(right=False)
    lesson.act({"correct": [4]})
    assert answers(lesson.table) == []


def test_a_latecomer_is_the_absent_child_and_never_one_at_another_table(table):
    ada, bo, cy, di = save_class(table, "4B", ["Ada", "Bo", "Cy", "Di"])
    group = Table(table.store, "group", elsewhere=lambda: {di})
    start(group, "make-10", ["Ada", "Bo"])
    assert [child["name"] for child in group.view_for(BOARD)["absent"]] == ["Cy"]
    assert group.view_for(WATCHER)["absent"] == []
    for latecomer in ({"name": "di"}, {"child": di}):
        with pytest.raises(Illegal, match="another table"):
            group.act("current", {"join": latecomer})
    with pytest.raises(Missing):
        group.act("current", {"join": {"child": "nobody"}})
    for action in ({"join": {"child": cy}}, {"leave": 1}, {"join": {"name": "bo"}}, {"join": {"name": "Ada"}}):
        state = group.act("current", action)
    assert (state["players"], state["left"], state["absent"]) == (["Ada", "Bo", "Cy", "Ada (2)"], [], [])
    assert ids(group)[:3] == [ada, bo, cy]


def test_a_refused_latecomer_leaves_no_name_behind(lesson, table):
    lesson.start("make-10", "finish")
    with pytest.raises(Illegal):
        lesson.act({"join": {"name": "Cy"}})
    assert [child.name for child in table.store.children.all()] == ["Ada", "Bo"]


def test_latecomers_join_teams_or_make_one(lesson, table):
    start(table, "make-10", ["Owls"], teams=[["Ada"]])
    state = lesson.act({"join": {"name": "Bo", "team": 0}}, {"join": {"name": "Owls", "members": ["Cy", "Ada"]}})
    assert (state["players"], state["teams"]) == (["Owls", "Owls (2)"], [["Ada", "Bo"], ["Cy", "Ada (2)"]])


def test_a_child_keeps_their_animal_from_game_to_game(lesson):
    lesson.start("make-10", {"pawn": {"player": 0, "animal": 7}})
    assert lesson.start("fifty", players=["Cy", "Bo", "Ada"])["pawns"][1:] == [1, 7]
    lesson.act({"pawn": {"player": 2, "animal": 9}}, "undo")
    assert lesson.start("fifty", players=["Ada"])["pawns"] == [7]


def test_a_child_may_be_called_robot_1(table):
    assert start(table, "make-10", ["robot-1"], robots=1)["robots"] == [1]

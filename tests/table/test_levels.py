"""Questions at each child's level, stars, the goal and a child's own best."""

import pytest

from companion.table.table import Table
from tests.table.helpers import BOARD, WATCHER, change_child, ids, right_answer, save_class, start


@pytest.fixture(autouse=True)
def think_first(lesson):
    lesson.press("think_first")


def test_each_child_is_asked_at_their_own_level(lesson, table):
    lesson.start("make-10", players=["Ada", "Bo", "Cy"])
    levels = ["support", "core", "stretch"]
    for id, level in zip(ids(table), levels, strict=True):
        change_child(table, id, level=level)
    asked = []
    for level in levels * 2:
        state = lesson.act(3)
        asked.append(table.view_for(BOARD)["question"])
        assert not [word for word in levels if f"'{word}'" in str(table.view_for(WATCHER))]
        assert state["last"]["ask"]["answer"] == right_answer(table, level)
        assert lesson.press("answer", right_answer(table, level))["table"]["answer"]["right"]
    support, core, stretch = asked[3:]
    assert (len(support["choices"]), bool(support["hint"]), core["choices"], core["hint"]) == (3, True, [], None)
    assert 7 in [choice["value"] for choice in support["choices"]]
    assert (stretch["sum"] != core["sum"], lesson.state["stars"]) == (True, [2, 2, 2])


def test_in_a_team_the_level_and_the_star_are_the_throwers(lesson, table):
    ada, _ = save_class(table, "4B", ["Ada", "Bo"])
    change_child(table, ada, level="support")
    start(table, "make-10", ["Owls"], teams=[["Ada", "Bo"]])
    for choices in (3, 0):
        assert len(lesson.act(3)["question"]["choices"]) == choices
        lesson.answer()
    assert lesson.state["stars"] == [2]


def test_only_a_right_first_answer_earns_a_star_and_no_answer_changes_a_score(lesson):
    lesson.start("make-10", 3)
    lesson.answer()
    lesson.act(3)
    lesson.answer(right=False)
    state = lesson.answer()
    assert (state["stars"], state["scores"], state["goal"]) == ([1, 0], [7, 7], {"stars": 1, "of": 10})


def test_the_goal_counts_the_classs_stars_at_every_table_and_then_moves_on(lesson, table):
    save_class(table, "4B", ["Ada", "Bo"])
    group = Table(table.store, "group")
    start(group, "make-10", ["Bo"])
    start(table, "make-10", ["Ada"])
    for each in (group, table) * 5:
        each.command({"throw": [3]})
        state = each.command({"answer": 7})
    assert (state["stars"], state["goal"]) == ([5], {"stars": 10, "of": 25})


def test_a_lone_childs_best_is_in_stars(lesson):
    found = []
    for rights in ([True, False], [True, True], [False, False]):
        lesson.start("make-10", players=["Ada"], rounds=2)
        for right in rights:
            assert lesson.act(3)["best"] is None
            lesson.answer() if right else lesson.press("reveal")
        best = lesson.state["best"]
        found.append(best and (best["measure"], best["value"], best["beaten"]))
    assert (found[:2], lesson.state["alone"]) == ([None, ("stars", 1, True)], True)


@pytest.mark.parametrize(
    ("game", "options", "first", "second", "best"),
    [
        ("make-10", {"rounds": 1}, [3], [1], ("score", 7, True)),
        ("fifty", {"target": 25}, [12, 66], [12, 12, 66], ("throws", 2, False)),
    ],
)
def test_without_stars_it_is_the_score_or_the_fewest_throws(lesson, game, options, first, second, best):
    lesson.press("think_first", False)
    assert lesson.start(game, *first, players=["Ada"], **options)["best"] is None
    found = lesson.start(game, *second, players=["Ada"], **options)["best"]
    assert (found["measure"], found["value"], found["beaten"]) == best

"""Undo, redo, and the editing of throws that were already played."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.catalogue import all_games
from companion.messages import Illegal
from companion.table.looking_back import preview
from companion.table.viewer import HOST
from tests.games.test_every_game import any_start
from tests.lesson import close_table, open_table
from tests.table.helpers import any_action

MOVING = ("revision", "serial", "can_undo", "can_redo", "table", "may")


def settled(state):
    return {name: value for name, value in state.items() if name not in MOVING}


def previewed(table, action):
    with table.opened("current") as (games, record):
        return table.wording("current", HOST).plain(preview(games, record, action))


def test_undo_and_redo_raise_the_revision_and_a_new_action_ends_redo(lesson):
    assert lesson.start("knock-out", 23, 66, "undo")["scores"] == [5, 0]
    state = lesson.act("redo")
    assert (state["scores"], state["revision"]) == ([5, 12], 4)
    assert not lesson.act("undo", 11)["can_redo"]
    lesson.act("undo", "undo")
    with pytest.raises(Illegal, match="nothing to undo"):
        lesson.act("undo")


def test_a_correction_works_after_a_win_and_can_be_undone(lesson):
    assert lesson.start("fifty", 66, target=25)["winners"] == [0]
    state = lesson.act({"correct": [6, 5]})
    assert (state["winners"], state["scores"], state["turn"]) == ([], [0, 0], 1)
    assert lesson.act("undo")["winners"] == [0]


def test_a_correction_drops_choices_but_not_a_new_name(lesson):
    state = lesson.start("first-to-100", 66, "hold", {"rename": {"player": 1, "name": "Cy"}}, {"correct": [2, 3]})
    assert (state["scores"], state["turn"], state["players"]) == ([0, 0], 0, ["Ada", "Cy"])
    assert lesson.act("hold")["scores"] == [5, 0]


def test_a_correction_needs_a_throw_and_as_many_dice(lesson):
    with pytest.raises(Illegal, match="Nothing has been thrown"):
        lesson.start("going-to-boston", {"correct": [1, 2, 3]})
    with pytest.raises(Illegal, match="needs 3 dice"):
        lesson.act(123, {"correct": [1, 2]})
    assert lesson.state["revision"] == 1


def test_removing_a_throw_made_out_of_turn_gives_later_throws_back(lesson, table):
    before = lesson.start("knock-out", 23, 66, 11, players=("Ada", "Bo", "Cy"))
    assert previewed(table, {"remove": 2})["changes"] == [
        "Bo's score goes from 12 to 2.",
        "Cy's score goes from 2 to 0.",
        "It becomes Cy's turn.",
        "The throw of 1 and 1 moves from Cy to Bo.",
    ]
    assert lesson.state == before
    assert lesson.act({"remove": 2})["scores"] == [5, 2, 0]
    assert lesson.act("undo")["scores"] == [5, 12, 2]


@pytest.mark.parametrize(
    ("id", "actions", "dice", "thrown", "scores"),
    [
        ("knock-out", [23, 66, 11], [2, 4], ["Ada 24", "Bo 66", "Ada 11"], [8, 12]),
        ("first-to-100", [21, 66, "hold"], [2, 3], ["Ada 23", "Bo 66"], [5, 12]),
        ("first-to-100", [23, 44, "hold", 66, "hold"], [2, 1], ["Ada 21", "Bo 66"], [0, 12]),
        ("three-or-more", [22551, {"keep": 2}, 226, 66666], [5, 5, 5, 2, 1], ["Ada 55521", "Bo 66666"], [3, 12]),
        ("three-or-more", [55521, 66666], [5, 5, 3, 2, 1], ["Ada 55321", "Bo 66666"], [0, 12]),
        (
            "block-out",
            [11, {"place": {"x": 0, "y": 0, "width": 1, "height": 1}}, 22],
            [3, 4],
            ["Ada 34", "Bo 22"],
            [12, 0],
        ),
        ("fifty", [12, 66, 66, 12], [6, 6], ["Ada 66", "Bo 66", "Ada 66"], [50, 25]),
    ],
)
def test_fixing_the_first_throw_leaves_later_ones_with_their_throwers(lesson, id, actions, dice, thrown, scores):
    lesson.start(id, *actions)
    assert lesson.act({"fix": {"throw": 1, "dice": dice}})["scores"] == scores
    assert lesson.thrown == thrown


def test_only_a_throw_can_be_fixed(lesson):
    with pytest.raises(Illegal, match="not one of the last"):
        lesson.start("first-to-100", 66, "hold", {"remove": 2})


def test_they_held_gives_the_last_throw_to_the_next_player(lesson):
    state = lesson.start("first-to-100", 66, 13, "they_held")
    assert (state["scores"], state["turn"], lesson.thrown) == ([12, 0], 0, ["Ada 66", "Bo 13"])
    with pytest.raises(Illegal, match="Nobody could have held"):
        lesson.act("they_held")


def test_two_throws_made_together_are_corrected_and_undone_together(lesson):
    assert lesson.start("dice-wars", 6612, together=True)["scores"] == [6, 4]
    assert lesson.act({"correct": [1, 2, 6, 6]})["scores"] == [4, 6]
    assert lesson.act({"correct": [2, 1]})["scores"] == [5, 5]
    assert lesson.thrown == ["Ada 12", "Bo 21"]
    assert lesson.act("undo", "undo", "undo")["recent"] == []


@pytest.mark.slow
@pytest.mark.parametrize("id", all_games())
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_any_change_can_be_undone_and_the_saved_actions_replay_to_the_saved_state(id, seed):
    rng, table = random.Random(seed), open_table(None)
    state = table.start(any_start(id, rng))
    for _ in range(25):
        with table.opened("current") as (_, record):
            action = any_action(record.latest.game, rng) if not state["over"] else {"undo": True}
        if state["recent"] and rng.random() < 0.3:
            throw = rng.choice(state["recent"])
            dice = [rng.randint(1, 6) for _ in throw["dice"]]
            edits = [{"correct": dice}, {"remove": throw["throw"]}, {"fix": {"throw": throw["throw"], "dice": dice}}]
            action = rng.choice([*edits, {"they_held": True}])
        try:
            changed = table.act("current", action)
        except Illegal:
            assert table.state() == state
            continue
        if "undo" not in action:
            assert settled(table.act("current", {"undo": True})) == settled(state)
            assert settled(table.act("current", {"redo": True})) == settled(changed)
        state = table.state()
    with table.opened("current") as (games, record):
        start, *steps = games.steps(record.id)
    close_table(table)
    game = start.game
    for step in steps:
        game = game.after(step.action)
    assert game == record.latest.game

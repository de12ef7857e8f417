"""The table's throws, lent to the lab."""

import pytest

from companion.games.catalogue import new_game
from companion.messages import Illegal
from companion.throws.messages import Wanted
from tests.table.helpers import GROUP


class Handfuls(list):
    def wanted(self):
        return Wanted(5, any_number=True)

    def throw(self, dice):
        self.append(dice)

    def undo(self):
        self.pop()

    def __bool__(self):
        return True


@pytest.mark.parametrize("with_a_game", [True, False])
def test_seen_and_typed_throws_doubts_and_undo_go_to_the_activity(lesson, table, with_a_game):
    if with_a_game:
        lesson.start("knock-out", 23)
    table.lend(handfuls := Handfuls())
    lesson.throw(1234)
    lesson.camera.wait(3)
    table.command({"throw": [6] * 40}, GROUP)
    lesson.throw(55, unsure=(1,))
    lesson.camera.wait(3)
    assert len(lesson.state["table"]["doubt"]["places"]) == 2
    lesson.type(56)
    lesson.type(1)
    state = table.command({"undo": True}, GROUP)
    assert (handfuls, state["table"]["mode"]) == ([[1, 2, 3, 4], [6] * 40, [5, 6]], "lab")
    assert {"throw", "undo"} <= set(state["may"]) and "skip" not in state["may"]
    with pytest.raises(Illegal, match="lab"):
        lesson.press("act", {"skip": True})
    table.lend(None)
    assert (table.view_for()["scores"], table.wanted().dice) == (([5, 0], 2) if with_a_game else ([], 0))


def test_starting_a_game_ends_it(lesson, table):
    table.lend(Handfuls())
    assert (lesson.start("knock-out")["table"]["mode"], table.activity) == ("playing", None)


def test_it_ends_the_demo_and_takes_no_simulated_dice(lesson, table):
    table.start_temporary(new_game("knock-out", ["Ada"]), "demo-")
    table.lend(handfuls := Handfuls())
    state = lesson.throw(23, simulated=True)
    assert (handfuls, table.temporary, "throw" in state["may"]) == ([], False, True)

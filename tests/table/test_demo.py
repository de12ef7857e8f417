import random

import pytest

from companion.games.catalogue import all_games, new_game
from companion.games.errors import Illegal
from companion.table.history import past_games


def test_the_demo_and_the_real_game_never_touch(lesson, table):
    real = lesson.start("martinetti", 125)
    table.start_demo()
    lesson.throw(124)
    state = lesson.throw(123, simulated=True)
    assert (state["demo"], state["scores"]) == (True, [6, 0])
    table.stop_demo()
    state = lesson.throw(123, simulated=True)
    assert (state["id"], state["revision"]) == (real["id"], 1)
    with table.saved() as book:
        assert (past_games(book, 9, 0)["total"], book.store.throw_counts(None)) == (1, {"125": 1})


def test_starting_a_real_game_ends_the_demo(lesson, table):
    table.start_demo()
    assert not table.has_saved_game()
    assert not lesson.start("fifty")["demo"]
    assert (table.in_demo, table.has_saved_game()) == (False, True)
    with pytest.raises(Illegal, match="not playing"):
        lesson.press("demo", {"game": "fifty", "players": ["A"]})


@pytest.mark.parametrize("think_first", [False, True])
@pytest.mark.parametrize("id", all_games())
def test_the_demo_plays_every_game_to_a_rematch(lesson, table, id, think_first):
    chance = random.Random(3)
    lesson.press("think_first", think_first)
    table.start_demo()
    game = new_game(id, ["Ada", "Bo"], all_games()[id].about.short)
    first = lesson.press("demo", {"game": id, "players": game.players, "options": game.options})
    last = first
    for _ in range(1000):
        if dice := table.wanted().dice:
            lesson.throw(int("".join(chance.choices("123456", k=dice))), simulated=True)
        table.demo_step()
        if lesson.state["id"] != first["id"]:
            break
        last = lesson.state
    assert last["winners"]
    assert (lesson.state["demo"], lesson.state["game"], lesson.state["players"]) == (True, id, ["Bo", "Ada"])

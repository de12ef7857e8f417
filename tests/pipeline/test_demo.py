import math
import random

import pytest

from companion.games.catalogue import all_games, new_game
from companion.messages import Illegal
from companion.pipeline.demo import DemoPlayer
from tests.lesson import Lesson

pytestmark = pytest.mark.slow


@pytest.fixture
def lesson(table):
    return Lesson(table)


@pytest.fixture
def player(table):
    return DemoPlayer(table)


def test_the_demo_and_the_real_game_never_touch(lesson, table, player):
    real = lesson.start("martinetti", 125)
    player.start(new_game("martinetti", ["Ada", "Bo"]))
    lesson.throw(124)
    state = lesson.throw(123, simulated=True)
    assert (state["demo"], state["scores"]) == (True, [6, 0])
    table.end_temporary()
    state = lesson.throw(123, simulated=True)
    assert (state["id"], state["revision"]) == (real["id"], 1)
    with table.store.locked() as store:
        saved = store.games.played_between(0, math.inf)
        assert (saved, store.games.throw_counts(saved, 0, math.inf)) == ([real["id"]], {"125": 1})


def test_starting_a_real_game_ends_the_demo(lesson, table, player):
    player.start(new_game("martinetti", ["Ada", "Bo"]))
    assert table.store.games.size() == 0
    assert not lesson.start("fifty")["demo"]
    assert (table.temporary, table.store.games.size()) == (False, 1)
    with pytest.raises(Illegal, match="not playing"):
        lesson.press("demo", {"game": "fifty", "players": ["A"]})


@pytest.mark.parametrize("think_first", [False, True])
@pytest.mark.parametrize("id", all_games())
def test_the_demo_plays_every_game_to_a_rematch(lesson, table, player, id, think_first):
    rng = random.Random(3)
    lesson.press("think_first", think_first)
    player.start(new_game("martinetti", ["Ada", "Bo"]))
    game = new_game(id, ["Ada", "Bo", "Cy"], all_games()[id].about.short)
    first = lesson.press("demo", {"game": id, "players": game.players, "options": game.options})
    last = first
    for second in range(2000):
        if second % 2 == 0 and (dice := table.wanted().dice):  # the demo's dice lie idle for two steps
            lesson.throw(int("".join(rng.choices("123456", k=dice))), simulated=True)
        player.step()
        if lesson.state["id"] != first["id"]:
            break
        last = lesson.state
    assert last["winners"]
    assert (lesson.state["demo"], lesson.state["game"], lesson.state["players"]) == (True, id, ["Bo", "Cy", "Ada"])

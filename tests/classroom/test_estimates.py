import pytest

from companion.classroom.estimates import estimate
from companion.games.catalogue import all_games, new_game

# In minutes. Everyone plays every throw, few can play, or one of many soon shuts the box.
SHORT_ALREADY = {"skunk": 9, "place-it": 9, "four-in-a-row": 15, "shut-the-box": 15}


def test_a_game_of_known_length():
    found = estimate(new_game("make-10", list("ABC")))
    assert (found["minutes"], str(found["text"]), found["short"]) == (5, "about 5 min", None)


def test_a_class_waits_long_unless_everyone_plays_every_throw():
    def waits(id, players):
        return estimate(new_game(id, [f"P{n}" for n in range(players)]))["long_wait"]

    assert [waits("make-10", 4), waits("make-10", 28), waits("skunk", 28)] == [False, True, False]


def test_martinetti_alone_takes_its_mean_of_34_throws():
    assert estimate(new_game("martinetti", ["A"]))["minutes"] == 6


def test_a_game_that_would_never_end_is_cut_off():
    assert str(estimate(new_game("knock-out", ["A"], {"target": 100_000}))["text"]) == "3 hours or more"


@pytest.mark.parametrize("id", all_games())
def test_a_whole_class_is_offered_a_shorter_game(id):
    size = min(32, all_games()[id].about.max_players)
    game = new_game(id, [f"P{n}" for n in range(size)], {"finish_round": True} if id == "knock-out" else {})
    found = estimate(game)
    if id in SHORT_ALREADY:
        assert (found["minutes"] <= SHORT_ALREADY[id], found["short"]) == (True, None)
        return
    shorter = new_game(id, game.players, game.options | found["short"]["options"])
    assert estimate(shorter)["minutes"] == found["short"]["minutes"] < found["minutes"]

import pytest

from companion.classroom.estimates import estimate
from companion.games.catalogue import all_games, new_game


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
    game = new_game(id, [f"P{n}" for n in range(32)], {"finish_round": True} if id == "knock-out" else {})
    found = estimate(game)
    if id == "skunk":  # everyone plays every throw, so it is short already
        assert (found["minutes"] < 10, found["short"]) == (True, None)
        return
    shorter = new_game(id, game.players, game.options | found["short"]["options"])
    assert estimate(shorter)["minutes"] == found["short"]["minutes"] < found["minutes"]

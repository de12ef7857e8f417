"""The actions of a real lesson, and what else every game shares."""

import pytest

from companion.games.catalogue import all_games, find_game, new_game, next_game
from companion.messages import Illegal, Malformed, Wording
from tests.games.playing import after, play

every_game = pytest.mark.parametrize("id", all_games())


def test_there_are_twenty_games_and_martinetti_is_first_under_every_name():
    assert len(all_games()) == 20
    first = next(iter(all_games().values()))
    assert {find_game(name) for name in ("martinetti", "Centennial", "OHIO", "round-dozen")} == {first}


@every_game
def test_a_lesson_can_skip_hand_a_seat_over_leave_and_finish(id):
    game = play(id, "skip", {"seat": {"player": 2, "id": "Z"}}, {"leave": 1}, players="ABC")
    assert (game.players, game.turn) == (["A", "B", "Z"], 2)
    assert after(game, "finish").winners == [0, 2]


def test_a_player_is_an_id_that_is_named_last():
    """Teams called 1 and 2 once had their sums rewritten with their new names."""
    game = play("dice-wars", 21, 12, players="12")
    said = Wording(names={"1": "Bats", "2": "Owls"}.get).plain(game.last["working"])
    assert said == ["Bats: 2 + 1 = 3", "Owls: 1 + 2 = 3"]


def test_a_child_alone_beats_nobody():
    assert str(play("make-10", 3, players="A", rounds=1).prompt()) == "Well played, A!"


def test_the_last_round_is_played_out():
    game = play("knock-out", 23, "last_round", 66, players="ABC")
    assert not game.over
    assert after(game, 11).winners == [1]
    with pytest.raises(Illegal, match="already the last round"):
        after(game, "last_round")


def test_a_leader_who_leaves_cannot_win_and_the_last_player_cannot_leave():
    game = play("knock-out", 66, {"leave": 0})
    assert after(game, "finish").winners == [1]
    assert after(game, 11).turn == 1
    with pytest.raises(Illegal, match="only player left"):
        after(game, {"leave": 1})
    with pytest.raises(Malformed, match="no player 2"):
        after(game, {"leave": 2})
    assert play("dice-wars", {"leave": 1}).winners == [0]


def test_a_skipped_turn_scores_nothing_and_forgets_its_dice():
    assert play("first-to-100", 66, "skip").scores == [0, 0]
    assert play("going-to-boston", 123, "skip").dice == 3
    assert play("block-out", 12, "skip").dice == 2


def test_after_the_end_only_a_seat_can_change():
    game = play("fifty", "finish")
    assert str(after(game, {"seat": {"player": 0, "id": "Z"}}).prompt()) == "Z and B share the win!"
    with pytest.raises(Illegal, match="over"):
        after(game, 11)


def test_a_teams_thrower_changes_each_turn_and_not_each_throw():
    game = new_game("going-to-boston", ["Reds", "Blues"], {"dice": 2}, [["Ada", "Bo"], ["Cy"]])
    throwers = [(game := after(game, throw)).last["member"] for throw in [11, 1] * 5]
    assert throwers == ["Ada", "Ada", "Cy", "Cy", "Bo", "Bo", "Cy", "Cy", "Ada", "Ada"]


def test_a_rematch_moves_each_players_options_and_team_with_them():
    game = new_game("knock-out", list("ABC"), {"number": [6, 7, 8]}, [["a"], ["b"], ["c"]])
    again = next_game(after(game, {"leave": 1}))
    assert (again.players, again.options["number"], again.teams) == (["C", "A"], [8, 6], [["c"], ["a"]])
    other = next_game(game, "fifty", {"target": 10})
    assert (other.about.id, other.players, other.target) == ("fifty", list("BCA"), 10)

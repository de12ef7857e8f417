"""Children who come late, are absent or leave, and their pawns."""

import pytest

from companion.games.catalogue import all_games, new_game, next_game
from companion.games.published import game_fields
from companion.messages import Illegal, Malformed
from tests.games.playing import after, play


def join(id, **more):
    return {"join": {"id": id, **more}}


def seat(player, id, **more):
    return {"seat": {"player": player, "id": id, **more}}


def teams(*actions):
    return after(new_game("make-10", ["Reds", "Blues"], teams=[["Ada", "Bo", "Cy"], ["Di"]]), *actions)


@pytest.mark.parametrize("id", all_games())
def test_a_latecomer_to_any_game_starts_as_the_others_did(id):
    late, early = play(id, join("D"), players="ABC"), play(id, players="ABCD")
    late.last = early.last
    assert late == early


def test_a_latecomer_throws_last_in_the_present_round():
    game = play("make-10", 3, join("C"), 4)
    assert (game.players, game.turn, game.round) == (["A", "B", "C"], 2, 1)


def test_coming_late_is_no_way_to_win():
    assert play("first-to-zero", 66, 61, 11, join("C")).scores == [81, 98, 81]
    game = play("going-somewhere", 66, join("C"), place=["Oslo", "Lima"], distance=[500, 300])
    assert (game.scores, game.options["place"]) == ([488, 300, 500], ["Oslo", "Lima", "Oslo"])


def test_a_latecomer_gets_counters_an_option_of_their_own_and_a_throw_in_the_opening():
    assert play("dice-wars", 66, 12, join("C")).scores == [6, 4, 5]
    assert play("knock-out", join("C"), number=[6, 8]).options["number"] == [6, 8, 7]
    assert play("passage", 3, join("C"), 2, 6).starter == 2
    assert play("passage", 3, 3, join("C"), 2, 6).starter == 1


def test_a_third_player_ends_throwing_together():
    game = play("dice-wars", join("C"), together=True)
    assert (game.dice_wanted(), next_game(game).players) == (2, ["B", "C", "A"])


def test_somebody_who_left_comes_back_to_their_score():
    game = play("make-10", 3, {"leave": 0}, join("A"))
    assert (game.players, game.scores, game.left) == (["A", "B"], [7, 0], [])


def test_joining_a_team_changes_nobodys_throw():
    game = teams(*[1] * 8)
    assert game.thrower == "Bo"
    game = after(game, join("Ed", team=0))
    assert [game.thrower, after(game, 1, 1).thrower, after(game, 1, 1, 1, 1).thrower] == ["Bo", "Cy", "Ed"]
    assert teams(join("Greens", members=["Ed", "Flo"]), join("Gus")).teams[2:] == [["Ed", "Flo"], ["Gus"]]


def test_an_absent_member_is_passed_over_and_the_team_keeps_its_turn():
    game = teams("pass_thrower")
    assert (game.turn, game.turns, game.thrower) == (0, [0, 0], "Bo")
    assert after(game, 1, 1).thrower == "Cy"


@pytest.mark.parametrize(
    ("game", "action", "error", "why"),
    [
        (play("fifty", players=[f"P{n}" for n in range(40)]), join("Z"), Illegal, "at most 40"),
        (play("fifty", "finish"), join("Z"), Illegal, "over"),
        (play("fifty"), join("Z", team=0), Illegal, "not played in teams"),
        (play("fifty"), join("Z", members=["Y"]), Illegal, "not played in teams"),
        (play("fifty"), "pass_thrower", Illegal, "Nobody else"),
        (teams(1), "pass_thrower", Illegal, "Nobody else"),
        (teams({"leave": 1}), join("Z", team=1), Illegal, "has left"),
        (teams(), join("Z", members=[f"P{n}" for n in range(197)]), Illegal, "at most 200"),
        (teams(), join("Z", team=2), Malformed, "no player 2"),
        (teams(), join("Z", team=0, members=["Y"]), Malformed, "either"),
        (teams(), join(""), Malformed, "1 to 64"),
        (teams(), join("Di", team=0), Illegal, "already in this game"),
        (play("fifty"), join("A"), Illegal, "already in this game"),
        (play("four-in-a-row", players="ABCD"), join("Z"), Illegal, "at most 4"),
        (play("four-in-a-row", {"leave": 0}, join("Z"), players="ABCD"), join("A"), Illegal, "at most 4"),
        (play("fifty"), seat(2, "Z"), Malformed, "no player 2"),
        (teams(), {"pawn": {"player": 0, "animal": 40}}, Malformed, "0 to 39"),
    ],
)
def test_refusals(game, action, error, why):
    with pytest.raises(error, match=why):
        after(game, action)


def test_pawns_are_swapped_never_shared_and_kept_in_the_next_game():
    game = play("fifty", {"pawn": {"player": 0, "animal": 9}}, {"pawn": {"player": 1, "animal": 9}}, join("C"))
    assert game.pawns == [1, 9, 0]
    assert next_game(game, "make-10").pawns == [9, 0, 1]
    again = next_game(game, rotate=False)
    assert (again.players, again.pawns) == (["A", "B", "C"], [1, 9, 0])


def test_each_child_gets_the_animal_that_they_want_unless_it_is_taken():
    game = new_game("fifty", list("ABCD"), pawns=[5, None, 5, 0])
    assert game.pawns == [5, 1, 2, 0]
    assert after(game, join("E", animal=9), join("F", animal=5), seat(0, "G", animal=7)).pawns == [7, 1, 2, 0, 9, 3]


def test_a_seat_keeps_its_score_and_two_children_can_swap():
    game = play("make-10", 3, seat(0, "B"))
    assert (game.players, game.scores, game.pawns) == (["B", "A"], [7, 0], [1, 0])
    assert after(game, seat(1, "A")).players == ["B", "A"]


def test_a_second_skip_running_is_noticed_until_the_player_throws_or_leaves():
    def noticed(*actions):
        return game_fields(play("dice-wars", *actions, players="ABC"))["often_skipped"]

    twice = ["skip", 12, 12, "skip"]
    assert (noticed(*twice[:3]), noticed(*twice)) == ([], [0])
    assert noticed(*twice, {"leave": 0}) == noticed(*twice, 12, 12, 12) == []
    assert noticed("skip", 12, 12, 12, 12, 12, "skip") == []

"""The examples and rulings of the games other than Martinetti."""

from fractions import Fraction
from itertools import permutations, product
from operator import add, mul, sub, truediv

import pytest

from companion.games.published import standings
from companion.games.rules.going_to_boston import best
from companion.messages import Illegal, Malformed
from tests.games.playing import after, english, fusses, piece, play


def place(x, y, width, height):
    return {"place": {"x": x, "y": y, "width": width, "height": height}}


@pytest.mark.parametrize(
    ("id", "options", "actions", "scores", "turn"),
    [
        ("make-10", {}, [3], [7, 0], 1),
        ("make-10", {"dice": 2}, [66, 46], [2, 0], 0),
        ("block-out", {}, [35], [0, 0], 0),
        ("block-out", {}, [35, place(0, 0, 5, 3)], [15, 0], 1),
        ("block-out", {"width": 6, "height": 6}, [55, place(0, 0, 5, 5), 22], [25, 0], 0),
        ("first-to-100", {}, [23, 42, 45], [0, 0], 0),
        ("first-to-100", {}, [23, 42, 45, "hold"], [20, 0], 1),
        ("first-to-100", {}, [56, 31], [0, 0], 1),
        ("first-to-100", {}, [56, "hold", 12, 44, 13], [11, 0], 1),
        ("first-to-100", {}, [56, "hold", 12, 44, 11], [0, 0], 1),
        ("first-to-100", {"target": 10, "finish_round": True}, [56], [0, 0], 0),
        ("first-to-zero", {}, [45], [91, 100], 0),
        ("first-to-zero", {}, [45, 13], [87, 100], 1),
        ("first-to-zero", {"subtract_last": False}, [45, 13], [91, 100], 1),
        ("dice-wars", {}, [45], [5, 5], 1),
        ("dice-wars", {}, [45, 62], [6, 4], 0),
        ("dice-wars", {}, [45, 63], [5, 5], 0),
        ("dice-wars", {"dice": 3}, [123, 115], [4, 6], 0),
        ("dice-wars", {"mode": "difference"}, [66, 12], [4, 6], 0),
        ("dice-wars", {"doubles": True}, [11, 65], [7, 3], 0),
        ("dice-wars", {"doubles": True}, [11, 22], [3, 7], 0),
        ("dice-wars", {"doubles": True}, [22, 22], [5, 5], 0),
        ("dice-wars", {"doubles": True, "mode": "difference"}, [33, 22, 61, 11], [5, 5], 0),
        ("dice-wars", {}, [66, "skip"], [5, 5], 0),
        ("going-to-boston", {}, [152, 11, 3], [9, 0], 1),
        ("going-to-boston", {"scoring": "multiply"}, [152, 11, 3], [18, 0], 1),
        ("going-to-boston", {"scoring": "best"}, [152, 11, 3], [20, 0], 1),
        ("going-to-boston", {"dice": 2}, [52, 3], [8, 0], 1),
        ("going-to-boston", {"dice": 2, "scoring": "multiply"}, [52, 3], [15, 0], 1),
        ("going-to-boston", {"dice": 2, "scoring": "best"}, [52, 3, 11, 4], [15, 5], 0),
        ("going-to-boston", {"dice": 2, "scoring": "difference"}, [52, 3, 21, 6], [2, 4], 0),
        ("passage", {}, [2, 5, 4, 42, 44, 13], [2, 1], 0),
        ("run-for-it", {}, [124566, 121234], [10, 30], 0),
        ("run-for-it", {}, [134456, 121212], [0, 30], 0),
        ("fifty", {}, [11, 22, 44, 66, 55, 56], [15, 30], 0),
        ("fifty", {}, [66, 11, 33], [0, 5], 1),
        ("knock-out", {}, [23], [5, 0], 1),
        ("knock-out", {}, [23, 44, 34], [0, 8], 1),
        ("knock-out", {"number": [6, 8]}, [44, 33, 34, 44], [15, 0], 0),
        ("three-or-more", {}, [44412, 44441, 66666, 12345], [15, 6], 0),
        ("three-or-more", {}, [44422], [3, 0], 1),
        ("three-or-more", {}, [44123], [0, 0], 0),
        ("three-or-more", {}, [44123, 441], [6, 0], 1),
        ("three-or-more", {}, [44123, 222], [3, 0], 1),
        ("three-or-more", {}, [44123, 221], [0, 0], 1),
        ("three-or-more", {}, [22551, 226], [0, 0], 1),
        ("three-or-more", {}, [22551, {"keep": 2}, 226], [6, 0], 1),
        ("beat-that", {}, [56, 64], [1, 0], 0),
        ("beat-that", {}, [56, 65], [1, 1], 0),
        ("going-somewhere", {}, [32], [95, 100], 1),
        ("going-somewhere", {"mode": "largest", "distance": ["1,250", "1 250 km"]}, [23], [1218, 1250], 1),
    ],
)
def test_scores_and_whose_turn_it_is(id, options, actions, scores, turn):
    game = play(id, *actions, **options)
    assert (game.scores, game.turn, game.over) == (scores, turn, False)


@pytest.mark.parametrize(
    ("id", "options", "actions", "scores", "winners"),
    [
        ("make-10", {"rounds": 2}, [1, 2, 3, 2], [16, 16], [0, 1]),
        ("block-out", {"width": 6, "height": 6}, [66, place(0, 0, 6, 6)], [36, 0], [0]),
        ("block-out", {"width": 6, "height": 6}, [55, place(0, 0, 5, 5), 22, 22, 22, 22], [25, 0], [0]),
        ("first-to-100", {"target": 20}, [56, 45], [20, 0], [0]),
        ("first-to-100", {"target": 10, "finish_round": True}, [56, "hold", 66, "hold"], [11, 12], [1]),
        ("first-to-zero", {"start": 10}, [66], [0, 10], [1]),
        ("first-to-zero", {"start": 7}, [61], [0, 7], [1]),
        ("dice-wars", {"counters": 1, "doubles": True}, [11, 65], [2, 0], [0]),
        ("dice-wars", {"rounds": 1}, [12, 65], [4, 6], [1]),
        ("going-to-boston", {"target": 9}, [152, 11, 3], [9, 0], [0]),
        ("passage", {"target": 1, "finish_round": True}, [2, 5, 4, 42, 44], [2, 1], [0]),
        ("fifty", {}, [66, 12, 66], [50, 0], [0]),
        ("knock-out", {"rounds": 1}, [23, 66], [5, 12], [1]),
        ("knock-out", {"rounds": 9}, [66] * 18, [108, 108], [0, 1]),
        ("beat-that", {"rounds": 1, "dice": 4}, [6245, 6541], [1, 0], [0]),
        ("going-somewhere", {"distance": [20, 5]}, [11, 66, 66, 66], [0, 0], [1]),
    ],
)
def test_endings(id, options, actions, scores, winners):
    game = play(id, *actions, **options)
    assert (game.scores, game.winners, game.dice) == (scores, winners, 0)


@pytest.mark.parametrize(
    ("id", "actions", "why"),
    [
        ("martinetti", [12], "needs 3 dice, not 2"),
        ("martinetti", ["hold"], "has no move “hold”"),
        ("first-to-100", ["hold"], "at least once"),
        ("block-out", [place(0, 0, 1, 1)], "Throw the dice"),
        ("block-out", [35, 12], "Place the 5 by 3 rectangle"),
        ("block-out", [35, place(0, 0, 3, 4)], "must be 5 by 3"),
        ("block-out", [35, place(18, 0, 3, 5)], "inside the grid"),
        ("block-out", [35, place(0, 0, 3, 5), 11, place(2, 4, 1, 1)], "free squares"),
        ("three-or-more", [22551, {"keep": 1}], "no pair of 1s"),
        ("three-or-more", [{"keep": 1}], "no pair of 1s"),
    ],
)
def test_illegal_actions(id, actions, why):
    with pytest.raises(Illegal, match=why):
        play(id, *actions)


@pytest.mark.parametrize(
    ("id", "players", "options", "why"),
    [
        ("dice-wars", "A", {}, "at least 2"),
        ("first-to-zero", "A", {}, "at least 2"),
        ("passage", "A", {}, "at least 2"),
        ("dice-wars", "AB", {"dice": 3, "mode": "difference"}, "exactly 2 dice"),
        ("dice-wars", "AB", {"dice": 1, "doubles": True}, "exactly 2 dice"),
        ("dice-wars", "ABC", {"together": True}, "exactly 2 players"),
        ("going-to-boston", "AB", {"scoring": "difference"}, "exactly 2 dice"),
        ("knock-out", "AB", {"rounds": 5, "target": 50}, "only one of them"),
        ("knock-out", "AB", {"rounds": 5, "finish_round": True}, "race to a target"),
        ("knock-out", "AB", {"number": [6]}, "a list of 2"),
        ("knock-out", "AB", {"number": 9}, "from 6 to 8"),
        ("block-out", "AB", {"width": 41}, "from 6 to 40"),
        ("make-10", "AB", {"finish_round": True}, "no option"),
        ("make-10", "AB", {"dice": True}, "whole number"),
    ],
)
def test_options_that_make_no_sense(id, players, options, why):
    with pytest.raises(Malformed, match=why):
        play(id, players=players, **options)


def test_the_screen_says_what_to_do_and_shows_the_working():
    assert str(play("going-to-boston", 152).prompt()) == "Keep the 5, throw the other two"
    assert str(play("going-to-boston", 152, 11).prompt()) == "Keep the 5 and the 1, throw the last die"
    assert english(play("going-to-boston", 152, 11, 3, scoring="best").last["working"]) == ["(1 + 3) × 5 = 20"]
    assert str(play("three-or-more", 22551).prompt()) == "Keep the two 5s (or the 2s), throw the other three"
    last = english(play("make-10", 66, dice=2).last)
    assert (last["working"], last["result"]) == (["6 + 6 = 12", "12 − 2 = 10"], "Score 2")


def test_the_best_score_in_boston_beats_every_expression():
    for kept in product(range(1, 7), repeat=3):
        values = set()
        for (a, b, c), (f, g) in product(
            permutations(map(Fraction, kept)), product((add, sub, mul, truediv), repeat=2)
        ):
            inner = f(a, b)
            values |= {g(inner, c), g(c, inner)} if inner else {c}
        assert best(list(kept))[0] == max(values)


def test_the_risk_in_first_to_100_is_that_of_the_36_throws():
    game = play("first-to-100", 66, "hold", 12, 45)
    futures = [after(game, 10 * a + b) for a, b in product(range(1, 7), repeat=2)]
    assert piece(game, "pot")["risk"] == {
        "lose_total": sum(future.turn == 1 for future in futures) / 36,
        "lose_bank": sum(future.scores[0] == 0 for future in futures) / 36,
        "mean_gain": pytest.approx(sum(future.scores[0] + sum(future.sums) - 21 for future in futures) / 36),
    }


def test_block_out_suggests_a_place_whenever_there_is_one():
    game = play("block-out", 55, place(0, 0, 5, 5), 16, place(0, 5, 6, 1), width=6, height=6)
    assert after(game, 51).suggestion == {"x": 5, "y": 0, "width": 1, "height": 5}
    assert after(game, 51).dice == 0
    assert str(after(game, 61).last["result"]) == "It fits nowhere"


def test_dice_wars_with_three_takes_from_everyone_and_skips_who_is_out():
    game = play("dice-wars", 66, 12, 13, 12, 66, 13, players="ABC", counters=2)
    assert (game.scores, fusses(game)) == ([3, 3, 0], ["out"])
    assert piece(game, "counters")["moved"] == [{"from": 0, "to": 1, "count": 1}, {"from": 2, "to": 1, "count": 1}]
    assert after(game, 66, 12).scores == [4, 2, 0]
    assert play("dice-wars", 66, 66, 12, players="ABC").scores == [5, 5, 5]


def test_first_to_zero_goes_on_until_one_is_left():
    game = play("first-to-zero", 66, 12, 12, players="ABC", start=10)
    assert (game.scores, game.turn) == ([0, 7, 7], 1)
    assert after(game, 66).winners == [2]


@pytest.mark.parametrize(
    ("opening", "setter", "starter"),
    [([3, 6, 1], 2, 1), ([2, 6, 2], 0, 1), ([5, 5, 2, 1, 3], 2, 1), ([4, 4, 4, 6, 6, 1, 5, 2], 1, 0)],
)
def test_the_opening_of_passage(opening, setter, starter):
    game = play("passage", *opening, players="ABC")
    assert (game.turn, game.dice) == (setter, 1)
    game = after(game, 4)
    assert (game.turn, game.dice, piece(game, "fact")["value"]) == (starter, 2, "4")


def test_every_arrival_is_celebrated_and_the_first_wins():
    game = play("going-somewhere", 11, 66, distance=[20, 5], place=["Oslo", "Lima"])
    assert (str(game.last["fuss"][0]["text"]), game.winners) == ("B has reached Lima!", [])
    assert after(game, 11).turn == 0
    assert fusses(after(game, 66, 66)) == ["arrival", "win"]


def test_dice_are_grouped_and_ordered_for_the_board():
    assert [g["dice"] for g in piece(play("run-for-it", 121235), "groups")["groups"]] == [[1, 2, 3], [1, 2], [5]]
    digits = piece(play("beat-that", 6245, dice=4), "digits")
    assert (digits["order"], digits["number"]) == ([0, 3, 2, 1], 6542)


def test_the_first_to_arrive_wins_even_after_leaving():
    game = play("going-somewhere", 66, {"leave": 0}, 66, 66, players="ABC", distance=5)
    assert (game.winners, standings(game)[0]) == ([0], {"player": 0, "place": 1})


def test_block_out_says_that_the_rectangle_can_move_and_why_it_ended():
    assert "move" in str(play("block-out", 35).prompt())
    full = play("block-out", 66, place(0, 0, 6, 6), width=6, height=6)
    assert (str(full.prompt()), str(full.last["result"])) == (
        "The grid is full. A wins!",
        "Score 36. The grid is full.",
    )
    stuck = play("block-out", 55, place(0, 0, 5, 5), 22, 22, 22, 22, width=6, height=6)
    assert str(stuck.prompt()) == "Nothing has fitted for two turns each. A wins!"
    assert str(play("block-out", 11, place(0, 0, 1, 1), "finish").prompt()) == "A wins!"


def test_after_a_tie_in_passage_the_cards_are_those_of_the_tie_break():
    def cards(*throws):
        contest = piece(play("passage", *throws, players="ABC"), "contest")
        return [(throw["player"], throw["value"], throw["best"]) for throw in contest["throws"]], contest["to_throw"]

    assert cards(5, 5, 2) == cards(5, 5, 2, 4, 4) == ([], [0, 1])
    assert cards(5, 5, 2, 1) == ([(0, 1, True)], [1])
    assert cards(5, 5, 2, 1, 3) == ([(0, 1, False), (1, 3, True)], [])


def test_a_comeback_must_be_made_and_not_handed_over():
    far_ahead = [66, 11, 66, 11, 66, 11]
    assert fusses(play("knock-out", *far_ahead, 34)) == ["wipe"]
    assert fusses(play("knock-out", 66, 34, 66, 34, 66, 34, 34, 23)) == []
    assert fusses(play("knock-out", *far_ahead, {"leave": 0})) == []
    assert fusses(play("knock-out", *far_ahead, *[11, 66] * 4)) == ["comeback"]

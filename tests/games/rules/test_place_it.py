import pytest

from companion.games.actions import Action
from companion.games.published import game_fields, last_fields
from companion.messages import Illegal, Malformed
from tests.games.playing import after, english, piece, play


def place_it(*actions, digits=3, **options):
    return play("place-it", *actions, digits=digits, **options)


def put(player, place):
    return {"put": {"player": player, "place": place}}


def numbers(game, sees=()):
    return [hand["digits"] for hand in piece(game, "places", sees)["hands"]]


EXAMPLE = [5, put(0, 0), 2, put(0, 2), 6]


def test_one_who_never_chooses_fills_from_the_right_and_the_last_digit_goes_straight_in():
    game = place_it(*EXAMPLE)
    assert numbers(game) == [[5, 6, 2], [6, 2, 5]]
    assert (game.scores, game.round, game.turn, game.dice) == ([0, 1], 2, 1, 1)
    assert numbers(after(game, 4), [0, 1]) == [[None] * 3] * 2


def test_the_smallest_can_win_and_decimals_only_move_the_point():
    game = place_it(*EXAMPLE, goal="smallest", decimals=2, rounds=1)
    assert (game.winners, str(game.last["result"])) == ([0], "A wins the round with 5.62")


def test_those_who_tie_each_win_the_round():
    assert place_it(5, put(2, 0), 6, 6, players="ABC").scores == [1, 1, 0]


def test_a_digit_can_be_moved_until_the_next_throw():
    game = place_it(5, put(0, 0), put(0, 1))
    assert (numbers(game, [0])[0], game.undecided(), game.dice, game.turn) == ([None, 5, None], [1], 1, 1)
    assert numbers(after(game, 2), [0, 1]) == [[None, 5, None], [None, None, 5]]


def test_nobody_can_tell_anothers_places_until_the_round_ends():
    def seen(place, sees):
        game = place_it(5, put(1, 0), put(0, place))
        return english([game_fields(game, sees), last_fields(game), game_fields(after(game, 2), sees)])

    assert seen(0, ()) == seen(1, ())
    assert seen(0, [1]) == seen(1, [1])
    assert seen(0, [0]) != seen(1, [0])


def test_a_put_is_the_own_move_of_the_player_that_it_names():
    game, action = place_it(5), Action("put", {"player": 0, "place": 0})
    assert (game.turn, game.is_own_move(0, action), game.is_own_move(1, action)) == (1, True, False)
    assert not game.is_own_move(1, Action("roll", [1]))


@pytest.mark.parametrize(("goal", "digit", "place"), [("largest", 6, 0), ("largest", 1, 2), ("smallest", 1, 0)])
def test_the_robot_puts_a_good_digit_on_the_left_and_chooses_once(goal, digit, place):
    game = place_it(digit, goal=goal, players="ABC")
    assert [game.advice(player).value["place"] for player in range(3)] == [place] * 3
    assert game.after(game.advice(2)).advice(2) is None


def test_a_latecomer_has_the_earlier_digits_on_the_right_and_places_the_latest():
    game = place_it(5, 2, {"join": {"id": "C"}}, put(2, 0), 6)
    assert numbers(game)[2] == [2, 6, 5]


@pytest.mark.parametrize(
    ("actions", "refusal"),
    [
        ([put(0, 0)], Illegal),
        ([5, put(0, 3)], Illegal),
        ([5, put(0, 0), 2, put(0, 0)], Illegal),
        ([5, 2, put(0, 2)], Illegal),
        ([5, 2, 6, put(0, 0)], Illegal),
        ([5, {"leave": 0}, put(0, 0)], Illegal),
        ([5, put(2, 0)], Malformed),
    ],
)
def test_refusals(actions, refusal):
    with pytest.raises(refusal):
        place_it(*actions)


def test_a_decimal_is_chosen_from_its_neighbours():
    ask = english(place_it(5, 5, decimals=2).question().ask())
    assert (ask["kind"], ask["skill"], ask["solved"]) == ("choice", "decimals", "5 ÷ 100 = 0.05")
    assert [choice["label"] for choice in ask["choices"]] == ["0.05", "0.5", "5", "50"]
    assert ask["view"][0]["digits"] == [None, None, 5]

import pytest

from companion.games.rules.shut_the_box import chance_to_shut
from companion.messages import Illegal
from tests.games.playing import after, piece, play


def box(*actions, **options):
    return play("shut-the-box", *actions, **options)


def shut(*tiles):
    return {"shut": list(tiles)}


TO_2_5_9 = [44, shut(1, 7), 34, shut(3, 4), 33, shut(6), 44, shut(8)]
TO_1_2_3 = [45, shut(9), 44, shut(8), 34, shut(7), 33, shut(6), 45, shut(4, 5)]


@pytest.mark.parametrize(("tiles", "chance"), [(9, 0.097614), (10, 0.053825), (12, 0.004750)])
def test_the_exact_chance_of_shutting_the_box(tiles, chance):
    assert chance_to_shut(frozenset(range(1, tiles + 1))) == pytest.approx(chance, abs=5e-7)


def test_an_eight_can_be_shut_in_six_ways_and_nothing_is_thrown_until_one_is_chosen():
    game = box(35)
    assert [choice.value for choice in game.choices()] == [[8], [1, 7], [2, 6], [3, 5], [1, 2, 5], [1, 3, 4]]
    assert (game.dice, game.dice_wanted()) == (0, 2)
    game = after(game, shut(7, 1))
    assert (game.open, game.dice, game.turn, game.scores) == ([2, 3, 4, 5, 6, 8, 9], 2, 0, [0, 0])


def test_a_throw_that_the_tiles_cannot_make_scores_them_and_opens_the_box_for_the_next_player():
    game = box(*TO_2_5_9, 13)
    assert (game.scores, game.turn, len(game.open)) == ([16, 0], 1, 9)
    assert (piece(game, "tiles")["left_open"], game.question().answer) == ([2, 5, 9], 16)


def test_one_die_is_thrown_from_six_down_and_shutting_every_tile_wins_alone_at_once():
    game = box("skip", "skip", *TO_1_2_3)
    assert game.dice == 1
    game = after(game, 6, shut(1, 2, 3))
    assert (game.scores, game.winners, game.open) == ([45, 45], [0], [])
    assert box(*TO_2_5_9, 13, *TO_1_2_3, 6, shut(1, 2, 3), players="ABC").winners == [1]


def test_the_lowest_score_wins_and_ties_share():
    assert box(*TO_2_5_9, 13, 11, shut(2), 11, rounds=1).winners == [0]
    assert box(*TO_2_5_9, 13, *TO_2_5_9, 13, rounds=1).winners == [0, 1]


def test_a_throw_before_any_choice_shuts_the_fewest_tiles_and_the_highest_among_equals():
    assert box(35).implied_choices([1, 1], [], None)[0].value == [8]
    assert box(35, shut(8), 35).implied_choices([1, 1], [], None)[0].value == [1, 7]
    assert box(66).implied_choices([1, 1], [], None)[0].value == [3, 9]


def test_the_robot_makes_the_choice_most_likely_to_shut_the_box():
    game = box(66, shut(3, 9), 65)
    chances = [chance_to_shut(frozenset(game.after(choice).open)) for choice in game.choices()]
    assert chance_to_shut(frozenset(game.after(game.advice(0)).open)) == max(chances) > min(chances)
    assert game.advice(1) is None


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ([shut(1)], "Throw the dice"),
        ([35, 11], "not time to throw"),
        ([35, shut(1, 6)], "makes 7, and you need 8"),
        ([35, shut(4, 4)], "once"),
        ([66, shut(12)], "open tiles are"),
        ([35, shut(8), 35, shut(8)], "open tiles are"),
    ],
)
def test_refusals(actions, why):
    with pytest.raises(Illegal, match=why):
        box(*actions)


def test_playing_less_is_no_way_to_win():
    turn = [*TO_2_5_9, 13]
    assert box(*turn, "skip", rounds=1).scores == [16, 45]
    assert box(*turn, "finish").winners == [0]
    assert box(*turn, *turn, {"join": {"id": "C"}}).scores == [16, 16, 45]
    assert box({"leave": 0}, *turn, {"join": {"id": "A"}}, rounds=2).turn == 1
    assert box({"leave": 0}, *turn, {"join": {"id": "A"}}, *turn, rounds=2).winners == [1]

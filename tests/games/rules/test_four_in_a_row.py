from collections import Counter
from itertools import product

import pytest

from companion.games.published import game_fields
from companion.games.rules.four_in_a_row import SUMS, lines
from companion.messages import Illegal, Malformed
from tests.games.playing import after, english, piece, play

GRID = """
    2  4  6  8 10 12
    5  7  9 11  7  3
    8 10  6  8  4  6
    5  7  9  5  7  9
    8 10  6  8  4  6
   11  7  3  5  7  9
"""


def grid(*actions, **options):
    return play("four-in-a-row", *actions, **options)


def claim(x, y):
    return {"claim": {"x": x, "y": y}}


def take(x, y):
    """The throw for a cell, and the claim."""
    total = SUMS[6 * y + x]
    return [10 * (total // 2) + total - total // 2, claim(x, y)]


def test_the_grid_has_a_cell_for_each_of_the_36_throws():
    assert [cell["number"] for cell in piece(grid(table=3), "cells")["cells"]] == [3 * int(n) for n in GRID.split()]
    assert Counter(SUMS) == Counter(map(sum, product(range(1, 7), repeat=2)))
    assert (len(lines(4)), len(lines(3))) == (54, 80)


def test_a_throw_of_3_and_5_claims_a_56_and_nothing_gives_the_product_until_then():
    game = grid(35)
    assert (game.dice, game.turn, game.scores, game_fields(game)["offers"]) == (0, 0, [0, 0], [])
    assert "56" not in str(english([game.prompt(), game.last, game.question().shown(1, 49)]))
    game = after(game, claim(0, 2))
    assert (game.dice, game.turn, game.scores) == (2, 1, [1, 0])
    assert piece(game, "cells")["cells"][12] == {"x": 0, "y": 2, "number": 56, "player": 0, "in_line": False}


def test_with_no_such_cell_free_the_turn_passes():
    game = grid(*take(0, 0), 11)
    assert (game.turn, game.dice, game.scores) == (0, 2, [1, 0])


@pytest.mark.parametrize(("x", "y", "dx", "dy"), [(1, 2, 1, 0), (5, 2, 0, 1), (2, 2, 1, 1), (3, 1, -1, 1)])
@pytest.mark.parametrize("line", [3, 4])
def test_a_line_in_any_direction_wins_even_with_fewer_cells(x, y, dx, dy, line):
    game = grid("skip", *take(0, 0), "skip", *take(2, 0), line=line)
    for step, others in zip(range(line), [(4, 0), (5, 0), (0, 1), None], strict=False):
        assert not game.over
        game = after(game, *take(x + dx * step, y + dy * step))
        game = game if game.over else after(game, *take(*others))
    assert (game.winners, game.scores) == ([0], [line, line + 1])
    assert sum(cell["in_line"] for cell in piece(game, "cells")["cells"]) == line


def test_the_most_cells_win_when_nobody_has_claimed_for_two_turns_each():
    game = grid(*take(0, 0), 11, 11, 11)
    assert not game.over
    assert after(game, 11).winners == [0]


def test_the_most_cells_win_when_the_grid_is_full():
    game = grid()
    game.owners = [None, *[(x // 2 + y) % 2 for y in range(6) for x in range(6)][1:]]
    game.scores = [17, 18]
    game = after(game, *take(0, 0))
    assert (game.winners, str(game.why_it_ended())) == ([0, 1], "The grid is full.")


def test_a_throw_before_any_choice_claims_the_first_free_cell_in_reading_order():
    assert grid(35).implied_choices([1, 1], [], None)[0].value == {"x": 3, "y": 0}
    assert grid(*take(3, 0), 35).implied_choices([1, 1], [], None)[0].value == {"x": 0, "y": 2}


def test_the_robot_wins_when_it_can_and_otherwise_blocks():
    threat = [*take(1, 4), "skip", *take(2, 4)]
    assert grid(*threat, 35, line=3).advice(1).value in ({"x": 0, "y": 4}, {"x": 3, "y": 4})
    both = grid(*take(1, 4), *take(1, 0), *take(2, 4), *take(2, 0), "skip", 35, line=3)
    assert both.after(both.advice(1)).winners == [1]


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ([claim(0, 0)], "Throw the dice"),
        ([35, 35], "not time to throw"),
        ([35, claim(1, 1)], "49 is not 8 × 7"),
        ([35, claim(6, 1)], "not on the grid"),
        ([*take(3, 0), *take(3, 0)], "taken"),
    ],
)
def test_refusals(actions, why):
    with pytest.raises(Illegal, match=why):
        grid(*actions)


@pytest.mark.parametrize(("players", "why"), [("A", "at least 2"), ("ABCDE", "at most 4")])
def test_it_takes_two_to_four(players, why):
    with pytest.raises(Malformed, match=why):
        grid(players=players)

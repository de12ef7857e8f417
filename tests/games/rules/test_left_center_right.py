import pytest

from companion.messages import Malformed

THREE = ("Ada", "Bo", "Cy")


def test_chips_go_left_right_and_to_the_centre(lesson):
    state = lesson.start("left-center-right", 452, players=THREE)
    assert (state["scores"], state["view"][0]["centre"], state["dice"]) == ([1, 4, 3], 1, 3)
    assert (lesson.act(661)["scores"], lesson.act(444)["scores"]) == ([3, 2, 3], [6, 2, 0])


def test_a_player_with_no_chips_misses_turns_until_given_one_and_the_last_with_any_wins(lesson):
    state = lesson.start("left-center-right", 5, 1, 1, players=THREE, chips=1)
    assert (state["turn"], state["dice"]) == (1, 1)
    assert (lesson.act(6, 1)["turn"], lesson.state["scores"]) == (0, [1, 0, 1])
    assert lesson.act(5)["winners"] == [2]


def test_the_circle_closes_round_a_player_who_left(lesson):
    assert lesson.start("left-center-right", {"leave": 1}, 461, players=(*THREE, "Di"))["scores"] == [1, 3, 4, 4]


def test_it_needs_three_players(lesson):
    with pytest.raises(Malformed, match="at least 3"):
        lesson.start("left-center-right")

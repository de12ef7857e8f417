from collections import defaultdict
from itertools import product

import pytest

from companion.games.actions import roll
from companion.games.rules.martinetti import THROWS, TRACK, advance, race, ways_to_make
from tests.games.playing import after, english, fusses, piece, play

ALL_THROWS = list(product(range(1, 7), repeat=3))


def standing_at(*positions, **options):
    game = play("martinetti", players="ABCDEF"[: len(positions)], **options)
    game.scores = list(positions)
    return game


@pytest.mark.parametrize(
    ("position", "throw", "reuse", "numbers"),
    [
        (0, 125, True, [1, 2, 3]),
        (0, 123, True, [1, 2, 3, 4, 5, 6]),
        (0, 124, True, [1, 2, 3, 4, 5, 6, 7]),
        (0, 124, False, [1, 2]),
        (0, 234, True, []),
        (10, 156, True, [11, 12, 11]),
        (19, 134, True, [4, 3]),
        (19, 134, False, [4, 3]),
    ],
)
def test_advances(position, throw, reuse, numbers):
    game = after(standing_at(position, 0, reuse=reuse), throw)
    assert [step["number"] for step in piece(game, "track")["steps"]] == numbers
    assert (game.scores, game.turn) == ([position + len(numbers), 0], 1)


def test_the_working_gives_each_reason_and_why_it_stopped():
    assert english(play("martinetti", 125).last["working"]) == ["1 on a die", "2 on a die", "3 = 1 + 2", "can't make 4"]
    assert str(play("martinetti", 124, reuse=False).last["working"][-1]) == "can't make 3 with the dice that are left"
    assert str(play("martinetti", 234).question().text) == "How far can A go?"


@pytest.mark.parametrize(
    ("start", "throw", "accepted"), [(10, 156, [11, 13]), (11, 665, [11, 13]), (13, 155, [10, 14]), (15, 111, [9, 15])]
)
def test_a_typed_answer_is_the_position_or_the_number_printed_on_the_space(start, throw, accepted):
    question = after(standing_at(start), throw).question()
    assert [typed for typed in range(30) if question.judge(typed).right] == question.accepted == accepted
    assert [space for space in range(30) if question.judge({"space": space}).right] == accepted[-1:]


@pytest.mark.parametrize(
    ("space", "facts", "missed", "number", "dice"),
    [
        (0, [], [], 1, [1]),
        (2, ["1 + 2"], ["1 + 2"], 3, [1, 2]),
        (4, ["1 + 2", "1 + 4"], ["1 + 4"], 5, [1, 4]),
        (6, ["1 + 2", "1 + 4", "2 + 4", "3 + 4"], ["3 + 4"], 7, [1, 2, 4]),
    ],
)
def test_a_child_who_stops_early_misses_that_step_alone_and_gets_its_hint(space, facts, missed, number, dice):
    game = play("martinetti", 124)
    for question, answer in ((game.question(), {"space": space}), (game.question("stretch"), 23 - space)):
        verdict = question.judge(answer)
        assert (verdict.right, verdict.facts, verdict.missed) == (False, facts, missed)
        hint = question.shown(1, verdict.given)["hint"]
        assert (hint["view"][0]["groups"][0]["dice"], hint["view"][1]["labels"]) == (dice, [str(number)])


def test_a_child_who_goes_too_far_misses_no_fact_and_is_asked_about_the_step_that_cannot_be_made():
    question = play("martinetti", 125).question()
    verdict = question.judge(5)
    assert (verdict.right, verdict.facts, verdict.missed) == (False, ["1 + 2"], [])
    assert "make 4?" in str(question.shown(1, verdict.given)["hint"]["text"])


def test_on_the_way_back_a_wrong_number_is_the_space_that_shows_it():
    assert after(standing_at(17), 124).question().judge(5).given == 19


@pytest.mark.parametrize("end", [12, 23])
def test_everywhere_on_the_track_only_one_of_three_choices_is_right_and_no_two_look_alike(end):
    for start, dice in product(range(end), THROWS):
        game = standing_at(start, return_trip=end == 23)
        game.play(roll(*dice))
        question = game.question("support")
        choices = english(question.shown()["choices"])
        assert len({choice["label"] for choice in choices}) == len(choices) == min(3, end - start + 1)
        for answer in (lambda value: value, lambda value: {"space": value}):
            assert sum(question.judge(answer(choice["value"])).right for choice in choices) == 1


def test_ways_to_make_each_number():
    assert [ways_to_make(n) for n in range(1, 13)] == [91, 104, 116, 131, 145, 162, 105, 97, 85, 73, 57, 41]
    assert piece(standing_at(11), "track")["needs"] == {"number": 12, "ways": 41, "of": 216, "chance": 41 / 216}


@pytest.mark.parametrize(
    ("reuse", "steps", "mean", "of_two", "of_three"),
    [(True, 4374, 34.1735, 0.51549, 0.35006), (False, 2873, 48.5708, 0.51526, 0.34975)],
)
def test_exact_figures(reuse, steps, mean, of_two, of_three):
    assert sum(len(advance(p, 23, dice, reuse)) for p in range(len(TRACK)) for dice in ALL_THROWS) == steps
    assert race(23, reuse, False).away[0].sum() == pytest.approx(mean, abs=5e-5)
    assert standing_at(0, 0, reuse=reuse).chances()[0] == pytest.approx(of_two, abs=5e-6)
    assert standing_at(0, 0, 0, reuse=reuse).chances()[0] == pytest.approx(of_three, abs=5e-6)


@pytest.mark.parametrize("last_round", [False, True])
@pytest.mark.parametrize(("reuse", "extra_roll", "finish_round"), list(product([True, False], repeat=3)))
def test_chances_are_the_mean_of_the_chances_after_every_throw(reuse, extra_roll, finish_round, last_round):
    """With the right values at the end, only the true chances have this property."""
    game = standing_at(9, 10, 3, 11, reuse=reuse, extra_roll=extra_roll, finish_round=finish_round, return_trip=False)
    game = after(game, {"leave": 2}, *["last_round"] * last_round)
    for _ in range(3):
        times = defaultdict(int)
        for dice in ALL_THROWS:
            times[int("".join(map(str, sorted(dice))))] += 1
        futures = [[chance * n / 216 for chance in after(game, throw).chances()] for throw, n in times.items()]
        assert game.chances() == pytest.approx([sum(column) for column in zip(*futures, strict=True)], abs=1e-9)
        game = after(game, 111)


def test_forty_players_have_equal_chances_only_when_the_round_is_finished():
    names = [f"P{n}" for n in range(40)]
    assert play("martinetti", players=names, finish_round=True).chances() == pytest.approx([1 / 40] * 40, abs=1e-11)
    assert race(12, True, False).chances([], [5] * 40, True, True) == pytest.approx([1 / 40] * 40, abs=1e-14)
    chances = play("martinetti", players=names).chances()
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1)


def test_an_extra_throw_follows_only_an_advance():
    assert play("martinetti", 156, extra_roll=True).turn == 0
    assert play("martinetti", 156, 666, extra_roll=True).turn == 1


def test_the_race_ends_at_once_or_with_the_round():
    assert after(standing_at(22, 22), 166).winners == [0]
    assert after(standing_at(10, 0, return_trip=False), 156).scores == [12, 0]
    fair = after(standing_at(22, 22, finish_round=True), 166)
    assert (fair.over, fair.turn) == (False, 1)
    assert (after(fair, 166).winners, after(fair, 166).chances()) == ([0, 1], [0.5, 0.5])
    assert after(fair, 666).chances() == [1, 0]


def test_a_long_advance_and_a_comeback_get_a_fuss():
    assert fusses(play("martinetti", 123)) == ["advance"]
    assert fusses(play("martinetti", 123, 124)) == ["advance", "comeback"]
    assert fusses(play("martinetti", 156, 125)) == []

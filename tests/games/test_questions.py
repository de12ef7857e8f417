"""Every question, at every level, has a right answer and a hint, and gives nothing away."""

import json
import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from companion.games.actions import roll
from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.games.questions import BOX, Skill
from tests.games.playing import english, play
from tests.games.variations import variations

THROWS_FOR_EACH_GAME = 150  # in whole or part games, shared among its variations
LEVELS = ("support", "core", "stretch")
PICTURES = {"frame", "groups", "array", "line", "tokens", "columns", "fact"}


def throws(id):
    """The game before each throw of some lessons, with each game that one of several throws would lead to."""
    rng, starts = random.Random(id), list(variations(id))
    for start in starts * (1 + 8 // len(starts)):
        size = len(start.players) + rng.choice([0, 0, 4]) * (not start.is_thrown_together())
        game = new_game(id, list("ABCDEFGH"[: min(size, start.about.max_players)]), start.options)
        for _ in range(max(4, THROWS_FOR_EACH_GAME // max(8, len(starts)))):
            if game.over:
                break
            action = next_action(game, lambda: rng.randint(1, 6))
            if action.kind == "roll":
                others = [roll(*[rng.randint(1, 6)] * game.dice), roll(*rng.sample(range(1, 7), game.dice))]
                yield from ((game, game.after(throw)) for throw in (action, *others))
            game.play(action)


def value(written):
    exact = re.sub(r"[\d.]+", lambda number: f"Fraction('{number[0]}')", written)
    return eval(exact.translate(str.maketrans("−×÷", "-*/")), {"Fraction": Fraction})


def check(question, game):
    ask = english(question.ask())
    assert ask["answer"] in ask["accepted"]
    assert min(ask["accepted"]) >= 0
    assert ask["skill"] in (*game.about.skills, Skill.MATCHING)
    assert all(re.fullmatch(r"\d+ [+−×] \d+", fact) for fact in ask["facts"])
    assert ask["hint"]["text"] and "=" not in json.dumps(ask["hint"])
    assert ask["view"] and {piece["kind"] for piece in ask["view"] + ask["hint"]["view"]} <= PICTURES
    assert ask["sum"].count(BOX) == bool(ask["sum"])
    if ask["solved"]:
        assert len({value(side) for side in ask["solved"].split(" = ")}) == 1

    right = [question.judge(choice["value"]).right for choice in ask["choices"]]
    if question.level == "support":
        assert sorted(right) == [False, False, True] or (ask["kind"], sorted(right)) == ("space", [False, True])
    else:
        assert sum(right) == bool(right) == (ask["kind"] in ("player", "choice"))
    assert question.judge(ask["answer"])[::3] == (True, [])
    assert question.mistakes() and not any(question.judge(wrong).right for wrong in question.mistakes())

    assert not {"answer", "accepted", "solved", "level"} & set(question.shown())
    assert bool(question.shown()["hint"]) == (question.level == "support")
    assert question.shown(1, question.mistakes()[0])["hint"]


@pytest.mark.slow
@pytest.mark.parametrize("id", all_games())
def test_with_any_options_a_question_can_be_answered_at_each_level_and_its_words_do_not_state_the_answer(id):
    asked = 0
    for before, game in throws(id):
        support, core, stretch = questions = [game.question(level) for level in LEVELS]
        if not core:
            assert not any(questions)
            continue
        asked += 1
        for question in questions:
            check(question, game)
        assert (support.sum, support.answer) == (core.sum, core.answer)
        assert stretch.sum != core.sum
        given = [before.view(), before.scores, before.how_to_play(), before.rulings(), game.last["dice"], core.sum]
        known = re.findall(r"\d+", json.dumps(english(given), ensure_ascii=False))
        assert str(core.answer) not in set(re.findall(r"\d+", f"{core.text} {core.hint}")) - set(known)
    assert asked > 20


def gained(before, game):
    return game.scores[before.turn] - before.scores[before.turn]


ANSWERS = {  # worked out from what the throw did, and not from the question
    "martinetti": lambda before, game: game.scores[before.turn],
    "block-out": lambda before, game: game.last["dice"][0] * game.last["dice"][1],
    "first-to-100": lambda before, game: sum(game.sums) or gained(before, game),
    "knock-out": lambda before, game: game.scores[before.turn] or sum(game.last["dice"]),
    "beat-that": lambda before, game: game.view()[1]["throws"][-1]["value"],
    "farkle": lambda before, game: game.total - before.total,
    "skunk": lambda before, game: game.total,
    "shut-the-box": lambda before, game: game.to_shut or gained(before, game),
    "four-in-a-row": lambda before, game: sum(game.last["dice"]) * game.options["table"],
}
SCORES = ["first-to-zero", "fifty", "going-somewhere", "passage", "left-center-right"]
ANSWERS |= dict.fromkeys(SCORES, ANSWERS["martinetti"])
ANSWERS |= dict.fromkeys(["make-10", "going-to-boston", "run-for-it"], gained)


@pytest.mark.parametrize("id", ANSWERS)
def test_the_answer_is_what_the_throw_did(id):
    assert all(game.question().answer == ANSWERS[id](before, game) for before, game in throws(id) if game.question())


@pytest.mark.parametrize(
    ("id", "options", "actions", "sum", "accepted", "skill", "facts"),
    [
        ("make-10", {}, [3], "3 + ▢ = 10", [7], "addition", ["3 + 7"]),
        ("make-10", {"dice": 2}, [65], "6 + 5 − ▢ = 10", [1], "subtraction", ["6 + 5", "11 − 1"]),
        ("martinetti", {}, [125], "", [3], "addition", ["1 + 2"]),
        ("martinetti", {}, [234], "", [0], "addition", []),
        ("first-to-100", {}, [23, 64], "5 + 6 + 4 = ▢", [15], "addition", ["6 + 4", "5 + 10"]),
        ("first-to-zero", {"start": 12}, [66], "12 − 6 − 6 = ▢", [0], "subtraction", ["6 + 6", "12 − 12"]),
        (
            "going-to-boston",
            {"scoring": "multiply"},
            [152, 11, 3],
            "(5 + 1) × 3 = ▢",
            [18],
            "multiplication",
            ["5 + 1", "6 × 3"],
        ),
        ("dice-wars", {}, [45], "4 + 5 = ▢", [9], "addition", ["4 + 5"]),
        ("dice-wars", {"mode": "difference"}, [26], "6 − 2 = ▢", [4], "subtraction", ["6 − 2"]),
        ("dice-wars", {"doubles": True}, [65, 11], "", [1], "comparing", []),
        ("dice-wars", {}, [45, 63], "", [2], "comparing", []),
        ("dice-wars", {}, ["skip", 63], "6 + 3 = ▢", [9], "addition", ["6 + 3"]),
        ("three-or-more", {}, [22551], "", [2], "matching", []),
        ("three-or-more", {}, [44123, 441], "", [6], "matching", []),
        ("passage", {}, [5, 2, 4, 41, 12, 44], "1 + 2 = ▢", [3], "addition", ["1 + 2"]),
        ("four-in-a-row", {"table": 12}, [66], "12 × 12 = ▢", [144], "times tables", ["12 × 12"]),
    ],
)
def test_sums_answers_skills_and_facts(id, options, actions, sum, accepted, skill, facts):
    ask = english(play(id, *actions, **options).question().ask())
    assert (ask["sum"], ask["accepted"], ask["skill"], ask["facts"]) == (sum, accepted, skill, facts)


@pytest.mark.parametrize(
    ("id", "options", "actions"),
    [
        ("passage", {}, [5]),
        ("passage", {}, [5, 2, 4, 12]),
        ("first-to-100", {}, [23, 61]),
        ("skunk", {}, [23, 61]),
        ("fifty", {}, [23]),
        ("run-for-it", {}, [134456]),
        ("farkle", {}, [234466]),
        ("three-or-more", {}, [12345]),
        ("first-to-zero", {"start": 5}, [66]),
        ("beat-that", {}, [44]),
        ("dice-wars", {"together": True}, [45]),
        ("make-10", {}, [3, "skip"]),
    ],
)
def test_what_teaches_nothing_asks_nothing(id, options, actions):
    assert play(id, *actions, **options).question() is None


@pytest.mark.parametrize(
    ("id", "actions", "sum", "answer"),
    [
        ("make-10", [3, 1, 4], "7 + (10 − 4) = ▢", 13),
        ("martinetti", [125], "23 − … = ▢", 20),
        ("first-to-100", [23, 64], "5 + 6 + 4 + ▢ = 100", 85),
        ("first-to-zero", [45], "▢ + 4 + 5 = 100", 91),
        ("dice-wars", [12, 65], "(6 + 5) − (1 + 2) = ▢", 8),
        ("shut-the-box", [35], "45 − (3 + 5) = ▢", 37),
        ("four-in-a-row", [35], "▢ ÷ 7 = 3 + 5", 56),
    ],
)
def test_stretch_asks_for_the_new_total_or_a_missing_number(id, actions, sum, answer):
    question = play(id, *actions).question("stretch")
    assert (question.sum, question.answer) == (sum, answer)


def test_the_right_choice_is_not_always_in_the_same_place():
    questions = [game.question("support") for _, game in throws("knock-out")]
    places = Counter([c["value"] for c in each.shown()["choices"]].index(each.answer) for each in questions)
    assert min(places[place] for place in range(3)) > len(questions) / 5


@pytest.mark.parametrize(
    ("id", "actions", "level", "given", "missed"),
    [
        ("first-to-100", [23, 64], "core", 10, ["5 + 10"]),
        ("first-to-100", [23, 64], "core", 14, ["6 + 4", "5 + 10"]),
        ("first-to-100", [23, 64], "stretch", 15, ["15 + 85"]),
        ("make-10", [3, 1, 4], "stretch", 6, ["7 + 6"]),
        ("make-10", [3], "core", 10, ["3 + 7"]),
    ],
)
def test_a_wrong_answer_does_not_count_against_a_fact_that_the_child_got_past(id, actions, level, given, missed):
    assert play(id, *actions).question(level).judge(given).missed == missed


def test_the_picture_and_the_hint_fit_the_game():
    def pictures(*game, **options):
        ask = play(*game, **options).question().ask()
        return ask["view"][0], ask["hint"]["view"][-1]

    def line(start, hops, end=None):
        return {"kind": "line", "start": start, "hops": hops, "end": end}

    assert pictures("make-10", 34, dice=2) == ({"kind": "frame", "size": 10, "filled": 7}, line(7, [], 10))
    assert pictures("block-out", 35) == ({"kind": "array", "rows": 3, "columns": 5}, line(0, [5, 5, 5]))
    assert pictures("going-to-boston", 152, 11, 3, scoring="multiply")[0] == {"kind": "array", "rows": 3, "columns": 6}
    assert pictures("knock-out", 56)[0]["groups"][0]["dice"] == [5, 6]
    assert pictures("knock-out", 56)[1] == line(6, [5])
    assert pictures("first-to-zero", 45)[1] == line(100, [-4, -5])


@pytest.mark.parametrize(
    ("id", "throws", "rule"),
    [
        ("fifty", [44], "4 or 5 scores 5"),
        ("three-or-more", [44123, 441], "four scores 6"),
        ("farkle", [223465], "a 5 scores 50"),
        ("farkle", [222244], "four and a pair: 1500"),
    ],
)
def test_a_hint_gives_the_scoring_rule_that_the_answer_needs(id, throws, rule):
    assert rule in str(play(id, *throws).question().hint)


def test_of_forty_players_the_winner_is_among_a_few_names():
    game = play("dice-wars", *[12] * 20, 66, *[13] * 19, players=[f"P{n}" for n in range(40)])
    assert (game.question().answer, len(game.question().choices)) == (20, 6)

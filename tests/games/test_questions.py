"""Every question has a right answer and a hint, and gives nothing away."""

import json
import random
import re

import pytest

from companion.games.actions import roll
from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.games.questions import Skill
from tests.games.playing import play
from tests.games.variations import variations

THROWS_FOR_EACH_GAME = 150  # in whole or part games, shared among its variations


def throws(id):
    """The game before each throw of some lessons, with the games that several possible throws would lead to."""
    rng, starts = random.Random(id), list(variations(id))
    for start in starts * (1 + 8 // len(starts)):
        size = len(start.players) + rng.choice([0, 0, 4]) * (not start.is_thrown_together())
        game = new_game(id, list("ABCDEFGH"[:size]), start.options)
        for _ in range(max(4, THROWS_FOR_EACH_GAME // max(8, len(starts)))):
            if game.over:
                break
            action = next_action(game, lambda: rng.randint(1, 6))
            if action.kind == "roll":
                others = [roll(*[rng.randint(1, 6)] * game.dice), roll(*rng.sample(range(1, 7), game.dice))]
                yield game, [game.after(throw) for throw in (action, *others)]
            game.play(action)


def shown(last):
    """What the class sees before it answers, less the numbers, which are the dice."""
    return last["ask"] and (re.sub(r"\d+", "#", last["question"]), last["ask"]["kind"], last["ask"]["choices"])


def check(ask, game):
    assert json.loads(json.dumps(ask)) == ask
    assert ask["answer"] in ask["accepted"]
    assert min(ask["accepted"]) >= 0
    assert ask["skill"] in (*game.about.skills, Skill.MATCHING)
    assert all(re.fullmatch(r"\d+ [+−×] \d+", fact) for fact in ask["facts"])
    assert bool(ask["choices"]) == (ask["kind"] == "player")
    assert not ask["choices"] or ask["answer"] in [choice["value"] for choice in ask["choices"]]
    assert ask["hint"]["text"] and "=" not in json.dumps(ask["hint"])
    assert {piece["kind"] for piece in ask["hint"]["view"]} <= {"frame", "groups", "array"}


@pytest.mark.parametrize("id", all_games())
def test_with_any_options_a_question_can_be_answered_and_reads_alike_whatever_was_thrown(id):
    asked = stated = 0
    for before, futures in throws(id):
        rules = [*before.how_to_play(), *before.rulings()]
        known = set(re.findall(r"\d+", json.dumps([before.view(), before.scores, rules])))
        for game in futures:
            last, ask = game.last, game.last["ask"]
            assert shown(last) == shown(futures[0].last)
            assert bool(last["question"]) == bool(ask)
            if ask:
                check(ask, game)
                asked += 1
                words = f"{last['question']} {ask['hint']['text']}"
                stated += str(ask["answer"]) in set(re.findall(r"\d+", words)) - known - set(map(str, last["dice"]))
    assert asked > 20
    assert not stated


ANSWERS = {  # worked out from what the throw did, and not from the question
    "martinetti": lambda before, game: game.scores[before.turn],
    "make-10": lambda before, game: game.scores[before.turn] - before.scores[before.turn],
    "block-out": lambda before, game: game.last["dice"][0] * game.last["dice"][1],
    "first-to-100": lambda before, game: (
        sum(game.sums) or max(0, game.scores[before.turn] - before.scores[before.turn])
    ),
    "beat-that": lambda before, game: game.view()[1]["throws"][-1]["value"],
}
ANSWERS |= dict.fromkeys(["first-to-zero", "fifty", "knock-out", "going-somewhere"], ANSWERS["martinetti"])
ANSWERS |= dict.fromkeys(["going-to-boston", "passage", "run-for-it"], ANSWERS["make-10"])


@pytest.mark.parametrize("id", ANSWERS)
def test_the_answer_is_what_the_throw_did(id):
    for before, futures in throws(id):
        assert all(game.last["ask"]["answer"] == ANSWERS[id](before, game) for game in futures if game.last["ask"])


@pytest.mark.parametrize(
    ("id", "options", "actions", "accepted", "skill", "facts"),
    [
        ("make-10", {}, [3], [7], "addition", ["3 + 7"]),
        ("make-10", {"dice": 2}, [65], [1], "subtraction", ["6 + 5", "11 − 1"]),
        ("martinetti", {}, [125], [3], "addition", ["1 + 2"]),
        ("martinetti", {}, [234], [0], "addition", []),
        ("first-to-100", {}, [23, 64], [15], "addition", ["6 + 4", "5 + 10"]),
        ("first-to-100", {}, [23, 61], [0], "matching", []),
        ("first-to-zero", {"start": 5}, [66], [0], "subtraction", ["6 + 6"]),
        ("going-to-boston", {"scoring": "multiply"}, [152, 11, 3], [18], "multiplication", ["5 + 1", "6 × 3"]),
        ("dice-wars", {}, [45], [9], "addition", ["4 + 5"]),
        ("dice-wars", {"mode": "difference"}, [26], [4], "subtraction", ["6 − 2"]),
        ("dice-wars", {"doubles": True}, [65, 11], [1], "comparing", []),
        ("dice-wars", {}, [45, 63], [2], "comparing", []),
        ("dice-wars", {}, ["skip", 63], [9], "addition", ["6 + 3"]),
        ("three-or-more", {}, [22551], [2], "matching", []),
        ("three-or-more", {}, [12345], [0, 1], "matching", []),
        ("three-or-more", {}, [44123, 441], [6], "matching", []),
    ],
)
def test_answers_skills_and_facts(id, options, actions, accepted, skill, facts):
    ask = play(id, *actions, **options).last["ask"]
    assert (ask["accepted"], ask["skill"], ask["facts"]) == (accepted, skill, facts)


def test_the_hint_fits_the_game():
    def picture(*game, **options):
        return play(*game, **options).last["ask"]["hint"]["view"][0]

    assert picture("make-10", 34, dice=2) == {"kind": "frame", "size": 10, "filled": 7}
    assert picture("block-out", 35) == {"kind": "array", "rows": 3, "columns": 5}
    assert picture("going-to-boston", 152, 11, 3, scoring="multiply") == {"kind": "array", "rows": 3, "columns": 6}
    assert picture("knock-out", 65)["groups"][0]["dice"] == [6, 5]


@pytest.mark.parametrize(
    ("id", "throws", "rule"),
    [
        ("knock-out", [34], "number is 7"),
        ("fifty", [44], "other doubles 5"),
        ("three-or-more", [44123, 441], "four score 6"),
        ("farkle", [123335], "a 5 scores 50"),
        ("farkle", [222244], "four and a pair: 1500"),
    ],
)
def test_a_hint_gives_the_scoring_rule_that_the_answer_needs(id, throws, rule):
    assert rule in play(id, *throws).last["ask"]["hint"]["text"]


@pytest.mark.parametrize(("start", "throw", "accepted"), [(10, 156, [13]), (13, 155, [10, 14]), (15, 111, [9, 15])])
def test_on_the_way_back_martinetti_takes_the_printed_number_unless_it_could_be_another_space(start, throw, accepted):
    game = play("martinetti")
    game.scores[0] = start
    assert game.after(roll(*map(int, str(throw)))).last["ask"]["accepted"] == accepted


def test_of_forty_players_the_winner_is_among_a_few_names():
    game = play("dice-wars", *[12] * 20, 66, *[13] * 19, players=[f"P{n}" for n in range(40)])
    assert (game.last["ask"]["answer"], len(game.last["ask"]["choices"])) == (20, 6)

"""The rules that are shown must be those that are played, whatever the options."""

import re

import pytest

from companion.games.catalogue import all_games, new_game
from companion.games.explained import described, explained, with_options
from tests.games.playing import after, english, play
from tests.games.variations import variations

every_game = pytest.mark.parametrize("id", all_games())


@every_game
def test_each_set_of_options_has_its_own_rules_and_an_example_that_the_engine_plays(id):
    seen = set()
    for game in variations(id):
        rules = english(explained(game))
        on_paper = " ".join(rules["how_to_play"] + english(game.rulings()))
        same_game = (game.options.get("dice"), game.options.get("mode")) == (1, "largest")  # as with "sum"
        assert same_game or on_paper not in seen, game.options
        seen.add(on_paper)
        assert not re.search(r"camera|picture|\bkey\b|\btap\b|None|\{|  | \.|[?!.]\.", f"{on_paper} {rules['example']}")

        example = rules["example_play"]
        played = new_game(id, example["players"], example["options"])
        assert played.options == game.options
        for action, line in zip(example["actions"], rules["example_lines"], strict=True):
            played = after(played, action)
            own_words = (move := played.move(*action)) and not move.told
            told = english([played.last["result"], *([] if own_words else played.last["working"])])
            assert all(each in line["text"] for each in told)


@pytest.mark.parametrize(
    ("id", "options", "said", "not_said"),
    [
        ("going-to-boston", {"scoring": "multiply"}, "(5 + 1) × 3 = 18", "Add the dice"),
        ("going-to-boston", {"scoring": "best"}, "(1 + 3) × 5 = 20", "= 9"),
        ("going-to-boston", {"scoring": "difference", "dice": 2}, "5 − 3 = 2", "three"),
        ("dice-wars", {"mode": "difference"}, "6 − 2 = 4. Bo takes 1 counter", "Add"),
        ("dice-wars", {"doubles": True}, "Bo takes 2 counters", "Ada takes"),
        ("dice-wars", {"dice": 1}, "throws 1 die.", "double"),
        ("first-to-zero", {"subtract_last": False}, "Safe on 91", "87"),
        ("martinetti", {"reuse": False}, "Hop to 2", "3 = 1 + 2"),
        ("martinetti", {"return_trip": False}, "first to reach 12 wins", "back"),
        ("martinetti", {}, "get back to 1", "throw again"),
        ("make-10", {}, "3 + 7 = 10", "take away"),
        ("knock-out", {"number": 8, "rounds": 4}, "8 is the knock-out number", "100"),
        ("knock-out", {"number": [6, 7, 8]}, "6 is the knock-out number", "number is 6"),
        ("going-somewhere", {"mode": "largest", "distance": "1,000"}, "1000 − 32 = 968", "add"),
        ("fifty", {"target": 5}, "Score 5. Ada wins!", "Bo throws"),
        ("farkle", {}, "split in the way that scores most", "A 1: 100"),
        ("farkle", {}, "Holding counts every scoring die", "a 1: 100"),
        ("place-it", {"decimals": 1, "digits": 3, "goal": "smallest"}, "Ada wins the round with 56.2", "largest"),
    ],
)
def test_what_the_rules_say(id, options, said, not_said):
    rules = english(explained(with_options(all_games()[id], options)))
    text = " ".join([*rules["how_to_play"], rules["example"], *rules["rulings"]])
    assert said in text
    assert not_said not in text


def test_a_game_in_play_is_explained_from_its_start():
    assert explained(play("first-to-100", 66, "hold", 45, players="XYZ")) == explained(play("first-to-100"))


def test_the_catalogue_finds_games_by_skill_and_age():
    entries = [described(kind) for kind in all_games().values()]
    games = {"addition": "martinetti", "subtraction": "first-to-zero", "multiplication": "block-out"}
    for skill, id in (games | {"times tables": "four-in-a-row", "decimals": "place-it"}).items():
        assert id in [entry["id"] for entry in entries if skill in entry["skills"]]
    assert all(entry["skills"] and 4 <= entry["ages"][0] < entry["ages"][1] for entry in entries)

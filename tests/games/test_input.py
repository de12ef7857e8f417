"""Names, distances, options and actions as people type them, and as nobody should."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.actions import PLAYS, parse_action
from companion.games.catalogue import action_types, all_games, new_game
from companion.games.names import MAX_NAME, parse_names
from companion.games.numbers import read_distance
from companion.games.typed import typed_game
from companion.messages import Illegal, Malformed
from tests.games.strategies import any_json, any_text

PARSERS = action_types(new_game("fifty", ["A"]))


@pytest.mark.parametrize(
    "typed",
    ["1250", "1,250", "1 250 km", "1\u202f250km", "1'250", " 1250 Miles ", "1,250.00", "１２５０", "١٢٥٠", "1250.0"],
)
def test_distances(typed):
    assert read_distance(typed) == 1250


@pytest.mark.parametrize("typed", ["1000", "1,000", " 1 000 ", "1\u202f000", "1'000", "１０００", "1000.0"])
def test_a_target_may_be_typed_as_a_distance_is(typed):
    assert new_game("fifty", ["A"], {"target": typed}).target == 1000


@pytest.mark.parametrize("typed", ["1.000", "10,0,0", "12.5", "-5", "1e3", "100,001", "9" * 5000, ""])
def test_an_unclear_target_is_refused(typed):
    with pytest.raises(Malformed, match="whole number from 1 to 100,000"):
        new_game("fifty", ["A"], {"target": typed})


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1.250", "could mean 1250 or about 1"),
        ("1,25", "not clearly a whole number"),
        ("12.5 km", "not clearly a whole number"),
        ("0,250", "not clearly a whole number"),
        ("12 50", "not clearly a whole number"),
        ("2k", "not a distance"),
        ("-5", "not a distance"),
        ("", "not a distance"),
    ],
)
def test_unclear_distances_get_a_message(typed, why):
    with pytest.raises(Malformed, match=why):
        read_distance(typed)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "1.250"),
        ("de", "1.250,00 Meilen"),
        ("es", "1.250 kilómetros"),
        ("fr", "1\u202f250 mètres"),
        ("fr", "1250"),
    ],
)
def test_a_number_is_read_by_the_rules_of_its_language(language, typed):
    assert new_game("going-somewhere", ["A"], {"distance": typed}, language=language).scores == [1250]


@pytest.mark.parametrize(("typed", "why"), [("1,250", "could mean 1250 or about 1"), ("2 Millionen", "not a distance")])
def test_a_decimal_comma_is_not_taken_for_thousands(typed, why):
    with pytest.raises(Malformed, match=why):
        read_distance(typed, "de")


@pytest.mark.parametrize(
    ("game", "options", "field"),
    [
        ("fifty", {"target": 0}, "options.target"),
        ("knock-out", {"number": [6, 9]}, "options.number[1]"),
        ("going-somewhere", {"distance": "far"}, "options.distance"),
        ("dice-wars", {"dice": 3, "doubles": True}, "options.doubles"),
        ("shut-the-box", {"tiles": 11}, "options.tiles"),
        ("place-it", {"digits": 2, "decimals": 2}, "options.decimals"),
    ],
)
def test_a_refused_option_names_its_field(game, options, field):
    with pytest.raises(Malformed) as refusal:
        new_game(game, ["A", "B"], options)
    assert refusal.value.field == field


def test_names_are_tidied_and_kept_apart():
    names = [" Ada \n B ", "ada b", "Zoe\u0308", "Zoë", "\u202eBo", "مهر\u200cناز"]
    assert parse_names(names, "Names", 9) == ["Ada B", "ada b (2)", "Zoë", "Zoë (2)", "Bo", "مهر\u200cناز"]


@pytest.mark.parametrize("players", [None, [], "Ada", [""], ["\u200b"], [1], ["x" * 61], ["x"] * 41])
def test_bad_players(players):
    with pytest.raises(Malformed):
        new_game("fifty", players)


@pytest.mark.parametrize(
    ("game", "option", "value"),
    [
        ("martinetti", "reuse=false", False),
        ("martinetti", "reuse = No", False),
        ("knock-out", "number=6,8", [6, 8]),
        ("knock-out", "number=[6, 8]", [6, 8]),
        ("knock-out", "rounds=none", None),
        ("going-somewhere", "distance=1,250", 1250),
        ("going-somewhere", "distance=12,000", 12000),
        ("going-somewhere", "distance=40,60", [40, 60]),
        ("going-somewhere", "distance=1,250 km; 300", [1250, 300]),
        ("going-somewhere", "place=[Oslo,Lima]", ["Oslo", "Lima"]),
        ("going-somewhere", "place=1066", "1066"),
    ],
)
def test_options_on_the_command_line(game, option, value):
    assert typed_game(game, ["Ada", "Bo"], [option]).options[option.split("=")[0].strip()] == value


def test_a_distance_that_could_be_a_list_gets_a_message():
    with pytest.raises(Malformed, match="one distance or one for each player"):
        typed_game("going-somewhere", ["Ada", "Bo"], ["distance=100,200"])


@given(st.lists(any_text, min_size=1, max_size=4))
def test_any_names_are_refused_or_come_out_safe_and_stable(names):
    with suppress(Malformed):
        parsed = parse_names(names * 2, "Names", 8)
        assert len(set(parsed)) == len(parsed)
        assert all(0 < len(name) <= MAX_NAME and name.encode() and "\n" not in name for name in parsed)
        assert parse_names(parsed, "Names", 8) == parsed


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(list(all_games())), st.data())
def test_any_option_is_refused_or_gives_a_playable_game(id, data):
    name = data.draw(st.sampled_from([option.name for option in all_games()[id].about.options]))
    value, names = data.draw(any_json), ["A", "B", "C"][: max(2, all_games()[id].about.min_players)]
    for start in (
        lambda: new_game(id, names, {name: value}),
        lambda: typed_game(id, names, [f"{name}={value}"]),
    ):
        try:
            game = start()
        except Malformed as error:
            assert str(error).encode().endswith(b".")
        else:
            assert new_game(id, names, json.loads(json.dumps(game.options))) == game
            assert game.after(parse_action({"roll": [2] * game.dice}, PLAYS)).last["result"]


@pytest.mark.parametrize("action", [{"skip": 1}, {"skip": False}, {"roll": [True]}, {"roll": [1.0]}, {"leave": "0"}])
def test_a_value_of_the_wrong_type_is_not_converted(action):
    with pytest.raises(Malformed):
        parse_action(action, PARSERS)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(list(all_games())), st.sampled_from(list(PARSERS)) | any_text, any_json)
def test_any_action_is_refused_with_a_sentence_or_played(id, kind, value):
    try:
        game = new_game(id, ["A", "B", "C"]).after(parse_action({kind: value}, PARSERS))
    except (Malformed, Illegal) as error:
        assert str(error).encode().endswith(b".")
    else:
        assert game.last["action"] == kind

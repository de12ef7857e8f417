"""What must hold in every game, with any options, whatever is done in the lesson."""

import json
import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.actions import Action
from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game, next_game, restored, saved
from companion.games.errors import Illegal, Malformed
from companion.games.options import Choice, Number, Switch
from companion.games.published import game_fields

every_game = pytest.mark.parametrize("id", all_games())


def any_start(id, rng):
    """Random options, small enough to finish soon."""
    while True:
        options = {}
        for option in all_games()[id].about.options:
            if isinstance(option, Switch):
                options[option.name] = rng.random() < 0.5
            elif isinstance(option, Choice):
                options[option.name] = rng.choice(list(option.choices))
            elif isinstance(option, Number) and rng.random() < 0.8:
                options[option.name] = rng.randint(option.least, min(option.most, option.least + 12))
        try:
            return new_game(id, [f"P{n}" for n in range(rng.choice([1, 2, 2, 3, 3, 5]))], options)
        except Malformed:
            continue


def any_action(game, rng):
    if rng.random() < 0.8:
        return next_action(game, lambda: rng.randint(1, 6))
    player = rng.randrange(len(game.players))
    place = {name: rng.randint(0, 6) for name in ("x", "y", "width", "height")}
    common = [
        Action("roll", [rng.randint(1, 6) for _ in range(rng.randint(1, 6))]),
        Action("hold"),
        Action("keep", rng.randint(1, 6)),
        Action(
            "place",
            place | ({"width": game.last["dice"][0], "height": game.last["dice"][-1]} if game.last["dice"] else {}),
        ),
        Action("skip"),
        Action("rename", {"player": player, "name": "P0"}),
        Action("pawn", {"player": player, "animal": rng.randrange(6)}),
        *game.choices()[:3],
    ]
    come_or_go = [Action("leave", player), Action("join", {"name": f"P{rng.randrange(8)}"})]
    return rng.choice(common * 4 + come_or_go * 3 + [Action("last_round"), Action("finish")])


def check(game):
    json.dumps([game_fields(game), game.how_to_play()], allow_nan=False)
    assert restored(json.loads(json.dumps(saved(game)))) == game
    assert min(game.scores) >= 0
    assert len(set(game.players)) == len(set(game.pawns)) == len(game.players)
    assert bool(game.winners) == game.over
    assert set(game.winners) <= set(game.ranked())
    if not game.over:
        assert game.turn in game.playing
        assert game.dice or game.choices()
    if game.about.id == "martinetti":
        assert sum(game.chances()) == pytest.approx(1)
    if game.about.id == "dice-wars":
        assert sum(game.scores) == game.options["counters"] * len(game.players)
    if game.about.id == "block-out":
        cells = [cell for _, x, y, w, h in game.rectangles for cell in product(range(x, x + w), range(y, y + h))]
        assert len(cells) == len(set(cells)) == sum(game.scores)
        assert all(x < game.options["width"] and y < game.options["height"] for x, y in cells)


@every_game
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32))
def test_any_lesson_keeps_the_game_sound_and_replays_the_same(id, seed):
    rng = random.Random(seed)
    start = game = any_start(id, rng)
    played = []
    while not game.over and len(played) < 80:
        action, before = any_action(game, rng), json.dumps(saved(game))
        try:
            after = game.after(action)
        except Illegal:
            assert action not in game.choices()
            assert action.kind != "roll" or len(action.value) != game.dice
            continue
        finally:
            assert json.dumps(saved(game)) == before
        game = after
        played.append(action)
        check(game)
        assert game.last["result"]
    for action in json.loads(json.dumps(played)):
        start = start.after(Action(*action))
    assert start == game


@every_game
@pytest.mark.parametrize("players", [2, 40])
def test_the_automatic_player_finishes_the_short_game_and_a_rematch_starts(id, players):
    rng = random.Random(1)
    about = all_games()[id].about
    game = new_game(id, [f"P{n}" for n in range(max(players, about.min_players))], about.short)
    asked = False
    while not game.over:
        game.play(next_action(game, lambda: rng.randint(1, 6)))
        asked = asked or bool(game.last["question"])
    check(game)
    assert asked
    assert "win" in [fuss["kind"] for fuss in game.last["fuss"]]
    again = next_game(game)
    assert again.players == game.players[1:] + game.players[:1]
    assert again.options == game.options

"""What must hold in every game, with any options, whatever is done in the lesson."""

import json
import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.actions import Action
from companion.games.automatic import next_action, robot_action
from companion.games.catalogue import all_games, new_game, next_game, restored, retold, saved
from companion.games.options import Choice, Number, Switch
from companion.games.published import game_fields, last_fields
from companion.messages import Illegal, Malformed, dumps, loads
from tests.games.playing import english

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
        Action("seat", {"player": player, "id": f"P{rng.randrange(8)}"}),
        Action("shut", rng.sample(range(1, 10), 2)),
        Action("claim", {"x": place["x"], "y": place["y"]}),
        Action("put", {"player": player, "place": place["x"]}),
        Action(rng.choice(["sit", "stand"]), [player]),
        Action("pawn", {"player": player, "animal": rng.randrange(6)}),
        *game.choices()[:3],
    ]
    come_or_go = [Action("leave", player), Action("join", {"id": f"P{rng.randrange(8)}"})]
    return rng.choice(common * 4 + come_or_go * 3 + [Action("last_round"), Action("finish")])


def check(game):
    everyone = range(len(game.players))
    json.dumps(
        english([game_fields(game, everyone), last_fields(game, "stretch"), game.how_to_play()]), allow_nan=False
    )
    assert restored(loads(dumps(saved(game)))) == game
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


@pytest.mark.slow
@every_game
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32))
def test_any_lesson_keeps_the_game_sound_and_replays_the_same(id, seed):
    rng = random.Random(seed)
    start = game = any_start(id, rng)
    played = []
    while not game.over and len(played) < 80:
        action, before = any_action(game, rng), dumps(saved(game))
        try:
            after = game.after(action)
        except Illegal:
            assert action not in game.choices()
            assert action.kind != "roll" or len(action.value) != game.dice
            continue
        finally:
            assert dumps(saved(game)) == before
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
    size = min(max(players, about.min_players), about.max_players)
    game = new_game(id, [f"P{n}" for n in range(size)], about.short)
    asked = False
    while not game.over:
        game.play(next_action(game, lambda: rng.randint(1, 6)))
        asked = asked or bool(game.question())
    check(game)
    assert asked
    assert "win" in [fuss["kind"] for fuss in game.last["fuss"]]
    again = next_game(game)
    assert again.players == game.players[1:] + game.players[:1]
    assert again.options == game.options


@every_game
def test_a_robot_plays_its_own_seat_to_the_end_and_never_a_childs(id):
    rng = random.Random(2)
    game, made = new_game(id, list("ABC"), all_games()[id].about.short), 0
    while not game.over:
        if action := robot_action(game, [1], lambda: rng.randint(1, 6)):
            assert game.turn == 1 if action.kind == "roll" else game.is_own_move(1, action)
            assert not game.is_own_move(0, action)
            made += 1
        else:
            assert game.turn != 1
            action = next_action(game, lambda: rng.randint(1, 6))
        game = game.after(action)
    assert made
    assert robot_action(game, [0, 1, 2], lambda: 1) is None


@every_game
def test_a_step_saved_with_finished_sentences_is_told_anew(id):
    rng = random.Random(3)
    before = new_game(id, list("ABC"))
    while not before.over and sum(before.turns) < 5:
        action = next_action(before, lambda: rng.randint(1, 6))
        game = before.after(action)
        old = saved(game) | {"fields": vars(game) | {"last": {"result": "Ada wins"}}}
        assert retold(old, before, action) == game
        before = game


def test_a_step_that_the_rules_now_refuse_keeps_its_scores_and_dice_and_asks_nothing():
    before = new_game("make-10", ["A"])
    game = retold(saved(before.after(Action("roll", [3]))), before, Action("roll", [3, 4]))
    assert (game.scores, game.last["dice"], game.question()) == ([7], [3, 4], None)

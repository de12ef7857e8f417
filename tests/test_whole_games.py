"""Every game played to its end by staged dice, through the real reader, throw logic and table.

The same dice are played straight into the rules beside it, and the two must agree after every throw.
"""

import random
from itertools import chain

import pytest

from companion.camera.demo.stage import Stage
from companion.games.actions import Action
from companion.games.catalogue import all_games, new_game
from companion.pipeline.watcher import TableWatcher

SHORT = {
    "martinetti": {"return_trip": False},
    "make-10": {"rounds": 2},
    "block-out": {"width": 6, "height": 6},
    "first-to-100": {"target": 30},
    "first-to-zero": {"start": 25},
    "dice-wars": {"counters": 2, "rounds": 3},
    "going-to-boston": {"target": 16},
    "passage": {"target": 1},
    "run-for-it": {"target": 15},
    "fifty": {"target": 5},
    "knock-out": {"rounds": 2},
    "three-or-more": {"rounds": 1},
    "beat-that": {"rounds": 2, "dice": 4},
    "going-somewhere": {"distance": 70, "mode": "largest"},
}
KEEPERS = ("going-to-boston", "three-or-more")
CASES = [
    pytest.param(game, options, keeping, id=f"{game}, kept dice {keeping}" if game in KEEPERS else game)
    for game, options in SHORT.items()
    for keeping in (("stay", "are slid aside", "are taken away") if game in KEEPERS else ("stay",))
] + [pytest.param("dice-wars", {"counters": 1, "together": True}, "stay", id="dice-wars together")]


class Players:
    def __init__(self, table, keeping="stay"):
        self.table, self.keeping, self.stage = table, keeping, Stage(seed=5, fps=10)
        self.watcher = TableWatcher(table)
        self.watch(self.stage.wait(0.3))

    def watch(self, *scripts):
        for frame in chain(*scripts):
            self.watcher.see(frame.picture, frame.time)
        assert self.table.state()["table"]["doubt"] is None

    def throw(self, dice, keep=()):
        stage = self.stage
        kept = [] if self.keeping == "are taken away" else stage.showing(keep)
        if self.keeping == "are slid aside":
            self.watch(stage.slide([(die, (605, 60 + 70 * k)) for k, die in enumerate(kept) if die.at[0] < 600]))
        self.watch(stage.collect([die for die in stage.dice if die not in kept]), stage.throw(dice), stage.wait(0.6))


def short_script(start):
    """The actions of the first seeded game that is short but shows something, and keeps dice if it can."""
    for seed in range(5000):
        rng, game, actions, kept = random.Random(seed), start, [], False
        while not game.over and len(actions) < 10:
            actions.append(game.advice() or Action("roll", [rng.randint(1, 6) for _ in range(game.dice)]))
            game = game.after(actions[-1])
            kept |= bool(game.kept())
        if game.over and len(actions) >= 3 and kept == (start.about.id in KEEPERS):
            return actions
    raise AssertionError("no short game")


def test_every_game_is_played_here():
    assert set(SHORT) == set(all_games())


@pytest.mark.parametrize(("name", "options", "keeping"), CASES)
def test_a_whole_game_under_the_camera(table, name, options, keeping):
    game = new_game(name, ["Ada", "Bo"], options)
    table.start(game)
    players, in_hand = Players(table, keeping), []
    for action in short_script(game):
        keep, game = game.kept(), game.after(action)
        if action.kind == "roll":
            in_hand += action.value
            if len(in_hand) < table.wanted().dice:
                continue  # two who throw together
            players.throw(in_hand, keep)
            in_hand = []
        elif action.kind == "place" and not game.over:
            continue  # the next throw accepts it
        else:
            table.act("current", {action.kind: action.value})
        assert table.state()["scores"] == game.scores
    assert table.state()["winners"] == game.winners != []


def test_the_pair_left_on_the_table_is_the_pair_kept(table):
    table.start(new_game("three-or-more", ["Ada"], {"rounds": 1}))
    players = Players(table)
    players.throw([2, 2, 5, 5, 1])
    players.throw([2, 2, 6], keep=[2, 2])
    assert table.state()["scores"] == [6]

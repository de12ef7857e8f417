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
from tests.throws.room import Room, shared_reader

pytestmark = pytest.mark.slow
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
    "skunk": {"rounds": 1},
    "shut-the-box": {"rounds": 1},
    "four-in-a-row": {"line": 3},
    "place-it": {"rounds": 1, "digits": 3},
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
        self.watcher = TableWatcher(table, shared_reader())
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
    assert {*SHORT, "farkle", "left-center-right"} == set(all_games())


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


@pytest.mark.parametrize("keeping", ["stay", "are slid aside", "are taken away"])
def test_farkle_needs_no_key_unless_a_die_may_be_out_of_sight(table, keeping):
    room = Room(table, game=new_game("farkle", ["Ada", "Bo"], {"target": 1000}))
    stage, questions = room.stage, 0
    room.watch(then=0.3)
    for keep, dice, scores in [
        ([], [1, 1, 5, 2, 3, 4], [0, 0]),
        ([1, 1], [5, 5, 5, 2], [0, 0]),  # four dice say that the 5 was not kept
        ([], [2, 3, 4, 4, 6, 6], [700, 0]),  # six say that Ada held
        ([], [1, 2, 3, 3, 3, 4], [700, 0]),
        ([1, 3, 3, 3], [5, 6], [700, 0]),
        ([], [2, 2, 3, 3, 4, 6], [1150, 0]),
    ]:
        kept = [] if keeping == "are taken away" else stage.showing(keep)
        aside = [(die, (605, 60 + 70 * k)) for k, die in enumerate(kept) if keeping == "are slid aside"]
        room.watch(stage.slide(aside), stage.collect([die for die in stage.dice if die not in kept]), then=0)
        played = room.watch(stage.throw(dice)) or room.watch(then=1.8)
        if room.doubt:
            played, questions = room.press("accept"), questions + 1
        assert (played, table.state()["scores"]) == ([tuple(dice)], scores)
    assert (table.state()["winners"], questions) == ([0], keeping == "are taken away")


def test_a_farkle_die_that_rolls_out_of_view_is_not_taken_for_one_set_aside(table):
    room = Room(table, game=new_game("farkle", ["Ada", "Bo"]))
    stage = room.stage
    room.watch(stage.wait(0.3), stage.throw([1, 1, 1, 5, 2, 3]), stage.wait(0.5), stage.collect())
    doubt = room.asked(stage.throw([2, 3, 4, 4, 6, 6], [*stage.free_places(5), (900, 100)]), then=2.3)
    assert doubt["text"] == "I see 5 dice. Is that all that were thrown?"
    assert [sorted(dice) for dice in room.played(stage.throw([6]))] == [[2, 3, 4, 4, 6, 6]]
    assert table.state()["scores"] == [1050, 0]


def test_left_center_right_with_the_unused_dice_left_in_view(table):
    room = Room(table, game=new_game("left-center-right", ["Ada", "Bo", "Cy"]))
    stage = room.stage
    room.watch(stage.wait(0.3), stage.throw([4, 5, 2]))
    for dice, chips in [
        ([5, 5, 5], [1, 1, 3]),
        ([5, 5, 1], [1, 1, 1]),
        ([4], [0, 2, 1]),
        ([5, 3], [0, 1, 1]),
        ([6], [0, 2, 0]),
    ]:
        assert room.played(stage.collect(stage.dice[: len(dice)]), stage.throw(dice)) == [tuple(dice)]
        assert table.state()["scores"] == chips
    assert table.state()["winners"] == [1]


def test_typing_the_sixth_farkle_die_completes_five_that_are_no_legal_throw(table):
    room = Room(table, game=new_game("farkle", ["Ada", "Bo"]))
    stage = room.stage
    room.watch(stage.wait(0.3), stage.throw([5, 5, 5, 2, 3, 4]), stage.wait(0.5), stage.collect())
    room.press("throw", [1, 1, 2])
    assert room.played(stage.throw([2, 3, 4, 4, 6])) == []
    assert (room.progress["message"], table.state()["table"]["wanted"]) == ("I see 5 of 6 dice", 6)
    assert room.press("throw", [6]) == [(2, 3, 4, 4, 6, 6)]
    assert table.state()["scores"] == [700, 0]

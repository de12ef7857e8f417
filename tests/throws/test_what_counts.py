"""The manual's table of what counts as a throw, row by row, from frames to the game."""

from dataclasses import replace
from functools import partial
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from benchmarks.children import Children
from companion.games.catalogue import new_game
from companion.throws.collector import INTERRUPTED, UNREAD
from companion.throws.observer import DiceObserver
from companion.throws.settings import DEFAULTS
from companion.vision.networks import Networks
from companion.vision.reader import DiceReader
from tests.throws.room import OTHER_ROW, ROW, Room, stage_on

pytestmark = pytest.mark.slow


@pytest.fixture
def room(table):
    room = Room(table)
    room.watch(then=0.3)
    return room


@pytest.fixture
def thrown(room):
    """A room in which 1 2 5 has been thrown and played."""
    assert room.played(room.stage.throw([1, 2, 5], ROW)) == [(1, 2, 5)]
    return room


def test_a_throw_counts_once_and_a_still_picture_is_not_searched(thrown, monkeypatch):
    thrown.watch(then=DEFAULTS.sweep_interval_s)
    monkeypatch.setattr(DiceReader, "find", lambda *_: pytest.fail("the finder ran"))
    assert thrown.played(then=DEFAULTS.sweep_interval_s + 1) == []
    assert thrown.progress == {"message": "Throw 3 dice", "landed": (), "lying": ()}
    assert not thrown.watcher.busy


@pytest.mark.parametrize("fps", [5, 30])
def test_slow_and_fast_cameras_with_half_a_second_of_rest(table, fps):
    room = Room(table, stage=(stage := Children(seed=1, fps=fps)))
    assert room.played(stage.wait(0.4), stage.throw([6, 3, 4]), stage.wait(0.4), stage.collect()) == [(6, 3, 4)]


def test_a_browser_that_sends_few_frames_of_a_still_picture(thrown):
    stage = thrown.stage

    def still():
        return islice(stage.wait(4), 19, None, 20)

    assert thrown.played(still(), stage.collect(), still(), stage.throw([6, 6], ROW[:2]), stage.wait(0.5)) == []
    assert thrown.played(islice(stage.wait(2), 19, None), stage.throw([3], ROW[2:])) == [(6, 6, 3)]


def test_dice_that_turn_up_after_a_long_gap_are_only_offered(room):
    room.stage.put([3, 6, 2], ROW)
    room.stage.index += 50
    assert (room.played(), room.progress["lying"]) == ([], (3, 6, 2))


@pytest.mark.parametrize("places", [ROW, OTHER_ROW])
def test_the_same_values_thrown_again(thrown, places):
    assert thrown.played(thrown.stage.collect(), thrown.stage.throw([1, 2, 5], places)) == [(1, 2, 5)]


def test_the_same_values_after_the_surface_was_seen_empty(thrown):
    thrown.watch(thrown.stage.collect())
    thrown.stage.put([1, 2, 5], OTHER_ROW)
    assert thrown.played() == [(1, 2, 5)]


def test_the_same_values_not_seen_to_roll_or_leave_are_a_question(thrown):
    thrown.stage.dice.clear()
    thrown.stage.put([5, 1, 2], OTHER_ROW)
    assert "same as before" in thrown.asked()["text"]
    assert thrown.press("accept") == [(5, 1, 2)]


def test_one_die_from_under_a_hand_or_cup_is_a_question(table):
    room = Room(table, dice=1)
    assert room.asked(room.stage.wait(0.3), room.stage.cup([4]))["dice"] == (4,)


def test_two_dice_turned_over_under_one_hand_are_no_cup(table):
    room = Room(table, dice=2)
    assert room.played(room.stage.wait(0.3), room.stage.throw([1, 2], [(300, 200), (350, 230)])) == [(1, 2)]
    assert "Were they thrown?" in room.asked(room.stage.turn(room.stage.dice))["text"]


def test_dice_lying_at_start_up_take_one_key(table):
    room = Room(table)
    room.stage.put([3, 6, 2], ROW)
    assert (room.played(then=1), room.progress["lying"]) == ([], (3, 6, 2))
    assert room.press("forward") == [(3, 6, 2)]


@pytest.mark.parametrize("interruption", ["fault", "area", "turned device", "camera page", "new game"])
def test_the_last_scored_throw_is_never_offered_again(thrown, interruption):
    watcher = thrown.watcher
    match interruption:
        case "fault":
            watcher.stop()
        case "area":
            watcher.area = ((0, 0), (0.9, 0), (0.9, 1), (0, 1))
        case "turned device":
            for frame in thrown.stage.wait(0.5):
                watcher.see(np.rot90(frame.picture).copy(), frame.time)
        case "camera page":
            watcher.muted = True
            thrown.watch(then=0.1)
            watcher.muted = False
        case "new game":
            thrown.table.command({"restart": True})
            watcher.stop()
    assert (thrown.played(), thrown.progress["lying"]) == ([], ())
    assert thrown.table.state()["table"]["forward"] is None


def test_dice_put_down_for_the_camera_page_are_neither_played_nor_offered(room):
    room.watcher.muted = True
    assert room.played(room.stage.throw([3, 6, 2], ROW)) == []
    assert "not played" in room.progress["message"]
    room.watcher.muted = False
    assert (room.played(), room.progress["lying"]) == ([], ())
    assert room.played(room.stage.collect(), room.stage.throw([4, 1, 1])) == [(4, 1, 1)]


def test_a_fault_in_the_middle_of_a_throw_is_explained(room):
    room.watch(room.stage.throw([2, 6], ROW[:2]))
    room.watcher.stop()
    room.watch()
    assert room.progress["message"] == str(INTERRUPTED)


def test_dice_that_appear_when_the_lights_come_on(room):
    room.watch(room.stage.change_light(0.02))
    room.stage.put([3, 6, 2], ROW)
    assert room.played(room.stage.change_light(1)) == []


def gathered(stage):
    return stage.slide(list(zip(stage.dice, [(270, 300), (320, 300), (370, 305)], strict=True)), hidden=True)


@pytest.mark.parametrize(
    "disturbance",
    [
        pytest.param(lambda stage: stage.pass_hand(linger=3), id="a hand rests on a die"),
        pytest.param(lambda s: chain(s.pass_shadow(), s.change_light((0.7, 0.5, 0.4))), id="shadow and light"),
        pytest.param(lambda s: chain(s.change_light(0.02), s.wait(3), s.change_light(1)), id="a power cut"),
        pytest.param(lambda s: chain(s.bump((12, -9)), s.wait(1.2), s.bump((-48, 48))), id="bumps"),
        pytest.param(lambda s: s.slide(list(zip(s.dice, OTHER_ROW, strict=True))), id="all slid in view"),
        pytest.param(gathered, id="pushed together under the hand"),
        pytest.param(lambda s: chain(s.collect(), s.show_in_palm([6, 6, 3], 3)), id="held in a palm"),
        pytest.param(lambda s: chain(s.collect(), s.show_in_palm([6, 6, 3], 1.5, shake=True)), id="shaken"),
    ],
)
def test_no_throw(thrown, disturbance):
    stage = thrown.stage
    assert thrown.played(disturbance(stage), then=1.1) == []
    assert thrown.played(stage.collect(), stage.throw([5, 3, 1])) == [(5, 3, 1)]


def test_a_bump_that_puts_each_die_where_its_neighbour_lay(room):
    assert room.played(room.stage.throw([1, 2, 5], [(200, 200), (245, 245), (290, 290)])) == [(1, 2, 5)]
    assert room.played(room.stage.bump((-45, -45)), then=1.2) == []


def test_a_die_between_finger_and_thumb_is_nothing_until_it_is_let_go(table):
    room = Room(table, dice=1)
    room.watch(then=0.3)
    (die,) = room.stage.put([4], [(300, 150)])
    die.held, room.stage.scenery.hand = True, die.at + np.array([0, 4 * room.stage.edge])
    assert (room.played(then=2), room.progress["message"]) == ([], "Let go of the dice")
    room.stage.scenery.hand = None
    assert (room.played(then=1.2), room.progress["lying"]) == ([], (4,))


@pytest.mark.parametrize(("size", "edge", "values"), [((640, 480), 32, (1, 1, 1)), ((1280, 720), 20, (1, 2, 6))])
def test_white_dice_on_white_paper(table, size, edge, values):
    room = Room(table, stage=stage_on((222, 232, 235), size, edge))
    assert room.played(room.stage.wait(0.3), room.stage.throw(values), then=1) == [values]


def test_a_palm_over_wood(table):
    room = Room(table, stage=stage_on((90, 140, 185)))
    assert room.played(room.stage.wait(0.3), room.stage.show_in_palm([6, 6, 3], 1.3)) == []
    assert room.played(room.stage.throw([2, 3, 4])) == [(2, 3, 4)]


def test_dice_land_one_after_another_and_a_late_one_knocks_an_early_one(room):
    stage = room.stage
    assert room.played(stage.throw([3], ROW[:1]), stage.wait(2), stage.throw([6], ROW[2:])) == []
    assert [sorted(values) for values in room.played(stage.knock(stage.dice[0], 2, late=4))] == [[2, 4, 6]]


def test_a_spinning_die_is_waited_for(room):
    assert room.played(room.stage.throw([2, 3, 6], spin=1), then=0) == []
    assert room.played() == [(2, 3, 6)]


@pytest.mark.parametrize("completion", ["thrown", "typed"])
def test_a_die_rolls_out_of_view(room, completion):
    assert room.played(room.stage.throw([2, 6, 3], [*ROW[:2], (900, 100)])) == []
    assert room.progress == {"message": "I see 2 of 3 dice", "landed": (2, 6), "lying": ()}
    room.watch(room.stage.pass_hand(), then=4)
    played = room.played(room.stage.throw([4], ROW[2:])) if completion == "thrown" else room.press("throw", [4])
    assert played == [(2, 6, 4)]


def test_a_lone_die_is_no_part_of_a_full_throw_but_may_complete_a_short_one(room):
    stage = room.stage
    assert room.played(stage.throw([6], OTHER_ROW[:1]), stage.wait(1.5), stage.throw([1, 2, 3], ROW)) == [(1, 2, 3)]
    room.watch(stage.collect(), stage.throw([6], OTHER_ROW[:1]), then=4.5)
    doubt = room.asked(stage.throw([1, 2], ROW[1:]), then=2.2)
    assert (doubt["dice"], doubt["unsure"]) == ((6, 1, 2), (0,))


def test_a_late_die_that_knocks_a_played_one_over_offers_a_correction(thrown):
    doubt = thrown.asked(thrown.stage.knock(thrown.stage.dice[1], 6, late=3))
    assert (doubt["dice"], doubt["unsure"], doubt["corrects"]) == ((1, 6, 5), (1,), True)
    thrown.press("accept")
    assert thrown.table.state()["recent"][0]["dice"] == [1, 6, 5]


def test_dice_that_land_where_others_have_just_vanished_knocked_nothing(thrown):
    thrown.stage.dice.clear()  # taken too quickly for the hand to be seen
    nearby = [(x + 45, y + 20) for x, y in ROW]
    assert thrown.played(thrown.stage.wait(0.2), thrown.stage.throw([3, 4, 6], nearby)) == [(3, 4, 6)]


def test_spare_dice_chips_and_dice_outside_the_area_are_ignored(table):
    room = Room(table, dice=2)
    room.watcher.area = ((0, 0), (0.6, 0), (0.6, 1), (0, 1))
    room.stage.put([6], OTHER_ROW[:1])
    room.stage.scenery.add_chip(OTHER_ROW[1], (40, 40, 220))
    assert room.played(room.stage.wait(0.5), room.stage.throw([6, 2, 3], ROW)) == [(6, 2)]


def test_a_spare_die_is_remembered_under_a_hand_however_many_dice_have_come_and_gone(table, monkeypatch):
    forgetful = partial(DiceObserver, settings=replace(DEFAULTS, remembered_dice=3))
    monkeypatch.setattr("companion.pipeline.watcher.DiceObserver", forgetful)
    stage = (room := Room(table)).stage
    spare = stage.put([6], [(330, 400)])
    room.watch(then=2)
    assert room.played(stage.throw([1, 2, 3], ROW)) == [(1, 2, 3)]
    room.watch(stage.collect([die for die in stage.dice if die not in spare]), then=1.5)
    assert room.played(stage.throw([4, 5], ROW[::2]), then=3) == []


def test_a_thing_four_times_the_size_of_the_dice_is_no_die(table):
    room = Room(table, dice=1, stage=(stage := stage_on((78, 116, 44), edge=28)))
    assert room.played(stage.wait(0.3), stage.throw([3], ROW[:1])) == [(3,)]
    stage.scenery.props["floor"] = stage.scenery.kit.sprite(1, 0, 4 * stage.edge), np.array([420, 260])
    assert (room.played(then=7), room.progress["lying"]) == ([], ())


def test_too_many_dice_are_a_question_and_the_next_throw_waits_for_its_answer(room):
    doubt = room.asked(room.stage.throw([1, 2, 3, 4]))
    assert (len(doubt["dice"]), doubt["text"]) == (3, "I see 4 dice, but this throw is of 3 dice.")
    assert room.asked(room.stage.collect(), room.stage.throw([6, 5, 4]), then=0.5)["next"] == ([6, 5, 4],)
    assert room.press("accept") == [doubt["dice"], (6, 5, 4)]


def test_a_cocked_die_is_a_question_and_throwing_it_again_completes_the_throw(room):
    doubt = room.asked(room.stage.throw([3, 2, 5], ROW, cocked=1))
    assert (doubt["dice"][1:], doubt["unsure"]) == ((2, 5), (0,))
    assert room.played(room.stage.collect(room.stage.dice[:1]), room.stage.throw([6], OTHER_ROW[:1])) == [(6, 2, 5)]


def test_a_lone_cocked_die_is_a_question_once_a_flat_one_has_been_seen(table):
    room = Room(table, dice=1)
    assert room.played(room.stage.wait(0.3), room.stage.throw([4]), room.stage.wait(0.4), room.stage.collect()) == [
        (4,)
    ]
    assert room.asked(room.stage.throw([3], cocked=1))["unsure"] == (0,)


def test_a_doubtful_throw_that_is_picked_up_at_once_is_still_asked_about(room):
    stage = room.stage
    assert room.asked(stage.throw([3, 2, 5], ROW, cocked=1), stage.wait(0.3), stage.collect())["unsure"] == (0,)


def test_after_a_typed_throw_the_dice_that_lie_there_are_done_with(room):
    room.watch(room.stage.throw([2, 6], ROW[:2]))
    assert room.press("throw", [1, 1, 1]) == [(1, 1, 1)]
    assert room.played(room.stage.pass_hand(), room.stage.throw([4], ROW[2:])) == []
    assert room.progress["landed"] == (4,)


class Blind(DiceReader):
    left_of = 0

    def select(self, *args, **options):
        return [reading for reading in super().select(*args, **options) if reading.x > self.left_of]


@pytest.mark.parametrize(("left_of", "unsure"), [(200, (0,)), (640, (0, 1, 2))])
def test_dice_that_arrive_and_are_dismissed_are_asked_about(table, left_of, unsure):
    room = Room(table, reader=(reader := Blind()))
    reader.left_of = left_of
    doubt = room.asked(room.stage.wait(1), room.stage.throw([1, 2, 5], ROW), then=3)
    assert (doubt["dice"], doubt["unsure"]) == ((1, 2, 5), unsure)


def test_a_throw_that_cannot_be_read_is_not_lost_in_silence(table, monkeypatch):
    room = Room(table)
    monkeypatch.setattr(Networks, "find", lambda *_: [])
    room.watch(room.stage.wait(1), room.stage.throw([1, 2, 5], ROW), then=1.2)
    assert room.progress["message"] == str(UNREAD)


def test_a_die_with_numerals_is_explained(table):
    room = Room(table, dice=1)
    stage, face = room.stage, np.full((40, 40, 4), (200, 90, 30, 255), np.uint8)
    cv2.putText(face, "5", (9, 31), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (255, 255, 255, 255), 3, cv2.LINE_AA)
    room.watch(then=1)
    for step in range(7):
        stage.scenery.props["die"] = np.rot90(face, step).copy(), np.array([60 + 45 * step, 200])
        room.watch(then=0.1)
    assert room.watch(then=3.5) == []
    assert "not numerals" in (room.doubt["text"] if room.doubt else room.progress["message"])


def test_a_die_that_the_reader_loses_still_counts_while_it_looks_the_same(table):
    room = Room(table, dice=2, reader=(reader := Blind()))
    stage = room.stage
    room.watch(stage.wait(0.3), stage.throw([5], [(120, 150)]))
    reader.left_of = 200
    assert room.played(stage.change_light(0.7), stage.wait(0.6), stage.throw([3], [(500, 200)])) == [(5, 3)]


class HalfSighted(DiceReader):
    """Except from close by, it finds the lower half of a die, and takes that for a two."""

    def find(self, picture, scales, least):
        found = super().find(picture, scales, least)
        close = min(scales) > 0.6
        return found if close else [replace(c, y=c.y + 0.3 * c.edge, strength=0.45) for c in found if c.strength > 0.5]

    def classify(self, picture, found, look=0):
        two = {"probabilities": np.eye(7)[2], "hidden": 0}
        pairs = zip(found, super().classify(picture, found, look), strict=True)
        return [replace(r, x=c.x, y=c.y, edge=c.edge, **two) if c.strength == 0.45 else r for c, r in pairs]


def test_half_a_four_is_not_taken_for_a_two(table):
    room = Room(table, dice=1, reader=HalfSighted())
    room.watch(then=0.3)
    room.stage.put([4])
    assert (room.watch(then=1.5) or [room.doubt["dice"]]) == [(4,)]


@pytest.mark.parametrize("keeping", ["stays", "slid", "slid unseen", "taken"])
def test_only_the_thrown_dice_count_beside_a_kept_one_even_if_they_repeat_its_value(table, keeping):
    room = Room(table, game=new_game("going-to-boston", ["Ada", "Bo"]))
    stage = room.stage
    assert room.played(stage.wait(0.3), stage.throw([1, 2, 5], ROW)) == [(1, 2, 5)]
    one, two, five = stage.dice
    keep = {
        "stays": stage.wait(0.1),
        "slid": stage.slide([(five, (590, 60))]),
        "slid unseen": stage.slide([(five, (590, 330))], hidden=True),
        "taken": stage.collect([five]),
    }[keeping]
    assert room.played(keep, stage.collect([one, two]), stage.throw([5, 2], OTHER_ROW[:2])) == [(5, 2)]
    assert room.played(stage.slide([(stage.dice[-2], (500, 400))], hidden=keeping == "slid unseen"), then=1.2) == []


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 700, 3), (40, 30, 3)])
def test_tiny_pictures_are_survived(room, shape):
    noise = np.random.default_rng(0)
    for frame in range(8):
        room.watcher.see(noise.integers(0, 255, shape, np.uint8), 1 + frame / 10)
    assert room.news() == []


def test_clear_faces_that_the_finder_doubts_count_when_thrown_but_not_in_a_photo(room, monkeypatch):
    find = Networks.find
    monkeypatch.setattr(Networks, "find", lambda *a: [replace(c, strength=min(c.strength, 0.18)) for c in find(*a)])
    assert room.played(room.stage.throw([3, 4, 5], ROW), then=1.2) == [(3, 4, 5)]
    assert [die.sure for die in DiceReader().read(next(room.stage.wait(1)).picture)] == [False] * 3

"""Throws from the camera, and the keys that keep the person in charge."""

import pytest

from companion.games.errors import Illegal
from companion.table.camera_status import CameraStatus
from companion.throws.messages import Progress, Throw, Wanted


def test_the_camera_is_told_how_many_dice_to_wait_for(lesson, table):
    assert table.wanted().dice == 0
    lesson.start("going-to-boston", 152)
    assert (table.wanted().dice, table.wanted().kept) == (2, (5,))
    lesson.start("dice-wars", together=True, dice=3)
    assert table.wanted().dice == 6
    lesson.start("block-out", 35)
    assert (lesson.state["dice"], table.wanted().dice) == (0, 2)
    lesson.start("block-out", 66, width=6, height=6)
    assert table.wanted().dice == 0


@pytest.mark.parametrize("command", [{"throw": [1, 2]}, {"back": True}, {"paused": True}])
def test_a_throw_read_before_a_fresh_start_is_dropped(lesson, table, command):
    lesson.start("knock-out", 11)
    wanted = table.wanted()
    before = table.command(command)
    table.thrown(Throw((6, 6)), wanted)
    assert lesson.state == before


def test_a_throw_in_the_air_survives_a_hold_and_a_correction(lesson, table):
    lesson.start("first-to-100", 66)
    wanted = table.wanted()
    lesson.act({"correct": [6, 5]}, "hold")
    table.thrown(Throw((2, 3)), wanted)
    assert lesson.thrown == ["Ada 65", "Bo 23"]


@pytest.mark.parametrize("values", [(), (1,), (7, 1), (1, 2, 3)])
def test_an_impossible_throw_changes_nothing(lesson, table, values):
    table.thrown(Throw(values), Wanted(2))
    before = lesson.start("fifty")
    table.thrown(Throw(values), table.wanted())
    assert lesson.state == before


def test_a_doubtful_throw_is_accepted_corrected_replaced_or_dismissed(lesson):
    lesson.start("knock-out")
    state = lesson.throw(23, doubt="Cocked.", unsure=(1,))
    assert (state["scores"], state["table"]["doubt"]["text"]) == ([0, 0], "Cocked.")
    lesson.press("forward")
    for answer in (lambda: lesson.type(24), lambda: lesson.throw(66), lambda: lesson.press("back")):
        lesson.throw(23, doubt="Cocked.")
        assert answer()["table"]["doubt"] is None
    assert lesson.thrown == ["Ada 23", "Bo 24", "Ada 66"]


def test_a_doubtful_throw_outlives_a_correction_and_a_hold_before_it(lesson):
    lesson.start("first-to-100", 66)
    lesson.throw(23, doubt="Cocked.")
    lesson.act({"correct": [6, 5]}, "hold")
    lesson.press("accept")
    assert lesson.thrown == ["Ada 65", "Bo 23"]


def test_a_knocked_die_corrects_the_last_throw_only_when_that_throw_was_played(lesson):
    lesson.start("knock-out")
    lesson.throw(23)
    lesson.throw(26, doubt="Knocked.", corrects=True)
    lesson.press("accept")
    lesson.throw(11, doubt="Cocked.")
    lesson.throw(12, doubt="Knocked.", corrects=True)
    lesson.press("accept")
    assert lesson.thrown == ["Ada 26", "Bo 12"]
    lesson.act("undo")
    assert lesson.throw(13, doubt="Knocked.", corrects=True)["table"]["doubt"] is None


def test_dice_already_lying_are_accepted_once(lesson, table):
    table.progress(Progress("Throw 2 dice", lying=(2, 3)))
    assert lesson.start("knock-out")["table"]["forward"] == "accept"
    assert lesson.press("accept")["scores"] == [5, 0]
    table.progress(Progress("Watching the dice"))
    table.progress(Progress("Throw 2 dice", lying=(3, 2)))
    with pytest.raises(Illegal, match="no dice to accept"):
        lesson.press("accept")


def test_typing_completes_a_partial_throw_or_replaces_it(lesson, table):
    lesson.start("martinetti")
    table.progress(Progress("I see 2 of 3 dice", landed=(1, 2)))
    assert lesson.type(5)["table"]["progress"]["landed"] == ()
    table.progress(Progress("I see 2 of 3 dice", landed=(1, 2)))
    lesson.type(666)
    assert lesson.thrown == ["Ada 125", "Bo 666"]


def test_a_partial_throw_of_two_players_asks_whose_dice_are_whose(lesson, table):
    lesson.start("dice-wars", together=True)
    table.progress(Progress(landed=(1, 2, 3)))
    assert lesson.type(6)["table"]["doubt"]["dice"] == (1, 2, 3, 6)
    assert lesson.type(6123)["scores"] == [6, 4]


def test_a_pause_explains_throws_without_playing_them_but_never_holds_back_the_api(lesson):
    lesson.start("martinetti")
    lesson.press("paused")
    assert lesson.throw(125)["table"]["practice"]["result"] == "3 steps, to 3"
    assert (lesson.type(123)["revision"], lesson.act(125)["scores"]) == (0, [3, 0])
    assert lesson.press("paused", False)["table"]["practice"] is None
    assert lesson.throw(123)["scores"] == [3, 6]


def test_the_next_throw_accepts_the_rectangle_where_it_has_been_moved(lesson):
    lesson.start("block-out", 35)
    moved = lesson.press("move", {"x": 99, "y": 2, "width": 3, "height": 5})["table"]["placing"]
    assert moved == {"x": 17, "y": 2, "width": 3, "height": 5, "fits": True}
    state = lesson.throw(35)
    assert state["view"][0]["rectangles"] == [{"player": 0, "x": 17, "y": 2, "width": 3, "height": 5}]
    assert not lesson.press("move", {"x": 16, "y": 2, "width": 3, "height": 5})["table"]["placing"]["fits"]
    with pytest.raises(Illegal, match="free squares"):
        lesson.press("forward")
    assert lesson.throw(11)["view"][0]["rectangles"][1] == {"player": 1, "x": 0, "y": 0, "width": 5, "height": 3}
    assert lesson.press("forward")["scores"] == [16, 15]


@pytest.mark.parametrize(("stayed", "score"), [((2, 2), 6), ((5, 5), 0), ((), 0), ((2, 2, 5, 5), 0)])
def test_the_pair_left_on_the_table_is_the_pair_kept(lesson, stayed, score):
    lesson.start("three-or-more", 22551)
    assert lesson.throw(226, stayed=stayed)["scores"] == [score, 0]


def test_a_clicker_holds_and_undoes(lesson):
    lesson.start("first-to-100", 66)
    assert lesson.press("forward")["scores"] == [12, 0]
    with pytest.raises(Illegal, match="nothing to reveal"):
        lesson.press("forward")
    assert lesson.press("back")["scores"] == [0, 0]


def test_a_real_camera_gets_a_game_and_its_status_is_published_once(table):
    listener = table.broadcast.listen(1)
    for _ in range(3):
        table.camera(CameraStatus("Webcam", "live"))
        table.progress(Progress())
    assert (table.state()["game"], table.wanted().dice) == ("martinetti", 3)
    assert len(listener.unread) == 2

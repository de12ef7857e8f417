"""Throws from the camera, and the keys that keep the person in charge."""

import pytest

from companion.games.published import game_fields
from companion.messages import Illegal, Malformed
from companion.table import position
from companion.table.camera_status import CameraStatus
from companion.throws.events import How
from tests.lesson import Lesson, close_table, open_table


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


@pytest.mark.parametrize(
    "command", [{"throw": [1, 2]}, {"back": True}, {"act": {"skip": True}}, {"act": {"roll": [1, 2]}}, {"paused": True}]
)
def test_a_partial_throw_is_done_with_when_the_game_moves_on_without_it(lesson, table, command):
    lesson.start("knock-out", 11)
    lesson.throw(6)
    table.command(command)
    lesson.press("paused", False)
    before = lesson.thrown
    lesson.camera.land([5])
    lesson.camera.wait(3)
    assert (lesson.thrown, lesson.state["table"]["progress"]["landed"]) == (before, [5])


def test_a_throw_in_the_air_survives_a_hold_and_a_correction(lesson):
    lesson.start("first-to-100", 66)
    lesson.camera.land([2])
    lesson.act({"correct": [6, 5]}, "hold")
    lesson.camera.land([3])
    assert lesson.thrown == ["Ada 65", "Bo 23"]


def test_a_doubtful_throw_is_accepted_corrected_or_dismissed(lesson):
    lesson.start("knock-out")
    state = lesson.throw(23, unsure=(1,))
    assert (state["scores"], state["table"]["change"], state["table"]["doubt"]["unsure"]) == ([0, 0], "doubt", [1])
    lesson.press("forward")
    for answer in (lambda: lesson.type(24), lambda: lesson.press("back")):
        lesson.throw(23, unsure=(1,))
        assert answer()["table"]["doubt"] is None
    assert lesson.thrown == ["Ada 23", "Bo 24"]


def test_a_wrong_number_of_digits_leaves_the_question_open(lesson):
    lesson.start("knock-out")
    before = lesson.throw(23, unsure=(1,))
    with pytest.raises((Illegal, Malformed)):
        lesson.type(234)
    assert lesson.state == before


def test_after_no_throw_one_more_die_is_no_throw(lesson):
    lesson.start("knock-out")
    lesson.throw(23, unsure=(1,))
    lesson.press("dismiss")
    lesson.camera.take(lesson.camera.dice[1:])
    lesson.camera.land([4])
    assert (lesson.thrown, lesson.state["table"]["progress"]["landed"]) == ([], [4])


@pytest.mark.parametrize(
    ("answer", "thrown"),
    [
        ({"accept": True}, ["Ada 23", "Bo 66"]),
        ({"throw": [2, 4]}, ["Ada 24", "Bo 66"]),
        ({"dismiss": True}, ["Ada 66"]),
    ],
)
def test_a_throw_that_lands_at_a_question_waits_for_the_answer(lesson, table, answer, thrown):
    lesson.start("knock-out")
    asked = lesson.throw(23, unsure=(1,))["table"]
    now = lesson.throw(66)["table"]
    assert (now["doubt"]["dice"], now["doubt"]["next"], lesson.thrown) == ([2, 3], [[6, 6]], [])
    with pytest.raises(Illegal, match="moved on"):
        table.command(answer | {"moment": asked["moment"]})
    assert (table.command(answer)["table"]["doubt"], lesson.thrown) == (None, thrown)


def test_fewer_dice_thrown_at_a_question_are_the_next_throw_if_the_game_then_wants_them(lesson):
    lesson.start("going-to-boston")
    lesson.throw(152, unsure=(0,))
    lesson.throw(34)
    lesson.press("accept")
    assert lesson.thrown == ["Ada 152", "Ada 34"]


def test_a_waiting_throw_that_no_longer_fits_is_explained(lesson):
    lesson.start("going-to-boston")
    lesson.throw(152, unsure=(0,))
    lesson.throw(346)
    assert "3 4 6 no longer fits" in lesson.press("accept")["table"]["progress"]["message"]
    assert lesson.thrown == ["Ada 152"]


def test_a_doubtful_throw_outlives_a_correction_and_a_hold_before_it(lesson):
    lesson.start("first-to-100", 66)
    lesson.throw(23, unsure=(0,))
    lesson.act({"correct": [6, 5]}, "hold")
    lesson.press("accept")
    assert lesson.thrown == ["Ada 65", "Bo 23"]


def test_a_knocked_die_offers_to_correct_the_throw_just_played(lesson):
    lesson.start("knock-out")
    lesson.throw(23)
    lesson.camera.change(lesson.camera.dice[1], How.KNOCKED, 6)
    assert lesson.state["table"]["doubt"]["corrects"]
    lesson.press("accept")
    assert lesson.thrown == ["Ada 26"]


@pytest.mark.parametrize("action", [{"correct": [2, 4]}, "undo", 55])
@pytest.mark.parametrize("knocked_first", [True, False])
def test_a_knocked_die_never_overrules_the_teacher(lesson, action, knocked_first):
    lesson.start("knock-out")
    lesson.throw(23)
    steps = [lambda: lesson.camera.change(lesson.camera.dice[0], How.KNOCKED, 6), lambda: lesson.act(action)]
    for step in steps if knocked_first else reversed(steps):
        step()
    lesson.camera.wait(1)
    assert lesson.state["table"]["doubt"] is None


def test_dice_already_lying_are_accepted_once(lesson):
    lesson.camera.find([2, 3])
    assert lesson.start("knock-out")["table"]["forward"] == "accept"
    assert lesson.press("accept")["scores"] == [5, 0]
    for _ in range(2):
        with pytest.raises(Illegal, match="no dice to accept"):
            lesson.press("accept")
        lesson.camera.find([3, 2])


def test_the_last_turn_is_not_offered_again_after_a_restart_of_the_program(tmp_path):
    first = Lesson(open_table(tmp_path))
    first.start("going-to-boston", 152, 34, 6)
    close_table(first.table)
    again = Lesson(open_table(tmp_path))
    for lying, offered in (([5, 4, 6], []), ([5, 5, 6], [5, 5, 6])):
        again.camera.find(lying)
        assert again.state["table"]["progress"]["lying"] == offered
    close_table(again.table)


def test_typing_completes_a_partial_throw_or_replaces_it(lesson):
    lesson.start("martinetti")
    lesson.throw(12)
    assert lesson.type(5)["table"]["progress"]["landed"] == []
    lesson.throw(12)
    lesson.type(666)
    assert lesson.thrown == ["Ada 125", "Bo 666"]


def test_a_typed_die_is_not_merged_with_dice_that_were_not_shown(lesson, table):
    lesson.start("martinetti")
    shown = lesson.throw(12)["table"]["moment"]
    lesson.throw(66)
    with pytest.raises(Illegal, match="moved on"):
        table.command({"throw": [5], "moment": shown})


def test_a_partial_throw_of_two_players_asks_whose_dice_are_whose(lesson):
    lesson.start("dice-wars", together=True)
    lesson.throw(123)
    assert lesson.type(6)["table"]["doubt"]["dice"] == [1, 2, 3, 6]
    assert lesson.type(6123)["scores"] == [6, 4]


def test_a_clip_is_offered_after_a_question_or_a_correction_until_the_next_throw(lesson):
    lesson.start("knock-out")
    steps = [lesson.throw(23), lesson.act({"correct": [2, 4]}), lesson.throw(11), lesson.throw(23, unsure=(0,))]
    assert [state["table"]["offer_clip"] for state in (*steps, lesson.press("accept"))] == [0, 1, 0, 1, 1]


def test_a_frame_in_which_nothing_happens_needs_no_lock(lesson, table, monkeypatch):
    lesson.start("knock-out")
    lesson.throw(23)
    with monkeypatch.context() as patched:
        patched.setattr(table.store, "locked", lambda: pytest.fail("the table was locked"))
        lesson.camera.wait(1)


def test_a_knocked_die_keeps_a_hold_that_was_made_since(lesson):
    lesson.start("first-to-100")
    lesson.throw(23)
    lesson.act("hold")
    lesson.camera.change(lesson.camera.dice[1], How.KNOCKED, 6)
    state = lesson.press("accept")
    assert (state["scores"], state["turn"]) == ([8, 0], 1)


def test_undo_during_a_doubt_drops_only_that_throw(lesson):
    lesson.start("knock-out", 66)
    lesson.throw(23, unsure=(1,))
    assert (lesson.press("undo")["table"]["doubt"], lesson.thrown) == (None, ["Ada 66"])


def test_a_tap_reads_the_game_and_builds_its_view_once(lesson, table, monkeypatch):
    lesson.start("knock-out")
    listeners, built = [table.broadcast.listen(3) for _ in range(3)], []
    monkeypatch.setattr(position, "game_fields", lambda game: built.append(game) or game_fields(game))
    lesson.type(23)
    assert len({listener.unread[-1].json_for(listener.viewer) for listener in listeners}) == len(built) == 1


def test_a_pause_explains_throws_without_playing_them_but_never_holds_back_the_api(lesson):
    lesson.start("martinetti")
    lesson.press("paused")
    assert len(lesson.throw(125)["table"]["practice"]["working"]) == 4  # three steps, and the one that it missed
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
    lesson.start("three-or-more")
    lesson.throw(22551)
    lesson.camera.take([die for die in lesson.camera.dice if die.value not in stayed])
    lesson.camera.land([2, 2, 6])
    assert lesson.state["scores"] == [score, 0]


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
    assert (table.state()["game"], table.wanted().dice) == ("martinetti", 3)
    assert len(listener.unread) == 2

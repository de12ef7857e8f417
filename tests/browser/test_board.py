"""The person in charge: typing, correcting, undoing, pausing, and answering the camera's questions."""

from playwright.sync_api import expect

from companion.games.catalogue import new_game
from tests.browser.boards import A_SECOND_LATER, LIVE
from tests.throws.events import Camera

# An event is timed from when it is made, so a pair is a double tap however slow the machine.
TWO_TAPS = "(spot) => [1, 2].map((detail) => new MouseEvent('click', { detail, bubbles: true, ...spot }))"
TAP = "(taps, n) => document.elementFromPoint(taps[n].clientX, taps[n].clientY).dispatchEvent(taps[n])"


def test_typed_throws_are_played_explained_corrected_and_undone(board):
    expect(board.page.get_by_role("link", name="Start a game")).to_be_visible()
    board.start()
    expect(board["#banner h1"]).to_have_text("Ada")
    expect(board["#toolbar button span"]).to_have_text(["Undo", "Pause", "Menu"])
    assert "%" not in board["#board"].inner_text()
    board.type("o")
    expect(board[".need"]).to_contain_text("42% chance91 of 216 throws")
    expect(board[".lane .note"]).to_have_text(["51.5% to win", "48.5% to win"])

    board.type(16)
    expect(board["#working .result"]).to_have_text("1 more to go")
    board.page.keyboard.press("Backspace")
    board.type(25)
    expect(board["#working li"]).to_have_count(4)
    expect(board["#working li"]).to_have_text(board.state["last"]["working"])
    expect(board[".stone:has(.walker[data-player='0'])"]).to_have_attribute("data-position", "3")
    expect(board["#banner h1"]).to_have_text("Bo")
    expect(board["#recent li"]).to_have_text([f"Ada{board.state['last']['result']}"])

    board.type("c")
    board.page.keyboard.press("ArrowLeft")
    board.type(4)
    board.page.keyboard.press("Enter")
    board.until_state(scores=[7, 0])
    board.type("u")
    board.until_state(scores=[3, 0])
    board.tap("Redo")
    board.until_state(scores=[7, 0])
    board.page.keyboard.press("Control+z")
    board.until_state(scores=[3, 0])


def test_throws_typed_in_one_breath_each_take_the_dice_that_they_need(board):
    board.start("going-to-boston")
    board.type("512" + "13" + "4" + "6")
    board.until_state(scores=[12, 0])
    expect(board["#working .result"]).to_have_text("2 more to go")
    board.page.keyboard.press("Escape")
    expect(board["#working .result"]).to_have_text("Score 12")


def test_a_game_needs_only_a_pointer(board):
    board.start("knock-out", target=10)
    board.tap_pad(2, 3)
    board.until_state(scores=[5, 0])
    board.tap("Correct die 1")
    board.set_face(6)
    board.until_state(scores=[9, 0])

    board.table.camera(LIVE)
    expect(board["#pad"]).to_be_hidden()
    board.tap("Enter dice")
    for face in "11":
        board.set_face(face)
    board.until_state(scores=[9, 2])
    board.throw(22)
    expect(board["#banner"]).to_have_text("Ada wins!")
    expect(board[".winner .name"]).to_have_text(["Ada"])
    board.tap("Rematch")
    board.until_state(players=["Bo", "Ada"], scores=[0, 0])


def test_separators_are_ignored_a_bad_digit_is_told_and_the_message_goes_with_the_next_throw(board):
    board.start()
    board.type(7)
    expect(board["#toast"]).to_have_text("A die shows 1 to 6, not 7.")
    board.throw(666)
    assert board["#toast"].text_content() == ""
    board.type("1, 2, 5")
    board.until_state(scores=[0, 3], paused=False)
    assert board["#toast"].text_content() == ""


def test_a_click_on_a_die_a_digit_and_enter_correct_it_or_fix_it(board):
    def change(die, digit):
        board.click(f"[data-control=slot-{die}]")
        board.type(f"{digit}\n")

    board.start("knock-out", throws=[23, 44])
    board.type("c")
    change(1, 1)
    board.until_state(scores=[5, 5])
    board["#recent button"].last.click()
    change(1, 6)
    board.until_state(scores=[8, 5])


def test_digits_do_not_go_into_the_demo(board):
    board.table.start_temporary(new_game("knock-out", ["Ada", "Bo"]), "demo-")
    board.catch_up()
    board.type(23)
    expect(board["#toast"]).to_contain_text("The demo throws its own dice")
    assert board.state["scores"] == [0, 0]


def test_a_pause_explains_throws_without_playing_them(board):
    board.start()
    board.type("p")
    board.until_state(paused=True)
    expect(board["#banner"]).to_contain_text("Paused")
    board.type(125)
    expect(board["#tray"]).to_contain_text("Practice: not scored")
    expect(board["#working"]).to_contain_text("1 + 2")
    board.type(".")
    board.until_state(paused=False, scores=[0, 0], turn=0)


def test_a_doubtful_throw_is_accepted_mended_or_dropped(board):
    board.table.camera(LIVE)
    board.start("knock-out")
    board.doubt((2, 3), unsure=(1,))
    expect(board["#working"]).to_contain_text("is cocked")
    expect(board[".unsure .die"]).to_have_attribute("data-value", "3")
    board.press("Enter")
    board.until_state(scores=[5, 0])

    board.doubt((2, 3), unsure=(1,))
    board.type(6)
    expect(board[".unsure .die"]).to_have_attribute("data-value", "6")
    board.press("Enter")
    board.until_state(scores=[5, 8])

    board.doubt((2, 3), unsure=(1,))
    board.type(55)
    board.until_state(scores=[15, 8])

    board.doubt((2, 3), unsure=(0,))
    board.click(".unsure")
    board.set_face(1)
    board.until_state(scores=[15, 12])

    board.doubt((2, 3, 4), unsure=())
    expect(board["#working .note"]).to_have_text("To change them, tap a die or type them all.")
    board.page.keyboard.press("Escape")
    board.until_state(doubt=None, scores=[15, 12])

    board.doubt((2, 3))
    board.tap("Undo")
    board.until_state(doubt=None, scores=[15, 12])


def test_dice_already_lying_take_one_key_and_a_partial_throw_takes_the_missing_die(board):
    board.table.camera(LIVE)
    board.start()
    Camera(board.table.observe).find([1, 2, 5])
    expect(board["#camera-status"]).to_contain_text("Dice already lie there")
    board.press("Enter")
    board.until_state(scores=[3, 0])

    Camera(board.table.observe).throw([1, 2])
    expect(board["#camera-status"]).to_contain_text("I see 2 of 3 dice")
    board.type(4)
    expect(board["#working"]).to_contain_text("The camera saw 1 and 2.For a whole new throw, keep typing.")
    board.press("Enter")
    board.until_state(scores=[3, 7])

    Camera(board.table.observe).throw([6, 6])
    expect(board["#camera-status"]).to_contain_text("I see 2 of 3 dice")
    board.type(456)
    board.until_state(scores=[6, 7])
    assert board.state["last"]["dice"] == [4, 5, 6]
    expect(board["#working .result"]).to_have_text(board.state["last"]["result"])


def test_a_throw_that_lands_during_a_doubt_is_kept_and_a_clip_is_saved_only_after_a_warning(board):
    camera, asked = Camera(board.table.observe), []
    board.page.route("**/api/clips", lambda route: (asked.append(1), route.fulfill(json={"path": "a.mp4"})))
    board.table.camera(LIVE)
    board.start("knock-out")
    camera.throw([2, 3], unsure=(1,))
    camera.throw([6, 6])
    expect(board["#working"]).to_contain_text("Then came 6 and 6")
    board.tap("Save this throw as a clip")
    expect(board.page.get_by_role("alertdialog")).to_contain_text("Children may be in view")
    assert not asked
    board.tap("Save it")
    expect(board["#dialog"]).to_contain_text("Saved as a.mp4")
    board.choose("Close")
    board.tap("Play both")
    board.until_state(scores=[5, 12])


def test_a_clicker_holds_and_undoes_and_a_correction_keeps_the_hold(board):
    board.start("first-to-100", throws=[23, 42])
    expect(board[".pot"]).to_contain_text("At risk: 5 + 6")
    expect(board[".risk"]).to_be_hidden()
    board.type("o")
    expect(board[".risk"]).to_be_visible()
    expect(board[".risk"]).to_contain_text("31%to lose the 11")
    board.press("PageDown")
    board.until_state(scores=[11, 0])
    board.press("PageUp")
    board.until_state(scores=[0, 0], turn=0)
    board.type("h")
    board.until_state(scores=[11, 0])
    board.tap("Correct die 1")
    board.set_face(6)
    board.until_state(scores=[13, 0], turn=1)


def test_one_key_says_that_they_held(board):
    board.start("first-to-100", throws=[66])
    expect(board["#offers button"]).to_have_count(1)
    board.throw(13)
    board.type("n")
    board.until_state(scores=[12, 0], turn=0)


def test_a_double_tap_counts_once_even_when_the_first_has_been_answered(board):
    board.start("knock-out", throws=[23, 44])
    taps = board.page.evaluate_handle(TWO_TAPS, {})
    undo = board["[data-control=undo]"]
    undo.evaluate("(button, taps) => button.dispatchEvent(taps[0])", taps)
    board.until_state(scores=[5, 0])
    undo.evaluate("(button, taps) => button.dispatchEvent(taps[1])", taps)
    board.type(11)
    board.until_state(scores=[5, 2])


def test_a_double_tap_plays_no_throw_for_the_next_child_but_two_equal_dice_are_quick(board):
    def double_tap(selector, **expected):
        box = board[selector].bounding_box()
        spot = {"clientX": box["x"] + box["width"] / 2, "clientY": box["y"] + box["height"] / 2}
        board.page.evaluate(A_SECOND_LATER)
        taps = board.page.evaluate_handle(TWO_TAPS, spot)
        taps.evaluate(TAP, 0)
        board.until_state(**expected)
        taps.evaluate(TAP, 1)

    board.start("make-10")
    double_tap("#pad [data-value='3']", step=1)
    board.table.command({"think_first": True})
    board.throw(4)
    board.tap_pad(6)
    double_tap("#pad .tick", question=None)
    board.throw(5)
    double_tap("[data-control=forward]", question=None)
    board.type("q")
    board.until_state(think_first=False, step=3)

    board.start("knock-out")
    double_tap("#pad [data-value='3']", step=0)
    board.until_state(scores=[6, 0])


def test_enter_or_space_typed_from_habit_after_a_throw_does_not_hold(board):
    board.start("first-to-100")
    keys = "() => ['Enter', ' '].map((key) => new KeyboardEvent('keydown', { key, bubbles: true }))"
    presses = board.page.evaluate_handle(keys)
    board.type(23)
    board.until_state(forward="hold")
    board["body"].evaluate("(body, presses) => presses.forEach((press) => body.dispatchEvent(press))", presses)
    board.type(44)
    expect(board[".pot b"]).to_have_text("13")


def test_a_correction_is_refused_if_the_camera_played_a_throw_meanwhile(board):
    board.start("knock-out", throws=[23])
    board.type("c6")
    board.throw(44)
    board.page.keyboard.press("Enter")
    expect(board["#toast"]).to_contain_text("The game has moved on")
    assert board.state["scores"] == [5, 8]


def test_the_other_pair_is_kept_with_one_key(board):
    board.start("three-or-more", throws=[22551])
    expect(board["#banner"]).to_contain_text(board.state["prompt"])
    board.type("k")
    board.until_state(kept=[2, 2])
    expect(board[".group.kept .die"].first).to_have_attribute("data-value", "2")


def test_a_rectangle_is_moved_turned_and_placed_by_keys_pointer_or_the_next_throw(board):
    def placed(state):
        return [(r["x"], r["y"], r["width"], r["height"]) for r in state["view"][0]["rectangles"]]

    board.start("block-out", throws=[24], width=10, height=10)
    expect(board["#working"]).to_contain_text("Drag the rectangle to move it")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "r", "Space"):
        board.page.keyboard.press(key)
    board.until(lambda state: placed(state) == [(2, 1, 2, 4)])

    board.throw(22)
    squares = board[".squares"]
    side = squares.bounding_box()["width"] / 10
    squares.click(position={"x": 3 * side, "y": 3 * side})
    expect(board[".block.blocked"]).to_be_visible()
    board.page.mouse.down()
    squares.hover(position={"x": 8 * side, "y": 7 * side})
    board.page.mouse.up()
    board.type(11)
    board.until(lambda state: placed(state)[1:] == [(7, 6, 2, 2)])


def test_the_toolbar_and_dialogs_work_from_the_keyboard_and_keep_the_focus(board):
    board.start(throws=[125])
    board["[data-control=pause]"].focus()
    board.page.keyboard.press("Space")
    board.until_state(paused=True)
    expect(board["[data-control=pause]"]).to_be_focused()
    for key in ("Tab", "Enter"):
        board.page.keyboard.press(key)
    expect(board["dialog h2"]).to_have_text("Menu")
    expect(board["#dialog :is(a, button)"]).to_have_count(12)
    board.page.keyboard.press("Escape")
    board.type("?")
    expect(board["dialog"]).to_contain_text("Pause, for practice throws")

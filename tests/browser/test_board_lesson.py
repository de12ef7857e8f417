"""The lesson menu, and think first."""

from playwright.sync_api import expect

from tests.browser.boards import LIVE


def test_skip_rename_leave_last_round_finish_and_another_game(board):
    def lesson(*choices):
        expect(board["dialog"]).to_be_hidden()
        board.type("l")
        for choice in choices:
            board["dialog"].get_by_role("button", name=choice).press("Enter")

    board.start("knock-out", ["Ada", "Bo", "Cy"], throws=[23])
    lesson("Skip Bo")
    board.until_state(turn=2)

    lesson("Rename", "Ada")
    board.page.get_by_label("New name").fill(" ")
    board.page.keyboard.press("Enter")
    expect(board["dialog .error"]).to_contain_text("name")
    board.page.get_by_label("New name").fill("<img src=x> & 1")
    board.page.keyboard.press("Enter")
    expect(board[".lane > .name"].first).to_have_text("<img src=x> & 1")

    lesson("leave", "Bo")
    expect(board[".lane.gone"]).to_contain_text("left")
    lesson("last round")
    expect(board["#heading"]).to_contain_text("Last round!")
    lesson("Finish now")
    expect(board["#banner"]).to_have_text("<img src=x> & 1 wins!")

    lesson("Another game", "Fifty")
    board.until_state(game="fifty", players=["Cy", "<img src=x> & 1"])
    expect(board["dialog"]).to_be_hidden()
    board.type("u")
    board.until_state(game="knock-out", over=True)
    board.type("u")
    board.until_state(over=False)


def test_an_earlier_throw_is_fixed_or_removed_after_a_look_at_what_changes(board):
    board.start("knock-out", throws=[23, 44, 11])
    board["#recent button"].last.click()
    board.type(6)
    expect(board[".changes li"]).to_have_text(["Ada's score goes from 7 to 11."])
    assert board.state["scores"] == [7, 8]
    board.choose("Fix it")
    board.until_state(scores=[11, 8])

    expect(board["dialog"]).to_be_hidden()
    board.type("l")
    board.choose("Fix or remove")
    board.choose("Bo")
    board.choose("Remove this throw")
    expect(board[".changes"]).to_contain_text("The throw of 1 and 1 moves from Ada to Bo.")
    board.choose("Remove it")
    board.until_state(scores=[9, 2])


def test_think_first_holds_the_answer_back_and_keeps_an_eager_throw(board):
    board.start()
    board.tap("Think first")
    board.until_state(think_first=True)
    board.throw(124, 125)
    expect(board["#banner h1"]).to_have_text("How far can Ada go?")
    expect(board["#offers"]).to_contain_text("1 throw waiting")
    expect(board[".standing[data-player='0']"]).to_have_attribute("data-position", "0")
    expect(board[".lane .note"]).to_have_text(["51.5% to win", "48.5% to win"])
    expect(board["#recent li, .sticker, .stone.made"]).to_have_count(0)
    expect(board["#called"]).to_have_text("Ada threw 1, 2, 4. How far can Ada go?")

    board.press("Space")
    expect(board["#working .result"]).to_have_text("7 steps, to 7")
    expect(board[".lane .score b"]).to_have_text(["7", "0"])
    board.press("PageDown")
    expect(board["#banner h1"]).to_have_text("How far can Bo go?")
    board.type("c")
    board[".faces"].get_by_role("button", name="6").click()
    board.until_state(scores=[7, 0])
    expect(board["#banner h1"]).to_have_text("How far can Bo go?")


def test_no_part_of_the_page_gives_the_answer_away(board):
    board.table.camera(LIVE)
    board.table.command({"think_first": True})
    for game, options, throw, answer in [
        ("make-10", {}, 3, "7"),
        ("block-out", {}, 46, "24"),
        ("first-to-100", {}, 45, "9"),
        ("beat-that", {"dice": 3}, 264, "642"),
        ("run-for-it", {}, 121234, "30"),
        ("going-somewhere", {}, 56, "89"),
        ("knock-out", {"target": 10}, 66, "wins"),
    ]:
        board.start(game, throws=[throw], **options)
        assert answer not in board["body"].text_content(), game
        board.table.command({"reveal": True})
        expect(board["#board"]).to_contain_text(answer)

    # What explains the scoring is no answer, so it stays.
    board.start("fifty", throws=[66])
    expect(board[".group .label"]).to_have_text(["25 points", "Back to 0"])

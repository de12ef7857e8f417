"""Think first: the children answer, and nothing on the page gives the answer away."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from companion.server.app import create_app
from companion.table import robot
from tests.browser.boards import LIVE, PHONE, Board, join, missing_number, set_levels, with_devices
from tests.lesson import close_table, open_table

HIDE_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const hide = () => {
        texts.currentNode = texts.root;
        while (texts.nextNode()) if (/\\p{L}/u.test(texts.currentNode.data)) texts.currentNode.data = "";
    };
    new MutationObserver(hide).observe(texts.root, { childList: true, subtree: true });
    hide();
}"""


def test_make_10_is_played_at_each_level_with_every_word_hidden(new_page, table, url, check_layout, check_axe):
    board = Board(new_page(1024, 768), table)
    board.page.goto(url)
    table.command({"think_first": True})
    board.start("make-10", ["Ada", "Bo", "Cy"])
    set_levels(table, "support", "core", "stretch")
    board.throw(3)
    check_layout(board.page)
    check_axe(board.page)
    assert not re.search("support|stretch", board["main"].inner_html())
    board.page.evaluate(HIDE_WORDS)

    expect(board["#question .sum"]).to_have_text("3 +?= 10")
    expect(board["#question .cell.full"]).to_have_count(3)
    expect(board["#pad button"]).to_have_count(3)
    board.tap_pad(7)
    board.until_state(question=None, stars=[1, 0, 0])
    expect(board[".sticker .icon.star"]).to_be_visible()
    expect(board["#goal b"]).to_have_text("1")

    for die, stars in [(4, [1, 1, 0]), (2, [1, 1, 1])]:
        board.click(f"#pad [data-value='{die}']")
        expect(board["#pad button"]).to_have_count(12)
        board.tap_pad(*str(missing_number(board["#question .sum"].text_content())))
        board.click("#pad .tick")
        board.until_state(question=None, stars=stars)
    expect(board[".lane .stars"]).to_have_text(["1", "1", "1"])
    assert not re.search("[A-Za-z]", board["#board"].inner_text())


def test_martinetti_is_walked_step_by_step_with_every_word_hidden(board, check_layout):
    board.table.command({"think_first": True})
    board.start(throws=[125])
    pawn, needed = board[".stone:has(.walker[data-player='0'])"], board["#asked .sum"]
    board.tap_dice(0, 1)
    expect(pawn).to_have_attribute("data-position", "2")
    board.click("#pad .hand")
    expect(board["#banner .prompt"]).to_contain_text("3")
    check_layout(board.page)
    board.page.evaluate(HIDE_WORDS)
    board.tap_dice(2)
    expect(board["#asked .stop"]).to_have_text("5 ≠ 3")
    board.tap_dice(0)
    expect(needed).to_have_text("1 +?= 3")
    board.tap_dice(1)
    expect(pawn).to_have_attribute("data-position", "3")
    assert board.state["hiding"]
    board.click("#pad .hand")
    board.until_state(question=None, scores=[3, 0], stars=[0, 0])

    board.throw(146)
    board.tap_dice(0)
    board.click("#pad .hand")
    board.until_state(question=None, scores=[3, 1], stars=[0, 1])


def test_a_child_alone_beats_the_robot_and_marks_its_answers(board, client, monkeypatch):
    monkeypatch.setattr(robot, "SECONDS", 0.05)
    monkeypatch.setattr(robot.random, "randint", lambda *_: 6)
    board.table.command({"think_first": True})
    client.post("/api/games", json={"game": "make-10", "players": ["Ada"], "robots": 1, "options": {"rounds": 2}})
    board.catch_up()
    for _ in range(2):
        board.tap_pad(1, 9, "Check my answer")
        expect(board["#question [data-animal=robot]"]).to_be_visible()
        expect(board[".hand.robot .die"]).to_have_attribute("data-value", "6")
        is_right = board["#question .box"].text_content() == "4"
        board.click("#pad .tick" if is_right else "#pad .cross")
        board.until(lambda state: not state["question"] and state["table"]["answer"]["right"])
    expect(board["#banner h1"]).to_have_text("Ada wins!")
    assert board.state["scores"] == [18, 8]


def test_answers_at_the_laptop_and_on_a_groups_device_are_in_the_report_after_a_restart(new_page, data_dir, serve):
    table = open_table(data_dir)
    app = with_devices(create_app(table, lan=True))
    server = serve(app)
    laptop = Board(new_page(), table)
    laptop.page.goto(server.url)

    laptop.start("make-10")
    laptop.type("q")
    laptop.until_state(think_first=True)
    laptop.type("3" + "7\n")
    expect(laptop[".sticker"]).to_have_text("That’s right!")
    laptop.type("4" + "5\n")
    expect(laptop["#working .result"]).to_have_text("Not 5. Try again!")
    expect(laptop["#question .cell.full"]).to_have_count(4)
    expect(laptop["#question :is(.sum, .stop)"]).to_have_text(["4 +?= 10", "5"])
    laptop.type("9\n")
    expect(laptop["#working li"]).to_have_text(["Here is how:", "4 + 6 = 10"])
    expect(laptop[".lane .score b"]).to_have_text(["7", "6"])
    expect(laptop[".sticker"]).to_have_count(0)

    laptop.start("martinetti", throws=[125])
    laptop.tap_space(2)
    expect(laptop["#banner .prompt"]).to_be_visible()
    laptop.tap_space(3)
    expect(laptop[".sticker"]).to_have_text("That’s right!")
    laptop.type("124" + "7\n")
    expect(laptop[".lane .score b"]).to_have_text(["3", "7"])

    device = new_page(**PHONE)
    group = join(device, server.url, app, "make-10", ["Cy", "Di"], think_first=True)
    group.tap_pad(2, 8, "Check my answer")
    expect(group[".sticker"]).to_have_text("That’s right!")
    group.tap_pad(1, 1, "Rub out", 8, "Check my answer")
    expect(group["#question .advice"]).to_be_visible()
    group.tap_pad(9, "Check my answer")
    expect(group[".lane .score b"]).to_have_text(["8", "9"])
    group = join(device, server.url, app, "martinetti", ["Cy", "Di"], think_first=True)
    group.tap_pad(6, 6, 6)
    group.tap("I can’t", within="#pad")
    group.until_state(question=None)
    group.tap_pad(1, 2, 5)
    group.tap_space(5)
    expect(group["#banner .prompt"]).to_be_visible()
    group.tap_space(4)
    expect(group["#working"]).to_contain_text("Here is how:")

    server.stop()
    close_table(table)
    table = open_table(data_dir)
    url = serve(create_app(table)).url
    exported = laptop.page.request.get(f"{url}/api/answers.csv").body().decode("utf-8-sig")
    assert [
        " ".join(row[k] for k in ("player", "game", "given", "right")) for row in csv.DictReader(io.StringIO(exported))
    ] == [
        *("Ada make-10 7 yes", "Bo make-10 5 no", "Bo make-10 9 no"),
        *("Ada martinetti 2 no", "Ada martinetti 3 yes", "Bo martinetti 7 yes"),
        *("Cy make-10 8 yes", "Di make-10 8 no", "Di make-10 9 yes"),
        *("Cy martinetti 0 yes", "Di martinetti 5 no", "Di martinetti 4 no"),
    ]
    children = laptop.page.request.get(f"{url}/api/report").json()["children"]
    assert {child["name"]: child["right"] for child in children} == {"Ada": 1, "Bo": 1, "Cy": 2, "Di": 0}
    close_table(table)


def test_who_is_answered_by_a_name_and_a_typed_number_can_mean_the_way_home(board, check_axe):
    board.start("dice-wars", throws=[23])
    board.table.command({"think_first": True})
    board.throw(66)
    check_axe(board.page)
    board.tap("A tie", within="#pad")
    expect(board["#working .result"]).to_have_text("Not quite. Try again!")
    board.tap("Bo", within="#pad")
    expect(board[".sticker"]).to_have_text("That’s right!")

    board.table.command({"think_first": False})
    board.start("martinetti", ["Ada"], throws=[124, 356, 446])
    board.table.command({"think_first": True})
    board.throw(156)  # from 10: 11, 12 and 11
    board.type("11 ")
    expect(board["#typed"]).to_have_text("11")
    board.page.keyboard.press("Enter")
    board.until_state(question=None, scores=[13], stars=[1])


def test_space_reveals_and_an_eager_throw_waits_its_turn(board):
    board.start()
    board.menu("Think first")
    board.until_state(think_first=True)
    board.throw(124, 125)
    expect(board["#banner h1"]).to_have_text("How far can Ada go?")
    expect(board["#offers"]).to_contain_text("1 throw waiting")
    expect(board[".stone:has(.walker[data-player='0'])"]).to_have_attribute("data-position", "0")
    expect(board["#called"]).to_contain_text("Ada threw 1, 2 and 4. How far can Ada go?")

    board.press("Space")
    expect(board[".lane .score b"]).to_have_text(["7", "0"])
    board.press("PageDown")
    expect(board["#banner h1"]).to_have_text("How far can Bo go?")
    board.tap("Correct the throw")
    board.set_face(6)
    board.until_state(scores=[7, 0])
    expect(board["#banner h1"]).to_have_text("How far can Bo go?")


def test_a_space_typed_after_each_die_does_not_reveal_the_answer(board):
    board.table.command({"think_first": True})
    board.start()
    board.type(1)
    expect(board["#working .result"]).to_have_text("2 more to go")
    board.type(" 2 5")
    board.until(lambda state: state["question"])
    board.page.keyboard.press("Space")
    board.type("3\n")
    board.until_state(stars=[1, 0])


def test_a_pause_or_a_doubtful_early_throw_leaves_the_question_as_it_was(board):
    board.table.camera(LIVE)
    board.table.command({"think_first": True})
    board.start("make-10", throws=[3])
    board.type("p")
    expect(board["#banner h1"]).to_have_text("Paused")
    board.type("p")
    expect(board["#banner h1"]).to_have_text(board.state["question"]["text"])

    board.doubt((5,), unsure=(0,))
    expect(board["#thrown .die"]).to_have_attribute("data-value", "3")
    board.press("Space")
    expect(board[".unsure .die"]).to_have_attribute("data-value", "5")
    expect(board[".lane .score b"]).to_have_text(["7", "0"])


def test_the_board_is_never_sent_a_hidden_result(board):
    board.table.command({"think_first": True})
    board.start("knock-out", target=10)
    with board.page.expect_response("**/api/table*") as reply:
        board.type(66)
    sent = reply.value.json()
    with board.page.expect_request("**/api/events*") as stream:
        board.page.reload()
    assert board.state["over"]
    assert (sent["over"], sent["scores"], sent["shown"]) == (False, [0, 0], None)
    assert stream.value.url.endswith("?as=board")
    expect(board[".lane .score b"]).to_have_text(["0", "0"])


@pytest.mark.parametrize(("game", "throws"), [("skunk", [34, 56]), ("farkle", [115234, 152])])
def test_no_piece_takes_a_move_while_a_throw_waits_behind_an_answer(board, game, throws):
    board.table.command({"think_first": True})
    board.start(game, throws=throws)
    board.press("Space")
    board.until_state(question=None, waiting=1)
    expect(board["#pieces button"]).to_have_count(0)
    board.press("Space")
    board.until_state(waiting=0)
    board.press("Space")
    board.until_state(shown=None)
    expect(board["#pieces button"].first).to_be_visible()

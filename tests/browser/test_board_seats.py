"""Everyone answers: one throw goes to every child's own device."""

from itertools import chain

import pytest
from playwright.sync_api import expect

from companion.camera.demo.stage import Stage
from companion.pipeline.watcher import TableWatcher
from companion.server.app import create_app
from tests.browser.boards import LIVE, PHONE, Board, missing_number, set_levels, with_devices

NAMES = ["Ada", "Bo", "Cy"]


@pytest.fixture
def app(table):
    return with_devices(create_app(table, lan=True))


@pytest.fixture
def seat(new_page, table, url):
    """`seat(player)` is a phone that has taken that player's seat."""

    def seat(player):
        page = new_page(**PHONE)
        asked = {"code": table.view_for()["seats"]["code"], "player": player}
        page.goto(f"{url}/join")
        assert page.request.post(f"{url}/api/join", data=asked).ok
        page.goto(f"{url}/seat")
        return Board(page, table)

    return seat


def test_one_filmed_throw_is_answered_at_three_levels_and_then_skunk_and_place_it_are_won(
    board, table, client, seat, check_layout, check_axe
):
    table.camera(LIVE)
    board.start("make-10", NAMES)
    set_levels(table, "support", "core", "stretch")
    board.menu("Everyone answers")
    expect(board["#dialog .unseated"]).to_have_count(3)
    assert board["#dialog .code"].text_content() == board.state["seats"]["code"]
    ada, bo, cy = seats = [seat(player) for player in range(3)]
    expect(board["#dialog .roster button"]).to_have_text(NAMES)
    check_layout(board.page)

    stage, watcher = Stage(seed=1), TableWatcher(table)
    for frame in chain(stage.wait(0.5), stage.throw([3]), stage.wait(0.7)):
        watcher.see(frame.picture, frame.time)
    expect(board["#dialog"]).to_be_hidden()
    expect(board["#seats .tally"]).to_have_text("0 of 3 in")
    expect(ada["#pad button"]).to_have_count(3)
    check_layout(ada.page, may_scroll=True)
    check_axe(ada.page)
    ada.tap_pad(7)
    bo.tap_pad(6, "Check my answer")
    expect(board["#seats .tally"]).to_have_text("2 of 3 in")
    expect(bo[".own"]).to_contain_text("Your answer is in")
    assert cy["#question .sum"].text_content() != bo["#question .sum"].text_content()
    cy.tap_pad(*str(missing_number(cy["#question .sum"].text_content())), "Check my answer")
    expect(board["#seats .tally"]).to_have_text("3 of 3 in")
    assert [each[".own.right"].count() for each in seats] == [0, 0, 0]

    board.press("PageDown")
    expect(board["#spread li.right b"].first).to_have_text("7")
    expect(board["#working"]).to_contain_text("3 + 7 = 10")
    expect(board["#goal b"]).to_have_text("2")
    expect(board[".lane .stars"]).to_have_count(0)
    check_layout(board.page)
    expect(ada[".own.right"]).to_be_visible()
    expect(bo[".own"]).to_contain_text("The answer was 7")
    expect(cy["#heading .stars"]).to_have_text("1")
    children = client.get("/api/report").json["children"]
    assert {child["name"]: child["right"] for child in children} == {"Ada": 1, "Bo": 0, "Cy": 1}

    def throw(dice):
        board.throw(dice)
        if board.state["question"]:
            board.press("PageDown")
            board.until_state(question=None)
        for each in seats:
            each.catch_up()

    board.start("skunk", NAMES, rounds=1)
    throw(34)
    ada.tap("Sit")
    board.until_state(scores=[7, 0, 0])
    throw(56)
    bo.tap("Sit")
    board.until_state(scores=[7, 18, 0])
    throw(12)
    for each in (board, cy):
        expect(each["#banner h1"]).to_have_text("Bo wins!")

    board.start("place-it", NAMES, digits=2, rounds=1)
    throw(6)
    for each, place in zip(seats, (1, 1, 0), strict=True):
        step = board.state["step"]
        each["#pieces button"].nth(place).click()
        board.until_state(step=step + 1)
    throw(2)
    for each in (board, ada):
        expect(each["#banner h1"]).to_have_text("Cy wins!")


def test_a_late_tap_misses_the_next_throw_and_a_seat_is_given_back_or_freed(board, client, seat):
    board.start("make-10", NAMES)
    client.post("/api/seats")
    ada = seat(0)
    ada.throw(3)
    ada.page.route("**/api/table*", lambda route: route.abort() if route.request.method == "POST" else route.fallback())
    ada.tap_pad(7, "Check my answer")
    expect(ada["#notices"]).to_contain_text("Your last tap is kept")
    board.table.command({"reveal": True})
    board.throw(3)
    ada.page.unroute("**/api/table*")
    expect(ada["#toast"]).to_contain_text("moved on")
    assert board.state["question"]["answered"] == 0

    ada.menu("This is not me")
    ada.page.wait_for_url("**/join?code=*")
    board.until(lambda state: state["seats"]["seated"] == [])
    bo = seat(1)
    bo.catch_up()
    board.click("#seats button")
    board.choose("Free Bo")
    expect(bo["#closed"]).to_be_visible()
    board.choose("Stop")
    board.until_state(seats=None)

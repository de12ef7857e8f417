"""What the board says when the camera, the disk or the server fails, and that play goes on."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.games.catalogue import new_game
from companion.server.app import create_app
from companion.table.camera_status import CameraStatus
from tests.browser.boards import LIVE, Board
from tests.lesson import close_table, open_table

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_camera_fault_is_told_while_typing_goes_on(board, check_layout):
    message = "The picture from Webcam is frozen. Unplug it and plug it in, or type the throws."
    board.start()
    board.table.camera(CameraStatus("Webcam", "fault", message))
    expect(board["#camera-status"]).to_contain_text(message)
    check_layout(board.page)
    board.type(125)
    board.until_state(scores=[3, 0])
    board.table.camera(LIVE)
    expect(board["#camera-status"]).to_have_text("Watching the table")


def test_a_disk_that_cannot_be_written_is_told_and_play_can_go_on(board, check_layout):
    board.start()
    with board.table.store.locked() as store:
        store.database.run("PRAGMA query_only = ON")
    board.type(125)
    expect(board["#notices"]).to_contain_text("read-only. That was not played.")
    expect(board[".lane .score b"]).to_have_text(["0", "0"])
    check_layout(board.page)
    board.tap("Play on without saving")
    expect(board["#notices"]).to_contain_text("nothing will be saved")
    board.type(125)
    board.until_state(scores=[3, 0])


def test_a_restart_is_told_and_a_throw_typed_meanwhile_is_played_after_it(page, data_dir, serve):
    table = open_table(data_dir)
    server = serve(create_app(table))
    page.goto(server.url)
    Board(page, table).start(throws=[125])
    server.stop()
    close_table(table)
    expect(page.locator("#notices")).to_contain_text("lost touch")
    page.keyboard.type("124")
    expect(page.locator("#notices")).to_contain_text("Your last tap is kept")

    table = open_table(data_dir)
    server = serve(create_app(table), urlsplit(server.url).port)
    expect(page.locator(".lane .score b")).to_have_text(["3", "7"])
    expect(page.locator("#notices")).to_be_empty()
    server.stop()
    close_table(table)


def test_damaged_saved_games_are_told_once(page, tmp_path, serve):
    table = open_table(tmp_path)
    table.start(new_game("fifty", ["Ada"]))
    close_table(table)
    [saved] = tmp_path.glob("*.sqlite*")
    saved.write_bytes(b"not a database" * 100)
    table = open_table(tmp_path)
    page.goto(serve(create_app(table)).url)
    expect(page.locator("#notices")).to_contain_text("set aside")
    page.get_by_role("button", name="OK").click()
    expect(page.locator("#notices")).to_be_empty()
    close_table(table)


def test_a_hidden_tab_closes_its_stream_and_catches_up(board):
    board.start()
    board.page.evaluate(SET_HIDDEN, True)
    board.until(lambda _: not board.table.broadcast.listeners)
    board.table.act("current", {"roll": [1, 2, 5]})
    board.page.evaluate(SET_HIDDEN, False)
    expect(board[".lane .score b"]).to_have_text(["3", "0"])


def test_a_browser_that_is_too_old_is_told_so(page, url):
    page.route("**/board/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.add_init_script("delete Array.prototype.toSpliced")
    page.goto(url)
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")

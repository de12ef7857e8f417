"""From rendered frames, through the real reader and throw logic, to the page."""

from itertools import chain

from playwright.sync_api import expect

from companion.camera.demo.stage import Stage
from companion.games.catalogue import new_game
from companion.pipeline.pipeline import CameraPipeline
from companion.pipeline.watcher import TableWatcher
from companion.server.app import create_app
from companion.table.camera_status import CameraStatus
from tests.browser.boards import LIVE, Board

# Ada goes all the way out and back. Bo throws between her turns, and gets as far as 3.
ADA = [("124", 7), ("356", 9), ("456", 11), ("156", 13), ("456", 15), ("126", 18), ("123", 23)]
BO = [("234", 0), ("125", 3), ("666", 3), ("666", 3), ("556", 3), ("356", 3)]


def test_a_whole_game_of_martinetti_is_played_from_frames_to_the_winner(board, table):
    stage, watcher = Stage(seed=1), TableWatcher(table)

    def show(*scenes):
        for frame in chain(*scenes):
            watcher.see(frame.picture, frame.time)

    table.camera(LIVE)
    board.start()
    show(stage.wait(0.5))
    expect(board["#camera-status"]).to_have_text("Throw 3 dice")
    for turn in range(len(ADA + BO)):
        player = turn % 2
        digits, score = (ADA, BO)[player][turn // 2]
        dice = [int(digit) for digit in digits]
        show(stage.collect(), stage.wait(0.2), stage.throw(dice), stage.wait(0.7))
        board.catch_up()
        assert board["#thrown .die"].evaluate_all("(all) => all.map((die) => +die.dataset.value)") == dice
        assert board[f".lane[data-player='{player}'] .score b"].inner_text() == str(score)
    expect(board["#banner"]).to_have_text("Ada wins!")
    board.type("o")
    expect(board[".swing polygon"]).to_have_count(2)


def test_the_demo_is_labelled_plays_itself_and_its_picture_can_be_hidden(page, table, data_dir, serve, check_layout):
    pipeline = CameraPipeline(table, "demo", data_dir)
    pipeline.start()
    try:
        page.goto(serve(create_app(table, pipeline)).url)
        board = Board(page, table)
        expect(board["#notices"]).to_contain_text("These dice are simulated")
        expect(board["#simulated"]).to_be_visible()
        expect(page.get_by_role("link", name="Start a real game")).to_have_attribute("href", "/set-up")
        page.wait_for_function("() => document.querySelector('#picture img').naturalWidth > 0")
        expect(board["#recent"]).to_contain_text("Ada")
        check_layout(page)

        board.type("v")
        expect(board["#picture"]).to_be_hidden()
        assert board["#picture img"].get_attribute("src") is None
        board.tap("Watch another game")
        board.pick_game("Make 10")
        board.until_state(game="make-10", demo=True)
    finally:
        pipeline.stop()


def test_the_picture_comes_back_after_a_fault_though_a_decode_never_settles(page, table, data_dir, serve):
    page.add_init_script("HTMLImageElement.prototype.decode = () => new Promise(() => {})")
    page.goto(serve(create_app(table, CameraPipeline(table, "none", data_dir))).url)
    for _ in range(2):
        table.camera(LIVE)
        expect(page.locator("#picture img")).to_have_js_property("naturalHeight", 360)
        table.camera(CameraStatus("A stream", "fault", "It has dropped."))
        expect(page.locator("#picture")).to_be_hidden()


def test_the_demo_leads_back_to_the_game_in_progress(page, table, data_dir, serve):
    table.start(new_game("fifty", ["Zoë"]))
    pipeline = CameraPipeline(table, "demo", data_dir)
    pipeline.start()
    try:
        page.goto(serve(create_app(table, pipeline)).url)
        page.get_by_role("button", name="Back to the game").click()
        expect(page.locator("#banner")).to_contain_text("Zoë")
    finally:
        pipeline.stop()

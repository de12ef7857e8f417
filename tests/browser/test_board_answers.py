"""Think first: the children answer, and nothing on the page gives the answer away."""

import csv
import io
import random
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import all_games, new_game
from companion.games.errors import Illegal
from companion.server.app import create_app
from tests.browser.boards import LIVE, PHONE, Board, join, with_devices
from tests.lesson import Lesson, close_table, open_table

# The test sends the states itself. No timer runs long enough to clear a sticker on one page before the other.
FED_BY_THE_TEST = """
    window.EventSource = class { constructor() { window.stream = this; } close() {} };
    const soon = setTimeout;
    window.setTimeout = (run, delay) => delay < 4000 && soon(run, delay);
"""
DRAWN = """async (state) => {
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    stream.onmessage({ data: JSON.stringify(state) });
    await new Promise(requestAnimationFrame);
    if (!state.shown) return null;
    press("t");
    document.querySelector("#dialog").close();
    press("m");
    const drawn = document.querySelector("main").innerHTML;
    document.querySelector("#dialog").close();
    return drawn.replace(/font-size: [\\d.]+rem;/g, "");
}"""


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
    expect(laptop["#hint .cell.full"]).to_have_count(4)
    assert "6" not in laptop["#hint"].text_content()
    laptop.type("9\n")
    expect(laptop["#working li"]).to_have_text(["Here is how:", "4 + 6 = 10"])
    expect(laptop[".lane .score b"]).to_have_text(["7", "6"])
    expect(laptop[".sticker"]).to_have_count(0)

    laptop.start("martinetti", throws=[125])
    laptop.tap_space(2)
    expect(laptop["#hint .die"].first).to_be_visible()
    laptop.tap_space(3)
    expect(laptop[".sticker"]).to_have_text("That’s right!")
    laptop.type("124" + "7\n")
    expect(laptop[".lane .score b"]).to_have_text(["3", "7"])

    device = new_page(**PHONE)
    group = join(device, server.url, app, "make-10", ["Cy", "Di"], think_first=True)
    group.tap_pad(2, 8, "Check my answer")
    expect(group[".sticker"]).to_have_text("That’s right!")
    group.tap_pad(1, 1, "Rub out", 8, "Check my answer")
    expect(group["#hint"]).to_be_visible()
    group.tap_pad(9, "Check my answer")
    expect(group[".lane .score b"]).to_have_text(["8", "9"])
    group = join(device, server.url, app, "martinetti", ["Cy", "Di"], think_first=True)
    group.tap_pad(6, 6, 6)
    group.tap("Stay", within="#pad")
    expect(group["#working .result"]).to_have_text("No move")
    group.tap_pad(1, 2, 5)
    group.tap_space(5)
    expect(group["#hint"]).to_be_visible()
    group.tap("4", within="#pad")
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
    laptop.page.goto(f"{url}/report")
    for child, right in {"Ada": "50%", "Bo": "50%", "Cy": "100%", "Di": "0%"}.items():
        expect(laptop["#children"]).to_contain_text(f"{child}{right} of 2")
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
    board.type(11)
    expect(board[".stone.typed"]).to_have_attribute("data-position", "11")
    board.page.keyboard.press("ArrowDown")
    expect(board[".stone.typed"]).to_have_attribute("data-position", "13")
    board.page.keyboard.press("Enter")
    board.until_state(answer={"right": True, "given": 13, "tries": 1})


def test_space_reveals_and_an_eager_throw_waits_its_turn(board):
    board.start()
    board.menu("Think first")
    board.until_state(think_first=True)
    board.throw(124, 125)
    expect(board["#banner h1"]).to_have_text("How far can Ada go?")
    expect(board["#offers"]).to_contain_text("1 throw waiting")
    expect(board[".standing[data-player='0']"]).to_have_attribute("data-position", "0")
    expect(board["#called"]).to_have_text("Ada threw 1, 2, 4. How far can Ada go?")

    board.press("Space")
    expect(board["#working .result"]).to_have_text("7 steps, to 7")
    expect(board[".lane .score b"]).to_have_text(["7", "0"])
    board.press("PageDown")
    expect(board["#banner h1"]).to_have_text("How far can Bo go?")
    board.type("c")
    board["#dialog .faces"].get_by_role("button", name="6").click()
    board.until_state(scores=[7, 0])
    expect(board["#banner h1"]).to_have_text("How far can Bo go?")


def test_a_pause_or_a_doubtful_early_throw_leaves_the_question_as_it_was(board):
    board.table.camera(LIVE)
    board.table.command({"think_first": True})
    board.start("make-10", throws=[3])
    board.type("p")
    expect(board["#banner h1"]).to_have_text("Paused")
    board.type("p")
    expect(board["#banner h1"]).to_contain_text("make 10?")

    board.doubt((5,), unsure=(0,))
    expect(board["#thrown .die"]).to_have_attribute("data-value", "3")
    board.press("Space")
    expect(board[".unsure .die"]).to_have_attribute("data-value", "5")
    expect(board[".lane .score b"]).to_have_text(["7", "0"])


def test_nothing_drawn_or_spoken_depends_on_a_hidden_result(new_page, table, url):
    """Two pages follow random play. For one of them, whatever is hidden is swapped for a game that has been won."""
    pages, lesson, chance, compared = [new_page(), new_page()], Lesson(table), random.Random(1), 0
    won = lesson.start("knock-out", 66, players=("Cy", "Di", "Ed"), target=10)
    told = ("serial", "shown", "question", "waiting", "pawns", "current", "may_have_held")
    worked_out = {
        "wanted": 0,
        "also": [5],
        "forward": None,
        "progress": {"message": "Throw 9 dice", "landed": [1], "lying": [2]},
    }
    for page in pages:
        page.add_init_script(FED_BY_THE_TEST)
        page.goto(url)
    table.camera(LIVE)
    table.command({"think_first": True})

    def roll():
        return {"throw": [chance.randint(1, 6) for _ in range(lesson.state["table"]["wanted"] or 1)]}

    def others():
        rename = {"act": {"rename": {"player": 0, "name": chance.choice(["Ada", "Al"])}}}
        paused = {"paused": not lesson.state["table"]["paused"] and chance.random() < 0.5}
        return chance.choice([{"reveal": True}, {"answer": 2}, {"undo": True}, {"redo": True}, paused, rename])

    for game in all_games():
        table.start(new_game(game, ["Ada", "Bo", "Cy"]))
        table.command({"paused": False})
        for _ in range(10):
            with suppress(Illegal):
                table.command(roll() if chance.random() < 0.5 else others())
            state = other = lesson.state
            if state["shown"]:
                other = won | {field: state[field] for field in told} | {"table": state["table"] | worked_out}
                compared += 1
            assert pages[0].evaluate(DRAWN, state) == pages[1].evaluate(DRAWN, other), game
    assert compared > 50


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

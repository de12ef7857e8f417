"""Every game looks like itself, fits every screen, and passes axe."""

import re

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import all_games
from tests.browser.boards import ALIKE, CLASS, LIVE

SCREENS = [(1024, 768), (1920, 1080)]
READ_FROM_THE_BACK = ":is(.lane > .name, .lane .score b, .result, #working li.sum, .caption .name, .banner h1):visible"
TYPE_SIZES = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
CUT_NAMES = """() => [...document.querySelectorAll("#board .name")]
    .filter((name) => name.checkVisibility() && name.scrollWidth > name.clientWidth + 1)
    .map((name) => name.textContent)"""
LOOKS = {
    "martinetti": ".stone.needed",
    "make-10": ".frame .cell.full",
    "block-out": ".block .pawn",
    "first-to-100": ".pot",
    "first-to-zero": ".lane .filled",
    "dice-wars": ".counters .coin",
    "going-to-boston": ".group.kept",
    "passage": ".fact, .contest",
    "run-for-it": ".group",
    "fifty": ".group.bad",
    "knock-out": ".fact",
    "three-or-more": ".group",
    "beat-that": ".digit",
    "going-somewhere": ".road .pawn",
    "skunk": ".child",
    "shut-the-box": ".flap.shut",
    "four-in-a-row": ".square.taken",
}


def test_every_game_has_its_look_and_says_what_to_do(board, check_layout):
    for game in all_games():
        board.start(game, ["Ada", "Bo", "Zoë"])
        board.play(7)
        expect(board[LOOKS.get(game, "#pieces .pawn, #pieces .die")].first).to_be_visible()
        expect(board["#banner .prompt"]).to_have_text(board.state["prompt"])
        expect(board["#working li:not(.note)"]).to_have_text(board.state["last"]["working"])
        check_layout(board.page)


@pytest.mark.parametrize("players", [2, 6, 32, 40])
def test_no_name_is_cut_and_nothing_is_clipped_or_small(board, check_layout, players):
    def check_every_screen():
        for width, height in SCREENS:
            board.page.set_viewport_size({"width": width, "height": height})
            check_layout(board.page)
            assert board.page.evaluate(CUT_NAMES) == []
            assert min(board[READ_FROM_THE_BACK].evaluate_all(TYPE_SIZES)) >= {768: 20, 1080: 32}[height]

    for game in ("martinetti", "block-out", "dice-wars"):
        board.start(game, [*ALIKE, *CLASS, "Al", "Bo", "Cy", "Di"][:players])
        board.play(5)
        check_every_screen()
    names = board[".lane > .name"].all_text_contents()
    assert names[:4] == [*ALIKE[:2], "Alexander", "Alexandra"][:players]
    assert len(set(names)) == players
    board.type("o")
    board.table.act("current", {"finish": True})
    expect(board["#banner .won"]).to_be_visible()
    check_every_screen()


def test_a_large_class_is_paged_and_the_page_follows_the_turn(board):
    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.start("block-out", [*ALIKE, *CLASS], throws=[23, 11])
    expect(board[".pager .leader"]).to_have_text(ALIKE[0])
    button, side = board[".pager button"].bounding_box(), board["#side"].bounding_box()
    assert button["x"] + button["width"] < side["x"]
    seen = set()
    for _ in range(int(board[".pager button"].inner_text().split()[2])):
        seen |= set(board[".lane:visible > .name"].all_text_contents())
        board.click(".pager button")
    assert len(seen) == 36
    expect(board[".lane"].last).to_be_hidden()
    board.throw(*[11] * 34)
    expect(board[".lane"].last).to_be_visible()


def test_the_longest_working_stays_large_and_every_joint_winner_is_shown(board, check_layout):
    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.start("martinetti", ["Team 1", "Team 2"], throws=[124], teams=[ALIKE[:2], ALIKE[2:]])
    check_layout(board.page)
    expect(board[".caption"]).to_have_text(ALIKE[0])
    assert min(board["#working li:visible"].evaluate_all(TYPE_SIZES)) >= 20
    expect(board["#working li:visible"]).to_have_count(8)

    board.page.set_viewport_size({"width": 390, "height": 664})
    board.tap("Show all")
    expect(board["#dialog li"]).to_have_count(8)
    board.page.keyboard.press("Escape")

    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.start("beat-that", CLASS, throws=[666666] * 32, dice=6, rounds=1)
    expect(board["#banner"]).to_have_text("32 players share the win!")
    expect(board[".winner:visible"]).to_have_count(32)
    assert min(board[".winner .name"].evaluate_all(TYPE_SIZES)) >= 20
    check_layout(board.page)


def test_the_end_ranks_nobody_but_the_winner_and_a_child_alone_gets_stars_and_their_best(board, check_layout):
    board.start("make-10", ["Ada", "Bo", "Cy", "Di", "Ed"], [6, 3, 1, 3, 3], rounds=1)
    expect(board[".finale .name"]).to_have_text(["Cy"])
    expect(board[".lane > .name"]).to_have_text(["Ada", "Bo", "Cy", "Di", "Ed"])
    expect(board[".lane .score b"]).to_have_text(["4", "7", "9", "7", "7"])

    board.table.command({"think_first": True})
    for answers in ([7, 0, 0], [7, 7]):
        board.start("make-10", ["Flo"], rounds=2)
        for answer in answers:
            board.throw(*[] if board.state["question"] else [3])
            board.table.command({"answer": answer})
    expect(board[".alone .earned .star"]).to_have_count(2)
    expect(board[".alone mark"]).to_contain_text("1 star")
    expect(board[".crown:visible"]).to_have_count(0)
    check_layout(board.page)


@pytest.mark.parametrize("game", ["dice-wars", "beat-that"])
def test_in_a_class_a_lane_has_one_number(board, game):
    board.start(game, ["Ada", *CLASS[6:]], [12, 66, 34])
    assert all(len(re.findall(r"\d+", lane)) == 1 for lane in board[".lane:has(bdi[title=Ada])"].all_inner_texts())
    expect(board[".lane:has(.brief .crown)"]).to_have_attribute("data-player", "1")


def test_no_two_of_forty_pawns_have_one_shape(board):
    board.start("fifty", [f"Child {n}" for n in range(40)])
    shapes = board[".lane > .pawn"].evaluate_all("(pawns) => pawns.map((pawn) => pawn.innerHTML)")
    assert len(set(shapes)) == 40


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault(board, check_axe, check_layout, theme):
    board.table.camera(LIVE)
    board.start(throws=[124])
    if theme == "dark":
        board.type("d")
        board.page.reload()
        board.catch_up()
    expect(board["html"]).to_have_attribute("data-theme", theme)
    check_axe(board.page)
    board.start("first-to-100", CLASS[:12], throws=[23, 44])
    board.doubt((2, 3), unsure=(1,))
    check_axe(board.page)
    for key in "?c" if theme == "light" else "m":
        board.type(key)
        check_layout(board.page)
        check_axe(board.page)
        board.page.keyboard.press("Escape")

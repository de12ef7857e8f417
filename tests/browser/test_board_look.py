"""Every game looks like itself, fits every screen, and passes axe."""

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import all_games
from tests.browser.boards import CLASS, LIVE, LONG_NAME

SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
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
}


def test_every_game_has_its_look_and_says_what_to_do(board, check_layout):
    for game in all_games():
        board.start(game, CLASS[:3])
        board.play(7)
        expect(board[LOOKS.get(game, ".lane")].first).to_be_visible()
        expect(board["#banner .prompt"]).to_have_text(board.state["prompt"])
        expect(board["#working li"]).to_have_text(board.state["last"]["working"])
        check_layout(board.page)


@pytest.mark.parametrize("players", [2, 6, 32])
def test_nothing_is_clipped_or_tiny_on_any_screen(board, check_layout, players):
    def check_every_screen():
        for width, height in SCREENS:
            board.page.set_viewport_size({"width": width, "height": height})
            check_layout(board.page)
            assert board["#lanes"].evaluate("(lanes) => parseFloat(lanes.style.fontSize)") >= 0.75

    for game in ("block-out", "dice-wars", "martinetti"):
        board.start(game, CLASS[:players])
        board.play(5)
        check_every_screen()
    board.table.act("current", {"finish": True})
    expect(board[".swing polygon"]).to_have_count(players)
    check_every_screen()


def test_the_longest_working_and_a_shared_win_fit(board, check_layout):
    board.page.set_viewport_size({"width": 1024, "height": 768})
    board.start("martinetti", [LONG_NAME, "Bo"], throws=[124], teams=[[LONG_NAME, "W" * 60], ["Cy"]])
    check_layout(board.page)
    board.throw(666)
    expect(board["#banner small"]).to_have_text(f"{'W' * 60} throws")
    check_layout(board.page)
    board.start("beat-that", CLASS, throws=[666666] * 32, dice=6, rounds=1)
    expect(board["#banner"]).to_have_text("32 players share the win!")
    check_layout(board.page)


def test_no_two_players_look_alike(board):
    board.start("fifty", [f"A{'a' * n}" for n in range(32)])
    looks = board[".lane > .pawn path"].evaluate_all(
        "(shapes) => shapes.map((shape) => shape.getAttribute('d') + getComputedStyle(shape).fill)"
    )
    assert len(set(looks)) == 32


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
    for key in "?c" if theme == "light" else "lm":
        board.type(key)
        check_layout(board.page)
        check_axe(board.page)
        board.page.keyboard.press("Escape")

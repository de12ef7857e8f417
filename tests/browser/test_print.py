import re

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import all_games

MARGIN_MM = 13
NARROWEST_MM, SHORTEST_MM = 210, 279.4  # A4's width and Letter's height
SHEETS = """(sheets) => sheets.map((sheet) => ({
    width: sheet.scrollWidth * 25.4 / 96,
    height: sheet.scrollHeight * 25.4 / 96,
    spills: sheet.scrollWidth > sheet.clientWidth || sheet.scrollHeight > sheet.clientHeight,
}))"""


def pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize(
    ("path", "sheets"),
    [
        ("martinetti-board", 1),
        ("block-out-grid", 1),
        ("block-out-grid?width=40&height=40", 2),
        ('shut-the-box-tiles?options={"tiles":12}', 1),
        ("four-in-a-row-grid", 1),
        ('place-it-boxes?options={"digits":5,"decimals":2}', 1),
        ("rules", len(all_games())),
    ],
)
def test_each_sheet_is_one_page_on_a4_and_on_letter(page, url, path, sheets):
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(f"{url}/print/{path}")
    page.evaluate("() => document.fonts.ready")
    assert [pages(page, "A4"), pages(page, "Letter")] == [sheets, sheets]
    measured = page.locator(".sheet").evaluate_all(SHEETS)
    assert len(measured) == sheets
    for sheet in measured:  # a browser shrinks what is too wide, so counting pages is not enough
        assert not sheet["spills"]
        assert sheet["width"] <= NARROWEST_MM - 2 * MARGIN_MM
        assert sheet["height"] <= SHORTEST_MM - 2 * MARGIN_MM
    expect(page.locator(".sheet").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(".site:visible, .tools:visible")).to_have_count(0)


def test_the_board_runs_up_to_12_and_back(page, url, check_axe, check_layout):
    page.goto(f"{url}/print")
    check_layout(page, may_scroll=True)
    check_axe(page)
    page.get_by_role("link", name="Martinetti board").click()
    track = ["Start here", *map(str, range(1, 13)), *map(str, range(11, 1, -1)), "1 You win!"]
    expect(page.locator(".lane li, .turn")).to_have_text(track)
    check_layout(page, may_scroll=True)
    check_axe(page)


def test_a_sheet_follows_the_options_above_it(page, url, check_axe):
    page.goto(f"{url}/print/rules/going-to-boston")
    scorings = list(all_games()["going-to-boston"].about.options[2].choices)
    page.get_by_role("radio").nth(scorings.index("difference")).check()
    expect(page.get_by_role("alert")).to_contain_text("needs exactly 2 dice")
    page.get_by_role("radio").nth(scorings.index("multiply")).check()
    page.get_by_label("Target", exact=True).fill("lots")
    expect(page.get_by_role("alert")).to_contain_text("“Target” must be a whole number")
    expect(page.get_by_label("Target", exact=True)).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Target", exact=True).fill("1,000")
    expect(page.locator(".sheet")).to_contain_text("first to reach 1000")
    page.reload()
    expect(page.locator(".sheet")).to_contain_text("(5 + 1) × 3 = 18")
    check_axe(page)


def test_graph_paper_of_a_chosen_size_is_printed_by_keyboard(page, url, check_axe):
    page.add_init_script("window.print = () => { document.title = 'Printed'; }")
    page.goto(f"{url}/print/block-out-grid")
    page.get_by_label("Width").fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="A grid of 12 by 20 squares")).to_be_visible()
    check_axe(page)
    page.get_by_role("button", name="Print").press("Enter")
    expect(page).to_have_title("Printed")

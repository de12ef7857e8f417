import re

import pytest
from playwright.sync_api import expect

CLASS = ["Maximiliana Wolkenstein-Featherstonehaugh", "<b>Bo</b>", *(f"Child {number}" for number in range(3, 41))]


@pytest.fixture
def answered(lesson, table):
    """A class of forty has played two games, and the second child gets everything wrong."""
    table.store.database.run("PRAGMA synchronous = OFF")
    table.store.classes.save("4B", CLASS)
    lesson.press("think_first")
    for game, rounds in (("block-out", 1), ("knock-out", 2)):
        lesson.start(game, players=CLASS)
        for turn in range(rounds * len(CLASS)):
            lesson.type(10 * (turn % 6 + 1) + turn // 6 % 6 + 1)
            lesson.answer(turn % 40 != 1 and turn % 7 != 0)
            if lesson.state["question"]:
                lesson.press("reveal")


def test_the_report_shows_who_needs_help_prints_on_a_page_and_deletes_a_child(answered, page, url, check_axe):
    page.goto(f"{url}/report?class=4B")
    rows = page.locator("#children tbody tr")
    expect(rows).to_have_count(40)
    expect(rows.first.locator("th, td").first).to_have_text("<b>Bo</b>")
    expect(rows.first.locator(".low")).to_have_text("0% of 3")
    expect(page.locator(".fact-grid caption")).to_have_count(2)
    check_axe(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1

    page.get_by_role("button", name="<b>Bo</b>").click()
    page.get_by_role("button", name="Delete this child’s data").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Delete").click()
    expect(rows).to_have_count(39)


def test_an_empty_report_says_how_to_fill_it(page, url):
    page.goto(f"{url}/report")
    expect(page.get_by_text("No answers yet")).to_be_visible()

from itertools import product

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import new_game


def throw(table, throws):
    id = table.start(new_game("beat-that", ["Ada"], {"dice": len(throws[0]), "rounds": 1000}))["id"]
    for dice in throws:
        table.act(id, {"roll": list(dice)})
    return id


def heights(chart, what):
    return chart.locator(f".plot {what}").evaluate_all("(bars) => bars.map((bar) => bar.offsetHeight)")


def test_faces_and_sums_are_plotted_against_what_is_expected_as_dice_are_thrown(page, url, table):
    throw(table, [(1, 6), (1, 1), (6, 1)])
    page.goto(f"{url}/statistics")
    faces, sums = page.get_by_role("region", name="Faces"), page.get_by_role("region", name="Sums of 2 dice")
    expect(page.locator("#verdict")).to_have_text("Too few throws to tell")
    expect(faces.locator(".count")).to_have_text(["4", "2"])
    ones, sixes = heights(faces, ".bar")
    assert [sixes, *heights(faces, ".expected")] == pytest.approx([ones / 2, *[ones / 4] * 6], abs=1)

    sums.get_by_text("Show the figures").press("Enter")
    seven = sums.locator("tbody tr").nth(5).locator("th, td")
    expect(seven).to_have_text(["7", "2", "0.5", "66.7%", "16.7%"])
    table.act("current", {"roll": [3, 4]})
    expect(seven).to_have_text(["7", "3", "0.7", "75.0%", "16.7%"])
    expect(seven.first).to_be_visible()
    expect(sums.get_by_text("Show the figures")).to_be_focused()


def test_one_game_can_be_judged_by_itself(page, url, table):
    fair = throw(table, [(1, 2, 3, 4, 5, 6)] * 20)
    loaded = throw(table, [(6, 6, 6, 6, 6, 1)] * 8)
    page.goto(f"{url}/statistics?game={fair}")
    expect(page.locator("#verdict")).to_have_text("They look fair")
    expect(page.locator("#reasons")).to_contain_text("not proof")
    page.get_by_label("Throws from").select_option(loaded)
    expect(page.locator("#verdict")).to_have_text("They look uneven")
    expect(page.locator("#total")).to_have_text("8 throws")
    page.get_by_label("Throws from").select_option("All games")
    expect(page.locator("#total")).to_have_text("28 throws")


def test_demo_throws_stay_out(page, url, table):
    table.start_temporary(new_game("martinetti", ["Ada", "Bo"]), "demo-")
    table.act("current", {"roll": [1, 2, 5]})
    page.goto(f"{url}/statistics")
    expect(page.locator("#total")).to_have_text("0 throws")
    expect(page.locator(".plot .bar")).to_have_count(0)


def test_an_unknown_game_says_so(page, url):
    page.goto(f"{url}/statistics?game=gone")
    expect(page.get_by_role("alert")).to_have_text("There is no saved game “gone”.")


def test_the_charts_fit_and_pass_axe(new_page, url, table, check_axe, check_layout):
    throw(table, list(product((1, 4, 6), repeat=3)))
    throw(table, [(1, 2, 3, 4, 5, 6), (6,) * 6])
    page = new_page(1024, 768, color_scheme="dark")
    page.goto(f"{url}/statistics")
    expect(page.locator(".chart h2")).to_have_text(["Faces", "Sums of 3 dice", "Sums of 6 dice"])
    check_layout(page, may_scroll=True)
    check_axe(page)

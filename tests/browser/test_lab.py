"""A class goes through the lab's lesson: predict, throw, reveal, simulate, export."""

import csv
from collections import Counter
from itertools import chain

import pytest
from playwright.sync_api import expect

from companion.camera.demo.stage import Stage
from companion.pipeline.watcher import TableWatcher
from companion.server.app import create_app
from tests.browser.boards import LIVE, PHONE, with_devices

HANDFULS = [[1, 2, 3, 4, 5, 6, 6, 2, 3, 6], [4, 4, 1, 5, 2, 6, 3]]


@pytest.fixture
def app(table):
    return with_devices(create_app(table, lan=True))


def filming(table, seed):
    stage, watcher = Stage(seed=seed), TableWatcher(table)

    def show(*scenes):
        for frame in chain(*scenes):
            watcher.see(frame.picture, frame.time)

    table.camera(LIVE)
    show(stage.wait(0.5))
    return stage, show


def start(page, url, title):
    page.goto(f"{url}/lab")
    page.get_by_role("region", name=title, exact=True).get_by_role("button", name="Start").click()
    expect(page.locator(".sketch")).to_be_visible()


def press(page, name):
    """A control that has only just appeared ignores a tap, so this uses the keyboard."""
    page.get_by_role("button", name=name, exact=True).last.press("Space")


def boxes(elements):
    return [element.bounding_box() for element in elements]


def test_a_class_predicts_throws_at_three_tables_reveals_and_exports(
    page, new_page, url, app, table, check_layout, check_axe
):
    start(page, url, "Faces")
    chart = page.locator(".lab-main .chart:not(.sketch)")
    area = page.locator(".sketch-area").bounding_box()
    page.mouse.move(area["x"] + 5, area["y"] + 0.7 * area["height"])
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] - 5, area["y"] + 0.1 * area["height"])
    page.mouse.up()
    press(page, "Now throw")
    expect(chart.locator(".plot .predicted")).to_have_count(6)
    predicted = [each["predicted"] for each in app.services.lab.view()["outcomes"]]
    assert predicted == sorted(set(predicted))

    stage, show = filming(table, 1)
    for dice in HANDFULS:
        show(stage.collect(), stage.wait(0.2), stage.throw(dice), stage.wait(1))
    expect(chart.locator("h2")).to_have_text("2 throws · 17 dice")

    press(page, "Pool the room")
    page.get_by_label("How many groups").fill("2")
    press(page, "Open their tables")
    expect(page.locator(".codes b")).to_have_count(2)
    first, second = app.services.lesson.groups
    assert page.locator(".codes b").all_inner_texts() == [first.code, second.code]
    press(page, "Done")

    stage, show = filming(app.services.tables[first.id], 2)
    show(stage.throw([5, 5, 2, 1]), stage.wait(1))
    phone = new_page(**PHONE)
    phone.goto(f"{url}/join")
    assert phone.request.post(f"{url}/api/join", data={"code": second.code}).ok
    phone.goto(f"{url}/table/{second.id}")
    expect(phone.locator(".throwing h2")).to_have_text("Throw a handful of dice")
    for face in "336":
        press(phone, face)
    press(phone, "Count 3 dice")
    thrown = Counter(chain(*HANDFULS, [5, 5, 2, 1], [3, 3, 6]))
    expect(chart.locator(".count")).to_have_text([str(thrown[face]) for face in range(1, 7)])
    expect(page.locator(".lab-groups .chart")).to_have_count(3)
    expect(page.locator("#lab .expected, #lab .expected-line")).to_have_count(0)
    check_layout(phone, may_scroll=True)

    press(page, "Reveal the theory")
    expect(chart.locator(".plot .expected")).to_have_count(6)
    press(page, "Simulate 10,000")
    expect(chart.locator(".plot .simulated")).to_have_count(6)
    for whole in (chart.locator(".plot"), page.locator("#lab .line-plot"), page.locator(".lab-faces")):
        expect(whole).to_be_in_viewport(ratio=0.99)
    counts, marks = (chart.locator(f".plot {each}").all() for each in (".count", ":is(.predicted, .expected)"))
    assert max(box["y"] + box["height"] for box in boxes(counts)) <= min(box["y"] for box in boxes(marks)) + 1
    check_layout(page)
    check_axe(page)

    press(page, "Finish")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        rows = [(row["table"], sorted(map(int, row["dice"].split()))) for row in csv.DictReader(file)]
    assert rows == [("0", sorted(HANDFULS[0])), ("0", sorted(HANDFULS[1])), ("1", [1, 2, 5, 5]), ("2", [3, 3, 6])]


def test_an_unsure_die_waits_for_one_tap(page, url, app, table):
    start(page, url, "Faces")
    stage, show = filming(table, 3)
    show(stage.throw([2, 3, 4, 5], cocked=1), stage.wait(1.5))
    expect(page.locator(".lab-dice .doubted")).to_have_count(1)
    assert app.services.lab.view()["throws"] == 0
    page.keyboard.press("6")
    expect(page.locator(".lab-main .count")).to_have_text(["1"] * 4)
    assert [each["count"] for each in app.services.lab.view()["outcomes"]] == [0, 0, 1, 1, 1, 1]
    page.keyboard.press("u")
    expect(page.locator(".lab-main .count")).to_have_count(0)


def test_a_key_is_heard_as_soon_as_the_menu_has_closed(page, url):
    start(page, url, "Faces")
    page.keyboard.press("m")
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    page.locator("#dialog").evaluate("""(dialog) => {
        dialog.close();
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "3", bubbles: true }));
    }""")
    expect(page.locator(".lab-dice button")).to_have_count(1)


def test_two_rules_for_holding_race_each_other(page, url, check_axe):
    page.goto(f"{url}/lab")
    page.get_by_label("First rule").fill("2")
    page.get_by_role("button", name="Race them").click()
    expect(page.locator("#race .verdict")).to_contain_text("“Hold at 25” is better")
    expect(page.locator("#race")).to_contain_text("give or take")
    check_axe(page)

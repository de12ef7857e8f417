"""A new user's path, with the real command and an empty data folder, from the first page to Quit."""

from playwright.sync_api import expect

from tests.browser.boards import Board
from tests.cli.launching import NO_CAMERAS, launch  # noqa: F401

WEBCAM = f"""{NO_CAMERAS}
rig.plug_in("Classroom webcam", picture=staged(), script=throwing(*[(1, 2, 4)] * 100))"""


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def test_with_a_webcam_three_steps_lead_to_a_scored_throw(launch, page, check_axe, check_layout):  # noqa: F811
    launch(source=None, browser=True, before=WEBCAM)
    page.goto(launch.opened())
    expect(page.locator("#status")).to_have_text("Showing Classroom webcam.")
    check_layout(page)
    press(page, "I can see my table")

    expect(page.get_by_role("button", name="That is what I threw")).to_be_enabled(timeout=90_000)
    read = page.locator("#reading .die").evaluate_all("(dice) => dice.map((die) => die.dataset.value)")
    assert sorted(read) == ["1", "2", "4"]
    check_layout(page)
    check_axe(page)
    press(page, "That is what I threw")

    page.keyboard.type("Zoë, Bo")
    expect(page.locator("#names-read")).to_have_text("2 players: Zoë · Bo")
    check_layout(page)
    press(page, "Play Martinetti")
    expect(page.locator(".lane[data-player='0'] .score b")).to_have_text("7", timeout=90_000)


def test_with_no_camera_dice_are_typed_and_quit_stops_it(launch, page):  # noqa: F811
    process = launch(source=None, browser=True, before=NO_CAMERAS)
    page.goto(launch.opened())
    expect(page.get_by_role("link", name="Watch the demo")).to_be_visible()
    expect(page.get_by_role("button", name="I can see my table")).to_be_disabled()
    press(page, "I have no camera")

    page.get_by_label("Who is playing?").fill(" ")
    press(page, "Play Martinetti")
    expect(page.locator("#names-step .error")).to_contain_text("player")
    page.get_by_label("Who is playing?").fill("1. Ada\n2. <b>Bo</b>")
    press(page, "Play Martinetti")
    expect(page.locator("#banner h1")).to_have_text("Ada")
    page.keyboard.type("124")
    expect(page.locator(".lane[data-player='0'] .score b")).to_have_text("7")

    Board(page, table=None).menu("Quit")
    page.get_by_role("alertdialog").get_by_role("button", name="Quit").click()
    expect(page.get_by_role("heading", name="Dice Companion has stopped")).to_be_visible()
    assert process.wait(60) == 0

    again = launch("--port", process.url.rsplit(":", 1)[1], source=None, browser=True, before=NO_CAMERAS)
    assert launch.opened(2) == again.url
    expect(page.get_by_role("heading", name="Dice Companion has stopped")).to_be_hidden()

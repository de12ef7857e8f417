"""A group's page, on a device that is not the laptop."""

import pytest
from playwright.sync_api import expect

from companion.server.app import create_app
from tests.browser.boards import ALIKE, PHONE, join, with_devices
from tests.throws.events import Camera

SCREENS = {"phone": (360, 640), "phone on its side": (844, 390), "tablet": (768, 1024), "Chromebook": (1366, 650)}
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


@pytest.fixture
def app(table):
    return with_devices(create_app(table, lan=True))


@pytest.fixture
def group(new_page, url, app):
    return join(new_page(**PHONE), url, app, "knock-out", options={"target": 10})


def test_a_group_taps_undoes_wins_and_rematches_and_is_led_nowhere_else(group, check_axe):
    refused = []
    group.page.on("response", lambda response: response.ok or refused.append(response.url))
    group.tap_pad(2, 3)
    group.until_state(scores=[5, 0])
    group.tap("Undo")
    group.until_state(scores=[0, 0])
    group.tap_pad(1)
    group.tap("Rub out a die")
    check_axe(group.page)
    group.tap_pad(6, 6)
    expect(group["#banner"]).to_have_text("Ada wins!")
    group.tap("Rematch")
    group.until_state(players=["Bo", "Ada"], scores=[0, 0])

    group.type("pqg")
    group.menu("How to play")
    expect(group["#dialog li"].first).to_be_visible()
    group.choose("Close")
    group.menu()
    assert group["a:visible"].evaluate_all("(links) => links.map((link) => link.pathname)") == ["/join"]
    assert not (group.state["table"]["paused"] or group.state["table"]["think_first"] or refused)


def test_the_pad_is_large_and_in_view_on_every_screen(new_page, url, app, check_layout):
    group = join(new_page(**PHONE), url, app, "martinetti", ALIKE[:3], think_first=True)
    for keys, game, throws in [(6, "martinetti", []), (2, "martinetti", [124]), (12, "make-10", [3])]:
        group.start(game, ALIKE[:3], throws)
        for name, (width, height) in SCREENS.items():
            group.page.set_viewport_size({"width": width, "height": height})
            check_layout(group.page, may_scroll=True)
            boxes = group["#pad button"].evaluate_all(BOXES)
            assert len(boxes) == keys
            for box in boxes:
                assert min(box["width"], box["height"]) >= 44, (name, keys)
                assert box["bottom"] <= height, (name, keys)


def test_a_reload_a_dropped_network_and_a_lost_reply_lose_nothing_and_repeat_nothing(group):
    page = group.page
    group.tap_pad(1)
    expect(group["#working .result"]).to_have_text("1 more to go")
    page.reload()
    group.tap_pad(2)
    group.until_state(scores=[3, 0])

    page.route("**/commands*", lambda route: route.abort())
    group.tap_pad(2, 2)
    expect(group["#notices"]).to_contain_text("Your last tap is kept")
    expect(group["#pad button"].first).to_be_disabled()
    page.reload()
    expect(group["#notices"]).to_contain_text("Your last tap is kept")
    page.unroute("**/commands*")
    group.until_state(scores=[3, 4])

    page.route("**/commands*", lambda route: (route.fetch(), route.abort()), times=1)
    group.tap_pad(1, 1)
    expect(group["#notices"]).to_contain_text("Your last tap is kept")
    expect(group["#notices"]).to_be_empty()
    assert group.state["scores"] == [5, 4]
    assert group["#toast"].text_content() == ""


def test_taps_complete_the_dice_that_the_camera_saw_or_start_again(group):
    camera = Camera(group.table.observe)
    camera.throw([2])
    expect(group["#working"]).to_contain_text("The camera saw 2.")
    group.tap_pad(3)
    group.until_state(scores=[5, 0])
    camera.throw([6])
    group.tap("Start again")
    group.tap_pad(1, 2)
    group.until_state(scores=[5, 3])


def test_a_group_cannot_undo_what_the_teacher_did_or_see_an_answer_without_a_try(group, client):
    [table] = client.get("/api/room").json["tables"]
    for command in ({"add": {"name": "Cy", "to": table["id"]}}, {"next_game": True}):
        group.tap_pad(1, 1)
        expect(group["[data-control=undo]"]).to_be_enabled()
        client.post("/api/room", json=command)
        expect(group["[data-control=undo]"]).to_be_disabled()
        group.press("PageUp")

    client.post("/api/room", json={"think_first": True})
    group.throw(23)
    group.press("Space")
    expect(group["#toast"]).to_have_text("Tap your answer first.")
    expect(group["#offers"]).to_be_empty()
    group.tap_pad(4, "Check my answer")
    group.tap("Show the answer")
    group.until_state(question=None, players=["Bo", "Cy", "Ada"], scores=[5, 0, 0])


def test_a_group_is_told_when_its_table_is_paused_or_closed(group, client):
    group.tap_pad(2, 3)
    expect(group["[data-control=undo]"]).to_be_enabled()
    client.post("/api/room", json={"paused": True})
    expect(group["#banner"]).to_contain_text("Look at your teacher")
    expect(group["#pad button"].first).to_be_disabled()
    expect(group["[data-control=undo]"]).to_be_disabled()
    group.type(1)
    expect(group["#toast"]).to_have_text("Your teacher has paused the game.")
    group.menu("Players")
    expect(group.page.get_by_role("button", name="Skip Bo")).to_be_disabled()
    assert (group.state["scores"], group.state["turn"]) == ([5, 0], 1)
    client.delete("/api/tables")
    expect(group["#closed"]).to_contain_text("This table has been closed")
    expect(group.page.get_by_role("link", name="Type a new code")).to_be_visible()
    expect(group["#board"]).to_be_hidden()


def test_after_the_last_round_for_all_a_group_waits_and_the_laptop_shows_the_lesson(group, client, page, url):
    page.goto(url)
    expect(page.get_by_role("heading", name="1 group is playing")).to_be_visible()
    expect(page.get_by_role("link", name="Show the groups")).to_have_attribute("href", "/room")
    client.post("/api/room", json={"last_round": True})
    group.throw(23, 11)
    expect(group["#notices"]).to_contain_text("That was your last game")
    expect(group["#offers"]).to_be_empty()

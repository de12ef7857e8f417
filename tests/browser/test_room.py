"""The whole class at once: groups join by code and play, while the projector shows the room."""

import re
from itertools import chain, product

import pytest
from playwright.sync_api import expect

from companion.camera.demo.stage import Stage
from companion.server.routes import pairing
from tests.browser.boards import LONG_NAME
from tests.browser.fake_camera import FPS, add_scripted_camera, finish_showing, start_showing

TABLET = {"user_agent": "Tablet", "has_touch": True, "ignore_https_errors": True}
GROUPS = [["Ada", "Bo"], ["Cy", "Di"], ["Ed", "Flo"]]
NAMES = ["Alexander", "Alexandra", "Mohammed", "<b>Zoë</b>", "محمد", LONG_NAME]


@pytest.fixture
def url(app, serve, monkeypatch):
    """Still on loopback. The app is told that a tablet's requests come from elsewhere."""
    monkeypatch.setattr(pairing, "lan_addresses", lambda: ["192.168.100.123"])
    respond = app.wsgi_app

    def from_the_network(environ, start_response):
        if environ.get("HTTP_USER_AGENT") == "Tablet":
            environ["REMOTE_ADDR"] = "192.0.2.7"
        return respond(environ, start_response)

    app.wsgi_app = from_the_network
    server = serve(app)
    app.services.network.serving(server.port, listen_everywhere=lambda: None)
    return server.url


def open_tables(client, groups, game="martinetti", **options):
    body = {"game": game, "options": options, "groups": groups, "class": "2B"}
    return [f"/api/tables/{each['id']}" for each in client.post("/api/tables", json=body).json["tables"]]


def press(page, name):
    page.get_by_role("button", name=name).click()


def from_the_menu(page, name):
    press(page, "Menu")
    press(page, name)


def video_of(stage, dice):
    """Any dice that lie there are picked up, and these are thrown."""
    scenes = (stage.wait(0.3), stage.collect(), stage.wait(0.2), stage.throw(dice), stage.wait(1))
    return [frame.picture for scene in scenes for frame in scene]


def test_one_button_takes_a_closed_lesson_up_again(page, client, url):
    open_tables(client, GROUPS)
    client.delete("/api/tables")
    page.goto(f"{url}/room")
    expect(page.locator("#put-away")).to_contain_text("2B, 3 groups")
    press(page, "Take the lesson up again")
    expect(page.locator(".code")).to_have_count(3)
    expect(page.locator("#address")).to_contain_text("192.168.100.123")


def test_three_groups_join_by_code_and_play_to_their_winners_at_once(page, new_page, client, url):
    tables = open_tables(client, GROUPS, "knock-out", target=10)
    page.goto(f"{url}/room")
    press(page, "Let other devices in")
    expect(page.locator("#address")).to_have_text(re.compile(r"^192\.168\.100\.123:\d+/j"))
    codes, cards = page.locator(".code").all_text_contents(), page.locator("#tables .card")

    tapping, *filming = devices = [new_page(800, 600, **TABLET) for _ in GROUPS]
    for device, code in zip(devices, codes, strict=True):
        if device in filming:
            add_scripted_camera(device)
        device.goto(f"{url if device is tapping else url.replace('http:', 'https:')}/j")
        for digit in code:
            device.locator("#keys").get_by_role("button", name=digit).tap()
        expect(device.locator("#pad")).to_be_visible()
    expect(page.locator("#joining")).to_be_hidden()
    for device in filming:
        press(device, "Use this device’s camera")

    stages = [Stage(seed, FPS) for seed in (1, 2)]
    for (tapped, *thrown), scores in [
        (([1, 2], [2, 6], [4, 5]), ["3", "0", "8", "0", "9", "0"]),
        (([6, 6], [4, 6], [5, 6]), ["3", "12", "8", "10", "9", "11"]),
    ]:
        for device, stage, dice in zip(filming, stages, thrown, strict=True):
            start_showing(device, video_of(stage, dice))
        for face in tapped:
            tapping.locator("#pad").get_by_role("button", name=str(face)).tap()
        for device in filming:
            finish_showing(device)
        expect(cards.locator(".lane b")).to_have_text(scores)
    expect(cards.locator(".lane:nth-child(2) .crown")).to_have_count(3)
    for device, table, (_, winner) in zip(devices, tables, GROUPS, strict=True):
        expect(device.locator("#banner")).to_have_text(f"{winner} wins!")
        assert len(client.get(table).json["recent"]) == 2

    from_the_menu(page, "Close the lesson")
    press(page, "Close and show the summary")
    expect(page.locator("#summary h1")).to_contain_text("6 throws and 3 games finished")
    expect(page.locator("#summary b")).to_have_text(["Bo", "Di", "Flo"])
    page.reload()
    expect(page.locator("#summary .crown")).to_have_count(3)
    expect(tapping.get_by_text("This table has been closed")).to_be_visible()


def test_the_teacher_runs_the_room_from_one_page(page, client, url, check_axe):
    streams = []
    page.on("request", lambda request: request.resource_type == "eventsource" and streams.append(request.url))
    page.goto(f"{url}/room")
    expect(page.get_by_role("link", name="Make groups")).to_be_visible()
    tables, cards = open_tables(client, GROUPS), page.locator("#tables .card")
    expect(page.locator("#joining")).to_contain_text("Anyone on this network")
    check_axe(page)
    press(page, "Join codes")
    press(page, "Pause all")
    expect(page.locator(".mark")).to_have_text(["Paused"] * 3)
    press(page, "Carry on")

    from_the_menu(page, "Add a latecomer")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .error")).to_contain_text("cannot be empty")
    page.keyboard.type("Gus\n")
    expect(cards.first.locator("bdi")).to_have_text(["Ada", "Bo", "Gus"])
    from_the_menu(page, "Move a child")
    page.get_by_role("combobox", name="Who").select_option(label="Bo")
    press(page, "Move")
    expect(cards.nth(1).locator("bdi")).to_have_text(["Cy", "Di", "Bo"])

    from_the_menu(page, "Last round for all")
    expect(page.locator(".mark")).to_have_text(["Last round"] * 3)
    for throw in ([1, 2, 5], [6, 6, 6]):
        client.post(f"{tables[2]}/commands", json={"throw": throw})
    expect(page.locator("#cheer")).to_have_text("Ed wins at Table 3!")
    check_axe(page)

    press(page, "Menu")
    page.get_by_role("switch").check()
    press(page, "Next game for all")
    page.get_by_role("searchbox").fill("knock")
    page.get_by_label("Make it shorter").check()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#heading")).to_have_text("Knock Out · 2B")
    assert client.get(tables[0]).json["rounds"] == 5
    assert [client.get(table).json["table"]["think_first"] for table in tables] == [True] * 3
    assert streams == [f"{url}/api/room/events"]
    cards.last.click()
    expect(page.locator("#lanes")).to_contain_text("Flo")


def test_the_room_fits_the_projector_in_large_type(page, client, url, check_layout):
    client.post("/api/network", json={"lan": True})
    page.goto(f"{url}/room")
    size = "() => parseFloat(getComputedStyle(document.querySelector('.lane b')).fontSize)"
    for tables, children, width, height, least in [
        (15, 2, 1024, 768, 24),
        (15, 3, 1920, 1080, 36),
        (20, 2, 1280, 720, 22),
        (3, 12, 1024, 768, 24),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        client.delete("/api/tables")
        client.post("/api/network", json={"lan": True})
        open_tables(client, [(NAMES * 9)[table : table + children] for table in range(tables)])
        expect(page.locator(".code")).to_have_count(tables)
        expect(page.locator("#joining img")).to_be_visible()
        check_layout(page)
        press(page, "Join codes")
        check_layout(page)
        assert page.evaluate(size) >= least
    expect(page.locator("#tables")).to_contain_text("<b>Zoë</b>")

    open_tables(client, [["Christopher Williams", "Ada"], ["Christopher Moss", "Bo"]])
    expect(page.locator("#tables bdi")).to_have_text(["Christopher W", "Ada", "Christopher M", "Bo"])


def test_fifteen_tables_dice_and_their_summary_each_fit_the_projector(page, client, url, check_layout):
    page.set_viewport_size({"width": 1024, "height": 768})
    tables = open_tables(client, [[f"{name} {n}" for name in NAMES[:2]] for n in range(15)], "knock-out", target=10)
    for throws in ([[6, 6]], [[1, 1], [6, 6]], [[6, 6]]):  # the second player starts the rematch
        for table, throw in product(tables[1:], throws):
            client.post(f"{table}/commands", json={"throw": throw})
        client.post(f"{tables[0]}/commands", json={"throw": [1, 2]})
        client.post("/api/room", json={"next_game": True})
    page.goto(f"{url}/statistics?room=1")
    expect(page.get_by_role("region", name="Sums of 2 dice").locator(".plot")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Groups").click()
    from_the_menu(page, "Close the lesson")
    press(page, "Close and show the summary")
    expect(page.locator("#summary li").nth(0)).to_have_text("Table 1Alexander 0 led3 games, 3 throws")
    expect(page.locator("#summary li").nth(1)).to_have_text("Table 2 Alexander 13 games, 4 throws")
    expect(page.locator("#summary li").nth(1).locator(".crown")).to_have_count(3)
    check_layout(page)


def test_when_no_device_gets_through_the_room_says_what_to_try(
    app, page, new_page, client, url, check_layout, check_axe
):
    open_tables(client, GROUPS)
    client.post("/api/network", json={"lan": True})
    page.clock.install()
    page.goto(f"{url}/room")
    expect(page.locator("#joining")).to_contain_text("Then type your code")
    app.services.network.since -= 60
    page.clock.fast_forward(60_000)
    expect(page.locator("#joining")).to_contain_text("may be keeping devices apart")
    check_layout(page)

    phone = new_page(360, 640, **TABLET)
    phone.goto(f"{url}/j")
    expect(page.locator("#joining")).to_contain_text("Then type your code")
    phone.keyboard.type("00000")
    expect(phone.get_by_role("alert")).to_contain_text("That is not the code")
    check_layout(phone)
    check_axe(phone)


def test_one_table_gets_its_own_game_and_a_robot_and_an_absent_child_joins(page, client, url, check_axe):
    client.post("/api/classes", json={"name": "2B", "names": [*chain(*GROUPS), "Gus", "Hal"]})
    tables, cards = open_tables(client, GROUPS), page.locator("#tables .card")
    page.goto(f"{url}/room")
    press(page, "Next game at Table 2")
    page.get_by_role("searchbox").fill("knock")
    page.get_by_text("Options").click()
    page.locator("#option-target").fill("20")
    page.get_by_label("Robots").select_option("1")
    check_axe(page)
    page.get_by_role("button", name="Start", exact=True).click()
    expect(cards.nth(1).locator("bdi")).to_have_text(["Di", "Cy", "Robot"])
    assert [client.get(table).json["game"] for table in tables] == ["martinetti", "knock-out", "martinetti"]
    assert client.get(tables[1]).json["target"] == 20

    from_the_menu(page, "Add a latecomer")
    expect(page.get_by_role("radio")).to_have_count(2)
    page.get_by_role("radio", name="Hal").check()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(cards.first.locator("bdi")).to_have_text(["Ada", "Bo", "Hal"])


def test_the_stars_of_every_table_fill_one_goal_and_it_is_cheered(page, client, url, check_layout):
    tables = open_tables(client, GROUPS, "make-10")
    client.post("/api/room", json={"think_first": True})
    page.goto(f"{url}/room")
    press(page, "Join codes")
    goal = client.get("/api/room").json["goal"]["of"]
    expect(page.locator("#goal b")).to_have_text(["0", str(goal)])
    for star in range(goal):
        for command in ({"throw": [3]}, {"answer": 7}):
            client.post(f"{tables[star % 3]}/commands", json=command)
    expect(page.locator("#cheer")).to_have_text(f"{goal} stars for the class!")
    assert sum(map(int, page.locator(".stars").all_text_contents())) == goal
    check_layout(page)


def test_the_child_lock_guards_the_rooms_controls(page, client, url, services):
    open_tables(client, GROUPS)
    page.goto(f"{url}/room")
    page.evaluate("import('/static/js/lock.js').then(({ childLock }) => { childLock.value = true; })")
    for control in ("Menu", "Next game at Table 1", "Let other devices in"):
        press(page, control)
        expect(page.locator("dialog[open]")).to_contain_class("lock")
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(0)
    assert not services.network.open


def test_a_child_who_cannot_read_finds_their_animal_and_can_change_seats(
    new_page, client, url, check_layout, check_axe
):
    client.post("/api/games", json={"game": "make-10", "players": NAMES * 5})
    client.post("/api/network", json={"lan": True})
    code = client.post("/api/seats").json["code"]
    phone, other = new_page(360, 640, **TABLET), new_page(1024, 768, **TABLET)
    other.goto(f"{url}/j?code={code}")
    phone.goto(f"{url}/j")
    phone.keyboard.type(code)

    def sit(player):
        expect(phone.locator(".animal")).to_have_count(30)
        check_layout(phone, may_scroll=True)
        phone.wait_for_timeout(500)
        phone.locator(".animal").nth(player).tap()
        check_axe(phone)
        phone.wait_for_timeout(500)
        phone.locator(".is-you .yes").tap()
        phone.wait_for_url("**/seat")
        expect(other.locator(".animal").nth(player)).to_be_disabled()

    sit(3)
    phone.goto(f"{url}/j?code={code}")
    sit(1)
    expect(other.locator(".animal:disabled")).to_have_count(1)
    check_layout(other, may_scroll=True)
    client.delete("/api/seats")
    expect(other.locator("#code")).to_be_visible()


def test_the_board_lets_a_phone_in_without_a_restart(app, board):
    board.start()
    board.tap("Menu")
    board.choose("Settings")
    board.choose("Use a phone")
    expect(board["#dialog"]).to_contain_text("Anyone on this network")
    assert not app.services.network.open
    board.choose("Let other devices in")
    expect(board.page.get_by_alt_text("The QR code")).to_be_visible()
    board.choose("Shut devices out")
    expect(board["#dialog"]).to_contain_text("only to this computer")
    assert not app.services.network.open

"""The main flows in Safari's engine, which is the only one on an iPad."""

import os
import random
import time

import pytest

from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.server.routes import pairing
from tests.browser.conftest import LAYOUT_FAULTS, SETTLED
from tests.browser.webkit import is_installed, running_webkit, until

pytestmark = pytest.mark.skipif(not is_installed(), reason="It needs webkit2gtk-driver and xvfb")
PROJECTOR, IPAD = (1280, 720), (768, 954)
PAST_A_BOUNCE = 0.6  # seconds
CUT_SHORT = """return [...document.querySelectorAll(arguments[0])].some(
    (each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)"""


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with running_webkit(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


def layout_faults(webkit, name, may_scroll=False):
    webkit.run(f"return ({SETTLED})()")
    if folder := os.environ.get("COMPANION_SCREENSHOTS"):
        webkit.screenshot(f"{folder}/{name}.png")
    return webkit.run(f"const faults =\n{LAYOUT_FAULTS}\nreturn faults(arguments[0]);", may_scroll)


def assert_laid_out(webkit, name, may_scroll=False):
    """WebKitGTK cannot be told to reduce motion, so whatever is moving is given a moment to arrive."""
    deadline = time.monotonic() + 5
    while (faults := layout_faults(webkit, name, may_scroll)) and time.monotonic() < deadline:
        time.sleep(0.5)
    assert not faults, name


def tap_in(webkit, dice):
    for face in dice:
        webkit.click(f"#pad .faces button:nth-child({face})")
    time.sleep(PAST_A_BOUNCE)


def test_a_game_is_set_up_played_by_keys_and_taps_and_undone(webkit, url, table):
    webkit.goto(f"{url}/set-up", *PROJECTOR)
    webkit.click("#names")
    webkit.type("Ada, Bo")
    webkit.see("#players", "Bo")
    assert_laid_out(webkit, "set-up", may_scroll=True)
    webkit.click("#start")
    webkit.see("#banner", "Ada")
    webkit.type("125")
    webkit.see("#banner", "Bo")
    tap_in(webkit, [1, 2, 4])
    until(lambda: table.state()["scores"] == [3, 7], "Bo's throw")
    assert_laid_out(webkit, "board")
    webkit.type("u")
    until(lambda: table.state()["scores"] == [3, 0], "the undo")


def test_the_projector_shows_the_whole_join_address_and_a_group_joins_and_plays(webkit, url, app, client, monkeypatch):
    monkeypatch.setattr(pairing, "lan_addresses", lambda: ["10.20.30.144"])
    app.services.network.serving(8642, listen_everywhere=lambda: None)
    lesson = {"game": "knock-out", "groups": [["Ada", "Bo"], ["Cy", "Di"]], "class": "Year 4 Kingfishers"}
    group, _ = client.post("/api/tables", json=lesson).json["tables"]
    webkit.goto(f"{url}/room", 1024, 768)
    webkit.click("button", "Let other devices in")
    webkit.see("#address", "10.20.30.144")
    assert_laid_out(webkit, "room")
    assert not webkit.run(CUT_SHORT, "#address, #address *")

    webkit.goto(f"{url}/j", *IPAD)
    webkit.see("#keys button")
    assert_laid_out(webkit, "join")
    webkit.type(group["code"])
    tap_in(webkit, [2, 3])
    until(lambda: client.get(f"/api/tables/{group['id']}").json["scores"] == [5, 0], "the group's throw")
    webkit.see("#banner", "Bo")
    assert_laid_out(webkit, "group")


def test_a_question_is_asked_and_answered(webkit, url, table, lesson):
    lesson.press("think_first")
    lesson.start("knock-out")
    webkit.goto(url, *PROJECTOR)
    webkit.see("#banner", "Ada")
    webkit.type("46")
    webkit.see(".question")
    assert_laid_out(webkit, "question")
    webkit.type("10\ue007")  # Enter
    until(lambda: table.state()["stars"] == [1, 0], "Ada's star")


@pytest.mark.parametrize("game", all_games())
def test_every_game_fits_the_projector(webkit, url, table, game):
    chance = random.Random(1)
    table.start(new_game(game, ["Ada", "Bo", "Cy"][: max(2, all_games()[game].about.min_players)]))
    for _ in range(3):
        if not table.record.latest.game.over:
            table.act("current", dict([next_action(table.record.latest.game, lambda: chance.randint(1, 6))]))
    webkit.goto(url, *PROJECTOR)
    webkit.see("#banner *")
    assert_laid_out(webkit, game)


@pytest.mark.parametrize("path", ["/results", "/classes", "/rules", "/lab", "/print"])
def test_the_teachers_pages_are_laid_out(webkit, url, lesson, path):
    lesson.start("martinetti", 125, 124)
    webkit.goto(url + path, *PROJECTOR)
    webkit.see("h1, h2")
    until(lambda: len(webkit.run("return document.querySelector('main').innerText")) > 100, "the page's contents")
    assert_laid_out(webkit, path[1:], may_scroll=True)

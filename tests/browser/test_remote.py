"""A phone is paired by QR code and plays. Any other device only watches."""

import pytest
from playwright.sync_api import expect

from companion.pipeline.pipeline import CameraPipeline
from companion.server.app import create_app
from companion.server.routes import pairing
from tests.browser.boards import CLASS, LIVE, PHONE, Board, with_devices


@pytest.fixture
def lan_url(table, data_dir, serve, monkeypatch):
    monkeypatch.setattr(pairing, "lan_addresses", lambda: ["127.0.0.1"])
    app = create_app(table, CameraPipeline(table, "none", data_dir), lan=True)
    return serve(with_devices(app)).url


def test_a_phone_is_paired_plays_and_is_unpaired(page, new_page, table, lan_url, check_axe, check_layout):
    page.goto(lan_url)
    board = Board(page, table)
    board.start("first-to-100", CLASS[:6])
    board.menu("Settings")
    with page.expect_response(lambda response: response.request.method == "POST") as offer:
        board.choose("Use a phone")
    expect(page.get_by_alt_text("The QR code")).to_be_visible()
    check_layout(page)

    phone = Board(new_page(**PHONE), table)
    phone.page.goto(offer.value.json()["url"])
    expect(board["#dialog"]).to_contain_text("A phone is paired")
    phone.catch_up()
    phone.tap_pad(4, 5)
    expect(phone["#working .result"]).to_have_text("Running total 9")
    check_layout(phone.page, may_scroll=True)
    check_axe(phone.page)

    phone.page.get_by_role("button", name="Correct die 1").tap()
    check_layout(phone.page, may_scroll=True)
    phone.set_face(6)
    phone.tap("Hold 11")
    phone.until_state(scores=[11, 0, 0, 0, 0, 0])
    phone.tap("Undo")
    phone.until_state(turn=0)

    phone.menu("Think first")
    phone.until_state(think_first=True)
    phone.throw(66)
    expect(phone[".pot b"]).to_have_text("11")
    phone.tap_pad(2, 3, "Check my answer")
    expect(board[".pot b"]).to_have_text("23")

    phone.start("block-out", throws=[22], width=10, height=10)
    phone.tap("Show the answer")
    phone.until_state(forward="place")
    phone[".squares"].tap()
    phone.tap("Place it")
    phone.until(lambda state: [(r["x"], r["y"]) for r in state["view"][0]["rectangles"]] == [(4, 4)])

    board.choose("Unpair 1 phone")
    expect(board["#dialog"]).to_contain_text("No phone is paired")
    expect(phone["main"]).to_contain_text("This device is not paired")
    expect(phone["#pad"]).to_have_count(0)


def test_another_device_sees_the_scores_and_nothing_more(new_page, table, lan_url, check_layout):
    watcher, asked = Board(new_page(**PHONE), table), []
    watcher.page.on("request", lambda request: asked.append((request.method, request.url)))
    table.camera(LIVE)
    watcher.page.goto(lan_url)
    watcher.start("first-to-100", throws=[45])
    watcher.type("66hup")
    expect(watcher[".pot b"]).to_have_text("9")
    expect(watcher["button:visible"]).to_have_text(["MenuM"])
    expect(watcher["#camera"]).to_have_count(0)
    check_layout(watcher.page)

    watcher.page.goto(f"{lan_url}/remote")
    expect(watcher[".lane"]).to_have_count(2)
    expect(watcher["main"]).to_contain_text("it can only watch")
    assert [url for method, url in asked if method != "GET" or "/api/camera" in url] == []

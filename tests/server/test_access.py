"""Who may do what. Other devices exist only as the test client's REMOTE_ADDR: no socket is opened."""

import logging
import mimetypes
import re
import time
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from companion.server import network
from companion.server import pairing as remotes
from companion.server.app import create_app
from companion.server.routes import pairing

ROLL = {"roll": [1, 2, 5]}


@pytest.fixture
def app(table, monkeypatch):
    monkeypatch.setattr(pairing, "lan_addresses", lambda: ["192.0.2.1"])
    return create_app(table, Mock(), lan=True)


def other_device(app):
    device = app.test_client()
    device.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    return device


def pairing_path(client):
    return "/pair?" + urlsplit(client.post("/api/pairing").json["url"]).query


def every_request(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r'<any\("?([\w-]+).*?>', r"\1", rule.rule).replace("<id>", "current")
        yield from ((method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


def test_without_lan_no_other_device_gets_anything(table):
    app = create_app(table)
    assert {other_device(app).open(path, method=method).status_code for method, path in every_request(app)} == {403}
    assert "--lan" in app.test_client().post("/api/pairing").json["error"]


def test_a_watcher_sees_the_scores_but_changes_nothing_and_never_sees_the_picture(app, game):
    watcher = other_device(app)
    assert watcher.get(game).json["scores"] == [0, 0]
    assert watcher.get("/").status_code == 200
    for method, path in every_request(app):
        if path != "/api/join" and (
            method != "GET" or re.search("camera|classes|export|settings|tables|network|room", path)
        ):
            assert watcher.open(path, method=method, json=ROLL).status_code == 403, path
    assert watcher.get("/api/pairing", headers={"X-Forwarded-For": "127.0.0.1"}).json == {
        "role": "watcher",
        "lan": True,
    }


def test_a_paired_phone_plays_until_it_is_unpaired_and_gets_no_more(app, client, game, caplog):
    caplog.set_level(logging.DEBUG)
    phone, path = other_device(app), pairing_path(client)
    response = phone.get(path)
    assert (response.location, "HttpOnly" in response.headers["Set-Cookie"]) == ("/remote", True)
    assert phone.post(f"{game}/actions", json=ROLL).json["scores"] == [3, 0]
    assert phone.post("/api/table", json={"back": True}).json["scores"] == [0, 0]
    for method, route in [("GET", "/api/camera/picture.jpg"), ("DELETE", "/api/games"), ("POST", "/api/pairing")]:
        assert phone.open(route, method=method).status_code == 403
    client.delete("/api/pairing")
    assert phone.post(f"{game}/actions", json=ROLL).status_code == 403
    assert path.split("=")[1] not in caplog.text


def test_a_phone_learns_that_it_is_unpaired_because_its_stream_ends(app, client, game):
    phone = other_device(app)
    phone.get(pairing_path(client))
    with phone.get("/api/events") as page:
        assert next(page.response).startswith(b"data: ")
        client.delete("/api/pairing")
        assert next(page.response, None) is None
    assert phone.get("/api/pairing").json["role"] == "watcher"


def test_a_pairing_outlasts_a_restart_but_not_a_day(app, client, table, monkeypatch):
    phone = other_device(app)
    phone.get(pairing_path(client))
    monkeypatch.setattr(network, "SCHOOL_DAY_SECONDS", 2 * pairing.PAIRED_SECONDS)  # as if play went on all night
    phone.application = create_app(table, lan=True)
    assert phone.get("/api/pairing").json["role"] == "remote"
    tomorrow = time.time() + pairing.PAIRED_SECONDS
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert phone.get("/api/pairing").json["role"] == "watcher"


def test_the_button_lets_devices_in_counts_them_and_shuts_them_out(table, monkeypatch):
    monkeypatch.setattr(pairing, "lan_addresses", lambda: ["192.0.2.1"])
    app = create_app(table)
    host, device = app.test_client(), other_device(app)
    assert device.post("/api/network", json={"lan": True}).status_code == 403
    status = host.post("/api/network", json={"lan": True}).json
    assert (status["devices"], [each["url"] for each in status["join"]]) == (0, ["http://192.0.2.1:80/j"])
    with device.get("/api/events") as page:
        assert next(page.response).startswith(b"data: ")
        assert host.get("/api/network").json["devices"] == 1
        assert host.post("/api/network", json={"lan": False}).json["join"] == []
        assert next(page.response, None) is None
    assert device.get("/j").status_code == 403


@pytest.mark.parametrize(
    ("how", "tables", "hours", "resumed"),
    [
        ("flag", False, 0, False),
        ("flag", True, 7, True),
        ("flag", True, 50, False),
        ("button", False, 1, True),
        ("button", False, 9, False),
        ("button", True, 7, True),
        ("button", True, 50, False),
        ("shut out", True, 0, False),
        ("never", True, 0, False),
    ],
)
def test_devices_stay_let_in_after_a_restart_only_during_a_lesson(table, monkeypatch, how, tables, hours, resumed):
    app = create_app(table, lan=how == "flag")
    app.services.network.serving(8650, lambda: None)
    for lan in {"button": [True], "shut out": [True, False]}.get(how, []):
        app.test_client().post("/api/network", json={"lan": lan})
    if tables:
        app.test_client().post("/api/tables", json={"game": "fifty", "groups": [["Ada"]]})
    later = time.time() + hours * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert network.as_before_restart(table.store, None, False) == ((8650, True) if resumed else (None, False))
    assert network.as_before_restart(table.store, 9000, True) == (9000, True)


def test_a_code_is_long_works_once_and_lapses(app, client, monkeypatch):
    assert other_device(app).get("/pair?code=").status_code == 403
    path = pairing_path(client)
    assert len(path.split("=")[1]) >= 22
    assert [other_device(app).get(p).status_code for p in ("/pair?code=é", path, path)] == [403, 302, 403]
    monkeypatch.setattr(remotes, "CODE_SECONDS", -1)
    assert other_device(app).get(pairing_path(client)).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "[bad"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "https://localhost"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_another_site_can_neither_act_nor_fetch_the_picture(client, game, headers):
    assert client.post(f"{game}/actions", json=ROLL, headers=headers).status_code == 403
    assert client.get("/api/camera/picture.jpg", headers=headers).status_code == 403
    assert client.get(game).json["revision"] == 0


def test_the_products_own_pages_and_links_to_it_are_let_in(client, game):
    own = {"Host": "127.0.0.1:8642", "Origin": "http://127.0.0.1:8642", "Sec-Fetch-Site": "same-origin"}
    assert client.post(f"{game}/actions", json=ROLL, headers=own).status_code == 200
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    policy = response.headers["Content-Security-Policy"]
    assert response.status_code == 200
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_a_wrong_type_in_the_windows_registry_is_overruled(table):
    mimetypes.add_type("text/plain", ".js")
    create_app(table)
    assert mimetypes.guess_type("board.js")[0] == "text/javascript"

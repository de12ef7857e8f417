"""Which language each caller gets."""

import json

import pytest

from companion.messages import catalogue

WORDS = {"de": "Tisch {number}", "es": "Mesa {number}"}
PLAYERS = {"de": "Spieler {number}", "es": "Jugador {number}"}


@pytest.fixture(autouse=True)
def two_languages(tmp_path, monkeypatch):
    for code in WORDS:
        entries = {
            "": "Content-Type: text/plain; charset=utf-8",
            "Table {number}": WORDS[code],
            "Player {number}": PLAYERS[code],
        }
        (tmp_path / f"{code}.po").write_text("".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in entries.items()))
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    catalogue.catalogue.cache_clear()
    yield
    catalogue.catalogue.cache_clear()


@pytest.fixture(autouse=True)
def game(client, two_languages):
    client.post("/api/games", json={"game": "fifty", "players": ["Player 1", "Ada"]})


def first_player(caller, **headers):
    return caller.get("/api/games/current", headers=headers).json["players"][0]


@pytest.mark.parametrize(
    ("accepted", "name"),
    [
        (None, "Player 1"),
        ("es-MX", "Jugador 1"),
        ("de-CH, en;q=0.8", "Spieler 1"),
        ("en-GB, de;q=0.9", "Player 1"),
        ("pl, es;q=0.3, de;q=0.5", "Spieler 1"),
        ("de;q=0, *", "Player 1"),
        ("../x;;q=", "Player 1"),
    ],
)
def test_a_device_follows_its_browser(device, accepted, name):
    assert first_player(device(language=accepted)) == name


def test_one_game_streams_in_two_languages_at_once(device):
    with device(language="de").get("/api/events") as one, device(language="es").get("/api/events") as other:
        views = [json.loads(next(page.response).splitlines()[0][6:]) for page in (one, other)]
    assert [view["players"][0] for view in views] == ["Spieler 1", "Jugador 1"]


def test_the_laptops_choice_is_for_the_laptop_alone_and_is_saved(client, device, services):
    assert client.post("/api/language", json={"language": "de"}).json == {"language": "de"}
    assert first_player(client, **{"Accept-Language": "es"}) == "Spieler 1"
    assert '<html lang="de">' in client.get("/room").text
    assert client.post("/api/tables", json={"game": "fifty", "groups": [["Bo"]]}).json["tables"][0]["name"] == "Tisch 1"
    assert first_player(device(language="es")) == "Jugador 1"
    assert type(services.language)(services.store).code == "de"
    refusal = client.post("/api/language", json={"language": "xx"})
    assert (refusal.status_code, refusal.json["field"]) == (400, "language")
    client.post("/api/language", json={"language": None})
    assert first_player(client, **{"Accept-Language": "es"}) == "Jugador 1"


def test_a_seat_has_its_childs_language(client, device):
    code, phone = client.post("/api/seats").json["code"], device(language="de")
    ada = phone.post("/api/join", json={"code": code}).json["players"][1]
    phone.post("/api/join", json={"code": code, "player": 1})
    assert first_player(phone) == "Spieler 1"
    client.post(f"/api/children/{ada['id']}", json={"language": "es"})
    assert (first_player(phone), '<html lang="es">' in phone.get("/seat").text) == ("Jugador 1", True)

"""Seats at the laptop's table: taking one by its code, what its token may do, and how long it lasts."""

import json
import time

import pytest

from companion.server.app import create_app
from tests.lesson import close_table, open_table, other_device

NAMES = ["Ada", "Bo", "Cy"]


@pytest.fixture
def code(client):
    client.post("/api/classes", json={"name": "2B", "names": NAMES})
    client.post("/api/games", json={"game": "make-10", "players": NAMES, "robots": 1})
    client.post("/api/table", json={"think_first": True})
    return client.post("/api/seats").json["code"]


@pytest.fixture
def sit(device, code):
    def sit(player, **options):
        phone = device(**options)
        response = phone.post("/api/join", json={"code": code, "player": player})
        assert response.status_code == 200, response.json
        phone.token = response.json["token"]
        return phone

    return sit


def seat_of(phone):
    """The name of the player that this device plays for, or the status of its refusal."""
    response = phone.get("/api/table?as=seat")
    return (
        response.json["players"][response.json["seat"]["player"]] if "seat" in response.json else response.status_code
    )


def test_the_code_alone_lists_the_children_and_who_is_taken(device, code, sit):
    bo = sit(1)
    offered = device().post("/api/join", json={"code": code}).json["players"]
    assert [(each["player"], each["name"], each["taken"]) for each in offered] == [
        (0, "Ada", False),
        (1, "Bo", True),
        (2, "Cy", False),
    ]
    assert len({each["pawn"] for each in offered}) == 3
    assert [each["mine"] for each in bo.post("/api/join", json={"code": code}).json["players"]] == [False, True, False]
    assert [seat_of(sit(player)) for player in (offered[0]["id"], "Cy")] == ["Ada", "Cy"]


@pytest.mark.parametrize(("player", "status"), [(1, 409), (3, 400), (-1, 400), ("Zed", 400), (True, 400), ([], 400)])
def test_a_taken_seat_a_robots_and_a_strangers_are_refused(device, code, sit, player, status):
    bo = sit(1)
    refusal = device().post("/api/join", json={"code": code, "player": player})
    assert (refusal.status_code, refusal.json["field"], seat_of(bo)) == (status, "player", "Bo")


def test_a_wrong_code_shows_no_name(device, code):
    refusal = device().post("/api/join", json={"code": "00000", "player": 0})
    assert (refusal.status_code, list(refusal.json)) == (403, ["error"])


def test_a_seat_is_given_back_or_freed_and_its_old_token_is_worth_nothing(client, device, code, sit):
    ada, bo = sit(0), sit(1)
    assert ada.delete("/api/join").json == {"code": code}
    assert [each["taken"] for each in client.delete("/api/seats/1").json["players"]] == [False] * 3
    assert [seat_of(each) for each in (ada, bo, device(token=ada.token))] == [403] * 3
    assert (bo.get("/seat").location, bo.delete("/api/join").status_code) == ("/join", 403)
    assert [seat_of(sit(player)) for player in (0, 1)] == ["Ada", "Bo"]


def test_a_freed_seats_stream_ends(client, sit):
    with sit(0).get("/api/events?as=seat") as page:
        assert json.loads(next(page.response).splitlines()[0][6:])["seat"]["player"] == 0
        client.delete("/api/seats/0")
        assert list(page.response) == []


def test_a_seat_answers_and_may_do_nothing_else(client, device, sit):
    bo = device(address="127.0.0.1", token=sit(1).token)
    client.post("/api/table", json={"throw": [3]})
    for command in ({"throw": [1]}, {"reveal": True}, {"undo": True}, {"paused": True}, {"act": {"skip": True}}):
        assert bo.post("/api/table", json=command).status_code == 403, command
    for method, path in [
        ("POST", "/api/games/current/actions"),
        ("POST", "/api/games/current/rematch"),
        ("GET", "/api/games/current/throws"),
        ("GET", "/api/seats"),
        ("DELETE", "/api/seats/0"),
        ("GET", "/api/report"),
        ("POST", "/api/tables/laptop/frames"),
    ]:
        assert bo.open(path, method=method, json={"roll": [1]}).status_code == 403, path
    view = bo.post("/api/table", json={"answer": 7}).json
    assert (view["question"]["answered"], view["scores"][0], view["seats"].get("code")) == (1, 0, None)
    client.post("/api/table", json={"reveal": True})
    assert [(each["name"], each["right"]) for each in client.get("/api/report").json["children"] if each["asked"]] == [
        ("Bo", 1)
    ]


def test_a_seat_follows_its_child_through_games_and_a_restart(client, data_dir, code, sit):
    ada = sit(0)
    client.post("/api/games/current/rematch")
    assert seat_of(ada) == "Ada"
    client.post("/api/games", json={"game": "fifty", "players": ["Cy", "Bo", "Ada"]})
    assert (seat_of(ada), client.post("/api/seats").json["code"]) == ("Ada", code)
    assert ada.get("/").location == "/seat"
    reopened = open_table(data_dir)
    app = create_app(reopened, lan=True)
    assert seat_of(other_device(app, token=ada.token)) == "Ada"
    assert other_device(app).post("/api/join", json={"code": code, "player": 0}).json["name"] == "Cy"
    close_table(reopened)


def test_a_teams_device_stays_seated_in_the_next_game(client, sit):
    teams = {"players": ["Owls", "Foxes"], "teams": [["Ada", "Bo"], ["Cy"]]}
    client.post("/api/games", json={"game": "fifty"} | teams)
    owls = sit("Owls")
    client.post("/api/games", json={"game": "martinetti"} | teams)
    assert seat_of(owls) == "Owls"


@pytest.mark.parametrize("ending", ["/api/seats", "/api/tables", "a day without play", "deleting the child"])
def test_seats_end_with_the_lesson(client, device, code, sit, ending, monkeypatch):
    ada, now = sit(0), time.time()
    if ending.startswith("/"):
        client.delete(ending)
    elif "day" in ending:
        monkeypatch.setattr(time, "time", lambda: now + 8.1 * 3600)
    else:
        assert client.delete("/api/children?name=Ada").status_code == 200
    client.post("/api/network", json={"lan": True})
    assert seat_of(ada) == 403
    assert device().post("/api/join", json={"code": code}).status_code == (200 if "child" in ending else 403)


def test_play_keeps_the_seats(client, sit, monkeypatch):
    ada, now = sit(0), time.time()
    for hours in (7, 14):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        client.post("/api/games/current/actions", json={"roll": [3]})
        assert seat_of(ada) == "Ada"


def test_a_teacher_who_tries_a_seat_stays_the_host_everywhere_else(client, code):
    client.post("/api/join", json={"code": code, "player": 2})
    assert ('data-role="seat"' in client.get("/seat").text, seat_of(client)) == (True, "Cy")
    assert ('data-role="host"' in client.get("/").text, client.get("/api/seats").status_code) == (True, 200)


def test_seats_need_a_game(client):
    assert client.post("/api/seats").status_code == 409

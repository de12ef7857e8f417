"""The public contract, and the routes that look back over games."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.catalogue import new_game
from companion.table.requests import COMMANDS, actions_for
from tests.games.strategies import any_json


def start(client, game, players, *actions, **more):
    state = client.post("/api/games", json={"game": game, "players": players, **more}).json
    for action in actions:
        state = client.post(f"/api/games/{state['id']}/actions", json=action).json
    return state


def exported(client):
    data = client.get("/api/games/current/export.csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    return data.decode("utf-8-sig")


def test_a_throw_moves_the_pawn(client, game):
    response = client.post(f"{game}/actions", json={"roll": [1, 2, 5], "revision": 0})
    public = {"game": "martinetti", "revision": 1, "players": ["Ada", "Bo"], "scores": [3, 0], "turn": 1, "dice": 3}
    assert response.status_code == 200
    assert {name: response.json[name] for name in public} == public
    assert response.json["winners"] == []
    assert sum(response.json["chances"]) == pytest.approx(1)
    assert client.get(game).json == client.get("/api/games/current").json == response.json


def test_a_finished_game_has_no_turn(client):
    state = start(client, "fifty", ["Ada"], {"roll": [6, 6]}, {"roll": [6, 6]})
    assert (state["turn"], state["dice"], state["winners"]) == (None, 0, [0])


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("", 400),
        ("{", 400),
        (b"\xff\xfe\x00", 400),
        ("[]", 400),
        ("{}", 400),
        ("[" * 100_000, 400),
        ('{"roll": ' + "[" * 500 + "]" * 500 + "}", 400),
        ('{"roll": [1, 2, 7]}', 400),
        ('{"roll": [1, 2, true]}', 400),
        ('{"roll": [1, 2, NaN]}', 400),
        ('{"roll": [' + "9" * 5000 + "]}", 400),
        ('{"roll": "125"}', 400),
        ('{"roll": [1, 2, 5], "roll": [1, 2, 6]}', 400),
        ('{"roll": [1, 2, 5], "undo": true}', 400),
        ('{"roll": [1, 2, 5], "revision": "0"}', 400),
        ('{"undo": false}', 400),
        ('{"\\ud800": 1}', 400),
        ('{"roll": [1, 2, "\\ud800"]}', 400),
        ('{"undo": "\\ud800"}', 400),
        ('{"leave": 2}', 400),
        ('{"roll": [1, 2]}', 409),
        ('{"roll": [1, 2, 5], "revision": 7}', 409),
        ('{"hold": true}', 409),
        ('{"undo": true}', 409),
        ('{"redo": true}', 409),
        ('{"correct": [1, 2, 5]}', 409),
        (" " * 300_000, 413),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_action_gets_a_sentence_and_changes_nothing(client, game, body, status):
    before = client.get(game).json
    response = client.post(f"{game}/actions", data=body, content_type="application/json")
    assert (response.status_code, response.json["error"][-1]) == (status, ".")
    assert client.get(game).json == before


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/games/current", 404),
        ("GET", "/api/games/'%20OR%201=1", 404),
        ("GET", "/api/games/%00%ff/export.csv", 404),
        ("POST", "/api/games/9/resume", 404),
        ("DELETE", "/api/games/9", 404),
        ("DELETE", "/api/classes?name=4B", 404),
        ("GET", "/api/statistics?game=9", 404),
        ("GET", "/api/nothing", 404),
        ("GET", "/static/../../pyproject.toml", 404),
        ("PUT", "/api/games", 405),
        ("POST", "/api/games", 400),
        ("GET", "/api/games?limit=²", 400),
        ("GET", "/api/estimates?players=41", 400),
    ],
)
def test_a_bad_request_gets_a_sentence(client, method, path, status):
    response = client.open(path, method=method)
    assert (response.status_code, response.json["error"][-1]) == (status, ".")


FIELDS = {
    "/api/games": {
        "game": "knock-out",
        "players": ["A", "B"],
        "options": {},
        "teams": None,
        "robots": 0,
        "class": None,
    },
    "/api/estimates": {"game": "beat-that", "players": ["A"], "options": {}},
    "/api/games/current/rematch": {"game": "fifty", "options": {}},
    "/api/names/read": {"text": "A", "layout": None},
    "/api/names/deal": {"names": ["A"], "teams": 1, "shuffle": True},
    "/api/classes": {"name": "4B", "names": ["A"]},
}
spoiled_fields = st.sampled_from([(path, good, name) for path, good in FIELDS.items() for name in good])
any_command = st.sampled_from(
    [
        (f"/api/games/current/{route}", {}, name)
        for route in ("actions", "preview")
        for name in actions_for(new_game("fifty", ["A"]))
    ]
    + [("/api/table", {}, name) for name in COMMANDS]
)


@pytest.mark.slow
@settings(max_examples=500)
@given(where=spoiled_fields | any_command, value=any_json)
def test_no_request_causes_a_500_and_a_refused_one_changes_nothing(client, game, where, value):
    path, good, name = where
    before = client.get("/api/games/current").json
    response = client.post(path, data=json.dumps(good | {name: value}), content_type="application/json")
    assert response.status_code in (200, 400, 409)
    assert response.status_code == 200 or client.get("/api/games/current").json == before


def test_the_export_has_a_row_for_each_throw_that_stands(client):
    actions = [{"roll": [2, 3]}, {"roll": [4, 4]}, {"hold": True}, {"roll": [6, 6]}, {"undo": True}, {"roll": [1, 3]}]
    start(client, "first-to-100", ['Zoë "Z", Jr', "李明"], *actions)
    rows = [(row["player"], row["dice"], row["score"]) for row in csv.DictReader(io.StringIO(exported(client)))]
    assert rows == [('Zoë "Z", Jr', "2 3", "0"), ('Zoë "Z", Jr', "4 4", "13"), ("李明", "1 3", "0")]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "＝1", "\t=1", "a;=1"])
@pytest.mark.parametrize("separator", ",;")
def test_no_name_becomes_a_formula(client, name, separator):
    start(client, "dice-wars", [name, "Bo"], {"roll": [6, 6]}, {"roll": [1, 2]}, teams=[[name], [name]])
    cells = [cell for row in csv.reader(io.StringIO(exported(client)), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))]


def test_history_lists_resumes_and_deletes(client):
    first = start(client, "fifty", ["Ada"], {"roll": [6, 6]}, {"finish": True})["id"]
    second = start(client, "make-10", ["Bo"])["id"]
    games = client.get("/api/games").json["games"]
    assert [(g["id"], g["winners"], g["throws"], g["current"]) for g in games] == [
        (second, [], 0, True),
        (first, [0], 1, False),
    ]
    assert client.post(f"/api/games/{first}/resume").json["current"]
    client.delete(f"/api/games/{second}")
    assert (client.get("/api/games").json["total"], client.get("/api/games/current").json["id"]) == (1, first)
    client.delete("/api/games")
    assert client.get("/api/games/current").status_code == 404
    assert client.get("/api/settings").json["last"] is None


def test_a_double_tap_makes_one_rematch(client, game):
    assert client.post(f"{game}/rematch").json["players"] == ["Bo", "Ada"]
    assert client.post(f"{game}/rematch").status_code == 409
    assert client.post("/api/games/current/rematch", json={"game": "fifty"}).json["game"] == "fifty"


def test_statistics_count_only_throws_that_stand(client, game):
    start(client, "fifty", ["Ada"], {"roll": [6, 6]}, {"correct": [6, 5]}, {"roll": [1, 1]}, {"undo": True})
    assert [face["count"] for face in client.get("/api/statistics").json["faces"]] == [0, 0, 0, 0, 1, 1]
    assert client.get(f"/api/statistics?game={game.split('/')[-1]}").json["dice"] == 0


def test_the_swing_follows_the_chances(client, game):
    states = [client.get(game).json] + [client.post(f"{game}/actions", json={"roll": [1, 2, n]}).json for n in (3, 4)]
    assert [point["chances"] for point in client.get(f"{game}/swing").json["points"]] == [s["chances"] for s in states]


def test_a_disk_fault_is_a_sentence_too(client, game, table):
    with table.store.locked() as store:
        store.database.run("PRAGMA query_only = 1")
    response = client.post(f"{game}/actions", json={"roll": [1, 2, 5]})
    assert (response.status_code, client.get(game).json["scores"]) == (507, [0, 0])
    assert client.get(game).json["table"]["storage"]["fault"] == response.json["error"]

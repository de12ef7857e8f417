"""The groups' tables: opening them, joining by code, and what a token may reach."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from unittest.mock import Mock

import pytest

from companion.classroom import join_codes
from companion.server.app import create_app
from companion.storage.errors import Missing, NotSaved
from tests.lesson import close_table, open_table
from tests.lesson import other_device as device

GROUPS = [["Ada", "Bo"], ["Cy", "Di"], ["Ed", "Flo", "Gus"]]
THROW = {"throw": [1, 2, 5]}


@pytest.fixture
def app(table):
    return create_app(table, Mock(), lan=True)


@pytest.fixture
def tables(client):
    return client.post("/api/tables", json={"game": "martinetti", "groups": GROUPS}).json["tables"]


def token_for(app, table):
    return device(app).post("/api/join", json={"code": table["code"]}).json["token"]


def games_at(tables):
    """Without what changes when a table reads its game again, or reports a fault."""
    return [each | {"state": each["state"] | {"serial": 0, "situation": "", "may": [], "table": {}}} for each in tables]


def answered(app, client, table, game):
    """Every route that does not refuse this caller, when aimed at this table and game."""
    found = set()
    for rule in app.url_map.iter_rules():
        path = re.sub(r'<any\("?([\w-]+).*?>', r"\1", rule.rule)
        path = re.sub("<.*?>", table if "/table" in path else game, path)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            with client.open(path, method=method, json={"nothing": 1}) as response:
                if response.status_code not in (302, 403):
                    found.add(rule.rule)
    return {rule for rule in found if not re.match(r"/(static|rules|api/(rules|catalogue|join|pairing)|j|J)", rule)}


def test_each_group_plays_its_own_game_and_the_laptops_is_untouched(app, client, game, tables):
    assert [(each["name"], each["state"]["players"]) for each in tables] == [
        (f"Table {number}", group) for number, group in enumerate(GROUPS, 1)
    ]
    joined = device(app).post("/api/join", json={"code": tables[1]["code"]}).json
    assert joined["table"] == tables[1]["id"]
    group = device(app, token=joined["token"])
    assert group.post(f"/api/tables/{joined['table']}/commands", json=THROW).json["scores"] == [3, 0]
    assert [each["state"]["scores"][0] for each in client.get("/api/tables").json["tables"]] == [0, 3, 0]
    assert client.get("/api/games/current").json["revision"] == 0
    assert client.get("/api/tables/laptop").json["id"] == game.split("/")[-1]
    assert client.get("/api/settings").json["last"]["players"] == ["Ada", "Bo"]


@pytest.mark.parametrize("how", ["token", "token on loopback", "cookie"])
def test_a_group_reaches_its_own_table_and_game_and_nothing_else(app, game, tables, how):
    own, other, _ = tables
    group = device(
        app, "127.0.0.1" if "loopback" in how else "192.0.2.7", token_for(app, own) if "token" in how else None
    )
    if how == "cookie":
        assert "HttpOnly" in group.post("/api/join", json={"code": own["code"]}).headers["Set-Cookie"]
        assert group.get("/").location == f"/table/{own['id']}"
    for table, id in [(other["id"], other["state"]["id"]), ("laptop", "current"), ("none", game.split("/")[-1])]:
        assert answered(app, group, table, id) == {"/api/lab"}
    reached = answered(app, group, own["id"], own["state"]["id"]) - {"/api/lab"}
    assert {"/table/<table_id>", "/api/tables/<table_id>/events", "/api/games/<id>/actions"} <= reached
    assert all(re.match(r"/table/|/api/tables/<|/api/games/<id>($|/(act|pre|rem|thr|swi))", rule) for rule in reached)
    assert group.post(f"/api/tables/{own['id']}/commands", json={"play_unsaved": True}).status_code == 403


@pytest.mark.parametrize("token", ["wrong", "", "a=b, c", "é", "closed"])
def test_a_wrong_or_closed_token_is_never_the_host(app, client, game, tables, token):
    if token == "closed":
        token = token_for(app, tables[0])
        assert client.delete("/api/tables").json["tables"] == []
    caller = device(app, "127.0.0.1", token)
    assert answered(app, caller, tables[0]["id"], tables[0]["state"]["id"]) == set()
    assert answered(app, caller, "laptop", "current") == set()


def test_a_watcher_reaches_no_groups_table(app, tables):
    assert answered(app, device(app), tables[0]["id"], tables[0]["state"]["id"]) == {
        "/",
        "/remote",
        "/api/events",
        "/api/lab",
    }


def test_a_teacher_who_tries_a_code_sees_the_groups_page_and_stays_the_host(client, tables):
    client.post("/api/join", json={"code": tables[0]["code"]})
    assert 'data-role="group"' in client.get(f"/table/{tables[0]['id']}").text
    assert 'data-role="host"' in client.get(f"/table/{tables[1]['id']}").text
    assert client.get("/api/tables").status_code == 200


def test_a_groups_game_is_reached_through_its_table_by_the_host_too(client, tables):
    first, path = f"/api/tables/{tables[0]['id']}", f"/api/games/{tables[0]['state']['id']}"
    assert client.post(f"{path}/actions", json={"roll": [1, 2, 5]}).json["current"]
    assert client.get(first).json["scores"] == [3, 0]
    refusal = client.post(f"{path}/resume")
    assert (refusal.status_code, "Table 1" in refusal.json["error"]) == (409, True)
    assert client.post(f"{path}/rematch").json["id"] == client.get(first).json["id"] != tables[0]["state"]["id"]
    assert client.get("/api/games/current").status_code == 404

    client.delete(f"/api/games/{tables[1]['state']['id']}")
    assert [each["name"] for each in client.get("/api/tables").json["tables"]] == ["Table 1", "Table 3"]
    client.delete("/api/games")
    assert client.get("/api/tables").json["tables"] == []


def test_devices_stay_joined_through_new_games_and_tables_left_over_close(app, client, services, tables):
    groups, last = [device(app, token=token_for(app, each)) for each in tables], services.tables[tables[2]["id"]]
    body = {
        "game": "knock-out",
        "options": {"target": 30},
        "groups": [["Cy", "Ed"], ["Ada"]],
        "names": ["Owls", "Owls"],
    }
    new = client.post("/api/tables", json=body).json["tables"]
    assert [(each["name"], each["code"]) for each in new] == [
        ("Owls", tables[0]["code"]),
        ("Owls (2)", tables[1]["code"]),
    ]
    state = groups[0].get(f"/api/tables/{tables[0]['id']}").json
    assert (state["players"], state["target"]) == (["Cy", "Ed"], 30)
    assert (groups[2].get(f"/api/tables/{tables[2]['id']}").status_code, last.broadcast.closed) == (403, True)
    assert client.get(f"/api/games/{tables[0]['state']['id']}").json["players"] == GROUPS[0]


def test_a_closed_lesson_leaves_no_code_and_no_rows_to_the_next(app, client, table, tables):
    client.delete("/api/tables")
    new = client.post("/api/tables", json={"game": "fifty", "groups": GROUPS, "class": "2B"}).json["tables"]
    assert [each["class"] for each in new] == ["2B"] * 3
    assert client.get(f"/api/tables/{tables[0]['id']}").status_code == 404
    assert {id for (id,) in table.store.database.run("SELECT id FROM tables")} - {"laptop"} == {e["id"] for e in new}


def test_each_table_can_have_its_own_game_options_and_robots(client):
    groups = [
        ["Ada", "Bo"],
        {"players": ["Cy"], "game": "dice-wars", "robots": 1},
        {"players": ["Ada"], "options": {"target": 20}},
    ]
    body = {"game": "knock-out", "options": {"target": 30}, "groups": groups}
    states = [each["state"] for each in client.post("/api/tables", json=body).json["tables"]]
    assert [(each["game"], each["players"]) for each in states] == [
        ("knock-out", ["Ada", "Bo"]),
        ("dice-wars", ["Cy", "Robot"]),
        ("knock-out", ["Ada (2)"]),
    ]
    assert (states[0]["target"], states[2]["target"]) == (30, 20)


def test_a_group_gets_no_hidden_answer_and_none_of_the_teachers_powers(app, client, tables):
    path, group = f"/api/tables/{tables[2]['id']}", device(app, token=token_for(app, tables[2]))
    actions = f"/api/games/{tables[2]['state']['id']}/actions"

    def refused(command):
        return group.post(f"{path}/commands", json=command).status_code

    client.post("/api/room", json={"think_first": True})
    client.post("/api/room", json={"move": {"name": "Ada", "from": tables[0]["id"], "to": tables[2]["id"]}})
    for action in ({"undo": True}, {"leave": 1}, {"rename": {"player": 0, "name": "Zed"}}):
        assert (refused({"act": action}), group.post(actions, json=action).status_code) == (403, 403), action
    assert [refused(each) for each in ({"undo": True}, {"back": True}, {"think_first": False})] == [403] * 3

    reply = group.post(f"{path}/commands", json=THROW).json
    with group.get(f"{path}/events") as page:
        streamed = json.loads(next(page.response).splitlines()[0][6:])
    for view in (reply, streamed, group.get(path).json, group.get(actions.removesuffix("/actions")).json):
        assert (bool(view["question"]), view["scores"][0], view["last"]["ask"], view["recent"]) == (True, 0, None, [])
    assert client.get(path).json["scores"][0] == 3

    client.post("/api/room", json={"paused": True})
    assert [refused({"paused": False}), refused({"act": {"skip": True}})] == [403, 403]
    assert group.post(actions, json={"roll": [1, 1, 1]}).status_code == 403
    assert not group.post(f"{path}/commands", json=THROW).json.get("table", {}).get("practice")
    assert client.get(path).json["revision"] == reply["revision"]


def test_a_tap_that_races_its_games_deletion_is_refused(client, services, tables):
    reached = services.tables[tables[0]["id"]]
    assert client.delete(f"/api/games/{tables[0]['state']['id']}").status_code == 200
    with pytest.raises(Missing):
        reached.command(THROW)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"groups": [["Ada", "Bo"]] * 21}, "At most 20 tables"),
        ({"groups": []}, "must be a list"),
        ({"groups": ["Ada", "Bo"]}, "must be a list"),
        ({"game": "dice-wars", "groups": [["Ada", "Bo"], ["Cy"]]}, "Table 2: Dice Wars needs at least 2"),
        ({"names": ["Owls"]}, "one name for each group"),
        ({"think_first": "yes"}, "true or false"),
        ({"options": {"colour": 1}}, "colour"),
    ],
)
def test_a_bad_request_says_why_and_leaves_the_tables_open(client, tables, change, words):
    response = client.post("/api/tables", json={"game": "martinetti", "groups": GROUPS} | change)
    assert (response.status_code, words in response.json["error"]) == (400, True), response.json
    assert games_at(client.get("/api/tables").json["tables"]) == games_at(tables)


def test_a_full_disk_leaves_the_tables_open(client, table, tables, monkeypatch):
    def full(*_, **__):
        raise NotSaved("The disk is full.")

    monkeypatch.setattr(table.store.games, "add", full)
    assert client.post("/api/tables", json={"game": "fifty", "groups": [*GROUPS, ["Hal"]]}).status_code == 507
    assert games_at(client.get("/api/tables").json["tables"]) == games_at(tables)


def test_twenty_tables_have_codes_that_no_slip_turns_into_another(client):
    tables = client.post("/api/tables", json={"game": "fifty", "groups": [["Ada"]] * 20}).json["tables"]
    pairs = list(combinations([each["code"] for each in tables], 2))
    assert len(pairs) == 190
    assert min(sum(a != b for a, b in zip(*pair, strict=True)) for pair in pairs) >= 3


def test_a_code_is_read_as_children_type_it(app, tables):
    code = tables[0]["code"]
    wide = "".join(chr(0xFF10 + int(digit)) for digit in code)
    for typed in (int(code), f" {code[:2]} {code[2:]}\n", f"{code[:2]}-{code[2:]}", wide):
        assert device(app).post("/api/join", json={"code": typed}).json["table"] == tables[0]["id"]
    assert [device(app).post("/api/join", json=body).status_code for body in ({}, {"code": True}, [])] == [400] * 3


def test_a_child_who_guesses_waits_and_the_class_does_not(app, tables, monkeypatch):
    guesser, neighbour, right = device(app), device(app), {"code": tables[0]["code"]}
    for browser in (guesser, neighbour):
        browser.get("/j")
    statuses = [guesser.post("/api/join", json={"code": "00000"}).status_code for _ in range(100)]
    assert statuses == [403] * 8 + [429] * 92
    refusal = guesser.post("/api/join", json=right)
    assert (refusal.status_code, 0 < int(refusal.headers["Retry-After"]) <= 61) == (429, True)
    assert neighbour.post("/api/join", json=right).status_code == 200
    later = join_codes.time.monotonic() + 61
    monkeypatch.setattr(join_codes.time, "monotonic", lambda: later)
    assert guesser.post("/api/join", json=right).status_code == 200


def test_changing_cookies_or_guessing_in_parallel_only_shuts_out_that_address(app, tables):
    def guess(number):
        headers = {"Cookie": f"companion_browser={number}"}
        return device(app, use_cookies=False).post("/api/join", json={"code": "0"}, headers=headers).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(guess, range(100))) == [403] * 80 + [429] * 20
    assert device(app, "192.0.2.8").post("/api/join", json={"code": tables[0]["code"]}).status_code == 200


def test_an_unreadable_row_costs_that_table_alone(table, data_dir, tables):
    table.store.database.run("UPDATE lesson_tables SET number = 'x' WHERE id = ?", tables[1]["id"])
    reopened = open_table(data_dir)
    listed = create_app(reopened).test_client().get("/api/tables").json["tables"]
    close_table(reopened)
    assert [each["code"] for each in listed] == [tables[0]["code"], tables[2]["code"]]

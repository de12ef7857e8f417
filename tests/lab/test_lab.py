import csv
import io

import openpyxl
import pytest

from companion.server.app import create_app
from tests.lesson import close_table, open_table


def post(client, body, path="/api/lab", status=200):
    reply = client.post(path, json=body)
    assert reply.status_code == status, reply.json
    return reply.json


def counts(lab):
    return {each["value"]: each["count"] for each in lab["outcomes"] if each["count"]}


def test_the_theory_is_hidden_until_it_is_revealed(client):
    post(client, {"experiment": "sum", "dice": 2})
    post(client, {"throw": [3, 4]}, "/api/table")
    lab = post(client, {"throw": [6, 1]})
    assert (lab["experiment"], lab["throws"], counts(lab)) == ("sum", 2, {7: 2})
    assert {each["expected"] for each in lab["outcomes"]} == {lab["theory"], lab["settling"]["expected"]} == {None}
    lab = post(client, {"reveal": True})
    assert lab == client.get("/api/lab").json
    assert [round(36 * each["expected"], 9) for each in lab["outcomes"]] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert lab["theory"]["grid"][2] == [4, 5, 6, 7, 8, 9]


def test_a_handful_has_up_to_forty_dice_and_can_be_undone(client):
    post(client, {"experiment": "faces"})
    post(client, {"throw": [2]})
    assert counts(post(client, {"throw": [5] * 40})) == {2: 1, 5: 40}
    post(client, {"throw": [5] * 41}, status=400)
    post(client, {"undo": True}, "/api/table")
    assert counts(client.get("/api/lab").json) == {2: 1}
    post(client, {"undo": True})
    post(client, {"undo": True}, status=409)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 400),
        ({"experiment": "coins"}, 400),
        ({"experiment": "sum", "dice": 0}, 400),
        ({"experiment": "sum", "dice": 7}, 400),
        ({"experiment": "sum", "reveal": True}, 400),
        ({"throw": [1, 2, 3]}, 409),
        ({"throw": [1, 7]}, 400),
        ({"predict": [0.5]}, 400),
        ({"follow": 1}, 400),
        ({"simulate": 10_001}, 400),
        ({"resume": "gone"}, 404),
        ({"pool": True}, 409),
    ],
)
def test_a_refused_command_changes_nothing(client, body, status):
    post(client, {"experiment": "sum"})
    before = post(client, {"throw": [1, 2]})
    post(client, body, status=status)
    assert client.get("/api/lab").json == before


def test_the_lab_and_the_game_keep_out_of_each_other(client):
    post(client, {"game": "make-10", "players": ["Ada"]}, "/api/games")
    post(client, {"experiment": "faces"})
    post(client, {"throw": [3]}, "/api/table")
    assert client.get("/api/games/current").json["scores"] == [0]
    assert client.get("/api/statistics").json["throws"] == 0
    post(client, {"game": "make-10", "players": ["Ada"]}, "/api/games")
    assert post(client, {"throw": [4]}, "/api/table")["scores"] == [6]
    post(client, {"throw": [4]}, status=409)
    assert counts(client.get("/api/lab").json) == {3: 1}


def test_groups_pool_their_throws_and_each_undoes_its_own(client, device):
    tables = post(client, {"game": "make-10", "groups": [["Ada"], ["Bo"]]}, "/api/tables")["tables"]
    post(client, {"experiment": "faces"})
    post(client, {"pool": True})
    groups = [device(token=post(device(), {"code": each["code"]}, "/api/join")["token"]) for each in tables]
    paths = [f"/api/tables/{each['id']}/commands" for each in tables]
    post(groups[0], {"throw": [1, 1]}, paths[0])
    post(groups[1], {"throw": [2]}, paths[1])
    post(groups[0], {"throw": [6]}, paths[0])
    post(groups[1], {"throw": [3]}, paths[1])
    post(groups[0], {"undo": True}, paths[0])
    lab = groups[0].get("/api/lab").json
    assert counts(lab) == {1: 2, 2: 1, 3: 1}
    assert [each["counts"][:3] for each in lab["tables"]] == [[0, 0, 0], [2, 0, 0], [0, 1, 1]]
    post(groups[0], {"reveal": True}, status=403)
    assert client.delete("/api/lab").json["experiment"] is None
    assert post(groups[0], {"throw": [4]}, paths[0])["scores"] == [6]


def test_an_experiment_is_carried_on_later_without_its_simulated_throws(data_dir):
    table = open_table(data_dir)
    client = create_app(table).test_client()
    post(client, {"experiment": "faces"})
    post(client, {"predict": [1, 1, 0, 0, 0, 0]})
    post(client, {"throw": [1, 2, 2]})
    simulated = post(client, {"simulate": 10_000})
    assert (simulated["simulated"], counts(simulated)) == (10_000, {1: 1, 2: 2})
    assert sum(each["simulated"] for each in simulated["outcomes"]) == pytest.approx(1)
    close_table(table)

    table = open_table(data_dir)
    client = create_app(table).test_client()
    lab = post(client, {"throw": [6]})
    assert (lab["simulated"], counts(lab), lab["outcomes"][0]["predicted"]) == (0, {1: 1, 2: 2, 6: 1}, 0.5)
    post(client, {"experiment": "sum"})
    assert [each["id"] for each in client.get("/api/lab/experiments").json["saved"]] == [lab["id"]]
    assert counts(post(client, {"resume": lab["id"]})) == counts(lab)
    client.delete(f"/api/lab/experiments/{lab['id']}")
    assert client.get("/api/lab").json["experiment"] is None
    assert client.get("/api/lab/experiments").json["saved"] == []
    close_table(table)


def test_the_exports_have_a_row_for_each_real_throw(client):
    id = post(client, {"experiment": "product"})["id"]
    for body in ({"throw": [2, 3]}, {"simulate": 100}, {"throw": [6, 5]}):
        post(client, body)
    text = client.get(f"/api/lab/experiments/{id}/export.csv").data.decode("utf-8-sig")
    rows = [(row["throw"], row["dice"], row["outcome"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [("1", "2 3", "6"), ("2", "6 5", "30")]
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"/api/lab/experiments/{id}/export.xlsx").data))
    assert [row[4:] for row in book["Throws"].iter_rows(min_row=2, values_only=True)] == [(6, 2, 3), (30, 6, 5)]


def test_the_fair_die_test_says_how_many_more_throws_it_needs(client):
    post(client, {"experiment": "fair"})
    even = [1, 2, 3, 4, 5, 6] * 5
    judged = post(client, {"throw": even})["fairness"]
    assert (judged["verdict"], judged["more"]) == ("too few", 90)
    for _ in range(3):
        judged = post(client, {"throw": even})["fairness"]
    assert judged["verdict"] == "fair"
    assert judged["more"] == pytest.approx(360 - 120, abs=1)
    judged = post(client, {"throw": [6] * 40})["fairness"]
    assert (judged["verdict"], judged["more"]) == ("uneven", 0)


def test_two_rules_race_ten_thousand_games(client):
    race = post(client, {"rules": [{"at": 15}, {"at": 25}]}, "/api/lab/race")
    assert sum(race["wins"]) == 10_000
    post(client, {"rules": [{"at": 0}, {"at": 25}]}, "/api/lab/race", 400)

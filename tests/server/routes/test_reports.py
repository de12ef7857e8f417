"""The children's answers, the report, the filters and the exports."""

import csv
import io
import random
from datetime import date, timedelta

import pytest
from openpyxl import load_workbook

from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.storage.database import FILE_NAME


@pytest.fixture
def asking(lesson):
    lesson.press("think_first")
    return lesson


def rows(client, path):
    return list(csv.DictReader(io.StringIO(client.get(path).data.decode("utf-8-sig"))))


def answers(client, query=""):
    return [(row["player"], row["given"], row["right"]) for row in rows(client, f"/api/answers.csv?{query}")]


def sheets(client, path):
    return {sheet.title: list(sheet.rows) for sheet in load_workbook(io.BytesIO(client.get(path).data))}


def answer_each(lesson, *pairs):
    for dice, *given in pairs:
        lesson.act(dice)
        for number in given:
            lesson.press("answer", number)


def test_every_answer_has_a_row_oldest_first(asking, client):
    asking.start("make-10")
    answer_each(asking, (3, 7), (4, 5, 6), (5, 1, 2))
    assert answers(client) == [
        ("Ada", "7", "yes"),
        ("Bo", "5", "no"),
        ("Bo", "6", "yes"),
        *[("Ada", n, "no") for n in "12"],
    ]
    first = rows(client, "/api/answers.csv")[0]
    assert (first["game"], first["dice"], first["answer"], bool(first["question"])) == ("make-10", "3", "7", True)


def test_answers_follow_a_rename_and_go_with_their_throw_or_game(asking, client):
    asking.start("martinetti")
    answer_each(asking, (125, 3), (123, 6))
    asking.act({"rename": {"player": 0, "name": "Cy"}})
    assert rows(client, "/api/answers.csv")[0]["question"] == "How far can Cy go?"
    both = [("Cy", "3", "yes"), ("Bo", "6", "yes")]
    for action, left in [
        ({"correct": [1, 2, 4]}, both[:1]),
        ("undo", both),
        ({"fix": {"throw": 1, "dice": [6, 6, 6]}}, both[1:]),
        ("undo", both),
        ("undo", [("Ada", "3", "yes"), both[1]]),
        ("undo", [("Ada", "3", "yes")]),
    ]:
        asking.act(action)
        assert answers(client) == left, action
    client.delete("/api/games/current")
    assert answers(client) == []
    assert asking.table.store.database.run("SELECT count(*) FROM answers") == [(0,)]


def test_the_report_counts_first_tries_by_child_skill_and_fact(asking, client, table):
    table.store.classes.save("4B", ["Ada", "Bo", "Cy"])
    asking.start("block-out")
    for dice, right in [(56, True), (65, False), (23, True), (56, False)]:
        asking.type(dice)
        asking.answer(right)
        right or asking.answer()
    report = client.get("/api/report?class=4B").json
    assert [(c["name"], c["right"], c["asked"]) for c in report["children"]] == [
        ("Bo", 0, 2),
        ("Ada", 2, 2),
        ("Cy", 0, 0),
    ]
    assert report["children"][0]["skills"] == {"multiplication": {"asked": 2, "right": 0}}
    assert report["facts"][0] == {"fact": "6 × 5", "asked": 3, "missed": 2, "children": 1}


def test_in_a_team_the_answer_is_the_throwers(asking, client, table):
    table.start(new_game("make-10", ["Foxes"], {}, [["Ada", "Bo"]]))
    answer_each(asking, (3, 7), (4, 1, 1))
    assert [(c["name"], c["right"]) for c in client.get("/api/report").json["children"]] == [("Bo", 0), ("Ada", 1)]


def test_the_same_filters_serve_answers_history_and_statistics(asking, client, table):
    for name, children in (("4B", ["Ada", "Bo"]), ("5C", ["Ada", "Cy"])):
        table.store.classes.save(name, children)
    for players, more in ((["Ada", "Bo"], {}), (["Ada"], {"class": "5C"})):
        client.post("/api/games", json={"game": "make-10", "players": players, **more})
        answer_each(asking, (3, 7))
    asking.press("rematch")
    today, day = date.today(), timedelta(1)
    for query, games in {
        "": 2,
        "class=4B": 1,
        "class=5C": 1,
        f"from={today - day}&to={today + day}": 2,
        f"from={today + 2 * day}": 0,
        f"to={today - 2 * day}": 0,
    }.items():
        assert len(answers(client, query)) == games, query
        assert client.get(f"/api/games?thrown=1&{query}").json["total"] == games
        assert client.get(f"/api/statistics?{query}").json["throws"] == games
        assert len(sheets(client, f"/api/export.xlsx?{query}")["Throws"]) == games + 1
    assert client.get("/api/games?class=5C").json["total"] == 2


@pytest.mark.parametrize(
    ("query", "status"),
    [("from=01/02/2026", 400), ("to=9999-12-31", 400), ("from=2026-02-02&to=2026-02-01", 400), ("class=9Z", 404)],
)
def test_a_bad_filter_is_named(client, query, status):
    assert client.get(f"/api/report?{query}").status_code == status


def test_a_deleted_child_leaves_no_trace_and_the_others_lose_nothing(asking, client, table, data_dir):
    table.store.classes.save("4B", ["Wilhelmina", "Bo"])
    asking.start("martinetti", {"rename": {"player": 0, "name": "Wilhelmina"}}, players=["Billie", "Bo"])
    answer_each(asking, (125, 3), (123, 6), (456, 1))
    asking.act("undo")
    assert client.delete("/api/children?name=Wilhelmina&class=4B").json["games"] == 1
    assert (answers(client), asking.state["scores"]) == ([("Bo", "6", "yes")], [3, 6])
    assert asking.act("redo")["players"] == ["Someone", "Bo"]
    saved = (data_dir / FILE_NAME).read_bytes()
    assert (b"Wilhelmina" in saved, b"Billie" in saved) == (False, False)
    assert client.delete("/api/children?name=Wilhelmina").status_code == 404


@pytest.mark.parametrize("id", all_games())
def test_each_players_last_row_holds_their_final_score(lesson, client, table, id):
    rng, game = random.Random(1), new_game(id, ["Ada", "Bo", "Cy"], all_games()[id].about.short)
    table.start(game)
    for _ in range(40):
        if not game.over:
            action = next_action(game, lambda: rng.randint(1, 6))
            game = game.after(action)
            table.act("current", dict([action]))
    last = {row["player"]: int(row["score"]) for row in rows(client, "/api/games/current/export.csv")}
    assert last == {name: score for name, score in zip(game.players, game.scores, strict=True) if name in last or score}


@pytest.mark.parametrize("name", ["3-4", "007", "1/2", "May 4", "1e5", "TRUE", "12:30", "=1+1"])
def test_a_name_that_looks_like_something_else_stays_text(lesson, client, name):
    lesson.start("martinetti", 125, players=[name, "Team 2"])
    lesson.act(123)
    assert [row["player"] for row in rows(client, "/api/games/current/export.csv")] == [f"'{name}", "Team 2"]
    head, first, _ = sheets(client, "/api/games/current/export.xlsx")["Throws"]
    cells = {title.value: cell for title, cell in zip(head, first, strict=True)}
    assert (cells["player"].value, cells["player"].data_type) == (name, "s")
    assert [cells[column].value for column in ("die 1", "die 2", "die 3", "die 4", "score")] == [1, 2, 5, None, 3]


def test_the_rooms_throws_pile_up_over_every_table_and_rematch(lesson, client):
    lesson.start("fifty", 66)
    tables = client.post("/api/tables", json={"game": "fifty", "groups": [["Ada"], ["Bo"]]}).json["tables"]
    for table, command in zip(
        [*tables, *tables], [{"throw": [1, 2]}] * 2 + [{"rematch": True}, {"throw": [1, 3]}], strict=True
    ):
        client.post(f"/api/tables/{table['id']}/commands", json=command)
    assert [face["count"] for face in client.get("/api/statistics?room=1").json["faces"]] == [3, 2, 1, 0, 0, 0]

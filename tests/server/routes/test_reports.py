"""The children's answers, the report, the filters and the exports."""

import csv
import io
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from openpyxl import load_workbook

from companion.games.actions import Action
from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.storage.steps import Step
from tests.teacher import Teacher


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


def test_a_question_has_the_childs_present_name(asking, client):
    asking.start("martinetti")
    answer_each(asking, (125, 0, 3))
    assert answers(client) == [("Ada", "0", "no"), ("Ada", "3", "yes")]
    asking.act({"rename": {"player": 0, "name": "Ada Moss"}})
    assert "Ada Moss" in rows(client, "/api/answers.csv")[0]["question"]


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


def test_a_childs_page_has_their_wrong_answers_and_weeks(client, table):
    teacher = Teacher(client)
    ada = teacher.save("4B", "Ada")["Ada"]
    teacher.start("Ada")
    teacher.throw(3, 6, 7)
    table.store.database.run("UPDATE answers SET time = time - 14 * 86400")
    teacher.throw(4, 6)
    teacher.throw(2, 7, 8)
    page = client.get(f"/api/report/children/{ada}").json
    assert [(each["dice"], each["sum"], each["given"], each["answer"]) for each in page["wrong"]] == [
        ([2], "2 + ▢ = 10", "7", "8"),
        ([3], "3 + ▢ = 10", "6", "7"),
    ]
    monday = date.today() - timedelta(date.today().weekday())
    assert page["weeks"] == [
        {"week": str(monday - timedelta(14)), "asked": 1, "right": 0},
        {"week": str(monday), "asked": 2, "right": 1},
    ]
    assert (page["suggestion"]["level"], page["suggestion"]["game"]["id"]) == (None, "make-10")
    assert len(client.get(f"/api/report/children/{ada}?from={monday}").json["wrong"]) == 1


@pytest.mark.parametrize(("wrong", "level"), [(0, "stretch"), (2, None), (4, "support")])
def test_a_level_is_suggested_once(client, wrong, level):
    teacher = Teacher(client)
    ada = teacher.save("4B", "Ada")["Ada"]
    teacher.start("Ada", options={"rounds": 20})
    for number in range(8):
        teacher.throw(3, *([1, 7] if number < wrong else [7]))
    assert client.get(f"/api/report/children/{ada}").json["suggestion"]["level"] == level
    teacher.post(f"/api/children/{ada}", level=level or "core")
    assert client.get(f"/api/report/children/{ada}").json["suggestion"]["level"] is None


def test_a_missed_times_table_is_reported_and_its_game_suggested(client):
    teacher = Teacher(client)
    ada = teacher.save("4B", "Ada", "Bo")["Ada"]
    teacher.start("Ada", "Bo", game="four-in-a-row", options={"table": 12})
    teacher.throw(66, 1)
    assert "12 × 12" in [fact["fact"] for fact in client.get("/api/report").json["facts"] if fact["missed"]]
    game = client.get(f"/api/report/children/{ada}").json["suggestion"]["game"]
    assert (game["id"], game["options"]) == ("four-in-a-row", {"table": 12})


def test_today_counts_only_todays_throws_of_a_resumed_game(lesson, client, table):
    lesson.start("knock-out", 11, 12)
    table.store.database.run("UPDATE steps SET time = time - 3 * 86400")
    table.store.database.run("UPDATE games SET started = started - 3 * 86400")
    lesson.act(13, {"fix": {"throw": 1, "dice": [1, 4]}})
    for query, throws in {"": 3, f"from={date.today()}": 1, f"to={date.today() - timedelta(1)}": 2}.items():
        assert client.get(f"/api/statistics?{query}").json["throws"] == throws


def test_a_robots_dice_are_not_in_the_statistics(client, table):
    Teacher(client).start("Ada", game="knock-out", robots=1)
    with table.store.locked() as store, store.database.transaction():
        step = store.games.record(table.game_id).latest
        for dice in ([1, 2], [6, 6]):
            step = Step(step.number + 1, Action("roll", dice), step.game.after(Action("roll", dice)))
            store.games.change(table.game_id, step.number, [step])
    assert [face["count"] for face in client.get("/api/statistics").json["faces"]] == [1, 1, 0, 0, 0, 0]


def test_the_demos_game_can_be_exported_and_stays_out_of_the_statistics(client, table):
    table.start_temporary(new_game("knock-out", ["Ada", "Bo"]), "demo-")
    table.act("current", {"roll": [2, 3]})
    assert [row["player"] for row in rows(client, "/api/games/current/export.csv")] == ["Ada"]
    assert "Ada" in [cell.value for cell in sheets(client, "/api/games/current/export.xlsx")["Throws"][1]]
    assert client.get("/api/statistics").json["throws"] == 0


@pytest.mark.slow
def test_reports_are_made_while_a_table_holds_the_lock(asking, client, table):
    asking.start("make-10")
    answer_each(asking, (3, 7))
    with ThreadPoolExecutor(1) as other, table.store.locked():
        for path in ("report", "games", "statistics", "answers.csv", "export.xlsx"):
            assert other.submit(client.get, f"/api/{path}").result(30).status_code == 200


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

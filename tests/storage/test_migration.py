"""A data folder of each released format opens whole."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from companion.calibrate.profiles import Profiles
from companion.games.automatic import next_action
from companion.server.app import create_app
from companion.storage import connection
from companion.storage.database import FILE_NAME
from companion.storage.store import Store
from tests.lesson import close_table, open_table
from tests.storage.samples import restored, sample
from tests.teacher import Teacher, files_with


@pytest.fixture
def release():
    return 1


@pytest.fixture
def data_dir(tmp_path, release):
    return restored(release, tmp_path)


def run(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sqlite:
        sqlite.executescript(sql)


@pytest.fixture
def that_day(table, monkeypatch):
    """Within the sample's lesson, whose codes would otherwise have lapsed."""
    played = table.store.games.last_played()
    monkeypatch.setattr(time, "time", lambda: played + 60)


@pytest.mark.parametrize("release", [1, 2, 3])
def test_every_game_is_as_it_was_and_can_be_undone(client, release):
    for id, expected in json.loads((sample(release) / "states.json").read_text(encoding="utf-8")).items():
        state = client.get(f"/api/games/{id}").json
        assert {name: state[name] for name in expected} == expected
        if state["can_undo"] or state["can_redo"]:
            turned = client.post(f"/api/games/{id}/actions", json={"redo" if state["can_redo"] else "undo": True})
            assert turned.status_code == 200


@pytest.mark.parametrize("release", [1, 2, 3])
def test_every_game_plays_on(client, table):
    for game in client.get("/api/games").json["games"]:
        record = table.store.games.record(game["id"])
        if not game["over"]:
            action = dict([next_action(record.latest.game, lambda: 2)])
            assert client.post(f"/api/games/{record.id}/actions", json=action).json["step"] == record.latest.number + 1


@pytest.mark.parametrize("release", [2])
def test_an_old_question_has_names_that_follow_a_correction_and_go_with_a_deletion(client, data_dir):
    teacher = Teacher(client)
    teacher.act(rename={"player": 0, "name": "Bats"})
    assert teacher.rows("/api/answers.csv")[0]["question"] == "What must Bats add to make 10?"
    client.delete("/api/children?name=Zoë")
    assert [files_with(name, data_dir) for name in ("Zoë", r"Zo\u00eb")] == [[], []]
    assert client.get("/api/games?class=4B").json["total"] == 20


@pytest.mark.parametrize("release", [2, 3])
def test_the_class_answers_question_and_open_tables_are_as_they_were(that_day, client):
    [saved] = client.get("/api/classes").json["classes"]
    assert (saved["team_names"], saved["groups"]) == (["Owls", "Foxes"], [["Ada", "李明"], ["Zoë", "Bo"]])
    report = client.get("/api/report?class=4B").json
    assert (report["asked"], report["right"]) == (2, 1)
    state = client.get("/api/games/current").json
    assert (state["question"]["tries"], state["table"]["paused"]) == (1, True)
    assert [table["code"] for table in client.get("/api/tables").json["tables"]] == ["79317", "82282"]
    group = client.get("/api/tables/d42c125b", headers={"Authorization": "Bearer sample-one"}).json
    assert (group["players"], group["scores"]) == (["Ada", "李明"], [3, 0])
    assert client.get("/api/settings").json["last"]["teams"] == [["Ada", "Zoë"], ["李明", "Bo"]]


def test_the_class_settings_and_cameras_of_release_1_are_as_they_were(client, data_dir):
    [saved] = client.get("/api/classes").json["classes"]
    assert (saved["name"], saved["names"]) == ("4B", ["Ada", "Zoë", "李明"])
    assert client.get("/api/games?class=4B").json["total"] == 15
    table = client.get("/api/games/current").json["table"]
    assert (table["think_first"], table["camera_hidden"], table["storage"]["notice"]) == (True, True, "")
    assert (Profiles(data_dir).remembered, Profiles(data_dir).get("HD Webcam").confirmed) == ("HD Webcam", True)


def test_answers_that_release_1_was_hiding_stay_hidden_until_each_is_revealed(lesson):
    assert lesson.state["shown"]["scores"] == [0, 0]
    assert lesson.act("undo", "redo")["shown"]["scores"] == [0, 0]
    assert [(lesson.press("reveal")["shown"] or {}).get("scores") for _ in range(3)] == [[3, 0], [3, 0], None]


def test_on_a_full_disk_the_lesson_runs_from_memory_and_the_old_file_is_as_it_was(data_dir, monkeypatch):
    def full_disk(where, patience=1):
        sqlite = connect(where)
        if where != ":memory:":
            sqlite.execute(f"PRAGMA max_page_count = {empty}")  # room for the tables, and not for the games
        return sqlite

    with closing(Store()) as store:
        [(empty,)] = store.database.run("PRAGMA page_count")
    before, connect = {path: path.read_bytes() for path in data_dir.iterdir()}, connection.connect
    monkeypatch.setattr(connection, "connect", full_disk)
    with closing(Store(data_dir)) as store:
        assert (store.games.size(), "disk is full" in str(store.database.notice)) == (15, True)
    assert {path: path.read_bytes() for path in data_dir.iterdir()} == before


@pytest.mark.slow
def test_an_upgrade_that_is_killed_is_made_at_the_next_start(data_dir):
    before = (data_dir / FILE_NAME).read_bytes()
    killed = "Store(Path(sys.argv[1]), progress=lambda done, total: done == 9 and os._exit(9))"
    script = f"import os, sys; from pathlib import Path; from companion.storage.store import Store; {killed}"
    assert subprocess.run([sys.executable, "-c", script, data_dir]).returncode == 9
    assert (data_dir / FILE_NAME).read_bytes() == before
    progress = []
    with closing(Store(data_dir, progress=lambda *so_far: progress.append(so_far))) as store:
        assert (store.games.size(), store.database.notice, progress[-1]) == (15, "", (15, 15))
    assert sorted(path.name for path in data_dir.iterdir()) == ["cameras.json", FILE_NAME]


@pytest.mark.parametrize("release", [2])
@pytest.mark.parametrize(("step", "kept"), [(1, 20), (2, 19)])
def test_a_spoilt_step_costs_its_games_past_and_a_spoilt_end_costs_that_game(data_dir, step, kept):
    run(data_dir, f"UPDATE steps SET state = '{{' WHERE game = 'b56a85b7a495' AND number = {step}")
    with closing(Store(data_dir)) as store:
        assert (store.games.size(), len(store.database.damaged_files())) == (kept, 20 - kept)
        assert ("1 could not be read" in str(store.database.notice)) == (kept == 19)


@pytest.mark.parametrize("release", [2])
@pytest.mark.parametrize(("new", "answered"), [("Bo", "Ada"), ("Zed", "Ada"), ("Ada Moss", "Ada Moss")])
def test_an_old_rename_is_a_hand_over_if_it_replaced_a_child_of_the_class(data_dir, new, answered):
    asked = {"text": "How far can Ada go?", "names": ["Ada", "李明"], "player": 0, "thrower": None, "answer": 3}
    asked = json.dumps(asked | {"skill": "addition", "facts": [], "labels": []})
    run(
        data_dir,
        f"""DELETE FROM answers;
        UPDATE steps SET question = 'q' WHERE game = 'a6fdd1fcade5' AND number = 1;
        INSERT INTO answers SELECT game, 'q', dice, 1798315259, 1, 3, 1, '{asked}' FROM steps WHERE question = 'q';
        INSERT INTO steps SELECT game, 2, NULL, '{{"rename": {{"player": 0, "name": "{new}"}}}}',
            json_set(state, '$.fields.players[0]', '{new}'), NULL FROM steps WHERE question = 'q'""",
    )
    table = open_table(data_dir)
    client = create_app(table).test_client()
    assert client.get("/api/games/a6fdd1fcade5").json["players"] == [new, "李明"]
    assert Teacher(client).report() == [(answered, 1, 1)]
    close_table(table)

"""A data folder of each released format opens whole."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.calibrate.profiles import Profiles
from companion.storage.database import FILE_NAME
from companion.storage.store import Store
from tests.storage.samples import restored, sample


@pytest.fixture
def release():
    return 1


@pytest.fixture
def data_dir(tmp_path, release):
    return restored(release, tmp_path)


def run(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sqlite:
        sqlite.executescript(sql)


@pytest.mark.parametrize("release", [1, 2, 3])
def test_every_game_is_as_it_was_and_can_be_undone(client, release):
    for id, expected in json.loads((sample(release) / "states.json").read_text(encoding="utf-8")).items():
        state = client.get(f"/api/games/{id}").json
        assert {name: state[name] for name in expected} == expected
        if state["can_undo"] or state["can_redo"]:
            turned = client.post(f"/api/games/{id}/actions", json={"redo" if state["can_redo"] else "undo": True})
            assert turned.status_code == 200


@pytest.fixture
def same_day(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: RELEASE_2_LESSON + 3600.0)


@pytest.mark.parametrize("release", [RELEASE_2], ids=["release-2"])
def test_the_lesson_of_release_2_has_lapsed_by_now_and_can_be_taken_up(client):
    assert client.get("/api/tables").json["tables"] == []
    first, _ = client.post("/api/tables/resume").json["tables"]
    assert (first["state"]["players"], first["state"]["scores"]) == (["Ada", "李明"], [3, 0])


@pytest.mark.parametrize("release", [RELEASE_2], ids=["release-2"])
def test_the_class_answers_question_and_open_tables_of_release_2_are_as_they_were(same_day, client):
    [saved] = client.get("/api/classes").json["classes"]
    assert (saved["team_names"], saved["groups"]) == (["Owls", "Foxes"], [["Ada", "李明"], ["Zoë", "Bo"]])
    report = client.get("/api/report?class=4B").json
    assert (report["asked"], report["right"]) == (2, 1)
    state = client.get("/api/games/current").json
    assert (state["question"]["tries"], state["table"]["paused"]) == (1, True)
    assert [table["code"] for table in client.get("/api/tables").json["tables"]] == ["79317", "82282"]
    group = client.get("/api/tables/d42c125b", headers={"Authorization": "Bearer sample-one"}).json
    assert (group["players"], group["scores"]) == (["Ada", "李明"], [3, 0])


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


def test_a_migration_that_fails_leaves_the_old_file_as_it_was(data_dir, monkeypatch):
    def full_disk(where):
        connection = connect(where)
        if where != ":memory:":
            connection.execute("PRAGMA max_page_count = 1")
        return connection

    before, connect = (data_dir / database.FILE_NAME).read_bytes(), database._connect
    monkeypatch.setattr(database, "_connect", full_disk)
    with closing(Store(data_dir)) as store:
        assert (store.games.size(), "disk is full" in store.database.notice) == (15, True)
    assert (data_dir / database.FILE_NAME).read_bytes() == before

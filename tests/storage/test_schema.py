"""A data folder of each released format opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.calibrate.profiles import Profiles
from companion.storage import database
from companion.storage.store import Store

RELEASE_1 = Path(__file__).with_name("release-1")


def restore(sample, folder):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as connection:
        connection.executescript(sample.read_text(encoding="utf-8"))
    return folder


@pytest.fixture
def data_dir(tmp_path):
    shutil.copy(RELEASE_1 / "cameras.json", tmp_path)
    return restore(RELEASE_1 / "games.sql", tmp_path)


def test_every_game_class_setting_and_camera_of_release_1_is_as_it_was(client, data_dir):
    for id, expected in json.loads((RELEASE_1 / "states.json").read_text(encoding="utf-8")).items():
        state = client.get(f"/api/games/{id}").json
        assert {name: state[name] for name in expected} == expected
        turned = client.post(f"/api/games/{id}/actions", json={"redo" if state["can_redo"] else "undo": True})
        assert turned.status_code == 200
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

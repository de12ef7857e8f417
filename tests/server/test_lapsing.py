"""Access and codes end with the lesson, or after a school day without play. One button takes the lesson up again."""

import time

import pytest

from companion.server.app import create_app
from companion.server.network import as_before_restart
from companion.server.routes import pairing
from companion.storage.errors import NotSaved
from companion.storage.lessons import Lessons
from tests.server.test_access import other_device, pairing_path


class School:
    """A lesson in which two groups have been let in and the first has thrown once."""

    def __init__(self, table, monkeypatch):
        self.table, self.now = table, time.time()
        monkeypatch.setattr(time, "time", lambda: self.now)
        monkeypatch.setattr(pairing, "lan_addresses", lambda: ["192.0.2.1"])
        self.start()
        self.host.post("/api/games", json={"game": "fifty", "players": ["Zoë"]})
        lesson = {"game": "knock-out", "groups": [["Ada"], ["Bo"]], "class": "2B"}
        self.first, self.second = self.host.post("/api/tables", json=lesson).json["tables"]
        self.host.post("/api/network", json={"lan": True})
        self.token = self.join(self.first["code"]).json["token"]
        assert self.throw().json["scores"] == [3]

    def start(self):
        self.app = create_app(self.table, lan=as_before_restart(self.table.store, None, False)[1])
        self.host = self.app.test_client()

    def wait(self, hours):
        self.now += hours * 3600

    def join(self, code):
        return other_device(self.app).post("/api/join", json={"code": code})

    def throw(self):
        path, headers = f"/api/tables/{self.first['id']}/commands", {"Authorization": f"Bearer {self.token}"}
        return other_device(self.app).post(path, json={"throw": [1, 2]}, headers=headers)

    def can_watch(self):
        return other_device(self.app).get("/api/games/current").status_code == 200


@pytest.fixture
def school(table, monkeypatch):
    return School(table, monkeypatch)


ENDINGS = {
    "left running": lambda school: school.wait(8.1),
    "started a month later": lambda school: (school.wait(720), school.start()),
    "restarted, then left": lambda school: (school.wait(7), school.start(), school.wait(1.1)),
    "closed": lambda school: school.host.delete("/api/tables"),
    "closed, then restarted": lambda school: (school.host.delete("/api/tables"), school.start()),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_access_and_codes_end_and_one_button_takes_the_lesson_up_with_new_ones(school, ending):
    phone = other_device(school.app)
    phone.get(pairing_path(school.host))
    ENDINGS[ending](school)
    assert not school.can_watch()
    school.host.post("/api/games", json={"game": "fifty", "players": ["Zoë"]})
    school.start()
    assert not school.can_watch(), "later play on the laptop must not let them in again"
    assert school.host.get("/api/room").json["put_away"] == ["Table 1", "Table 2"]

    first, _ = tables = school.host.post("/api/tables/resume").json["tables"]
    assert school.host.post("/api/tables/resume").json["tables"] == tables
    phone.application = school.app
    assert (school.throw().status_code, phone.get("/api/pairing").json["role"]) == (403, "watcher")
    school.token = school.join(first["code"]).json["token"]
    assert (school.throw().json["scores"], first["class"]) == ([6], "2B")


def test_play_keeps_a_lesson_open_through_restarts(school):
    for _ in range(3):
        school.wait(7)
        assert school.throw().status_code == 200
        school.wait(2)
        school.start()
        assert school.throw().status_code == 200


def test_play_on_the_laptop_keeps_watchers_in_but_no_group_code_alive(school):
    school.wait(7)
    school.host.post("/api/table", json={"throw": [1, 2]})
    school.wait(2)
    assert (school.can_watch(), school.join(school.first["code"]).status_code) == (True, 403)


def test_a_watchers_stream_ends_when_access_lapses(school):
    with other_device(school.app).get("/api/events") as page:
        next(page.response)
        school.wait(9)
        assert next(page.response, None) is None


def test_a_full_disk_keeps_no_code_alive(school, monkeypatch):
    def refuse(*_):
        raise NotSaved("The disk is full.")

    monkeypatch.setattr(Lessons, "save", refuse)
    school.wait(9)
    school.host.post("/api/network", json={"lan": True})
    assert (school.throw().status_code, school.join(school.first["code"]).status_code) == (403, 403)


@pytest.mark.parametrize(("method", "path"), [("DELETE", ""), ("POST", "/resume")])
def test_a_game_that_was_deleted_or_moved_to_the_laptop_is_not_taken_up(school, method, path):
    school.wait(9)
    assert school.host.open(f"/api/games/{school.first['state']['id']}{path}", method=method).status_code == 200
    assert [each["name"] for each in school.host.post("/api/tables/resume").json["tables"]] == ["Table 2"]


def test_deleting_every_game_leaves_no_lesson_to_take_up(school):
    school.host.delete("/api/tables")
    school.host.delete("/api/games")
    assert (school.host.post("/api/tables/resume").status_code, school.can_watch()) == (409, False)


def test_a_watcher_reads_only_the_game_on_the_board(school):
    old = school.host.get("/api/games/current").json["id"]
    new = school.host.post("/api/games", json={"game": "martinetti", "players": ["Cy"]}).json["id"]
    school.host.post("/api/tables", json={"game": "fifty", "groups": [["Di"]]})
    for id, status in {new: 200, old: 403, school.first["state"]["id"]: 403, "nothing": 403}.items():
        for path in (f"/api/games/{id}", f"/api/games/{id}/swing"):
            assert other_device(school.app).get(path).status_code == status

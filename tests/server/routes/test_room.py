"""The room: what the projector is told, and what the teacher can do to every table."""

import json
import random
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

import pytest

from companion.classroom import room
from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.games.published import game_fields
from companion.server.app import create_app
from companion.storage.errors import NotSaved
from companion.table.table import Table
from tests.lesson import close_table, open_table

GROUPS = [["Ada", "Bo"], ["Cy", "Di"], ["Ed", "Flo", "Gus"]]


class Teacher:
    def __init__(self, client):
        self.client = client

    def open(self, game="martinetti", groups=GROUPS, **more):
        self.tables = self.client.post("/api/tables", json={"game": game, "groups": groups} | more).json["tables"]
        self.ids = [each["id"] for each in self.tables]

    def at(self, table, **command):
        response = self.client.post(f"/api/tables/{self.ids[table]}/commands", json=command)
        assert response.status_code == 200, response.json
        return response.json

    def tell(self, **command):
        """Returns the refusal, if there is one."""
        return self.client.post("/api/room", json=command).json.get("error")

    def move(self, name, old, new):
        return self.tell(move={"name": name, "from": self.ids[old], "to": self.ids[new]})

    @property
    def room(self):
        return self.client.get("/api/room").json["tables"]

    def players(self, field):
        return [[player[field] for player in each["race"]["players"]] for each in self.room]


@pytest.fixture
def teacher(client):
    return Teacher(client)


def test_one_stream_follows_every_table(teacher, client):
    teacher.open(**{"class": "2B"})
    with client.get("/api/room/events") as page:
        events = (json.loads(chunk.splitlines()[0][6:]) for chunk in page.response if chunk.startswith(b"data"))
        assert next(events)["class"] == "2B"
        for table in (2, 0):
            teacher.at(table, throw=[1, 2, 5])
            assert next(events)["tables"][table]["race"]["players"][0]["score"] == 3
        client.delete("/api/tables")
        assert next(events)["tables"] == []


def test_neither_a_hidden_win_nor_a_wrong_answer_shows(teacher):
    teacher.open("knock-out", options={"target": 10, "finish_round": False}, think_first=True)
    teacher.at(0, throw=[2, 3])
    teacher.at(0, reveal=True)
    teacher.at(0, throw=[2, 3])
    teacher.at(0, reveal=True)
    before = teacher.room
    assert teacher.at(0, throw=[6, 6])["over"]
    assert teacher.at(0, answer=99)["question"]["tries"] == 1
    assert teacher.tell(last_round=True) is None
    assert "question" in teacher.move("Cy", 1, 0)
    assert teacher.room[0] == before[0]
    teacher.at(0, reveal=True)
    assert teacher.players("won")[0] == [True, False]


@pytest.mark.parametrize("id", all_games())
def test_in_every_game_the_longer_bar_has_the_better_place(id):
    dice, game, lengths = (
        random.Random(2),
        new_game(id, ["Ada", "Bo", "Cy"][: all_games()[id].about.max_players]),
        set(),
    )
    for _ in range(90):
        if not game.over:
            game = game.after(next_action(game, lambda: dice.randint(1, 6)))
        players = room.race(game_fields(game) | {"id": "1", "stars": [0] * 3, "robots": []})["players"]
        shares = [
            player["share"]
            for player in sorted(players, key=lambda p: (p["place"] or 9, -p["share"]))
            if player["place"]
        ]
        assert shares == sorted(shares, reverse=True)
        lengths.update(shares)
    assert len(lengths) > 2


def test_in_a_game_of_rounds_the_leader_is_as_far_along_as_the_rounds(teacher):
    teacher.open("make-10")
    teacher.at(0, throw=[2])
    assert teacher.at(0, throw=[6])["shares"] == teacher.players("share")[0] == [0.2, 0.1]  # in round 2 of 10


def test_a_latecomer_at_a_finished_table_does_not_end_the_pause(teacher):
    teacher.open("knock-out", options={"target": 10})
    teacher.at(0, throw=[6, 6])
    teacher.tell(paused=True)
    assert teacher.tell(add={"name": "Hal", "to": teacher.ids[0]}) is None
    assert teacher.players("name")[0] == ["Ada", "Bo", "Hal"]
    assert [table["paused"] for table in teacher.room] == [True] * 3


def test_a_table_is_marked_waiting_stuck_or_offline(app, teacher, monkeypatch):
    teacher.open()
    clock, group = [1000.0], app.test_client()
    monkeypatch.setattr(room.time, "monotonic", lambda: clock[0])
    group.post("/api/join", json={"code": teacher.tables[0]["code"]})

    def after(seconds, in_touch=True):
        clock[0] += seconds
        if in_touch:
            group.get(f"/api/tables/{teacher.ids[0]}")
        teacher.client.get(f"/api/tables/{teacher.ids[1]}")  # the teacher's look is no group's device
        first, second, _ = (each["status"] for each in teacher.room)
        assert second == "waiting"
        return first

    assert [after(0), after(80), after(20)] == ["playing", "playing", "stuck"]
    teacher.at(0, throw=[1, 2, 5])
    assert [after(1), after(11, in_touch=False), after(200)] == ["playing", "offline", "playing"]
    teacher.tell(paused=True)
    assert [after(0), after(500)] == ["playing", "playing"]


def test_commands_for_all_reach_every_group_and_not_the_laptop(teacher, client, game):
    teacher.open()
    teacher.at(1, act={"finish": True})
    assert [teacher.tell(**{name: True}) for name in ("paused", "think_first", "last_round", "last_round")] == [
        None
    ] * 4
    assert [(each["paused"], each["think_first"], each["race"]["last_round"]) for each in teacher.room] == [
        (True, True, last_round) for last_round in (True, False, True)
    ]
    laptop = client.get(game).json
    assert (laptop["revision"], laptop["table"]["paused"], laptop["table"]["think_first"]) == (0, False, None)
    assert teacher.tell(next_game={"game": "fifty"}) is None
    assert {(each["race"]["game"], each["race"]["over"], each["paused"]) for each in teacher.room} == {
        ("fifty", False, True)
    }
    assert teacher.players("name") == [["Bo", "Ada"], ["Di", "Cy"], ["Flo", "Gus", "Ed"]]


def test_a_table_watching_an_example_keeps_its_race_and_obeys_the_teacher(teacher):
    teacher.open()
    teacher.at(0, throw=[1, 2, 5])
    before = teacher.room
    teacher.at(0, show_me={"game": "fifty"})
    assert teacher.room == before
    teacher.tell(last_round=True)
    state = teacher.at(0, paused=False)
    assert (state["scores"], state["last_round"], state["table"]["example"]) == ([3, 0], True, None)


def test_children_move_and_arrive_late_without_disturbing_the_scores(teacher):
    teacher.open()
    teacher.at(0, throw=[1, 2, 5])
    assert teacher.move("Gus", 2, 0) is teacher.tell(add={"name": " Cy ", "to": teacher.ids[1]}) is None
    assert teacher.players("name") == [["Ada", "Bo", "Gus"], ["Cy", "Di", "Cy (2)"], ["Ed", "Flo"]]
    assert teacher.players("score")[0] == [3, 0, 0]
    assert teacher.move("Ed", 2, 1) is teacher.move("Flo", 2, 0) is None
    assert teacher.players("name") == [["Ada", "Bo", "Gus", "Flo"], ["Cy", "Di", "Cy (2)", "Ed"]]


def test_finished_tables_start_again_with_their_new_groups(teacher):
    teacher.open("knock-out", options={"target": 30})
    for table in (0, 2):
        teacher.at(table, act={"finish": True})
    assert teacher.move("Flo", 2, 0) is None
    assert teacher.players("name") == [["Ada", "Bo", "Flo"], ["Cy", "Di"], ["Ed", "Gus"]]
    assert [teacher.at(table, paused=False)["target"] for table in (0, 2)] == [30, 30]
    assert not any(each["race"]["over"] for each in teacher.room)


def test_a_refusal_names_the_table_and_changes_none(teacher):
    assert teacher.tell(paused=True) == "No tables are open."
    teacher.open("fifty", [["Ada", "Bo"], ["Cy"]])
    before = teacher.room
    assert teacher.tell(next_game={"game": "dice-wars", "table": teacher.ids[1]}).startswith("Table 2: Dice Wars needs")
    assert teacher.tell(next_game={"options": {"colour": 1}}).startswith("Table 1: ")
    assert teacher.tell(next_game={"game": "ludo"}).startswith("There is no game")
    assert "nobody called" in teacher.move("Zed", 0, 1)
    assert "already" in teacher.move("Ada", 0, 0)
    assert "empty" in teacher.tell(add={"name": " ", "to": teacher.ids[0]})
    assert "not open" in teacher.tell(add={"name": "Zed", "to": "laptop"})
    assert "exactly one" in teacher.tell(paused=True, last_round=True)
    assert teacher.room == before


def test_closing_sums_up_every_game_that_was_played(teacher, client):
    teacher.open()
    teacher.at(0, throw=[1, 2, 5])
    teacher.at(0, act={"finish": True})
    teacher.tell(next_game=True)
    teacher.at(0, throw=[1, 1, 1])
    tables = client.delete("/api/tables").json["summary"]["tables"]
    assert [[(game["over"], game["ahead"], game["throws"]) for game in each["games"]] for each in tables] == [
        [(True, ["Ada"], 1), (False, ["Bo"], 1)],
        [],
        [],
    ]


def test_the_summary_has_emptied_tables_and_stars_and_outlasts_a_reload(teacher, client):
    teacher.open("make-10", [["Ada"], ["Bo", "Cy"]], think_first=True)
    teacher.at(0, throw=[3])
    teacher.at(0, answer=7)
    teacher.at(0, act={"finish": True})
    assert teacher.move("Ada", 0, 1) is None
    summary = client.delete("/api/tables").json["summary"]
    assert [(each["name"], each["stars"], [game["ahead"] for game in each["games"]]) for each in summary["tables"]] == [
        ("Table 1", 1, [["Ada"]]),
        ("Table 2", 0, []),
    ]
    report = client.get("/api/lesson").json
    assert report["summary"] == summary
    assert [(each["name"], each["players"]) for each in report["lesson"]["groups"]] == [
        ("Table 2", ["Bo", "Cy", "Ada"])
    ]


def test_another_class_keeps_the_devices_and_has_a_summary_of_its_own(teacher, client):
    teacher.open(**{"class": "2B"})
    teacher.at(0, throw=[1, 2, 5])
    ids = teacher.ids
    teacher.open(**{"class": "3A"})
    assert (teacher.ids, client.get("/api/statistics?room=1").json["throws"]) == (ids, 0)
    assert [each["games"] for each in client.delete("/api/tables").json["summary"]["tables"]] == [[]] * 3


def test_groups_too_small_for_the_next_game_are_shared_out(teacher):
    teacher.open(groups=[["Ada", "Bo", "Cy"], ["Di", "Ed"], ["Flo", "Gus", "Hal"]])
    assert teacher.tell(next_game={"game": "left-center-right"}) is None
    assert teacher.players("name") == [["Bo", "Cy", "Ada", "Ed"], ["Gus", "Hal", "Flo", "Di"]]


@pytest.mark.parametrize("finished", [False, True])
def test_a_pair_can_be_split_and_that_crowns_nobody(teacher, client, finished):
    teacher.open("dice-wars")
    teacher.at(0, throw=[6, 6])
    before = teacher.at(0, throw=[1, 1])
    if finished:
        before = teacher.at(0, act={"finish": True})
    assert teacher.move("Ada", 0, 1) is None
    assert teacher.players("name")[:2] == [["Bo", "Robot"], ["Cy", "Di", "Ada"]]
    after = client.get(f"/api/games/{before['id']}").json
    assert (after["over"], after["winners"]) == (finished, before["winners"])
    assert teacher.move("Bo", 0, 2) is None
    assert [each["name"] for each in teacher.room] == ["Table 2", "Table 3"]


def test_one_table_changes_its_game_and_keeps_it_in_the_next_for_all(teacher):
    teacher.open()
    others = teacher.room[1:]
    chosen = {"table": teacher.ids[0], "game": "knock-out", "options": {"target": 20}, "robots": 1}
    assert (teacher.tell(next_game=chosen), teacher.room[1:]) == (None, others)
    teacher.tell(next_game=True)
    assert [each["race"]["game"] for each in teacher.room] == ["knock-out", "martinetti", "martinetti"]
    assert (teacher.players("name")[0], teacher.room[0]["race"]["options"]["target"]) == (["Ada", "Bo", "Robot"], 20)


def test_a_latecomer_is_the_absent_child_and_never_one_who_is_playing(teacher, client):
    children = client.post("/api/classes", json={"name": "2B", "names": ["Ada", "Bo", "Cy", "Zoë"]}).json["classes"][0][
        "children"
    ]
    teacher.open(groups=[["Ada", "Bo"], ["Cy"]])
    assert client.get("/api/room").json["absent"] == [{"name": "Zoë", "pawn": children[3]["pawn"]}]
    for name in ("zoë", "Ada"):
        assert teacher.tell(add={"name": name, "to": teacher.ids[1]}) is None
    assert teacher.players("name") == [["Ada", "Bo"], ["Cy", "Zoë", "Ada (2)"]]
    assert (teacher.players("pawn")[1][1], client.get("/api/room").json["absent"]) == (children[3]["pawn"], [])


def test_every_tables_stars_fill_one_goal(teacher, client):
    teacher.open("make-10")
    assert client.get("/api/room").json["goal"] is None
    teacher.tell(think_first=True)
    for table, answer in enumerate((7, 7, 2)):
        teacher.at(table, throw=[3])
        teacher.at(table, answer=answer)
    assert client.get("/api/room").json["goal"]["stars"] == 2
    assert teacher.players("stars") == [[1, 0], [1, 0], [0, 0, 0]]


ROOM_COMMANDS = {
    "move": lambda teacher: teacher.move("Gus", 2, 0),
    "next game": lambda teacher: teacher.tell(next_game={"game": "left-center-right"}),
    "last round": lambda teacher: teacher.tell(last_round=True),
    "latecomer": lambda teacher: teacher.tell(add={"name": "Hal", "to": teacher.ids[1]}),
}


@pytest.mark.parametrize("command", ROOM_COMMANDS)
def test_a_disk_that_fills_at_any_write_leaves_the_room_as_it_was(teacher, table, command, monkeypatch):
    teacher.open()
    before, database, run = teacher.room, table.store.database, table.store.database.run
    saved = list(database.sqlite.iterdump())
    for allowed in count():
        writes = count()

        def filling(sql, *values, allowed=allowed, writes=writes):
            if sql.startswith(("INSERT", "REPLACE", "UPDATE", "COMMIT")) and next(writes) >= allowed:
                raise NotSaved("The disk is full.")
            return run(sql, *values)

        monkeypatch.setattr(database, "run", filling)
        if (refusal := ROOM_COMMANDS[command](teacher)) is None:
            break
        assert ("disk is full" in refusal, teacher.room, list(database.sqlite.iterdump())) == (True, before, saved)
    assert allowed > 2
    assert teacher.room != before


WHOLE_CHANGES = ROOM_COMMANDS | {
    "more tables": lambda teacher: teacher.open(groups=[*GROUPS, ["Hal"]]),
    "refused tables": lambda teacher: teacher.client.post(
        "/api/tables", json={"game": "dice-wars", "groups": [*GROUPS, ["Hal"]]}
    ),
}


@pytest.mark.parametrize("change", WHOLE_CHANGES)
def test_the_room_never_shows_half_a_change(teacher, services, change, monkeypatch):
    teacher.open()
    before, looks, publish = services.room.view("en"), [], Table._publish

    def look_and_publish(table):
        looks.append(projector.submit(services.room.view, "en"))
        wait(looks, timeout=0.01)
        publish(table)

    with ThreadPoolExecutor(1) as projector:
        monkeypatch.setattr(Table, "_publish", look_and_publish)
        WHOLE_CHANGES[change](teacher)
    after = services.room.view("en")
    assert looks
    assert all(look.result() in (before, after) for look in looks)


def test_the_room_is_shown_while_a_table_holds_the_lock(teacher, table):
    teacher.open()
    before = teacher.room
    with ThreadPoolExecutor(1) as projector, table.store.locked():
        assert projector.submit(lambda: teacher.room).result(timeout=30) == before


def test_a_deleted_child_leaves_no_seat_in_the_next_game_and_no_table_named_after_her(teacher, client, data_dir):
    teacher.open(groups=[["Adaeze", "Bo"], ["Cy"]], names=["Adaeze's table", "Owls"])
    assert client.delete("/api/children?name=Adaeze").status_code == 200
    teacher.tell(next_game=True)
    assert ([each["name"] for each in teacher.room], teacher.players("name")) == (["Table 1", "Owls"], [["Bo"], ["Cy"]])
    assert not any(b"Adaeze" in path.read_bytes() for path in data_dir.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_teacher_does_each_child_is_at_one_table_and_a_restart_finds_the_same_room(
    teacher, client, data_dir, seed
):
    rng, here = random.Random(seed), [name for group in GROUPS for name in group]
    teacher.open()
    for step in range(60):
        tables = teacher.room
        one, other = rng.choice(tables), rng.choice(tables)
        match rng.randrange(6):
            case 0:
                if not teacher.tell(add={"name": f"Late {step}", "to": one["id"]}):
                    here.append(f"Late {step}")
            case 1:
                teacher.tell(next_game={"game": rng.choice(list(all_games())), "table": rng.choice([None, one["id"]])})
            case 2:
                client.post(f"/api/tables/{one['id']}/commands", json={"act": {"finish": True}})
            case 3:
                teacher.tell(**rng.choice([{"last_round": True}, {"next_game": True}, {"paused": rng.random() < 0.5}]))
            case _:
                name = rng.choice(one["race"]["players"])["name"]
                teacher.tell(move={"name": name, "from": one["id"], "to": other["id"]})
        players = [player for each in teacher.room for player in each["race"]["players"]]
        assert sorted(player["name"] for player in players if not player["robot"]) == sorted(here)
    teacher.tell(paused=True)  # or a robot might throw
    reopened = open_table(data_dir)
    again = create_app(reopened).test_client().get("/api/room").json["tables"]
    close_table(reopened)
    assert again == teacher.room

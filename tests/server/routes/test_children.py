"""Each child is one person: through corrections, changed lists, new years and deletion."""

import random

import pytest

from companion.storage.database import FILE_NAME
from tests.teacher import Teacher, files_with


@pytest.fixture
def teacher(client):
    return Teacher(client)


def test_the_adas_of_two_classes_are_two_children(teacher, client):
    ids = [teacher.save(name, "Ada", other)["Ada"] for name, other in (("4B", "Bo"), ("5C", "Cy"))]
    for class_name, answer in (("4B", 7), ("5C", 1)):
        teacher.start("Ada", of=class_name)
        teacher.throw(3, answer)
    children = client.get("/api/report").json["children"]
    assert [(c["id"], c["class"], c["right"]) for c in children] == [(ids[1], "5C", 0), (ids[0], "4B", 1)]
    client.delete("/api/children?name=Ada&class=5C")
    assert teacher.report() == [("Ada", 1, 1)]


@pytest.mark.parametrize("how", ["list", "class", "year"])
def test_a_later_ada_inherits_nothing(teacher, client, how):
    teacher.save("4B", "Ada", "Bo")
    teacher.start("Ada", "Bo")
    teacher.throw(3, 7)
    if how == "list":
        teacher.save("4B", "Bo")
    elif how == "class":
        client.delete("/api/classes?name=4B")
    else:
        teacher.post("/api/classes/new-year", name="4B")
    teacher.save("4B", "Ada", "Bo")
    assert teacher.report("class=4B") == [("Ada", 0, 0), ("Bo", 0, 0)]
    assert teacher.report() == [("Ada", 1, 1)]


def test_a_class_moves_up_with_its_answers_and_games_or_is_deleted(teacher, client, data_dir):
    teacher.save("4B", "Wilhelmina", "Bo", groups=[["Bo"], ["Wilhelmina"]])
    teacher.start("Wilhelmina", "Bo")
    teacher.throw(3, 7)
    new, moved = teacher.post("/api/classes/new-year", name="4B", keep_as="5B", names=["Bo"])["classes"]
    assert (new["names"], "groups" in new, moved["groups"]) == (["Bo"], False, [["Bo"], ["Wilhelmina"]])
    assert teacher.report("class=5B") == [("Bo", 0, 0), ("Wilhelmina", 1, 1)]
    assert [client.get(f"/api/games?class={name}").json["total"] for name in ("4B", "5B")] == [0, 1]
    assert client.post("/api/classes/new-year", json={"name": "4B", "keep_as": "5B"}).status_code == 409
    assert teacher.post("/api/classes/new-year", name="5B", delete=True)["classes"] == [new]
    assert files_with("Wilhelmina", data_dir) == []


def test_a_corrected_name_is_the_same_child_in_every_game(teacher):
    zoe = teacher.save("4B", "Zoe", "Bo")["Zoe"]
    teacher.start("Zoe", "Bo")
    teacher.throw(3, 7)
    teacher.press(rematch=True)
    teacher.act(rename={"player": 1, "name": "Zoë"})
    teacher.throw(4, 6)
    teacher.throw(5, 5)
    assert teacher.report("class=4B") == [("Bo", 1, 1), ("Zoë", 2, 2)]
    teacher.post(f"/api/children/{zoe}", name="Zoë Moss")
    assert teacher.state["players"] == ["Bo", "Zoë Moss"]


def test_a_changed_list_asks_only_about_what_is_unclear(teacher):
    ids = teacher.save("4B", "Zoe", "Jon", "Bo", "Cy", "Ada", "Ada")
    names = ["BO", "Zoë", "John", "Di", "Ada"]
    changes = teacher.post("/api/classes/compare", name="4B", names=names)
    assert [(each["name"], each["was"]) for each in changes["unclear"]] == [
        ("Zoë", "Zoe"),
        ("John", "Jon"),
        ("Ada", "Ada (2)"),
    ]
    assert (changes["added"], [child["name"] for child in changes["leaving"]]) == (["Di"], ["Cy"])
    now = teacher.save("4B", *names, same={"Ada": ids["Ada (2)"]})
    assert [now[name] for name in ("BO", "Zoë", "Ada")] == [ids[name] for name in ("Bo", "Zoe", "Ada (2)")]
    assert now["John"] != ids["Jon"]


def test_a_guest_joins_the_list_with_their_answers(teacher, client):
    teacher.start("Zed")
    teacher.throw(3, 7)
    teacher.save("4B", "Ada")
    [guest] = client.get("/api/classes").json["guests"]
    [asked] = teacher.post("/api/classes/compare", name="4B", names=["Ada", "Zed"])["unclear"]
    assert (asked["id"], asked["enrolment"]) == (guest["id"], "guest")
    added = teacher.post("/api/children", name="Zed", id=guest["id"], **{"class": "4B"})
    assert (added["pawn"], teacher.report("class=4B")) == (1, [("Ada", 0, 0), ("Zed", 1, 1)])


def test_a_child_keeps_their_animal_and_level(teacher, client):
    ids = teacher.save("4B", "Ada", "Bo")
    assert teacher.post(f"/api/children/{ids['Bo']}", pawn=9, level="support")["level"] == "support"
    assert teacher.start("Bo", "Ada")["pawns"] == [9, 0]
    assert len(teacher.throw(3)["question"]["choices"]) == 3


@pytest.mark.parametrize(
    ("change", "status", "field"),
    [
        ({"name": "bo"}, 409, "name"),
        ({"level": "easy"}, 400, "level"),
        ({"pawn": 40}, 400, "pawn"),
        ({"language": "xx", "pawn": 5}, 400, "language"),
    ],
)
def test_a_refused_change_names_its_field(teacher, client, change, status, field):
    ada, before = teacher.save("4B", "Ada", "Bo")["Ada"], client.get("/api/classes").json
    refusal = client.post(f"/api/children/{ada}", json=change)
    assert (refusal.status_code, refusal.json["field"]) == (status, field)
    assert client.get("/api/classes").json == before


def test_deleting_one_classmate_leaves_the_others_answers_in_the_class(teacher, client, data_dir):
    teacher.save("4B", "Wilhelmina", "Bartholomew", "Cy")
    teacher.start("Wilhelmina", "Bartholomew")
    teacher.throw(3, 7)
    teacher.throw(4, 6)
    assert client.delete("/api/children?name=Wilhelmina&class=4B").json == {"deleted": True, "games": 1}
    assert teacher.report("class=4B") == [("Bartholomew", 1, 1), ("Cy", 0, 0)]
    assert teacher.state["players"] == ["Someone", "Bartholomew"]
    client.delete("/api/children?name=bartholomew&class=4B")
    assert (teacher.answers(), files_with("Wilhelmina", data_dir), files_with("Bartholomew", data_dir)) == ([], [], [])
    assert client.delete("/api/children?name=Wilhelmina").status_code == 404


def an_undone_latecomer(teacher):
    teacher.start("Ada", "Bo")
    teacher.act(join={"name": "Wilhelmina"})
    teacher.act(undo=True)


def teams_named_after_her(teacher):
    teams = [["Wilhelmina"], ["Ada"], ["Bo"]]
    teacher.save("4B", "Wilhelmina", "Ada", "Bo", teams=teams, team_names=["Owls", "Wilhelmina", "Wilhelmina's"])
    teacher.start("Wilhelmina", "Team Wilhelmina", "Owls", teams=teams)
    teacher.throw(3, 7)


def a_team_named_after_her_while_she_is_away(teacher):
    teacher.save("4B", "Wilhelmina", "Ada", "Bo")
    teacher.start("Wilhelmina's friends", teams=[["Ada", "Bo"]])
    teacher.start("Ada", "Bo")


def another_letter_case(teacher):
    for name in ("WILHELMINA", "Wilhelmina"):
        teacher.start(name, "Bo")


def a_corrected_name(teacher):
    teacher.start("Wilhelmina Mos")
    teacher.act(rename={"player": 0, "name": "Wilhelmina"})


def a_group(teacher):
    teacher.post("/api/tables", game="fifty", groups=[["Wilhelmina", "Bo"]])


@pytest.mark.parametrize(
    "story",
    [
        an_undone_latecomer,
        teams_named_after_her,
        a_team_named_after_her_while_she_is_away,
        another_letter_case,
        a_corrected_name,
        a_group,
    ],
)
def test_a_deleted_childs_name_is_nowhere_in_the_data_folder(teacher, client, data_dir, story):
    story(teacher)
    (data_dir / "damaged-20260101-090000-1.sqlite3").write_bytes((data_dir / FILE_NAME).read_bytes())
    assert client.delete("/api/children?name=Wilhelmina").status_code == 200
    client.post("/api/games/current/actions", json={"redo": True})
    assert files_with("Wilhelmina", data_dir) == []
    for path in ("games", "games/current", "classes", "settings", "tables"):
        assert "wilhelmina" not in client.get(f"/api/{path}").text.lower()


def test_no_stale_copy_of_a_name_survives_among_many_children(teacher, client, data_dir):
    rng = random.Random(1)
    ids = teacher.save("4B", *(f"Child{n:03}x" for n in range(200)))
    for name in rng.sample(list(ids), 60):  # longer names make SQLite move rows between pages
        teacher.post(f"/api/children/{ids[name]}", name=name + "y" * rng.randint(1, 50))
    for name in rng.sample(list(ids), 20):
        client.delete(f"/api/children/{ids[name]}")
        assert files_with(name, data_dir) == []


def test_nothing_is_deleted_while_nothing_is_saved(teacher, client, table):
    teacher.start("Ada")
    with table.store.locked() as store:
        store.database.move_into_memory("The disk is full.")
    for path in ("/api/children?name=Ada", "/api/games", "/api/games/current"):
        refusal = client.delete(path)
        assert (refusal.status_code, "next start" in refusal.json["error"]) == (507, True)
    assert teacher.state["players"] == ["Ada"]


def test_a_seat_that_is_handed_over_leaves_each_child_their_answers(teacher, client):
    teacher.save("4B", "Ada", "Cy")
    teacher.start("Ada")
    teacher.throw(3, 7)
    teacher.act(rename={"player": 0, "name": "Cy"})
    teacher.throw(4, 6)
    assert [row["player"] for row in teacher.rows("/api/games/current/export.csv")] == ["Ada", "Cy"]
    client.delete("/api/children?name=Ada")
    assert (teacher.answers(), teacher.state["players"]) == ([("Cy", 6, True)], ["Cy"])


def test_after_swapping_two_names_deleting_one_leaves_the_other(teacher, client):
    teacher.start("Ada", "Bo")
    teacher.act(rename={"player": 0, "name": "Bo"})
    assert teacher.act(rename={"player": 1, "name": "Ada"})["players"] == ["Bo", "Ada"]
    client.delete("/api/children?name=Ada")
    assert teacher.state["players"] == ["Bo", "Someone"]

"""An answer stays with the child who gave it, whatever is done to the game afterwards."""

import random
from dataclasses import dataclass
from itertools import count

import pytest

from tests.teacher import Teacher, files_with


@pytest.fixture
def teacher(client):
    return Teacher(client)


@pytest.mark.parametrize("back", [{"undo": True}, {"remove": 1}])
@pytest.mark.parametrize("again", [23, 32])
def test_taking_a_throw_back_and_making_it_again_gives_no_fresh_first_try(teacher, back, again):
    teacher.start("Ada", "Bo", game="knock-out")
    teacher.throw(23, 1, 2)
    teacher.act(**back)
    assert teacher.report() == ([("Ada", 0, 1)] if "undo" in back else [])
    assert teacher.throw(again, 5)["stars"] == [0, 0]
    assert teacher.report() == [("Ada", 0, 1)]


def test_the_same_dice_in_a_later_turn_are_a_new_question(teacher):
    teacher.start("Ada")
    teacher.throw(3, 1, 2)
    teacher.act(undo=True)
    teacher.throw(4, 6)
    teacher.throw(3, 7)
    assert teacher.report() == [("Ada", 2, 3)]


def test_an_answer_stops_counting_when_its_throw_is_corrected_and_not_when_it_is_undone(teacher, client, table):
    teacher.start("Ada", "Bo", game="martinetti")
    teacher.throw(125, 3)
    teacher.throw(123, 6)
    both = [("Ada", 3, True), ("Bo", 6, True)]
    for action, left in [
        ({"correct": [1, 2, 4]}, both[:1]),
        ({"undo": True}, both),
        ({"redo": True}, both[:1]),
        ({"undo": True}, both),
        ({"fix": {"throw": 1, "dice": [6, 6, 6]}}, both[1:]),
        ({"undo": True}, both),
        ({"undo": True}, both),
    ]:
        teacher.act(**action)
        assert teacher.answers() == left, action
    client.delete("/api/games/current")
    assert table.store.database.run("SELECT count(*) FROM answers") == [(0,)]


def test_an_answer_goes_with_its_throw_when_a_stray_one_is_removed(teacher):
    teacher.start("Ada", "Bo")
    teacher.throw(1)
    teacher.press(reveal=True)
    teacher.throw(3, 5, 7)
    teacher.act(remove=1)
    assert teacher.answers() == [("Ada", 5, False), ("Ada", 7, True)]
    teacher.act(undo=True)
    assert teacher.answers() == [("Bo", 5, False), ("Bo", 7, True)]


def test_after_they_held_an_answer_that_is_right_for_the_real_thrower_is_right(teacher):
    teacher.start("Ada", "Bo", game="first-to-100")
    teacher.throw(23, 5)
    teacher.throw(34, 7)  # Bo's own total, where the board expected Ada's 12
    assert teacher.answers() == [("Ada", 5, True), ("Ada", 7, False)]
    teacher.act(they_held=True)
    assert teacher.answers() == [("Ada", 5, True), ("Bo", 7, True)]
    assert teacher.rows("/api/answers.csv")[1]["answer"] == "7"


def test_a_wrong_answer_counts_only_against_the_facts_that_the_child_did_not_get_past(teacher, client):
    teacher.start("Ada", game="martinetti")
    teacher.throw(124, 4)  # 1, 2, 1 + 2 and 4, and then 1 + 4 was missed
    [ada] = client.get("/api/report").json["children"]
    assert [fact["fact"] for fact in ada["missed"]] == ["4 + 1"]


@dataclass
class Throw:
    """Its answer is a wrong number that no other throw was given."""

    child: str
    answer: int


class Story:
    """Random play at two tables, beside a plain record of who answered what. Children are known by their ids."""

    def __init__(self, teacher, seed):
        self.teacher, self.rng, self.numbers = teacher, random.Random(seed), count(1000)
        self.names = {id: name for name, id in teacher.save("4B", *(self.new_name() for _ in range(8))).items()}
        teacher.save("5C", *list(self.names.values())[:2], "Other")  # namesakes, who never play
        self.throws, self.deleted = [], []
        names = list(self.names.values())
        body = {"game": "make-10", "groups": [names[:3], names[3:6]], "options": {"rounds": 99}, "class": "4B"}
        self.tables = [table["id"] for table in teacher.post("/api/tables", **body)["tables"]]
        teacher.post("/api/room", think_first=True)

    def new_name(self):
        return "".join(self.rng.choices("bcdfghjklmnpqrstvwxz", k=10)).title()

    def state(self, table):
        return self.teacher.client.get(f"/api/tables/{table}").json

    def send(self, table, **command):
        return self.teacher.client.post(f"/api/tables/{table}/commands", json=command).status_code == 200

    def child(self, name):
        return next((id for id, known in self.names.items() if known == name), None)

    def throw(self, table):
        state = self.state(table)
        if state["over"] or not self.send(table, throw=[self.rng.randint(1, 6)]):
            return None
        throw = Throw(self.child(state["players"][state["turn"]]), next(self.numbers))
        if self.send(table, answer=throw.answer):
            self.throws.append(throw)
        self.send(table, reveal=True)
        return throw

    def throw_and_correct(self, table):
        if (throw := self.throw(table)) and not (state := self.state(table))["waiting"]:
            before = self.teacher.answers()
            self.send(table, act={"correct": [state["recent"][0]["dice"][0] % 6 + 1]})
            assert throw.answer not in [given for _, given, _ in self.teacher.answers()]
            self.send(table, undo=True)
            assert self.teacher.answers() == before
            self.send(table, act={"skip": True})  # so that the correction cannot be redone

    def undo(self, table):
        self.send(table, **{self.rng.choice(["undo", "undo", "redo"]): True})
        while self.send(table, reveal=True):
            pass

    def respell(self, table):
        id = self.rng.choice(list(self.names))
        self.names[id] = self.new_name()
        self.teacher.post(f"/api/children/{id}", name=self.names[id])

    def hand_over(self, table):
        seat, name = self.rng.randrange(len(self.state(table)["players"])), self.rng.choice(list(self.names.values()))
        self.send(table, act={"rename": {"player": seat, "name": name, "same_child": False}})

    def move(self, table):
        other = next(each for each in self.tables if each != table)
        state = self.state(table)
        present = [name for seat, name in enumerate(state["players"]) if seat not in state["left"] and self.child(name)]
        if present[1:]:
            move = {"name": self.rng.choice(present), "from": table, "to": other}
            self.teacher.client.post("/api/room", json={"move": move})

    def rematch(self, table):
        self.send(table, rematch=True)

    def delete(self, table):
        if len(self.names) > 4:
            id = self.rng.choice(list(self.names))
            assert self.teacher.client.delete(f"/api/children/{id}").status_code == 200
            self.deleted.append(self.names.pop(id))

    def play(self, steps):
        acts = [self.throw] * 8 + [self.undo] * 3 + [self.hand_over, self.move] * 2
        for _ in range(steps):
            act = self.rng.choice([*acts, self.throw_and_correct, self.respell, self.rematch, self.delete])
            act(self.rng.choice(self.tables))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_every_answer_is_under_the_child_who_gave_it_and_a_deleted_name_is_gone(teacher, client, data_dir, seed):
    story = Story(teacher, seed)
    story.play(90)
    expected = [(story.names[each.child], each.answer, False) for each in story.throws if each.child in story.names]
    assert len(expected) > 10
    assert sorted(teacher.answers()) == sorted(expected)
    firsts = [row["player"] for row in teacher.rows("/api/answers.csv") if row["try"] == "1"]
    assert teacher.report("class=4B") == sorted((name, 0, firsts.count(name)) for name in story.names.values())
    client.post("/api/classes/new-year", json={"name": "5C", "delete": True})
    assert [name for name in story.deleted if files_with(name, data_dir)] == []

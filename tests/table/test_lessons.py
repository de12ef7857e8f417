"""Random lessons, across every feature."""

import json
import random
from contextlib import suppress

import pytest

from companion.messages import Refusal
from companion.storage.deleting import delete_children
from companion.table.table import Table
from companion.table.viewer import HOST, Forbidden, Role, Viewer
from tests.table.helpers import BOARD, GROUP, WATCHER, change_child, ids, save_class, start

NAMES = ["Xanthe", "Yorick", "Zebedee", "Quilla", "Wystan", "Vashti"]
GAMES = ["make-10", "first-to-100", "martinetti", "skunk", "place-it", "four-in-a-row", "dice-wars", "farkle"]
NEVER_RIGHT = 1_000_000


class RandomLesson:
    def __init__(self, table, seed):
        self.table, self.rng = table, random.Random(seed)
        self.children = save_class(table, "4B", NAMES)
        self.gave = {}  # each answer is a number of its own, so that it can be traced to the child who gave it
        self.deleted, self.games, self.seated = {}, set(), False
        table.command({"think_first": True})
        for id in self.children:
            change_child(table, id, level=self.rng.choice(["support", "core", "stretch"]))
        self.start()

    def name(self, id):
        return self.table.store.children.name(id)

    def start(self):
        players = map(self.name, self.rng.sample(self.children, 3))
        self.games.add(
            start(self.table, self.rng.choice(GAMES), players, self.rng.random() < 0.3, class_name="4B")["id"]
        )

    def play(self):
        view = self.table.view_for(BOARD)
        if view["over"]:
            self.games.add(self.table.command({"rematch": True})["id"])
        elif view["question"]:
            self.answer(view)
        elif view["hiding"] or view["table"]["forward"] == "robot":
            self.table.command({"forward": True})
        elif choice := self.table.record.latest.game.advice():
            self.table.command({"act": choice.sent()})
        else:
            self.table.command({"throw": self.dice(view["table"]["wanted"] or 1)})

    def answer(self, view):
        given = NEVER_RIGHT + len(self.gave)
        if self.seated and self.rng.random() < 0.7:
            self.gave[given] = child = self.rng.choice(self.children)
            self.table.command({"answer": given}, Viewer(Role.SEAT, child))
        elif self.rng.random() < 0.7:
            self.gave[given] = ids(self.table)[view["question"]["throws"][-1]["player"]]
            self.table.command({"answer": given})
        else:
            self.table.command({"reveal": True})

    def dice(self, count):
        return [self.rng.randint(1, 6) for _ in range(count)]

    def change(self):
        view, rng = self.table.view_for(), self.rng
        player, throw = rng.randrange(len(view["players"])), rng.choice(view["recent"] or [{"throw": 1, "dice": [1]}])
        actions = [
            {"undo": True},
            {"redo": True},
            {"fix": {"throw": throw["throw"], "dice": self.dice(len(throw["dice"]))}},
            {"rename": {"player": player, "name": self.name(rng.choice(self.children))}},
            {"rename": {"player": player, "name": view["players"][player].swapcase()}},
            {"join": {"child": rng.choice(self.children)}},
            {"leave": player},
        ]
        self.table.act("current", rng.choice(actions))

    def restart_the_program(self):
        self.table.close()
        self.table, self.seated = Table(self.table.store), self.rng.random() < 0.5
        self.table.seat("12345" if self.seated else None, self.children)

    def delete_a_child(self):
        if len(self.children) > 4:
            id = self.children.pop(self.rng.randrange(len(self.children)))
            self.deleted[id] = self.name(id)
            self.gave = {given: None if child == id else child for given, child in self.gave.items()}  # must be gone
            with self.table.store.locked() as store:
                delete_children(store, [id])
            self.table.reload()

    def send_what_is_not_offered(self):
        viewer = self.rng.choice([GROUP, WATCHER, Viewer(Role.SEAT, self.rng.choice(self.children))])
        commands = [{"undo": True}, {"reveal": True}, {"paused": False}, {"act": {"leave": 0}}, {"redo": True}]
        command, view = self.rng.choice(commands), self.table.view_for(viewer)
        if set(command.get("act", command)) <= set(view["may"]):
            try:
                self.table.command(command, viewer)
            except Forbidden:
                pytest.fail(f"{command} was offered and refused")
        else:
            with pytest.raises(Refusal):
                self.table.command(command, viewer)

    def check_what_is_seen(self):
        host = self.table.view_for(HOST)
        for viewer in (BOARD, GROUP, WATCHER, Viewer(Role.SEAT, self.children[0])):
            view = self.table.view_for(viewer)
            shown = host["shown"] or host
            assert all(view[name] == shown[name] for name in ("scores", "turn", "over", "step"))
            assert view["shown"] is None and '"level"' not in json.dumps(view)
            assert not {"answer", "accepted", "solved"} & set(view["question"] or ())
            if viewer.role <= Role.SEAT:
                others = [given for given, child in self.gave.items() if child != viewer.seat]
                assert not [given for given in others if str(given) in json.dumps(view | {"spread": None})]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_every_answer_stays_with_the_child_who_gave_it_and_nothing_leaks(table, data_dir, seed):
    lesson = RandomLesson(table, seed)
    steps = {
        lesson.play: 60,
        lesson.change: 22,
        lesson.send_what_is_not_offered: 8,
        lesson.restart_the_program: 5,
        lesson.start: 3,
        lesson.delete_a_child: 2,
    }
    for step in lesson.rng.choices(list(steps), steps.values(), k=120):
        with suppress(Refusal):
            step()
        lesson.check_what_is_seen()
    lesson.table.close()
    with table.store.locked() as store:
        saved = [answer for id in lesson.games for answer in store.answers.in_game(id, 0, float("inf"))]
    assert saved and all(answer.child == lesson.gave[answer.given] for answer in saved)
    folder = b"".join(path.read_bytes() for path in data_dir.iterdir()).lower()
    assert not [name for name in lesson.deleted.values() if name.lower().encode() in folder]

"""Drives the app by its API as a teacher does, and reads the reports."""

import csv
import io


class Teacher:
    """Dice are written as digits: 125. Think first is on."""

    def __init__(self, client):
        self.client = client
        self.press(think_first=True)

    def post(self, path, **body):
        reply = self.client.post(path, json=body)
        assert reply.status_code == 200, reply.json
        return reply.json

    def save(self, name, *names, **more):
        classes = self.post("/api/classes", name=name, names=names, **more)["classes"]
        return {child["name"]: child["id"] for each in classes if each["name"] == name for child in each["children"]}

    def start(self, *players, game="make-10", of=None, **more):
        return self.post("/api/games", game=game, players=players, **more, **({"class": of} if of else {}))

    def press(self, **command):
        return self.post("/api/table", **command)

    def act(self, **action):
        return self.post("/api/games/current/actions", **action)

    def throw(self, dice, *answers):
        state = self.press(throw=[int(die) for die in str(dice)])
        for answer in answers:
            state = self.press(answer=answer)
        return state

    def rows(self, path):
        return list(csv.DictReader(io.StringIO(self.client.get(path).data.decode("utf-8-sig"))))

    def answers(self, query=""):
        rows = self.rows(f"/api/answers.csv?{query}")
        return [(row["thrower"] or row["player"], int(row["given"]), row["right"] == "yes") for row in rows]

    def report(self, query=""):
        """Each child's name, right answers and questions, in the order of the names."""
        children = self.client.get(f"/api/report?{query}").json["children"]
        return sorted((child["name"], child["right"], child["asked"]) for child in children)

    @property
    def state(self):
        return self.client.get("/api/games/current").json


def files_with(name, folder):
    """The files that hold this name, in any letter case."""
    return [
        path.name for path in folder.rglob("*") if path.is_file() and name.lower().encode() in path.read_bytes().lower()
    ]

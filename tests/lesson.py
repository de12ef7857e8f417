"""Opens a table, and drives it as a teacher and a camera do."""

from companion.games.catalogue import new_game
from companion.storage.store import Store
from companion.table.table import Table
from tests.games.playing import written
from tests.throws.events import Camera


def open_table(folder=None):
    return Table(Store(folder))


def close_table(table):
    table.close()
    table.store.close()


def other_device(app, address="192.0.2.7", token=None, language=None, **options):
    """A test client that is not the laptop. Nothing is sent over a network."""
    client = app.test_client(**options)
    client.environ_base["REMOTE_ADDR"] = address
    if token is not None:
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    if language:
        client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    return client


class Lesson:
    """The table as a teacher and a camera use it. Dice are written as digits: 125."""

    def __init__(self, table):
        self.table, self.camera = table, Camera(table.observe)

    def start(self, id, *actions, players=("Ada", "Bo"), **options):
        self.table.start(new_game(id, list(players), options))
        return self.act(*actions)

    def act(self, *actions):
        for action in actions:
            self.table.act("current", written(action))
        return self.state

    def press(self, command, value=True):
        return self.table.command({command: value})

    def type(self, dice):
        return self.press("throw", written(dice)["roll"])

    def throw(self, dice, simulated=False, unsure=()):
        camera = Camera(lambda observation: self.table.observe(observation, True)) if simulated else self.camera
        camera.throw(written(dice)["roll"], unsure)
        return self.state

    def answer(self, right=True):
        """Answers the open question, rightly or with a number that is never right."""
        number = self.state["question"]["throws"][-1]["throw"]
        with self.table.opened("current") as (games, record):
            throw = games.step(record.id, number)
        question = throw.game.question(self.table.store.children.level(throw.thrower))
        return self.press("answer", question.answer if right else 999_999_999)

    @property
    def state(self):
        return self.table.state()

    @property
    def thrown(self):
        """Who threw what, oldest first."""
        return [f"{t['name']} {''.join(map(str, t['dice']))}" for t in reversed(self.state["recent"])]

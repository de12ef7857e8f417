"""Drives the board, a group's page or the remote as a teacher would, beside the table that it shows."""

import random
import re
import time
from dataclasses import dataclass

from playwright.sync_api import Page

from companion.games.automatic import next_action
from companion.games.catalogue import new_game
from companion.table.camera_status import CameraStatus
from companion.table.table import Table
from tests.throws.events import Camera

LONG_NAME = "Maximiliana Wolkenstein-Featherstonehaugh the Third of Wales"
ALIKE = ["Christopher Williams", "Christopher Wilson", "Alexander Hamilton", "Alexandra Hamilton"]
CLASS = ["Ada", LONG_NAME, "Zoë", "محمد", "W" * 60, "Nguyễn Thị Minh", *(f"Child {n}" for n in range(7, 33))]
PHONE = {"width": 390, "height": 664, "user_agent": "Device", "has_touch": True, "is_mobile": True}
LIVE = CameraStatus("Webcam", "live")
ANSWER_SECONDS = 3
IS_SENDING = (
    """() => Object.entries(sessionStorage).some(([key, list]) => key.startsWith("unsent:") && list !== "[]")"""
)
# The page counts two presses as one by their events' times, so moving those on saves waiting between presses.
# They move on again as the tap lands: Playwright repeats a click that a redraw spoilt, which looks like a bounce.
A_SECOND_LATER = """async () => {
    await new Promise(requestAnimationFrame);
    window.realTime ??= Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    window.moveOn ??= () => { window.laterBy = (window.laterBy ?? 0) + 1000; };
    moveOn();
    document.addEventListener("pointerdown", moveOn, { capture: true, once: true });
    Object.defineProperty(Event.prototype, "timeStamp", { get() { return realTime.call(this) + laterBy; } });
}"""


def with_devices(app):
    """The app, still on loopback, told that the requests of a page made from `PHONE` come from the network."""
    respond = app.wsgi_app

    def from_the_network(environ, start_response):
        if environ.get("HTTP_USER_AGENT") == PHONE["user_agent"]:
            environ["REMOTE_ADDR"] = "192.0.2.7"
        return respond(environ, start_response)

    app.wsgi_app = from_the_network
    return app


def join(page, url, app, game, players=("Ada", "Bo"), **fields):
    """Opens one group's table, and joins it by its code."""
    asked = {"game": game, "groups": [list(players)], **fields}
    [opened] = app.test_client().post("/api/tables", json=asked).json["tables"]
    page.goto(f"{url}/join")
    assert page.request.post(f"{url}/api/join", data={"code": opened["code"]}).ok
    page.goto(f"{url}/table/{opened['id']}")
    board = Board(page, app.services.tables[opened["id"]])
    board.catch_up()
    return board


def set_levels(table, *levels):
    with table.store.locked() as store:
        for id, level in zip(table.record.latest.game.players, levels, strict=False):
            store.children.change(id, level=level)
    table.reload()


def missing_number(written):
    """What goes in the box of a sum as the page shows it, such as "3 + ? = 10"."""
    left, right = written.replace("−", "-").split("=")
    return next(n for n in range(200) if _total(left, n) == _total(right, n))


def _total(side, box):
    return sum(map(int, re.findall(r"-?\d+", re.sub(r"\s", "", side.replace("?", str(box))))))


@dataclass
class Board:
    page: Page
    table: Table

    @property
    def state(self):
        return self.table.view_for()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def start(self, game="martinetti", players=("Ada", "Bo"), throws=(), teams=None, **options):
        self.table.start(new_game(game, list(players), options, teams))
        self.throw(*throws)

    def throw(self, *throws):
        """Each throw is written as its digits, such as 125."""
        for throw in throws:
            self.table.command({"throw": [int(digit) for digit in str(throw)]})
        self.catch_up()

    def play(self, actions):
        """Seeded throws, and the choices that the demo would make."""
        die = random.Random(1)
        for _ in range(actions):
            with self.table.opened("current") as (_, record):
                game = record.latest.game
            if not game.over:
                action = next_action(game, lambda: die.randint(1, 6))
                self.table.act("current", {action.kind: action.value})
        self.catch_up()

    def doubt(self, dice, unsure=(0,)):
        Camera(self.table.observe).throw(dice, unsure)
        self.catch_up()

    def catch_up(self):
        shows = "(serial) => Number(document.body.dataset.serial) >= serial"
        self.page.wait_for_function(shows, arg=self.state["serial"])

    def until(self, condition):
        """Waits for something to be true of the table's state, and for the page to show that state."""
        deadline = time.monotonic() + 30
        while not condition(self.state):
            assert time.monotonic() < deadline, self.state
            self.page.wait_for_timeout(10)
        self.catch_up()

    def until_state(self, **fields):
        self.until(lambda state: all((state | state["table"])[name] == value for name, value in fields.items()))

    def type(self, keys):
        self.page.keyboard.type(str(keys))

    def press(self, key):
        self._deliberately(lambda: self.page.keyboard.press(key))

    def tap(self, name, within="body"):
        self._deliberately(self[within].get_by_role("button", name=name).first.click)

    def tap_pad(self, *names):
        """Dice, digits or any other keys of the pad, one after another."""
        for name in names:
            self._deliberately(self["#pad"].get_by_role("button", name=str(name), exact=True).click)

    def tap_dice(self, *places):
        """The dice of the throw on show, counted from 0."""
        for place in places:
            self.click(f"#thrown [data-control=die-{place}]")

    def tap_space(self, position):
        self.click(f".stone[data-position='{position}']")

    def click(self, selector):
        self._deliberately(self[selector].click)

    def pick_game(self, name):
        self._deliberately(self["#dialog"].get_by_text(name, exact=True).click)

    def set_face(self, value):
        self.tap(str(value), within="#dialog .faces")

    def menu(self, *names):
        self.tap("Menu", within="#toolbar")
        for name in names:
            self.choose(name)

    def choose(self, name):
        self.tap(name, within="#dialog")

    def _deliberately(self, press):
        """As a person would: once the page shows what the last press did, unless the network is down."""
        deadline = time.monotonic() + ANSWER_SECONDS
        while self.page.evaluate(IS_SENDING) and time.monotonic() < deadline:
            self.page.wait_for_timeout(10)
        self.page.evaluate(A_SECOND_LATER)
        press()

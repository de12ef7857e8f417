"""Takes the teachers' manual's screenshots: `uv run --group test python -m docs.take_pictures`. Needs Chromium.

The real pages are served on loopback, with a simulated webcam, invented names and a made-up address.
"""

import io
import random
import tempfile
import threading
import time
from itertools import chain
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from companion.camera.demo.stage import Stage
from companion.pipeline.pipeline import CameraPipeline
from companion.server.app import create_app
from companion.server.routes import pairing, seats
from companion.server.serving import Server, listen
from tests.browser.boards import PHONE, Board, with_devices
from tests.browser.conftest import launch_chromium
from tests.browser.tour import post
from tests.camera.fakes import Rig, staged
from tests.lesson import Lesson, open_table

FOLDER = Path(__file__).with_name("teachers") / "pictures"
NAMES = ["Ada", "Bo", "Cleo", "Dev", "Esme", "Femi", "Gus", "Hana", "Idris", "Jo", "Kit", "Lina"]
COLOURS = 96


def save(name: str, *pages: Page) -> None:
    """One picture of these pages, side by side."""
    pages[0].wait_for_timeout(1500)
    shots = [Image.open(io.BytesIO(page.screenshot())) for page in pages]
    whole, left = Image.new("RGB", (sum(shot.width + 16 for shot in shots) - 16, shots[0].height), "grey"), 0
    for shot in shots:
        whole.paste(shot, (left, 0))
        left += shot.width + 16
    path = FOLDER / f"{name}.png"
    whole.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} KB")


class Classroom:
    def __init__(self, browser: Browser, folder: Path) -> None:
        patch = pytest.MonkeyPatch()
        for routes in (pairing, seats):
            patch.setattr(routes, "lan_urls", lambda: ["http://192.0.2.10:8642"])
        self.webcam = Rig(patch).plug_in("Classroom webcam", picture=staged())
        self.table = open_table(folder)
        self.pipeline = CameraPipeline(self.table, None, folder)
        self.app = with_devices(create_app(self.table, self.pipeline, lan=True))
        self.client, self.server = self.app.test_client(), Server(self.app, listen(0))
        self.browser, self.random, self.stage = browser, random.Random(4), Stage(seed=1)
        self.page = self.open(viewport={"width": 1280, "height": 720})
        self.board = Board(self.page, self.table)
        self.pipeline.start()
        threading.Thread(target=self._poll, daemon=True).start()

    def _poll(self) -> None:
        while True:
            self.pipeline.poll()
            time.sleep(0.1)

    def open(self, **options: object) -> Page:
        return self.browser.new_page(base_url=self.server.url, reduced_motion="reduce", **options)

    def phone(self, path: str, **joining: object) -> Board:
        page = self.open(viewport={"width": 390, "height": 720}, user_agent=PHONE["user_agent"], has_touch=True)
        page.request.post("/api/join", data=joining)
        page.goto(path)
        return Board(page, self.table)

    def post(self, path: str, **body: object) -> dict:
        return post(self.client, path, body | ({"class": "Robins"} if "game" in body else {}))

    def dice(self, count: int) -> list[int]:
        return [self.random.randint(1, 6) for _ in range(count)]

    def film(self, *dice: int, cocked: int = 0) -> None:
        stage = self.stage
        self.webcam.script = chain(stage.collect(), stage.wait(1), stage.throw(dice, cocked=cocked), stage.wait(1))
        self.page.wait_for_timeout(6000)

    def start(self) -> None:
        self.page.goto("/welcome")
        self.page.get_by_role("button", name="I can see my table").click()
        self.film(1, 2, 5)
        save("welcome", self.page)
        children = self.post("/api/classes", name="Robins", names=NAMES)["classes"][0]["children"]
        self.post(f"/api/children/{children[1]['id']}", level="support")
        self.post(f"/api/children/{children[2]['id']}", level="stretch")
        self.page.goto("/classes")
        save("classes", self.page)
        self.page.goto("/set-up?class=Robins&game=martinetti")
        save("new-game", self.page)

    def first_game(self) -> None:
        self.post("/api/games", game="martinetti", players=["Ada", "Dev", "Esme"])
        self.page.goto("/")
        self.board.throw(125, 124, 235)
        self.table.command({"think_first": True})
        self.film(2, 3, 4)
        self.board.tap_dice(2)
        save("think-first", self.page)
        self.table.command({"think_first": False})
        self.film(2, 5, 6, cocked=1)
        save("is-this-right", self.page)
        self.table.command({"dismiss": True})

    def everyone_answers(self) -> None:
        self.post("/api/games", game="make-10", players=NAMES[:6])
        self.page.goto("/")
        self.board.throw(4, 2, 5, 1, 6, 2)
        code = self.post("/api/seats")["code"]
        self.board.press("e")
        phones = [self.phone("/seat", code=code, player=player) for player in range(5)]
        save("seats", self.page)
        phones.append(self.phone("/seat", code=code, player=5))
        self.film(3)
        save("three-levels", phones[1].page, phones[0].page, phones[2].page)
        for player, answer in {0: 7, 3: 7, 4: 6, 5: 7}.items():
            phones[player].tap_pad(answer, "Check my answer")
        phones[1].tap_pad(7)
        self.board.press("PageDown")
        save("our-answers", self.page)
        for phone in phones:
            phone.page.close()
        self.client.delete("/api/seats")

    def groups(self) -> None:
        groups = [NAMES[first : first + 3] for first in range(0, len(NAMES), 3)]
        tables = self.post("/api/tables", game="martinetti", groups=groups, think_first=False)["tables"]
        phones = [self.phone(f"/table/{each['id']}", code=each["code"]) for each in tables[:3]]
        for each in tables[:3] * 9:
            self.post(f"/api/tables/{each['id']}/commands", throw=self.dice(3))
        self.page.goto("/room")
        save("room", self.page, phones[0].page)
        for phone in phones:
            phone.page.close()
        self.client.delete("/api/tables")

    def lab(self) -> None:
        self.post("/api/lab", experiment="sum", dice=2)
        self.post("/api/lab", predict=[0.5] * 11)
        for _ in range(150):
            self.post("/api/lab", throw=self.dice(2))
        self.post("/api/lab", reveal=True)
        self.page.goto("/")
        save("lab", self.page)
        self.client.delete("/api/lab")

    def results(self) -> None:
        lesson = Lesson(self.table)
        for game in ("make-10", "first-to-zero"):
            self.post("/api/games", game=game, players=NAMES[:8])
            lesson.press("think_first")
            for _ in range(70):
                if not lesson.state["over"] and lesson.press("throw", self.dice(lesson.state["dice"]))["question"]:
                    if self.random.random() < 0.2:
                        lesson.answer(right=False)
                    lesson.answer()
        self.page.goto("/results?class=Robins")
        save("results", self.page)


with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
    room = Classroom(launch_chromium(playwright.chromium), Path(data))
    try:
        for scene in (room.start, room.first_game, room.everyone_answers, room.groups, room.lab, room.results):
            scene()
    finally:
        room.server.stop()
        room.pipeline.stop()

"""Visits every page and every game's board, whatever the language, and stops at each for a test to look."""

import random

from companion.games.automatic import next_action
from companion.games.catalogue import all_games
from tests.browser.boards import Board

PAGES = ("set-up", "classes", "results", "history", "statistics", "lab", "print", "print/rules", "rules/farkle")
SHEETS = ("print/martinetti-board", "print/block-out-grid", "welcome", "camera", "join", "room", "nowhere")


def post(client, path, body):
    reply = client.post(path, json=body)
    assert reply.status_code == 200, reply.json
    return reply.json


def settle(page):
    page.wait_for_function("() => document.querySelector('main').innerText.trim()")
    page.wait_for_timeout(250)  # for what the page's script asks for


def boards(page, url, client, table, names, games=None):
    """Each game at its start, at a question with its hint, in play, and at its end."""
    board, die = Board(page, table), random.Random(1)
    page.goto(url)
    for id in games or all_games():
        post(client, "/api/games", {"game": id, "players": names[:3]})
        table.command({"think_first": True})
        board.catch_up()
        yield f"{id} start"
        for _ in range(60):
            action = next_action(table.record.latest.game, lambda: die.randint(1, 6))
            if table.act("current", {action.kind: action.value})["question"]:
                break
        table.command({"answer": 9999})
        board.catch_up()
        yield f"{id} hint"
        table.command({"think_first": False})
        board.play(4)
        yield f"{id} play"
        if not board.state["over"]:
            table.act("current", {"finish": True})
        board.catch_up()
        yield f"{id} end"


def dialogs(page, url, client, table, names):
    """The Menu, and whatever each of its buttons opens."""
    board = Board(page, table)
    post(client, "/api/games", {"game": "martinetti", "players": names[:3]})
    page.goto(url)
    board.throw(125)
    for control in ("everyone", "players", "another", "ending", "settings"):
        board.press("m")
        yield "menu"
        board.click(f"#dialog [data-control={control}]")
        board["dialog[open]"].wait_for()
        settle(page)
        yield control
        board.press("Escape")
    client.delete("/api/seats")
    for key in "ct?":
        board.press(key)
        board["dialog[open]"].wait_for()
        settle(page)
        yield f"key {key}"
        board.press("Escape")


def pages(page, url, client, table, names, class_name):
    post(client, "/api/classes", {"name": class_name, "names": names})
    post(client, "/api/games", {"game": "make-10", "players": names[:3], "class": class_name})
    for command in ({"think_first": True}, {"throw": [3]}, {"answer": 5}, {"answer": 7}, {"think_first": False}):
        table.command(command)
    child = client.get("/api/report").json["children"][0]["id"]
    for path in (*PAGES, *SHEETS, f"results/child/{child}"):
        page.goto(f"{url}/{path}")
        settle(page)
        yield path

    post(client, "/api/tables", {"game": "martinetti", "groups": [names[:2], names[2:]], "class": class_name})
    for path in ("room", ""):
        page.goto(f"{url}/{path}")
        settle(page)
        yield f"lesson {path}"
    for experiment, dice in (("sum", [3, 4]), ("fair", [1, 2, 3, 4, 5, 6] * 6)):
        post(client, "/api/lab", {"experiment": experiment})
        page.locator(".sketch").wait_for()
        yield f"{experiment} prediction"
        for command in ({"pool": True}, {"throw": dice}, {"simulate": 100}, {"reveal": True}):
            post(client, "/api/lab", command)
        page.locator(".lab-main .plot .expected").first.wait_for()
        yield experiment
    client.delete("/api/lab")
    client.delete("/api/tables")
    page.goto(f"{url}/room")
    settle(page)
    yield "summary"

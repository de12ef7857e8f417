import html
import json
import random
import re
from collections import Counter
from dataclasses import replace
from unittest.mock import Mock

import pytest

from companion.games.automatic import next_action
from companion.games.catalogue import all_games, new_game
from companion.games.explained import explained
from companion.games.options import Number
from companion.messages import Wording
from companion.server.app import create_app
from tests.games.variations import variations

pytestmark = pytest.mark.slow

BROWSER = {"Accept": "text/html"}
PHONE = {"REMOTE_ADDR": "192.0.2.7"}
HOST_PAGES = [
    "/set-up",
    "/classes",
    "/results",
    "/history",
    "/report",
    "/statistics",
    "/print",
    "/print/rules",
    "/print/martinetti-board",
]


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def opening(client, query=""):
    return json.loads(html.unescape(re.search(r'data-opening="([^"]*)"', client.get(f"/set-up{query}").text)[1]))


@pytest.mark.parametrize("game", all_games())
def test_the_screen_and_the_sheet_say_all_that_a_game_declares(client, game):
    about = all_games()[game].about
    for start in list(variations(game))[::5]:
        query, rules = {"options": json.dumps(start.options)}, Wording().plain(explained(start))
        screen = words(client.get(f"/rules/{game}", query_string=query))
        sheet = words(client.get(f"/print/rules/{game}", query_string=query))
        for text in map(str, (about.name, *about.aliases, *rules["how_to_play"], rules["example"], *start.rulings())):
            assert text in screen
            assert text in sheet
        assert all(text in screen and text not in sheet for text in map(str, start.camera_rulings()))
        assert client.get(f"/api/rules/{game}", query_string=query).json.items() >= rules.items()


def test_paper_states_no_rule_that_is_off_and_never_mentions_the_camera(client):
    sheets = words(client.get("/print/rules")).split("Upright, on A4 or Letter.")[1]
    assert not re.search("camera|picture|If you moved|who moved|Between doubles", sheets)


def test_the_printed_board_ends_where_the_race_does(client):
    board = words(client.get("/print/martinetti-board", query_string={"options": '{"return_trip": false}'}))
    assert "11 12 You win! Martinetti" in board


@pytest.mark.parametrize(("width", "height"), [(12, 12), (20, 20), (20, 22), (40, 40)])
def test_the_graph_paper_has_a_box_for_every_rectangle_that_either_of_two_players_places(client, width, height):
    page, rng = client.get(f"/print/block-out-grid?width={width}&height={height}").text, random.Random(0)
    for _ in range(5):
        game = new_game("block-out", ["A", "B"], {"width": width, "height": height})
        while not game.over:
            game.play(next_action(game, lambda: rng.randint(1, 6)))
        assert max(Counter(player for player, *_ in game.rectangles).values()) <= page.count("<span></span>") / 4


def test_the_new_games_sheets_follow_their_options(client):
    def sheet(address, **options):
        return client.get(f"/print/{address}", query_string={"options": json.dumps(options)}).text

    cells = re.findall(r"<li>(\d+)</li>", sheet("four-in-a-row-grid", table=9))
    assert (len(cells), cells[:7]) == (36, ["18", "36", "54", "72", "90", "108", "45"])
    assert sheet("shut-the-box-tiles", tiles=12, rounds=3).count("<span>12</span>") == 4 * 3
    assert "<p><span></span><i>.</i><span></span><span></span></p>" in re.sub(
        r">\s+<", "><", sheet("place-it-boxes", digits=3, decimals=2)
    )


def test_a_groups_rules_are_those_of_its_own_table(client):
    body = {"game": "fifty", "options": {"target": 35}, "groups": [["Ada", "Bo"]]}
    [opened] = client.post("/api/tables", json=body).json["tables"]
    token = client.post("/api/join", json={"code": opened["code"]}).json["token"]
    for page in (
        client.get(f"/rules?table={opened['id']}", follow_redirects=True),
        client.get("/rules", headers={"Authorization": f"Bearer {token}"}, follow_redirects=True),
    ):
        assert "first to reach 35" in page.text
        assert f'href="/table/{opened["id"]}"' in page.text


def test_a_changed_declaration_reaches_every_page(client, monkeypatch):
    fifty = all_games()["fifty"]
    lives = Number("lives", "Lives", "How often you may throw a double 3.", 9, least=1, most=20)
    monkeypatch.setattr(fifty, "about", replace(fifty.about, options=(*fifty.about.options, lives)))
    assert "Lives: 9" in words(client.get("/rules/fifty"))
    assert '"lives":9' in html.unescape(client.get("/print/rules/fifty").text)
    assert "lives" in json.dumps(opening(client)["catalogue"])


def test_the_rules_of_the_game_on_the_board_have_its_options(client, table):
    assert "Target: 100" in words(client.get("/rules/knock-out"))
    table.start(new_game("knock-out", ["Ada", "Bo"], {"target": 30, "number": [6, 8], "finish_round": True}))
    screen = words(client.get("/rules", follow_redirects=True))
    for setting in ("Knock-out number: each player’s own", "Target: 30", "Finish the round: yes"):
        assert setting in screen
    assert "Target: 50" in words(client.get("/rules/fifty"))


def test_a_game_of_rounds_is_not_said_to_have_a_target(client, table):
    table.start(new_game("knock-out", ["Ada", "Bo"], {"rounds": 4}))
    screen = words(client.get("/rules/knock-out"))
    assert "Rounds: 4" in screen
    assert "Target:" not in screen


def test_a_game_is_found_by_its_other_names(client):
    assert opening(client, "?game=Round+Dozen")["chosen"] == "martinetti"
    assert "First to 100" in words(client.get("/rules/pig"))


@pytest.mark.parametrize(("width", "height", "side"), [(20, 20, 8), (6, 6, 15), (40, 6, 4.5), (6, 40, 4)])
def test_graph_paper_has_square_squares(client, width, height, side):
    page = client.get(f"/print/block-out-grid?width={width}&height={height}").text
    across, down = map(float, re.search(r'<rect width="(.*?)" height="(.*?)"', page).groups())
    assert (across / width, down / height) == pytest.approx((side, side))
    assert page.count("<path") == width - 1 + height - 1


def test_the_mat_is_offered_when_there_is_a_camera(client, table):
    assert "/camera/mat" not in client.get("/print").text
    page = create_app(table, Mock()).test_client().get("/print").text
    assert "/camera/mat-a4.pdf" in page
    assert "/camera/mat-letter.pdf" in page


@pytest.mark.parametrize(
    ("path", "status", "sentence"),
    [
        ("/nowhere", 404, "There is nothing at this address."),
        ("/rules/<b>chess", 404, "There is no game “<b>chess”."),
        ("/results/child/gone", 404, "That child is not saved."),
        ("/print/rules/chess", 404, "There is no game “chess”."),
        ("/set-up?game=chess", 404, "There is no game “chess”."),
        ("/rules/fifty?options=target", 400, "The options must be JSON"),
        ("/rules/fifty?options=[1]", 400, "The options must be an object"),
        ("/rules/fifty?options=" + "[" * 9000, 400, "The options must be"),
        ("/rules/fifty?players=41", 400, "from 1 to 40"),
        ('/rules/dice-wars?options={"together":true}&players=3', 400, "Throwing together needs exactly 2 players."),
        ("/print/block-out-grid?width=41", 400, "from 6 to 40, not “41”."),
        ("/print/block-out-grid?height=tall", 400, "from 6 to 40, not “tall”."),
    ],
)
def test_a_browser_gets_an_error_as_a_page_and_a_program_as_json(client, path, status, sentence):
    page, answer = client.get(path, headers=BROWSER), client.get(path)
    assert (page.status_code, page.mimetype) == (status, "text/html")
    assert sentence in words(page)
    assert "Back to the board" in page.text
    assert answer.status_code == status
    assert sentence in answer.json["error"]


def test_a_watcher_may_read_the_rules_and_no_other_page(table):
    client = create_app(table, lan=True).test_client()
    rules = client.get("/rules/fifty", environ_base=PHONE)
    assert rules.status_code == 200
    assert "/set-up" not in rules.text
    for path in HOST_PAGES:
        assert client.get(path).status_code == 200
        refusal = client.get(path, environ_base=PHONE, headers=BROWSER)
        assert refusal.status_code == 403
        assert "Only the computer that runs Dice Companion" in refusal.text

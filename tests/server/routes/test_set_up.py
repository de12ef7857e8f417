import html
import json
import re

from companion.games.catalogue import all_games, new_game


def opening(client, query=""):
    return json.loads(html.unescape(re.search(r'data-opening="([^"]*)"', client.get(f"/set-up{query}").text)[1]))


def test_a_form_of_defaults_starts_every_game(client):
    for game in client.get("/api/catalogue").json["games"]:
        options = {option["name"]: option["default"] for option in game["options"]}
        response = client.post("/api/games", json={"game": game["id"], "players": ["A", "B", "C"], "options": options})
        assert response.json["options"] == options


def test_estimates_check_a_form_without_starting_a_game(client):
    form = {"game": "going-somewhere", "players": ["A"], "options": {"distance": "1,250 km"}}
    assert client.post("/api/estimates", json=form).json["options"]["distance"] == 1250
    assert "could mean" in client.post("/api/estimates", json=form | {"options": {"distance": "1.250"}}).json["error"]
    assert client.get("/api/games").json["total"] == 0
    alone = client.get("/api/estimates?players=1").json
    assert (alone["dice-wars"], alone["make-10"]["minutes"]) == (None, 2)


def test_a_game_is_found_by_its_other_names(client):
    assert opening(client, "?game=Round+Dozen")["chosen"] == "martinetti"
    assert client.get("/set-up?game=chess").status_code == 404


def test_every_picture_is_a_games_or_the_fallback(client):
    assert set(opening(client)["pictures"]) - all_games().keys() == {"fallback"}


def test_the_form_opens_with_those_still_in_the_game(client, table):
    table.start(new_game("knock-out", ["Ada", "Bo", "Cy"], {"number": [6, 7, 8]}))
    table.act("current", {"leave": 1})
    table.act("current", {"rename": {"player": 2, "name": '"><b>Di'}})
    form = opening(client)
    assert form["players"] == ["Ada", '"><b>Di']
    assert form["options"]["number"] == [6, 8]


def test_the_last_names_outlast_their_game_and_the_stand_ins(client, table):
    table.delete(table.start(new_game("fifty", ["Ada", "Zoë"]))["id"])
    assert opening(client)["players"] == ["Ada", "Zoë"]
    table.ensure_game()
    assert opening(client)["players"] == ["Ada", "Zoë"]


def test_the_demos_players_are_not_offered(client, table):
    table.start_temporary(new_game("martinetti", ["Ada", "Bo"]), "demo-")
    assert opening(client)["players"] == []

import html
import json
import re
from datetime import date, timedelta

from companion.games.catalogue import all_games, new_game
from tests.teacher import Teacher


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
    assert client.get("/api/estimates?players=5").json["four-in-a-row"] is None
    understood = client.post("/api/estimates", json={"game": "dice-wars", "players": [" Ada", "Ada"], "robots": 1}).json
    assert (understood["players"], client.get("/api/classes").json["guests"]) == (["Ada", "Ada (2)"], [])


def test_a_game_is_found_by_its_other_names(client):
    assert opening(client, "?game=Round+Dozen")["chosen"] == "martinetti"
    assert client.get("/set-up?game=chess").status_code == 404


def test_every_game_has_a_picture(client):
    for id in all_games():
        with client.get(f"/static/img/games/{id}.svg") as picture:
            assert picture.status_code == 200


def test_the_form_opens_with_the_named_children_who_are_still_in_the_game(client):
    teacher = Teacher(client)
    options = {"number": [6, 7, 8, 6, 7, 7]}
    teacher.start("Ada", "Bo", "Cy", "Ed", "Player 5", game="knock-out", options=options, robots=1)
    teacher.act(leave=1)
    teacher.act(rename={"player": 2, "name": '"><b>Di'})
    client.delete("/api/children?name=Ed")
    last = opening(client)["last"]
    assert (last["players"], last["options"]["number"], last["robots"]) == (["Ada", '"><b>Di'], [6, 8], 1)


def test_the_form_opens_with_the_later_of_the_game_and_the_lesson(client, monkeypatch):
    def last():
        return [opening(client)["last"][field] for field in ("class", "teams", "groups", "today")]

    teacher, pairs = Teacher(client), [["Ada", "Bo"], ["Cy", "Di"]]
    teacher.save("4B", "Ada", "Bo", "Cy", "Di")
    teacher.save("5A", "Ed", "Flo")
    teacher.start("Owls", teams=[["Ed", "Flo"]], robots=1)
    assert last() == ["5A", [["Ed", "Flo"]], [], True]
    teacher.post("/api/tables", game="fifty", groups=pairs, **{"class": "4B"})
    client.delete("/api/tables")
    assert last() == ["4B", [], pairs, True]
    monkeypatch.setattr("companion.server.routes.set_up._today", lambda: date.today() + timedelta(days=1))
    assert last() == ["4B", [], pairs, False]
    teacher.start("Ed")
    assert last()[0] == "5A"


def test_the_last_names_outlast_their_game_and_the_stand_ins(client, table):
    Teacher(client).save("4B", "Ada", "Zoë")  # a guest goes with their last game
    table.delete(table.start(new_game("fifty", ["Ada", "Zoë"]))["id"])
    assert opening(client)["last"]["players"] == ["Ada", "Zoë"]
    table.ensure_game()
    assert opening(client)["last"]["players"] == ["Ada", "Zoë"]
    last = {"game": "fifty", "players": ["Ada", "Zoë"], "teams": []}
    assert client.get("/api/settings").json == {"last": last, "think_first": True}


def test_the_demos_players_are_not_offered(client, table):
    table.start_temporary(new_game("martinetti", ["Ada", "Bo"]), "demo-")
    assert opening(client)["last"]["players"] == []


def test_last_years_children_are_not_offered(client):
    teacher = Teacher(client)
    teacher.save("4B", "Ada", "Bo")
    teacher.start("Ada", "Bo")
    teacher.post("/api/classes/new-year", name="4B", names=["Cy"])
    assert opening(client)["last"]["players"] == []


def test_a_guest_practises_as_themselves_and_not_as_a_namesake_in_a_class(client):
    teacher = Teacher(client)
    teacher.start("Ada")
    [guest] = client.get("/api/classes").json["guests"]
    teacher.save("4B", "Ada", same={"Ada": None})
    teacher.press(think_first=False)
    state = teacher.post(f"/api/children/{guest['id']}/practice", game="make-10")
    assert (state["players"], state["table"]["think_first"]) == (["Ada", "Robot"], True)
    teacher.throw(3, 7)
    assert [child["id"] for child in client.get("/api/report").json["children"]] == [guest["id"]]

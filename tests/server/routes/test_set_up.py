def test_a_pasted_class_becomes_teams_and_is_remembered(client):
    names = client.post("/api/names/read", json={"text": "Name\n1. Ada\n2. Bo\n3. Ada"}).json["names"]
    dealt = client.post("/api/names/deal", json={"names": names, "teams": 2}).json
    state = client.post("/api/games", json={"game": "fifty", **dealt}).json
    assert (state["teams"], state["thrower"]) == ([["Ada", "Ada (2)"], ["Bo"]], "Ada")
    assert client.get("/api/settings").json == {"think_first": None, "last": {"game": "fifty", **dealt}}


def test_classes_are_saved_replaced_and_deleted_by_name(client):
    for names in (["Ada"], ["Bo", "Cy"]):
        saved = client.post("/api/classes", json={"name": "4/B'; --", "names": names}).json
    assert saved == client.get("/api/classes").json == {"classes": [{"name": "4/B'; --", "names": ["Bo", "Cy"]}]}
    assert client.delete("/api/classes", query_string={"name": "4/B'; --"}).json == {"classes": []}


def test_a_form_of_defaults_starts_every_game(client):
    for game in client.get("/api/catalogue").json["games"]:
        options = {option["name"]: option["default"] for option in game["options"]}
        response = client.post("/api/games", json={"game": game["id"], "players": ["A", "B"], "options": options})
        assert response.json["options"] == options


def test_estimates_check_a_form_without_starting_a_game(client):
    form = {"game": "going-somewhere", "players": ["A"], "options": {"distance": "1,250 km"}}
    assert client.post("/api/estimates", json=form).json["options"]["distance"] == 1250
    assert "could mean" in client.post("/api/estimates", json=form | {"options": {"distance": "1.250"}}).json["error"]
    assert client.get("/api/games").json["total"] == 0
    alone = client.get("/api/estimates?players=1").json
    assert (alone["dice-wars"], alone["make-10"]["minutes"]) == (None, 2)

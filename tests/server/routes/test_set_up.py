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

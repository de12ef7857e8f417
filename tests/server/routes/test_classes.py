import pytest

CLASS = {
    "name": "4B",
    "names": ["Ada", "Bo", "Cy", "Di", "Ed"],
    "teams": [["Ada", "Di"], ["Bo"], ["Cy", "Ed"]],
    "team_names": ["Owls", "Foxes", "Bees"],
    "groups": [["Ada", "Bo", "Cy"], ["Di", "Ed"]],
}
WITHOUT_BO = {
    "name": "4B",
    "names": ["Ada", "Cy", "Di", "Ed"],
    "teams": [["Ada", "Di"], ["Cy", "Ed"]],
    "team_names": ["Owls", "Bees"],
    "groups": [["Ada", "Cy"], ["Di", "Ed"]],
}


def listed(reply):
    return [{field: value for field, value in each.items() if field != "children"} for each in reply.json["classes"]]


def test_a_pasted_class_becomes_teams_and_is_remembered(client):
    names = client.post("/api/names/read", json={"text": "Name\n1. Ada\n2. Bo\n3. Ada"}).json["names"]
    dealt = client.post("/api/names/deal", json={"names": names, "teams": 2}).json
    state = client.post("/api/games", json={"game": "fifty", **dealt}).json
    assert (state["teams"], state["thrower"]) == ([["Ada", "Ada (2)"], ["Bo"]], "Ada")
    assert client.get("/api/settings").json == {"think_first": None, "last": {"game": "fifty", **dealt}}


def test_classes_are_saved_replaced_and_deleted_by_name(client):
    for names in (["Ada"], ["Bo", "Cy"]):
        saved = client.post("/api/classes", json={"name": "4/B'; --", "names": names}).json
    assert saved == client.get("/api/classes").json
    assert listed(client.get("/api/classes")) == [{"name": "4/B'; --", "names": ["Bo", "Cy"]}]
    assert client.delete("/api/classes", query_string={"name": "4/B'; --"}).json["classes"] == []


def test_removing_a_child_leaves_the_other_teams_and_groups_as_they_were(client, table):
    assert listed(client.post("/api/classes", json=CLASS)) == [CLASS]
    assert listed(client.post("/api/classes", json={"name": "4B", "names": WITHOUT_BO["names"]})) == [WITHOUT_BO]
    client.post("/api/classes", json=CLASS)
    client.delete("/api/children?name=Bo&class=4B")
    assert listed(client.get("/api/classes")) == [WITHOUT_BO]


@pytest.mark.parametrize(
    ("change", "status", "sentence"),
    [
        ({"replace": False}, 409, "already a saved class “4B”"),
        ({"groups": [["Ada", "Zed"]]}, 400, "“Zed” is in a group, but not in the class"),
        ({"teams": [["Ada"], ["Ada"], ["Cy"]]}, 400, "“Ada” is in more than one team"),
        ({"team_names": ["Owls"]}, 400, "one name for each team"),
        ({"groups": "Ada"}, 400, "must be a list"),
    ],
)
def test_a_refused_class_changes_nothing(client, change, status, sentence):
    client.post("/api/classes", json=CLASS)
    refusal = client.post("/api/classes", json=WITHOUT_BO | change)
    assert (refusal.status_code, sentence in refusal.json["error"]) == (status, True)
    assert listed(client.get("/api/classes")) == [CLASS]


def test_garbled_teams_do_not_cost_the_names(client, table):
    client.post("/api/classes", json=CLASS)
    table.store.database.run("""UPDATE classes SET details = '{"teams": 7}'""")
    assert listed(client.get("/api/classes")) == [{"name": "4B", "names": CLASS["names"]}]

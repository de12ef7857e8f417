"""New game. How a class is divided, and which options are sent, is tested in tests/pages."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import all_games
from tests.workbooks import workbook

LONG = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Featherstone"
CLASS = [LONG, "<b>Bo</b>", "محمد", "Дарья", *(f"Child {a}{b}" for a in "ABCD" for b in "abcdefg")]
PASTE = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
}"""


@pytest.fixture
def form(page, url, client):
    # These have their own tests, and are slow.
    for path in ("/", "/room"):
        page.route(url + path, lambda route: route.fulfill(content_type="text/html", body="<title>Next</title>"))
    page.route(re.compile(r"/api/estimates\?"), lambda route: route.fulfill(json={}))
    return Form(page, url, client)


class Form:
    def __init__(self, page, url, client):
        self.page, self.url, self.client = page, url, client
        self.names = page.locator("#names")
        self.players = page.locator("#players bdi")
        self.problem = page.locator("#problem")

    def open(self, game=None):
        self.page.goto(f"{self.url}/set-up" + (f"?game={game}" if game else ""))

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, button):
        self.page.get_by_role("button", name=button).click()

    def start(self, leads_to="/"):
        self.page.locator("#start").click()
        self.page.wait_for_url(self.url + leads_to)

    @property
    def state(self):
        return self.client.get("/api/games/current").json


def test_a_teacher_in_a_hurry_types_names_and_starts_martinetti(form, page):
    form.open()
    page.keyboard.type("Ada, Bo")
    page.keyboard.press("Control+Enter")  # before the names have been read
    page.wait_for_url(f"{form.url}/")
    first = form.state
    assert (first["game"], first["players"], first["table"]["think_first"]) == ("martinetti", ["Ada", "Bo"], False)

    form.open()
    page.keyboard.press("Enter")
    page.wait_for_url(f"{form.url}/")
    assert (form.state["id"] != first["id"], form.state["players"]) == (True, ["Ada", "Bo"])


def test_no_names_are_needed_think_first_is_remembered_and_a_lone_child_gets_a_robot(form, page):
    form.open()
    page.get_by_role("switch", name="Think first").press("Space")
    form.start()
    assert (form.state["players"], form.state["table"]["think_first"]) == (["Player 1", "Player 2"], True)

    form.open("dice-wars")
    expect(page.get_by_role("switch", name="Think first")).to_be_checked()
    expect(form.names).to_have_value("")
    form.names.fill("1, 2, 3")
    expect(form.problem).to_contain_text("No name was found.")
    form.names.fill("Ada")
    expect(form.problem).to_contain_text("at least 2 players")
    expect(page.locator("#robots .primary")).to_have_text("Add a robot")
    form.press("Add a robot")
    page.context.set_offline(True)
    form.press("Start")
    expect(form.problem).to_contain_text("not answering")
    page.context.set_offline(False)
    form.start()
    assert (form.state["players"][0], form.state["robots"]) == ("Ada", [1])


def test_six_games_lead_and_the_rest_are_found_with_all_their_options(form, page):
    form.open()
    shown = page.locator(".tile b")
    expect(shown).to_have_count(6)
    form.field("Age").select_option("Age 4")
    expect(shown.first).to_have_text("Make 10")
    form.press("More games")
    expect(shown).to_have_count(len(all_games()))
    page.wait_for_function("[...document.querySelectorAll('.tile img')].every((picture) => picture.naturalWidth)")
    form.field("Skill").select_option("Times tables")
    expect(shown).to_contain_text(["Four in a Row"])
    for typed, game in [("centen", "Martinetti"), ("PIG", "First to 100"), ("decimals", "Place It")]:
        page.get_by_role("searchbox").fill(typed)
        expect(shown).to_have_text([game])
        expect(page.locator("#start")).to_have_text(f"Start {game}")
    page.get_by_role("searchbox").fill("chess")
    expect(page.get_by_text("No game matches.")).to_be_visible()
    page.get_by_role("searchbox").fill("")
    form.field("Skill").select_option("Any skill")

    form.press("Options")
    for id, game in all_games().items():
        page.locator(f".tile[data-key={id}]").dispatch_event("click")
        offered = page.locator("#options").inner_text()
        assert all(str(option.label) in offered and str(option.meaning) in offered for option in game.about.options)


def test_show_me_plays_the_example_with_the_forms_options_and_keeps_the_form(form, page):
    form.open("going-to-boston")
    form.names.fill("Ada\nBo\nCy")
    form.field("Bo is here").uncheck()
    form.press("Options")
    page.locator("[data-field='options.scoring']").nth(1).check()
    scoring = list(all_games()["going-to-boston"].about.options[2].choices)[1]
    assert f"%22{scoring}%22" in page.get_by_role("link", name="How to play").get_attribute("href")
    form.press("Show me")
    page.wait_for_url(f"{form.url}/")
    assert (bool(form.state["table"]["example"]), form.state["options"]["scoring"]) == (True, scoring)
    form.open()
    form.start()
    state = form.state
    assert (state["players"], state["options"]["scoring"], state["table"]["example"]) == (["Ada", "Cy"], scoring, None)


def test_a_long_game_can_be_shortened_or_played_in_teams_that_go_on_to_the_next(form, page):
    form.open("make-10")
    length = page.locator("#length")
    expect(length).to_have_text("2 players · about 3 min")  # 20 throws of 10 seconds
    form.names.fill("\n".join(CLASS[:12]))
    expect(length).to_have_text("12 players · about 20 min")
    form.press("Make it shorter: about 6 min")
    form.press("Play in teams")
    form.field("How many").select_option("3 teams")
    form.field("Name of team 2").press_sequentially("Owls")
    form.start()
    lineup = (["Team 1", "Owls", "Team 3"], [CLASS[team:12:3] for team in range(3)])
    assert (form.state["players"], form.state["teams"], form.state["options"]["rounds"]) == (*lineup, 3)

    form.open("make-10")
    expect(page.locator("#chosen-options")).to_have_text("Rounds: 3")
    form.press("Options")
    form.press("Back to the usual options")
    expect(form.field("Rounds")).to_have_value("10")
    form.start()
    assert (form.state["players"], form.state["teams"], form.state["options"]["rounds"]) == (*lineup, 10)


def test_a_refused_distance_is_pointed_out_and_all_that_was_typed_is_kept(form, page):
    form.open("going-somewhere")
    form.names.fill("Ada\nBo\nCy")
    form.press("Options")
    form.field("Destination for Cy").fill("Łódź")
    page.keyboard.press("Enter")
    expect(form.field("Distance for Cy")).to_be_focused()
    form.field("Distance for Bo").fill("2.500")
    form.field("Distance").fill("far")
    expect(form.field("Distance")).to_have_attribute("aria-invalid", "true")
    form.field("Distance").fill("1,250")
    form.press("Back to the games")
    form.press("Start")
    expect(form.problem).to_contain_text("“2.500” could mean 2500")
    expect(form.field("Distance for Bo")).to_be_focused()
    expect(form.field("Distance for Bo")).to_have_attribute("aria-invalid", "true")

    form.field("Distance for Bo").fill("2 500 km")
    page.get_by_role("link", name="How to play").click()
    page.get_by_role("link", name="Set up this game").click()
    form.press("Options")
    form.names.fill("Ada\nBo\nCyril")
    expect(form.field("Destination for Cyril")).to_have_value("Łódź")
    form.start()
    options = form.state["options"]
    assert (options["place"][2], options["distance"]) == ("Łódź", [1250, 2500, 1250])


def test_a_paste_or_a_file_is_shown_as_a_grid_whose_ticks_can_be_changed(form, page, check_axe):
    def choose(name, data):
        page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})

    form.open()
    form.names.fill("Class 4A\n\n1. Zoë\n2. <b>Bo</b>\n3. Zoë\n")
    expect(form.players).to_have_text(["Zoë", "<b>Bo</b>", "Zoë (2)"])
    expect(page.locator(".reading")).to_contain_text("Left out “Class 4A”: a heading.")
    form.names.evaluate(PASTE, "Lions\tTigers\t2\nAda\tBo\t3\nCy\tDi\t4")
    found = page.locator(".found li")
    expect(found).to_have_text(["Lions Tigers", "Ada Bo", "Cy Di"])
    check_axe(page)
    form.field("Row 1").uncheck()
    form.field("A child in each cell").check()
    form.press("Use 4 names")
    expect(form.names).to_have_value("Ada\nBo\nCy\nDi")

    choose("list.pdf", b"%PDF-1.4\n")
    expect(page.locator(".reading")).to_contain_text("not a CSV, text or XLSX file")
    choose("list.xlsx", workbook(Oak=[["Ed"], ["Flo"]], Elm=[["Surname", "Forename"], ["Moss", "Ada"], ["Li", "Bo"]]))
    form.field("Sheet").select_option("Elm")
    expect(found).to_have_text(["Ada Moss", "Bo Li"])
    form.field("Column 1").uncheck()
    form.press("Use 2 names")
    expect(form.players).to_have_text(["Ada", "Bo"])


def test_names_from_a_game_are_not_split_and_are_saved_as_a_class_with_their_teams(form, page, client):
    names = ["Year 3", "Lovelace, Ada", "4B", "Cy"]
    client.post("/api/games", json={"game": "fifty", "players": names[:3]})
    client.post("/api/classes", json={"name": "4A & <i>B", "names": ["Ed"]})
    form.open("make-10")
    form.names.fill(form.names.input_value() + "\nCy")
    expect(form.players).to_have_text(names)
    form.field("Teams").check()
    form.field("How many").select_option("2 teams")
    form.press("Save as a class")
    form.field("Name of the class").fill(" 4A  & <i>B")
    page.keyboard.press("Enter")
    page.get_by_role("alertdialog").get_by_role("button", name="Replace").click()
    form.press("Yes to all")  # three have played as guests
    page.get_by_role("dialog", name="Who is who?").get_by_role("button", name="Save").click()
    expect(form.names).to_be_hidden()
    form.field("Cy is here").uncheck()
    form.start()
    school = client.get("/api/classes").json
    assert ([each["teams"] for each in school["classes"]], school["guests"]) == ([[names[::2], names[1::2]]], [])
    assert form.state["teams"] == [names[::2], names[1:2]]
    assert client.get("/api/games").json["games"][0]["class"] == "4A & <i>B"


def test_tables_have_their_own_games_and_the_next_day_nobody_is_absent(form, page, client, monkeypatch):
    def tables():
        return [each["state"] for each in client.get("/api/tables").json["tables"]]

    names = CLASS[:9]
    client.post("/api/games", json={"game": "fifty", "players": ["Xi", "Yu"]})
    [saved] = client.post("/api/classes", json={"name": "4B", "names": names}).json["classes"]
    for child in saved["children"][::3]:
        client.post(f"/api/children/{child['id']}", json={"level": "support"})
    page.goto(f"{form.url}/set-up?groups=1&class=4B")
    form.field("How to deal the groups").select_option("By level")
    form.field(f"{names[1]} is here").uncheck()
    form.press("Arrange")
    form.field(f"Move {names[8]} to").select_option(label="2")
    page.get_by_role("button", name="Its own game").first.click()
    page.locator(".tile[data-key=make-10]").click()
    form.press("Add a robot")
    form.press("Options")
    form.field("Rounds").fill("lots")
    form.press("Done")
    form.press("Open 3 tables")
    expect(form.field("Rounds")).to_be_focused()
    form.field("Rounds").fill("4")
    form.start("/room")
    groups = [[names[at] for at in group] for group in ([0, 3, 6], [1, 2, 4, 8], [5, 7])]
    assert client.get("/api/classes").json["classes"][0]["groups"] == groups
    first, second, _ = tables()
    assert (first["game"], first["options"]["rounds"], first["players"][:3], first["robots"]) == (
        "make-10", 4, groups[0], [3],
    )  # fmt: skip
    assert (second["game"], second["players"], second["robots"]) == ("martinetti", groups[1][1:], [])

    form.open()
    expect(form.field(f"{names[1]} is here")).not_to_be_checked()
    tomorrow = datetime.now() + timedelta(days=1)
    monkeypatch.setattr("companion.server.routes.set_up._today", tomorrow.date)
    page.clock.set_system_time(tomorrow)
    page.keyboard.press("Shift")  # the form was left open overnight
    expect(form.field(f"{names[1]} is here")).to_be_checked()
    expect(form.field("Class")).to_have_value("4B")
    expect(form.players).to_have_text([name for group in groups for name in group])


def test_a_whole_class_fits_and_passes_axe(form, page, client, check_axe, check_layout):
    client.post("/api/games", json={"game": "going-somewhere", "players": CLASS})
    form.open("going-somewhere")
    form.press("Options")
    form.field("Distance").fill("far")
    expect(form.problem).to_be_visible()
    for width, height, theme, mode, panel in [
        (1024, 768, "dark", "Groups", "Back to the games"),
        (1280, 720, "light", "Teams", "Options"),
    ]:
        form.field(mode).check()
        form.press(panel)
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
        check_layout(page)
        check_axe(page)

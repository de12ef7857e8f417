import re

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import all_games, new_game
from tests.workbooks import workbook

LONG = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Featherstone"
CLASS = [LONG, "<b>Bo</b>", "محمد", "Дарья", *(f"Child {a}{b}" for a in "ABCD" for b in "abcdefg")]
PASTE = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
}"""
DIVISIONS = """async () => {
    const { intoGroups, playable } = await import("/static/js/set-up/divide.js");
    return [1, 2, 5, 7, 29, 31, 61, 200].flatMap((length) => [2, 3, 8].flatMap((size) => [2, 3].map((least) => {
        const names = Array.from({ length }, (_, name) => name);
        const groups = playable(intoGroups(names, size, least, 20), (name) => name % 3, least);
        return [names, size, least, groups.map((group) => group.members)];
    })));
}"""


@pytest.fixture
def form(page, url):
    # These have their own tests, and are slow.
    for path in ("/", "/room"):
        page.route(url + path, lambda route: route.fulfill(content_type="text/html", body="<title>Next</title>"))
    page.route(re.compile(r"/api/estimates\?"), lambda route: route.fulfill(json={}))
    return Form(page, url)


class Form:
    def __init__(self, page, url):
        self.page, self.url = page, url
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


def test_a_teacher_in_a_hurry_types_names_and_starts_martinetti(form, page, table):
    form.open()
    page.keyboard.type("Ada, Bo")
    page.keyboard.press("Control+Enter")  # before the names have been read
    page.wait_for_url(f"{form.url}/")
    first = table.state()
    assert (first["game"], first["players"]) == ("martinetti", ["Ada", "Bo"])
    assert first["table"]["think_first"] is False

    form.open()
    page.keyboard.press("Enter")
    page.wait_for_url(f"{form.url}/")
    assert table.state()["id"] != first["id"]
    assert table.state()["players"] == ["Ada", "Bo"]


def test_think_first_is_remembered_and_no_names_are_needed(form, page, table):
    form.open()
    page.get_by_role("switch", name="Think first").press("Space")
    form.start()
    assert table.state()["players"] == ["Player 1", "Player 2"]
    assert table.state()["table"]["think_first"] is True
    form.open()
    expect(page.get_by_role("switch", name="Think first")).to_be_checked()
    expect(form.names).to_have_value("")


def test_games_are_found_by_name_skill_and_age(form, page):
    form.open("fifty")
    shown = page.locator(".tile:visible b")
    every = [game.about for game in all_games().values()]
    expect(shown).to_have_text([about.name for about in every])
    page.wait_for_function("[...document.querySelectorAll('.tile img')].every((picture) => picture.naturalWidth)")
    for typed, game in [("centen", "Martinetti"), ("PIG", "First to 100"), ("round-dozen", "Martinetti")]:
        form.field("Find a game").fill(typed)
        expect(shown).to_have_text([game])
        expect(page.locator("#start")).to_have_text(f"Start {game}")
    for skill in ("addition", "subtraction", "multiplication"):
        form.field("Find a game").fill(skill)
        expect(shown).to_have_text([about.name for about in every if skill in about.skills])
    form.field("Find a game").fill("chess")
    expect(page.get_by_text("No game matches.")).to_be_visible()
    form.field("Find a game").fill("")
    form.field("Skill").select_option("Subtraction")
    form.field("Age").select_option("Age 4")
    expect(shown).to_have_text(["Make 10", "Dice Wars"])
    form.field("Find a game").press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#start")).to_have_text("Start Dice Wars")


def test_show_me_plays_the_example_with_the_forms_options_and_keeps_the_form(form, page, table):
    form.open("going-to-boston")
    form.names.fill("Ada\nBo\nCy")
    form.field("Bo is here").uncheck()
    form.press("Options")
    page.locator("[data-option=scoring]").nth(1).check()
    scoring = list(all_games()["going-to-boston"].about.options[2].choices)[1]
    assert f"%22{scoring}%22" in page.get_by_role("link", name="How to play").get_attribute("href")
    form.press("All games")
    form.press("Show me Going to Boston")
    page.wait_for_url(f"{form.url}/")
    assert table.state()["table"]["example"]
    assert table.state()["options"]["scoring"] == scoring
    table.ensure_game()
    form.open()
    form.start()
    state = table.state()
    assert (state["players"], state["options"]["scoring"], state["table"]["example"]) == (["Ada", "Cy"], scoring, None)


def test_every_option_of_every_game_is_offered_with_its_meaning(form, page):
    form.open()
    form.press("Options")
    for id, game in all_games().items():
        page.locator(f"#games [value={id}]").dispatch_event("click")
        offered = page.locator("#options").inner_text()
        assert all(option.label in offered and option.meaning in offered for option in game.about.options)


def test_minutes_follow_the_players_and_options_and_a_long_game_can_be_shortened(form, page, table):
    form.open("make-10")
    length = page.locator("#length")
    expect(length).to_have_text("2 players, about 3 min")  # 20 throws of 10 seconds
    form.names.fill("\n".join(CLASS[:12]))
    expect(length).to_have_text("12 players, about 20 min")
    form.press("Options")
    form.field("Rounds").fill("20")
    expect(page.locator(".tile:has(:checked) .minutes")).to_have_text("40 min")
    form.press("Make it shorter: about 6 min")
    expect(form.field("Rounds")).to_have_value("3")
    form.field("Dice").select_option("2")
    form.start()
    assert table.state()["options"] == {"dice": 2, "rounds": 3}

    form.open("make-10")
    expect(form.page.locator("#chosen-options")).to_have_text("Dice: 2 · Rounds: 3")
    form.press("Options")
    expect(form.field("Rounds")).to_have_value("3")
    form.press("Back to the usual options")
    expect(form.field("Rounds")).to_have_value("10")


def test_a_refused_distance_is_pointed_out_and_all_that_was_typed_is_kept(form, page, table):
    form.open("going-somewhere")
    form.names.fill("Ada\nBo\nCy")
    form.press("Options")
    form.field("Place for Cy").fill("Łódź")
    page.keyboard.press("Enter")
    expect(form.field("Distance for Cy")).to_be_focused()
    form.field("Distance").fill("1,250")
    form.field("Distance for Bo").fill("2.500")
    page.get_by_label("The largest number").check()
    form.press("All games")
    form.press("Start")
    expect(form.problem).to_contain_text("For Bo: “2.500” could mean 2500")
    expect(form.field("Distance for Bo")).to_be_focused()
    expect(form.field("Distance for Bo")).to_have_attribute("aria-invalid", "true")
    assert table.game_id is None

    form.field("Distance for Bo").fill("2 500 km")
    page.get_by_role("link", name="How to play").click()
    page.get_by_role("link", name="Set up this game").click()
    form.press("Options")
    expect(form.players).to_have_text(["Ada", "Bo", "Cy"])
    form.names.fill("Ada\nBo\nCyril")
    expect(form.field("Place for Cyril")).to_have_value("Łódź")
    expect(form.problem).to_be_hidden()
    form.start()
    assert table.state()["options"] == {
        "dice": 2,
        "place": ["Somewhere", "Somewhere", "Łódź"],
        "distance": [1250, 2500, 1250],
        "mode": "largest",
    }


def test_a_refusal_uses_the_forms_own_words(form):
    form.open("dice-wars")
    form.press("Options")
    form.field("Counters each").fill("lots")
    expect(form.problem).to_have_text("“Counters each” must be a whole number from 1 to 1,000, not “lots”.")
    form.field("Counters each").fill("")
    form.names.fill("Ada")
    expect(form.problem).to_have_text("Dice Wars needs at least 2 players.")
    form.names.fill("1, 2, 3")
    expect(form.problem).to_contain_text("No name was found.")


def test_the_shared_value_still_counts_after_one_player_had_their_own(form, table):
    table.start(new_game("knock-out", ["Ada", "Bo", "Cy"], {"number": [8, 6, 8]}))
    form.open("knock-out")
    form.press("Options")
    expect(form.field("Knock-out number")).to_have_value("8")
    form.field("Knock-out number").select_option("7")
    form.start()
    assert table.state()["options"]["number"] == [7, 6, 7]


def test_a_paste_is_shown_as_a_grid_whose_ticks_can_be_changed(form, page, table, check_axe):
    form.open()
    form.names.fill("Class 4A\n\n1. Zoë\n2. <b>Bo</b>\n3. Zoë\n")
    expect(form.players).to_have_text(["Zoë", "<b>Bo</b>", "Zoë (2)"])
    expect(page.locator("#reading")).to_contain_text("Left out “Class 4A”: a heading.")
    form.names.evaluate(PASTE, "Lions\tTigers\t2\nAda\tBo\t3\nCy\tDi\t4")
    found = page.locator("#found li")
    expect(found).to_have_text(["Lions Tigers", "Ada Bo", "Cy Di"])
    expect(form.field("Column 3")).not_to_be_checked()
    check_axe(page)
    form.field("Row 1").uncheck()
    form.field("A child in each cell").check()
    form.press("Use 4 names")
    expect(form.names).to_have_value("Ada\nBo\nCy\nDi")
    form.start()
    assert table.state()["players"] == ["Ada", "Bo", "Cy", "Di"]


def test_a_workbook_is_opened_and_another_file_is_refused(form, page):
    def choose(name, data):
        page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})

    form.open()
    choose("list.pdf", b"%PDF-1.4\n")
    expect(page.locator("#reading")).to_contain_text("not a CSV, text or XLSX file")
    choose("list.xlsx", workbook(Oak=[["Ed"], ["Flo"]], Elm=[["Surname", "Forename"], ["Moss", "Ada"], ["Li", "Bo"]]))
    form.field("Sheet").select_option("Elm")
    expect(page.locator("#found li")).to_have_text(["Ada Moss", "Bo Li"])
    form.field("Column 1").uncheck()
    form.press("Use 2 names")
    expect(form.players).to_have_text(["Ada", "Bo"])


def test_the_shuffle_that_is_shown_is_the_one_that_plays(form, page, table):
    form.open()
    page.evaluate("() => { let next = 1; Math.random = () => (next /= 2); }")
    form.names.fill("Ada\nBo\nCy\nDi")
    form.press("Shuffle")
    expect(form.players).to_have_text(["Di", "Cy", "Bo", "Ada"])
    form.names.fill("Ada\nCy\nDi\nEd\nFlo")
    form.start()
    assert table.state()["players"] == ["Di", "Cy", "Ada", "Ed", "Flo"]


def test_a_large_class_is_dealt_into_teams_that_go_on_to_the_next_game(form, table):
    names = [*CLASS, *(f"Ed {letter}" for letter in "ABCDEFGHI")]
    form.open("make-10")
    form.names.fill("\n".join(names))
    expect(form.problem).to_contain_text("up to 40 players, and there are 41. Choose Teams or Groups.")
    form.field("Teams").check()
    form.field("How many").select_option("3 teams")
    form.field("Name of team 2").fill("Owls")
    form.names.fill("\n".join(names[1:]))
    form.start()
    teams = [names[3::3], names[1::3], names[2::3]]
    assert (table.state()["players"], table.state()["teams"]) == (["Team 1", "Owls", "Team 3"], teams)

    table.command({"rematch": True})
    form.open("knock-out")
    form.press("Options")
    form.field("Knock-out number for Owls").select_option("6")
    form.start()
    state = table.state()
    assert (state["players"], state["teams"]) == (["Owls", "Team 3", "Team 1"], [*teams[1:], teams[0]])
    assert state["options"]["number"] == [6, 7, 7]


def test_a_saved_class_opens_ten_tables_and_keeps_its_groups(form, page, client):
    def playing():
        return [each["state"]["players"] for each in client.get("/api/tables").json["tables"]]

    names = CLASS[:30]
    client.post("/api/classes", json={"name": "4B", "names": names})
    page.goto(f"{form.url}/set-up?groups=1&game=make-10")
    form.field("Saved class").select_option("4B")
    form.field(f"{names[4]} is here").uncheck()
    form.press("Move children")
    form.field(f"Move {names[29]} to").select_option(label="2")
    expect(page.locator("#start")).to_have_text("Open 10 tables")
    form.start("/room")
    groups = [names[first : first + 3] for first in range(0, 30, 3)]
    groups[1].append(groups[9].pop())
    assert client.get("/api/classes").json["classes"] == [{"name": "4B", "names": names, "groups": groups}]
    assert playing() == [[name for name in group if name != names[4]] for group in groups]
    [first, *_] = client.get("/api/tables").json["tables"]
    assert first["class"] == "4B"

    client.post(f"/api/tables/{first['id']}/commands", json={"throw": [4]})
    form.open("left-center-right")
    form.press("Open 9 tables")  # the pair is too few for this game
    form.press("Close and go on")
    page.wait_for_url(f"{form.url}/room")
    assert (min(map(len, playing())), sum(map(len, playing()))) == (3, 29)
    assert client.get("/api/classes").json["classes"][0]["groups"] == groups


def test_any_class_is_divided_within_the_limits_and_nobody_is_lost(form, page):
    form.open()
    for names, size, least, groups in page.evaluate(DIVISIONS):
        present = [[name for name in group if name % 3] for group in groups]
        assert sorted(name for group in groups for name in group) == names
        assert len(groups) <= 20, (len(names), size)
        assert len(groups) == 1 or min(map(len, present)) >= least, (len(names), size)


def test_names_from_a_game_are_not_taken_for_headings_or_split(form, table):
    table.start(new_game("fifty", ["Year 3", "Lovelace, Ada", "4B"]))
    form.open("passage")
    form.names.fill(form.names.input_value() + "\nCy")
    form.start()
    assert (table.state()["game"], table.state()["players"]) == ("passage", ["Year 3", "Lovelace, Ada", "4B", "Cy"])


def test_a_class_keeps_its_teams_and_is_replaced_only_after_asking(form, page, client, table):
    def saved():
        return client.get("/api/classes").json["classes"]

    form.open("make-10")
    form.names.fill('"Lovelace, Ada"\nBo\nCy\nDi')
    form.field("Teams").check()
    form.field("How many").select_option("2 teams")
    form.field("Name of team 1").fill("Owls")
    form.press("Save the class")
    page.get_by_label("Save these 4 names").fill(" 4A  & <i>B")
    page.keyboard.press("Enter")
    expect(form.names).to_be_hidden()
    teams = {"teams": [["Lovelace, Ada", "Cy"], ["Bo", "Di"]], "team_names": ["Owls", "Team 2"]}
    whole = [{"name": "4A & <i>B", "names": ["Lovelace, Ada", "Bo", "Cy", "Di"], **teams}]
    assert saved() == whole
    form.field("Cy is here").uncheck()
    form.start()
    assert (table.state()["teams"], saved()) == ([["Lovelace, Ada"], ["Bo", "Di"]], whole)
    assert table.store.games.record(table.game_id).class_name == "4A & <i>B"

    form.open("make-10")
    expect(form.field("Cy is here")).not_to_be_checked()
    form.press("Edit the names")
    form.names.fill("Lovelace, Ada\nCy\nDi")
    form.press("Save the class")
    asking = page.get_by_role("alertdialog")
    page.locator("#class-name").press("Enter")
    asking.get_by_role("button", name="Cancel").click()
    assert saved() == whole
    page.locator("#class-name").press("Enter")
    asking.get_by_role("button", name="Replace").click()
    expect(form.names).to_be_hidden()
    assert saved()[0]["teams"] == [["Lovelace, Ada", "Cy"], ["Di"]]

    form.press("Save the class")
    form.press("Delete 4A & <i>B")
    asking.get_by_role("button", name="Delete").click()
    expect(form.names).to_be_visible()
    assert saved() == []


def test_nothing_is_lost_while_the_server_is_away(form, page, table):
    form.open()
    page.context.set_offline(True)
    form.names.fill("Ada, Bo")
    form.press("Start")
    expect(form.problem).to_contain_text("not answering")
    page.context.set_offline(False)
    form.start()
    assert table.state()["players"] == ["Ada", "Bo"]


def test_a_whole_class_fits_and_passes_axe(form, page, table, check_axe, check_layout):
    table.start(new_game("going-somewhere", CLASS))
    form.open("going-somewhere")
    form.press("Options")
    form.field("Distance").fill("far")
    expect(form.problem).to_be_visible()
    for width, height, theme, mode, panel in [
        (1024, 768, "dark", "Groups", "All games"),
        (1280, 720, "light", "Teams", "Options"),
    ]:
        form.field(mode).check()
        form.press(panel)
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
        check_layout(page)
        check_axe(page)

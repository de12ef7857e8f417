import re

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import all_games, new_game

LONG = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Featherstone"
CLASS = [LONG, "<b>Bo</b>", "محمد", "Дарья", *(f"Child {a}{b}" for a in "ABCD" for b in "abcdefg")]


@pytest.fixture
def form(page, url):
    # The board has its own tests, and is slow to load.
    page.route(f"{url}/", lambda route: route.fulfill(content_type="text/html", body="<title>Board</title>"))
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

    def start(self):
        self.page.locator("#start").click()
        self.page.wait_for_url(f"{self.url}/")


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


def test_games_are_listed_and_found_by_their_other_names(form, page):
    form.open("fifty")
    shown = page.locator("#games label:visible b")
    expect(shown).to_have_text([game.about.name for game in all_games().values()])
    expect(page.locator("#games label").last).to_contain_text(re.compile(r"\d+ min1 to 3 dice · Subtracting"))
    for typed, game in [("centen", "Martinetti"), ("PIG", "First to 100"), ("round-dozen", "Martinetti")]:
        form.field("Find a game").fill(typed)
        expect(shown).to_have_text([game])
        expect(page.locator("#start")).to_have_text(f"Start {game}")
    form.field("Find a game").fill("chess")
    expect(page.get_by_text("No game matches “chess”.")).to_be_visible()
    form.field("Find a game").fill("")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#start")).to_have_text("Start Make 10")


def test_every_option_of_every_game_is_offered_with_its_meaning(form, page):
    form.open()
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
    form.field("Rounds").fill("20")
    expect(page.locator("#games label:has(:checked) .minutes")).to_have_text("40 min (short: 6)")
    form.press("Make it shorter: about 6 min")
    expect(form.field("Rounds")).to_have_value("3")
    form.field("Dice").select_option("2")
    form.start()
    assert table.state()["options"] == {"dice": 2, "rounds": 3}

    form.open("make-10")
    expect(form.field("Rounds")).to_have_value("3")
    form.press("Back to the usual options")
    expect(form.field("Rounds")).to_have_value("10")


def test_a_refused_distance_is_pointed_out_and_all_that_was_typed_is_kept(form, page, table):
    form.open("going-somewhere")
    form.names.fill("Ada\nBo\nCy")
    form.field("Place for Cy").fill("Łódź")
    page.keyboard.press("Enter")
    expect(form.field("Distance for Cy")).to_be_focused()
    form.field("Distance").fill("1,250")
    form.field("Distance for Bo").fill("2.500")
    page.get_by_label("The largest number").check()
    form.press("Start")
    expect(form.problem).to_contain_text("For Bo: “2.500” could mean 2500")
    expect(form.field("Distance for Bo")).to_be_focused()
    expect(form.field("Distance for Bo")).to_have_attribute("aria-invalid", "true")
    assert not table.has_saved_game()

    page.get_by_role("link", name="How to play").click()
    page.get_by_role("link", name="Set up this game").click()
    form.field("Distance for Bo").fill("2 500 km")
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
    form.field("Counters each").fill("lots")
    expect(form.problem).to_have_text("“Counters each” must be a whole number from 1 to 1000, not “lots”.")
    form.field("Counters each").fill("")
    form.names.fill("Ada")
    expect(form.problem).to_have_text("Dice Wars needs at least 2 players.")
    form.names.fill("1, 2, 3")
    expect(form.problem).to_contain_text("No name was found.")


def test_a_pasted_list_shows_what_was_understood(form, page, table):
    form.open()
    form.names.fill("Class 4A\n\n1. Zoë\n2. <b>Bo</b>\n3. Zoë\n")
    expect(form.players).to_have_text(["Zoë", "<b>Bo</b>", "Zoë (2)"])
    expect(page.locator("#reading")).to_contain_text("Left out “Class 4A”: a heading.")
    expect(page.locator("#reading")).to_contain_text("Another Zoë is called Zoë (2).")
    form.names.fill("Ada\tBo\nCy\tDi")
    expect(form.players).to_have_text(["Ada Bo", "Cy Di"])
    form.press("No, each entry is a child")
    expect(form.players).to_have_text(["Ada", "Bo", "Cy", "Di"])
    form.start()
    assert table.state()["players"] == ["Ada", "Bo", "Cy", "Di"]


def test_the_shuffle_that_is_shown_is_the_one_that_plays(form, table, monkeypatch):
    monkeypatch.setattr("random.shuffle", list.reverse)
    form.open()
    form.names.fill("Ada\nBo\nCy\nDi")
    form.press("Shuffle")
    expect(form.players).to_have_text(["Di", "Cy", "Bo", "Ada"])
    form.names.fill("Ada\nCy\nDi\nEd")
    form.start()
    assert table.state()["players"] == ["Di", "Cy", "Ada", "Ed"]


def test_a_large_class_is_dealt_into_teams_that_go_on_to_the_next_game(form, table):
    names = [*CLASS, "Ed"]
    form.open()
    form.names.fill("\n".join(names))
    expect(form.problem).to_contain_text("up to 32 players, and there are 33. Deal them into teams.")
    form.field("Teams").select_option("3 teams")
    form.field("Name of team 2").fill("Owls")
    form.start()
    teams = [names[0::3], names[1::3], names[2::3]]
    assert (table.state()["players"], table.state()["teams"]) == (["Team 1", "Owls", "Team 3"], teams)

    table.rematch("current")
    form.open("knock-out")
    form.field("Knock-out number for Owls").select_option("6")
    form.start()
    state = table.state()
    assert (state["players"], state["teams"]) == (["Owls", "Team 3", "Team 1"], [*teams[1:], teams[0]])
    assert state["options"]["number"] == [6, 7, 7]


def test_names_from_a_game_are_not_taken_for_headings_or_split(form, table):
    table.start(new_game("fifty", ["Year 3", "Lovelace, Ada", "4B"]))
    form.open("passage")
    form.start()
    assert (table.state()["game"], table.state()["players"]) == ("passage", ["Year 3", "Lovelace, Ada", "4B"])


def test_a_class_is_saved_used_and_deleted(form, page, client, check_axe):
    form.open()
    form.names.fill('"Lovelace, Ada"\nBo')
    form.press("Saved classes")
    page.get_by_label("Save the 2 names on the form as").fill("4A & <i>B")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Replace")).to_be_visible()
    assert client.get("/api/classes").json["classes"] == [{"name": "4A & <i>B", "names": ["Lovelace, Ada", "Bo"]}]
    check_axe(page)
    page.keyboard.press("Escape")

    form.names.fill("Someone else")
    form.press("Saved classes")
    form.press("Use 4A & <i>B")
    form.names.fill(form.names.input_value() + "\nCy")
    expect(form.players).to_have_text(["Lovelace, Ada", "Bo", "Cy"])

    form.press("Saved classes")
    form.press("Delete 4A & <i>B")
    page.get_by_role("alertdialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No class is saved yet.")).to_be_visible()
    assert client.get("/api/classes").json["classes"] == []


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
    form.field("Distance").fill("far")
    expect(form.problem).to_be_visible()
    for width, height, theme in [(1024, 768, "dark"), (1280, 720, "light")]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
        check_layout(page)
        check_axe(page)

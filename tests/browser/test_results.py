import csv
import re
from itertools import cycle, product

import pytest
from playwright.sync_api import expect

SKILLS = ["addition", "subtraction", "multiplication", "place value", "times tables"]
FULL_NAMES = ["Maximiliana Wolkenstein-Featherstonehaugh", "Christopher Papadopoulos", "Oluwaseun Nightingale"]
LINES = "(names) => names.map((name) => name.getClientRects().length)"


@pytest.fixture
def play(client):
    def play(game, players, *throws, **options):
        id = client.post("/api/games", json={"game": game, "players": players, "options": options}).json["id"]
        for dice in throws:
            assert client.post(f"/api/games/{id}/actions", json={"roll": list(dice)}).status_code == 200
        return id

    return play


def confirm(page, button):
    page.get_by_role("alertdialog").get_by_role("button", name=button).click()


def pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_the_answers_lead_to_a_childs_page_and_to_tomorrows_level_and_game(page, url, client, play, check_axe):
    page.goto(f"{url}/report")
    expect(page.get_by_text("No answers yet")).to_be_visible()
    client.post("/api/classes", json={"name": "4B", "names": ["Ada", "<b>Bo</b>"]})
    play("make-10", ["Ada", "<b>Bo</b>"], rounds=20)
    client.post("/api/table", json={"think_first": True})
    for turn in range(16):  # Bo is always one too many
        for command in [{"throw": [3]}, {"answer": 7 + turn % 2}, *[{"reveal": True}] * (turn % 2)]:
            assert client.post("/api/table", json=command).status_code == 200
    client.post("/api/table", json={"think_first": False})

    page.get_by_role("link", name="Answers").click()
    rows = page.locator("#children tbody tr")
    expect(rows).to_have_count(2)
    page.get_by_label("Class").select_option("4B")
    expect(page.locator("#total")).to_contain_text("4B")
    expect(rows.locator("th")).to_have_text(["<b>Bo</b>", "Ada"])
    expect(rows.first.locator(".low").first).to_have_text("0% of 8")
    check_axe(page)
    page.get_by_role("link", name="<b>Bo</b>").click()
    expect(page.locator("#wrong .given")).to_have_text(["8"] * 8)
    expect(page.locator("#wrong .right")).to_have_text(["7"] * 8)
    expect(page.locator("#weeks b")).to_have_text(["0%"])
    check_axe(page)
    page.get_by_role("button", name="Move to Support").click()
    expect(page.get_by_role("heading", name="Level: Support")).to_be_visible()
    page.get_by_role("button", name="Put it on the board").click()
    page.wait_for_url(f"{url}/", wait_until="commit")
    state = client.get("/api/games/current").json
    assert (state["game"], state["players"][0], state["robots"]) == ("make-10", "<b>Bo</b>", [1])
    assert state["table"]["think_first"]

    page.go_back()
    page.get_by_role("button", name="Delete").click()
    confirm(page, "Delete")
    expect(rows.locator("th")).to_have_text(["Ada"])
    expect(page.get_by_label("Class")).to_have_value("4B")


def test_a_class_with_full_names_and_five_skills_prints_on_one_page(page, url):
    size = 40
    marks = {"asked": 240, "right": 240}
    facts = [
        {"fact": f"{a} {sign} {b}", "asked": 99, "missed": 45, "children": 12}
        for sign, a, b in product("+×", range(12, 0, -1), range(12, 0, -1))
        if a >= b
    ]
    child = {
        **marks,
        "class": "4B",
        "pawn": 0,
        "former": False,
        "skills": dict.fromkeys(SKILLS, marks),
        "missed": facts,
    }
    children = [child | {"id": str(id), "name": name} for id, name in zip(range(size), cycle(FULL_NAMES))]
    names = {skill: skill.capitalize() for skill in SKILLS}
    report = {**marks, "skills": SKILLS, "skill_names": names, "children": children, "facts": facts}
    page.route("**/api/report?*", lambda route: route.fulfill(json=report))
    page.goto(f"{url}/results")
    expect(page.locator(".fact-grid tbody tr")).to_have_count(24)
    page.evaluate("() => document.fonts.ready")
    assert [pages(page, "A4"), pages(page, "Letter")] == [1, 1]

    # A browser shrinks or cuts what is too wide, so counting pages is not enough. This is A4 less its margins.
    page.emulate_media(media="print")
    page.set_viewport_size({"width": int(186 * 96 / 25.4), "height": 1000})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("#children tbody a").evaluate_all(LINES) == [1] * size
    type_size = page.locator("#children table").evaluate("(table) => parseFloat(getComputedStyle(table).fontSize)")
    assert type_size * 72 / 96 >= 6.5


def test_past_games_are_shown_filtered_exported_and_resumed(page, url, client, play):
    client.post("/api/classes", json={"name": "4B", "names": ["=1+1", "Bo"]})
    unfinished = play("martinetti", ["=1+1", "Bo"], [1, 4, 6])
    play("going-somewhere", ["Cy", "<b>Di</b>"], [1, 1], [6, 6], [5, 5], distance=12)
    play("fifty", ["Cy"])
    page.goto(f"{url}/history")
    expect(page.locator("#games h2")).to_have_text(["Going Somewhere", "Martinetti"])
    expect(page.locator(".result")).to_have_text(["<b>Di</b> won.", "Not finished: Bo is next."])
    expect(page.locator(".scores bdi")).to_have_text(["<b>Di</b>", "Cy", "=1+1", "Bo"])
    expect(page.locator(".scores b")).to_have_text(["0 to go", "0 to go", "1 step", "0 steps"])

    page.locator("[name=to]").fill("2020-01-01")
    expect(page.get_by_text("No games match")).to_be_visible()
    page.get_by_label("Class").select_option("4B")
    page.get_by_role("button", name="Today").click()
    page.reload()
    expect(page.locator("#games h2")).to_have_text(["Martinetti"])
    expect(page.get_by_role("button", name="Delete all")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    [row] = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert (row["player"], row["score"]) == ("'=1+1", "1")
    page.get_by_role("button", name="Resume: Martinetti").press("Enter")
    page.wait_for_url(f"{url}/", wait_until="commit")
    assert client.get("/api/games/current").json["id"] == unfinished


def test_deleting_asks_first_and_older_games_come_with_none_skipped(page, url, client, play):
    names = [f"Child {number}" for number in range(23)]
    ids = [play("fifty", [name], [1, 2]) for name in reversed(names)]
    page.goto(f"{url}/history")
    expect(page.locator(".scores bdi")).to_have_text(names[:20])
    page.get_by_role("button", name="Delete all").press("Enter")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Delete: Fifty").first.click()
    confirm(page, "Delete")
    expect(page.locator("#total")).to_have_text("22 games")
    expect(page.get_by_role("button", name="Resume").first).to_be_focused()
    page.get_by_role("button", name="Show older games").click()
    expect(page.locator(".scores bdi")).to_have_text(names[1:])
    expect(page.get_by_role("button", name="Show older games")).to_be_hidden()

    client.delete(f"/api/games/{ids[0]}")
    page.get_by_role("button", name="Resume").last.click()
    expect(page.locator("#problem")).to_contain_text("There is no saved game")
    page.get_by_role("button", name="Delete all").click()
    confirm(page, "Delete all")
    expect(page.get_by_text("No games yet")).to_be_visible()
    assert client.get("/api/games").json["total"] == 0


def test_a_groups_game_leads_to_its_table_and_a_long_list_fits(new_page, url, client, check_axe, check_layout):
    players = ["W" * 60, *(f"Child {number}" for number in range(31))]
    [group] = client.post("/api/tables", json={"game": "fifty", "groups": [players]}).json["tables"]
    client.post(f"/api/tables/{group['id']}/commands", json={"throw": [1, 2]})
    page = new_page(1024, 768, color_scheme="dark")
    page.goto(f"{url}/history")
    page.get_by_text("25 more").press("Enter")
    expect(page.locator(".scores li:visible")).to_have_count(32)
    check_layout(page, may_scroll=True)
    check_axe(page)
    expect(page.get_by_role("link", name="Open the table")).to_have_attribute("href", f"/table/{group['id']}")
    page.get_by_role("button", name="Delete: Fifty").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Table 1 is playing it, and will be closed")


def test_faces_and_sums_are_plotted_against_what_is_expected_as_dice_are_thrown(page, url, client, play):
    def heights(what):
        return faces.locator(f".heights {what}").evaluate_all(
            "(bars) => bars.map((bar) => parseFloat(bar.style.getPropertyValue('--at')))"
        )

    play("beat-that", ["Ada"], (1, 6), (1, 1), (6, 1), dice=2, rounds=100)
    page.goto(f"{url}/statistics")
    faces, sums = page.get_by_role("region", name="Faces"), page.get_by_role("region", name="Sums of 2 dice")
    expect(page.locator(".verdict")).to_have_text("Too few throws to tell")
    expect(faces.locator(".count")).to_have_text(["4", "2"])
    assert [*heights(".real"), *heights(".expected")] == pytest.approx([100, 50, *[25] * 6], abs=0.1)

    sums.get_by_text("Show the figures").press("Enter")
    seven = sums.locator("tbody tr").nth(5).locator("th, td")
    expect(seven).to_have_text(["7", "2", "66.7%", "16.7%"])
    client.post("/api/table", json={"throw": [3, 4]})
    expect(seven).to_have_text(["7", "3", "75.0%", "16.7%"])
    expect(sums.get_by_text("Show the figures")).to_be_focused()


def test_one_games_dice_can_be_judged_by_themselves(new_page, url, play, check_axe, check_layout):
    fair = play("beat-that", ["Ada"], *[(1, 2, 3, 4, 5, 6)] * 20, dice=6, rounds=100)
    loaded = play("beat-that", ["Ada"], *[(6, 6, 6, 6, 6, 1)] * 8, dice=6, rounds=100)
    page = new_page(1024, 768, color_scheme="dark")
    page.goto(f"{url}/statistics?game=gone")
    expect(page.locator("#problem")).to_have_text("There is no saved game “gone”.")
    page.get_by_label("Throws from").select_option(fair)
    expect(page.locator(".verdict")).to_have_text("They look fair")
    page.get_by_label("Throws from").select_option(loaded)
    expect(page.locator(".verdict")).to_have_text("They look uneven")
    expect(page.locator(".total")).to_have_text("8 throws")
    page.get_by_label("Throws from").select_option("All games")
    expect(page.locator(".total")).to_have_text("28 throws")
    check_layout(page, may_scroll=True)
    check_axe(page)

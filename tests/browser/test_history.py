import csv

from playwright.sync_api import expect

from companion.games.catalogue import new_game


def play(table, game, players, *throws, **options):
    id = table.start(new_game(game, players, options))["id"]
    for dice in throws:
        table.act(id, {"roll": dice})
    return id


def confirm(page, button):
    page.get_by_role("alertdialog").get_by_role("button", name=button).click()


def test_past_games_show_their_results_and_any_can_be_resumed(page, url, table):
    unfinished = play(table, "martinetti", ["Ada", "Bo"], [1, 2, 5])
    play(table, "going-somewhere", ["Cy", "<b>Di</b>"], [1, 1], [6, 6], [5, 5], distance=12)
    page.goto(f"{url}/history")
    expect(page.locator("#games h2")).to_have_text(["Going Somewhere", "Martinetti"])
    expect(page.locator(".result")).to_have_text(["<b>Di</b> won.", "Not finished: Bo is next."])
    expect(page.locator(".scores bdi")).to_have_text(["<b>Di</b>", "Cy", "Ada", "Bo"])
    expect(page.locator(".scores b")).to_have_text(["0 to go", "0 to go", "3 steps", "0 steps"])
    page.get_by_role("button", name="Resume: Martinetti").press("Enter")
    page.wait_for_url(f"{url}/", wait_until="commit")
    assert (table.state()["id"], table.state()["scores"]) == (unfinished, [3, 0])


def test_a_game_is_exported_with_no_name_as_a_formula(page, url, table):
    play(table, "knock-out", ["=1+1", "Zoë"], [1, 3], [4, 6])
    page.goto(f"{url}/history")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert download.value.suggested_filename.endswith(".csv")
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [(row["player"], row["score"]) for row in rows] == [("'=1+1", "4"), ("Zoë", "10")]


def test_deleting_one_or_all_asks_first(page, url, table, client):
    for game, dice in (("fifty", [1, 2]), ("make-10", [1]), ("martinetti", [1, 2, 3])):
        play(table, game, ["Ada", "Bo"], dice)
    page.goto(f"{url}/history")
    page.get_by_role("button", name="Delete all").press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alertdialog")).to_have_count(0)

    page.get_by_role("button", name="Delete: Make 10").click()
    confirm(page, "Delete")
    expect(page.locator("#games h2")).to_have_text(["Martinetti", "Fifty"])
    expect(page.get_by_role("button", name="Resume: Fifty")).to_be_focused()
    assert client.get("/api/games").json["total"] == 2

    page.get_by_role("button", name="Delete all").click()
    confirm(page, "Delete all")
    expect(page.get_by_text("No games yet")).to_be_visible()
    assert client.get("/api/games").json["total"] == 0


def test_a_game_that_was_deleted_elsewhere_says_so(page, url, table):
    id = play(table, "fifty", ["Ada", "Bo"], [1, 2])
    page.goto(f"{url}/history")
    expect(page.locator("#total")).to_have_text("1 game")
    table.delete(id)
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_role("alert")).to_contain_text("There is no saved game")


def test_older_games_come_on_request_with_none_skipped(page, url, table):
    names = [f"Child {number}" for number in range(23)]
    for name in reversed(names):
        play(table, "fifty", [name], [1, 2])
    page.goto(f"{url}/history")
    expect(page.locator(".scores bdi")).to_have_text(names[:20])
    page.get_by_role("button", name="Delete: Fifty").first.click()
    confirm(page, "Delete")
    expect(page.locator("#total")).to_have_text("22 games")
    page.get_by_role("button", name="Show older games").click()
    expect(page.locator(".scores bdi")).to_have_text(names[1:])
    expect(page.get_by_role("button", name="Show older games")).to_be_hidden()


def test_a_class_with_long_names_fits_and_passes_axe(new_page, url, table, check_axe, check_layout):
    play(table, "fifty", ["W" * 60, *(f"Child {number}" for number in range(31))], [6, 6], target=25)
    page = new_page(1024, 768, color_scheme="dark")
    page.goto(f"{url}/history")
    page.get_by_text("25 more").press("Enter")
    expect(page.locator(".scores li:visible")).to_have_count(32)
    check_layout(page, may_scroll=True)
    check_axe(page)


def test_history_is_filtered_by_class_and_date_and_omits_games_with_no_throw(page, url, table):
    table.store.classes.save("4B", ["Ada", "Bo"])
    play(table, "fifty", ["Ada", "Bo"], [1, 2])
    play(table, "make-10", ["Cy", "Di"], [1])
    play(table, "martinetti", ["Ada", "Bo"])
    page.goto(f"{url}/history")
    expect(page.locator("#games h2")).to_have_text(["Make 10", "Fifty"])
    page.get_by_label("Class").select_option("4B")
    page.get_by_role("button", name="Today").click()
    expect(page.locator("#games h2")).to_have_text(["Fifty"])
    page.reload()
    expect(page.locator("#games h2")).to_have_text(["Fifty"])
    expect(page.get_by_role("button", name="Delete all")).to_be_hidden()
    page.get_by_role("button", name="All dates").click()
    page.locator("[name=to]").fill("2020-01-01")
    expect(page.get_by_text("No games match")).to_be_visible()


def test_a_game_that_a_group_is_playing_leads_to_its_table_and_deleting_it_warns(page, url, client):
    [group] = client.post("/api/tables", json={"game": "fifty", "groups": [["Ada", "Bo"]]}).json["tables"]
    client.post(f"/api/tables/{group['id']}/commands", json={"throw": [1, 2]})
    page.goto(f"{url}/history")
    page.get_by_role("button", name="Delete: Fifty").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Table 1 is playing it, and will be closed")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Open the table").click()
    expect(page.locator("#heading")).to_contain_text("Table 1")

import pytest
from playwright.sync_api import expect


@pytest.fixture
def school(client):
    return lambda: client.get("/api/classes").json


def press(page, button, within=None):
    (page.get_by_role("dialog", name=within) if within else page).get_by_role("button", name=button, exact=True).click()


def test_a_class_is_made_and_each_child_is_changed_in_place(page, url, school, check_axe, check_layout):
    page.goto(f"{url}/classes")
    press(page, "New class")
    page.get_by_label("Name of the class").fill("4B")
    page.locator("#names").fill("Ada, Zoe, <b>Bo</b>")
    press(page, "Save")
    page.get_by_label("Name of Zoe").fill("Ada")
    page.keyboard.press("Tab")
    expect(page.locator("#problem")).to_contain_text("already")
    page.get_by_label("Name of Zoe").fill("Zoë")
    page.keyboard.press("Enter")
    page.get_by_label("Level of Zoë").select_option("Stretch")
    page.get_by_label("Language of Zoë").select_option("en")
    press(page, "Animal of Zoë")
    check_axe(page)
    page.locator(".animals button").last.click()
    page.get_by_label("Another name").fill("Cy")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("4 names")
    press(page, "Delete Ada")
    page.get_by_role("alertdialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#count")).to_have_text("3 names")
    [saved] = school()["classes"]
    zoe = saved["children"][0]
    assert (saved["names"], school()["former"]) == (["Zoë", "<b>Bo</b>", "Cy"], [])
    assert (zoe["level"], zoe["language"], zoe["pawn"]) == ("stretch", "en", 39)
    for width, height in [(1024, 768), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        check_layout(page, may_scroll=True)
    check_axe(page)


def test_a_changed_list_asks_only_what_is_unclear_and_a_new_year_starts_afresh(page, url, client, school):
    def ids(place=0):
        return {child["name"]: child["id"] for child in school()["classes"][place]["children"]}

    client.post("/api/classes", json={"name": "4B", "names": ["Ada", "Zoe", "Bo"]})
    before = ids()
    page.goto(f"{url}/classes")
    press(page, "Load a changed list")
    page.locator("#names").fill("Zoë\nAda\nXavier")
    expect(page.get_by_text("Leaving: Bo")).to_be_visible()
    press(page, "Save")
    expect(page.locator("legend")).to_have_text(["Is Zoë the Zoe from before?"])
    page.get_by_label("Yes").check()
    press(page, "Save", within="Who is who?")
    expect(page.get_by_text("Those who have left (1)")).to_be_visible()
    assert (ids()["Zoë"], ids()["Ada"]) == (before["Zoe"], before["Ada"])

    press(page, "Begin a new year")
    page.get_by_label("The class’s new name").fill("5B")
    press(page, "Begin")
    expect(page.locator("#class h2")).to_have_text("5B")
    assert ids()["Ada"] == before["Ada"]
    press(page, "Begin a new year")
    page.get_by_label("New children come").check()
    page.locator("#names").fill("Ada\nEd")
    press(page, "Begin")
    expect(page.locator("#count")).to_have_text("2 names")
    assert ids()["Ada"] != before["Ada"]


def test_a_class_is_deleted_only_once_that_is_confirmed(page, url, client, school):
    for name in ("4B", "5A"):
        client.post("/api/classes", json={"name": name, "names": ["Ada"]})
    page.goto(f"{url}/classes")
    press(page, "4B")
    press(page, "Delete the class")
    page.keyboard.press("Escape")
    expect(page.get_by_role("alertdialog")).to_have_count(0)
    assert len(school()["classes"]) == 2
    press(page, "Delete the class")
    page.get_by_role("alertdialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#class h2")).to_have_text("5A")
    assert [each["name"] for each in school()["classes"]] == ["5A"]


def test_a_guest_is_taken_into_a_class_or_deleted(page, url, client, school):
    client.post("/api/games", json={"game": "fifty", "players": ["Gus", "Flo"]})
    client.post("/api/classes", json={"name": "4B", "names": ["Ada"]})
    guests = {child["name"]: child["id"] for child in school()["guests"]}
    page.goto(f"{url}/classes")
    page.get_by_label("Another name").fill("Gus")
    press(page, "Add")
    page.get_by_label("Yes").check()
    press(page, "Save")
    press(page, "In no class")
    press(page, "Delete Flo")
    page.get_by_role("alertdialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#status")).to_have_text("Deleted.")
    assert (school()["guests"], school()["classes"][0]["children"][1]["id"]) == ([], guests["Gus"])

"""What the grid says about a class file that could be misread."""

from playwright.sync_api import expect

from tests.server.routes.test_class_list import with_hidden


def choose(page, url, data):
    page.goto(f"{url}/set-up")
    page.set_input_files("#file", {"name": "class", "mimeType": "application/octet-stream", "buffer": data})


def test_hidden_rows_say_why_they_are_unticked_and_names_can_be_turned_back(page, url, check_layout):
    rows = [["Name", "Class"], ["Williams, Christopher", "4B"], ["Moss, Ada", "4A"], ["van der Berg, Anna", "4B"]]
    choose(page, url, with_hidden(rows, hidden=[2]))
    found = page.locator(".found li")
    expect(found).to_have_text(["Christopher Williams", "Anna van der Berg"])
    expect(page.get_by_role("row").filter(has_text="Moss")).to_contain_text("hidden in the workbook")
    check_layout(page, may_scroll=True)
    page.get_by_label("Turn “Moss, Ada”").uncheck()
    page.get_by_label("Row 3").check()
    expect(found).to_have_text([name for name, _ in rows[1:]])


def test_a_guessed_encoding_asks_for_a_look_at_the_accents(page, url):
    choose(page, url, "Ad\r\nBarış Yılmaz\r\nAyşe Doğan\r\nÇağla Şahin".encode("cp1254"))
    expect(page.locator("dialog .notice")).to_contain_text("Check the accents")
    expect(page.locator(".found")).to_contain_text("Barış Yılmaz")

from playwright.sync_api import expect

from companion.games.catalogue import all_games

TYPE_SIZE = "(steps) => parseFloat(getComputedStyle(steps).fontSize)"


def test_every_game_fits_the_projector_in_large_type(page, url, check_layout):
    page.goto(f"{url}/rules")
    for game in all_games().values():
        expect(page.get_by_role("heading", level=1)).to_have_text(str(game.about.name))
        page.wait_for_load_state()
        for width, height in [(1024, 768), (1280, 720)]:
            page.set_viewport_size({"width": width, "height": height})
            check_layout(page)
            assert page.locator(".steps").evaluate(TYPE_SIZE) >= 28
        page.keyboard.press("ArrowRight")


def test_a_wordier_game_is_shrunk_until_it_fits(page, url, monkeypatch, check_layout):
    game = all_games()["martinetti"]
    steps = game.how_to_play
    monkeypatch.setattr(game, "how_to_play", lambda self: steps(self) * 3)
    page.goto(f"{url}/rules/martinetti")
    assert page.locator(".steps li").count() >= 12
    check_layout(page)


def test_it_passes_axe_and_escape_goes_to_the_board(new_page, url, check_axe):
    page = new_page(color_scheme="dark")
    page.goto(f"{url}/rules/dice-wars")
    check_axe(page)
    page.keyboard.press("Escape")
    page.wait_for_url(f"{url}/", wait_until="commit")


def test_show_me_plays_the_example_on_the_board_with_the_pages_options(page, url, table):
    page.goto(f'{url}/rules/going-to-boston?options={{"scoring":"multiply"}}')
    page.get_by_role("button", name="Show me").click()
    page.wait_for_url(f"{url}/", wait_until="commit")
    assert table.state()["table"]["example"]
    assert table.state()["options"]["scoring"] == "multiply"


def test_an_unknown_game_gets_a_page_that_leads_back(page, url, check_axe, check_layout):
    page.goto(f"{url}/rules/chess")
    expect(page.get_by_text("There is no game “chess”.")).to_be_visible()
    expect(page.get_by_role("link", name="Back to the board")).to_have_attribute("href", "/")
    check_layout(page)
    check_axe(page)

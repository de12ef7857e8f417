"""Every word on every page comes from the catalogue, and fits."""

import re
import runpy
from itertools import chain
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from companion.games.catalogue import all_games
from companion.messages import catalogue
from companion.pipeline.pipeline import CameraPipeline
from companion.server.app import create_app
from tests.browser import tour
from tests.browser.boards import PHONE, Board, with_devices

LATIN = "abcdefghijklmnopqrstuvwxyz"
GREEK = str.maketrans(LATIN + LATIN.upper(), "αβψδεφγηιξκλμνοπάρστθωςχυζ" * 2)
NAMES = ["Άννα", "Βάσω", "Γιώργος", "Δήμος", "Ελένη"]
ALIASES = [alias for game in all_games().values() for alias in game.about.aliases]
PROPER_NAMES = ["Dice Companion", "Excel", "CSV", "Esc", "English", "Ada", "Bo", "Cy", "Di", *ALIASES]
NOT_TRANSLATED = re.compile(rf"\b({'|'.join(PROPER_NAMES)})\b|\S*(\d+\.){{3}}\d+\S*")  # and addresses
EVERY_WORD = """() => {
    const page = document.documentElement.cloneNode(true);
    for (const skipped of page.querySelectorAll("script, style")) skipped.remove();
    const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) found.push(texts.currentNode.data);
    for (const element of document.querySelectorAll("body *")) {
        for (const name of ["aria-label", "title", "placeholder", "alt"]) found.push(element.getAttribute(name) ?? "");
        for (const part of ["::before", "::after"])
            found.push(...(getComputedStyle(element, part).content.match(/".*?"/g) ?? []));
    }
    return found;
}"""


def made_up(english):
    return "".join(part if part[:1] == "{" else part.translate(GREEK) for part in re.split(r"(\{\w+[^{}]*\})", english))


@pytest.fixture
def made_up_language(tmp_path, monkeypatch):
    """English in Greek letters, so that any Latin word that is left did not come from the catalogue."""
    translated = Catalog("el", fuzzy=False)
    for entry in runpy.run_path(str(Path(__file__).parents[2] / ".ci/catalogues.py"))["texts"]():
        if entry.id:
            forms = tuple(map(made_up, entry.id)) if entry.pluralizable else made_up(entry.id)
            translated.add(entry.id, forms, entry.locations)
    with (tmp_path / "el.po").open("wb") as file:
        write_po(file, translated)
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    catalogue.languages.cache_clear()
    yield "el"
    catalogue.languages.cache_clear()


@pytest.fixture
def app(table, data_dir):
    return with_devices(create_app(table, CameraPipeline(table, "none", data_dir), lan=True))


def test_a_made_up_language_leaves_no_english_on_any_page(made_up_language, new_page, url, client, table):
    page = new_page(locale=made_up_language)
    visit = page, url, client, table, NAMES
    english = {}
    for stop in chain(tour.pages(*visit, "Τάξη"), tour.dialogs(*visit), tour.boards(*visit)):
        for text in page.evaluate(EVERY_WORD):
            if re.search("[A-Za-z]{2}", NOT_TRANSLATED.sub("", text)):
                english.setdefault(text.strip(), stop)
    assert not english, "\n".join(f"{stop}: {text}" for text, stop in english.items())


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (390, 664)])
def test_german_fits_every_page_and_every_game(width, height, new_page, url, client, table, check_layout):
    page = new_page(width, height, locale="de")
    visit = page, url, client, table, ["Anna", "Maximilian", "Zoë", "Ben", "Friederike"]
    for stop in chain(tour.pages(*visit, "4b"), tour.dialogs(*visit), tour.boards(*visit)):
        try:
            check_layout(page, may_scroll=width < height or not page.locator("#board").count())
        except AssertionError as fault:
            pytest.fail(f"At {stop}: {fault}")


def test_one_game_is_played_in_two_languages_at_once(board, new_page, url, table):
    board.start("four-in-a-row", ["Ada", "Bo"])
    assert board.page.request.post(f"{url}/api/seats").ok
    tablet = new_page(**PHONE, locale="de-AT")
    tablet.goto(f"{url}/join")
    assert tablet.request.post(f"{url}/api/join", data={"code": board.state["seats"]["code"], "player": 0}).ok
    tablet.goto(f"{url}/seat")
    seat = Board(tablet, table)
    board.throw(35)
    expect(board["#banner"]).to_contain_text("Find 8 × 7")
    expect(seat["#banner"]).to_contain_text("Finde 8 · 7")
    seat.type("56\n")
    board.until(lambda state: state["question"]["answered"] == 1)
    board.press("Space")
    board.until_state(stars=[1, 0])
    expect(board["#heading"]).to_contain_text("Four in a Row")

    assert board.page.request.post(f"{url}/api/language", data={"language": "es"}).ok
    for each, language in ((board, "es"), (seat, "de")):
        each.page.reload()
        expect(each["html"]).to_have_attribute("lang", language)
    expect(board["#board"]).to_contain_text("8 × 7")
    expect(seat["#board"]).to_contain_text("8 · 7")

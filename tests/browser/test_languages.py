"""Every word on every page comes from the catalogue."""

import re
import runpy
from itertools import chain
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from companion.games.catalogue import all_games
from companion.messages import catalogue
from companion.pipeline.pipeline import CameraPipeline
from companion.server.app import create_app
from tests.browser import tour
from tests.browser.boards import with_devices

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

"""One Chromium for all the browser tests, pages that fail a test when they misbehave, and checks for any page."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.browser.boards import Board

# The headless shell opens a page for half the processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = int(os.environ.get("COMPANION_PATIENCE_MS", 30_000))  # less shows a failure sooner
LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
# Preloading copies the style sheets into inline styles, which the content security policy refuses.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
SETTLED = """async () => {
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""

expect.set_options(timeout=PATIENCE_MS)


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


def launch_chromium(browser_type, *arguments):
    path = os.environ.get("COMPANION_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("The browser tests need Chromium or Chrome: put it on PATH, or its path in COMPANION_CHROMIUM.")
    return browser_type.launch(executable_path=path, args=[*QUIET, "--no-first-run", *arguments])


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if firefox := os.environ.get("COMPANION_FIREFOX"):  # see .ci/run for the version of Playwright that this needs
            still = {"ui.prefersReducedMotion": 1}
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox, firefox_user_prefs=still)
        else:
            with launch_chromium(playwright.chromium) as browser:
                yield browser


@pytest.fixture
def other_chromium(browser):
    """`other_chromium(*arguments)` launches one more."""
    with ExitStack() as running:
        yield lambda *arguments: running.enter_context(launch_chromium(browser.browser_type, *arguments))


@pytest.fixture
def new_page(browser):
    """`new_page(width, height, **context_options)` is a page in a browser profile of its own, with motion reduced.

    The test fails on a script error, a console error (which a breach of the content security policy is), a missing
    file, a 500, or a request to anywhere but the product. The API may refuse, and the server may be away.
    """
    contexts, faults = [], []

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(f"console: {message.text}")

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname != "127.0.0.1":
            faults.append(f"request beyond the product: {request.url}")

    def on_response(response):
        if response.status == 500 or (response.status >= 400 and "/static/" in response.url):
            faults.append(f"{response.status}: {response.url}")

    def new_page(width=1280, height=720, **options):
        options = {"reduced_motion": "reduce", "viewport": {"width": width, "height": height}} | options
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("response", on_response)
        context.on("weberror", lambda error: faults.append(f"script: {error.error.stack or error.error}"))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def board(page, table, url):
    """The board, open on the `table` fixture, with no game yet."""
    page.goto(url)
    return Board(page, table)


@pytest.fixture(scope="session")
def check_axe():
    """`check_axe(page)` fails on any fault that axe calls serious or critical."""

    def check_axe(page):
        page.evaluate(SETTLED)
        faults = [
            f"{fault['id']} at {node['target']}: {node['failureSummary']}"
            for fault in Axe().run(page, options=AXE_OPTIONS).response["violations"]
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert not faults, "\n".join(faults)

    return check_axe


@pytest.fixture(scope="session")
def check_layout():
    """`check_layout(page)` fails if text is clipped or overlaps, or the page scrolls. `may_scroll` allows downwards."""

    def check_layout(page, may_scroll=False):
        page.evaluate(SETTLED)
        faults = page.evaluate(LAYOUT_FAULTS, may_scroll)
        assert not faults, "\n".join(faults)

    return check_layout

"""Every relative link in the Markdown files leads somewhere, as does every page of the manual that the code names."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("models/*.md")])
CODE = ("companion/**/*.py", "web/**/*.js", "web/**/*.html", "installers/start", "installers/windows/build")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_and_anchor_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_every_page_that_the_code_names_exists():
    code = "\n".join(path.read_text("utf-8") for pattern in CODE for path in ROOT.glob(pattern))
    named = set(re.findall(r"docs/[\w/-]+\.md(?:#[\w-]+)?", code))
    assert named
    assert [link for link in named if not resolves(link, ROOT / "README.md")] == []

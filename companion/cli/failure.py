"""Tells the user why Dice Companion could not start or had to stop, on a page when there is no terminal."""

import html
import logging
import platform
import sys
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.cli import log_file

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)  # which reaches the file, and not the terminal

EXPLAINED = 3  # the exit status after which the Windows launcher adds no message of its own
DAMAGED = (
    "A part of Dice Companion is missing or was blocked. Download and unzip it again. "
    "If that does not help, ask whoever looks after this computer to allow its folder."
)
UNEXPECTED = (
    "Something went wrong inside Dice Companion. Your saved games are kept, so please start it again. "
    f"The file {log_file.NAME}, in its data folder, has the details."
)
# Self-contained, since whatever failed may be the server or its templates.
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Dice Companion is not running</title>
<body style="max-width: 40rem; margin: 10vh auto; padding: 1rem; background: #fff4dc; color: #1b1f3b;
  font: 1.2rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere">
<h1>Dice Companion is not running</h1>
<p><b>{words}</b>
<p>If you ask for help, send the details below, or the file <code>{log}</code>. Neither holds anyone's name.
<details><summary>Details</summary><pre style="font-size: 0.8rem; white-space: pre-wrap">{details}</pre></details>
"""


@contextmanager
def failures_explained(folder: Path, browser: bool) -> Iterator[None]:
    windowed = sys.__stderr__ is None
    on_a_page = browser and (windowed or not sys.stderr.isatty())
    try:
        yield
    except click.UsageError:
        raise  # whoever typed the flags has a terminal
    except Exception as error:
        if isinstance(error, click.ClickException):
            words = error.format_message()
            if on_a_page:
                log.info("Could not start", exc_info=error)
        else:
            words = DAMAGED if isinstance(error, ImportError) else UNEXPECTED
            log.exception("Failed")
        if on_a_page:
            _show(words, error, folder)
            if windowed:
                sys.exit(EXPLAINED)
        raise click.ClickException(words) from None


def _show(words: str, error: Exception, folder: Path) -> None:
    details = f"{sys.platform} {platform.python_version()}\n{log_file.outline(error)}"
    fields = {"words": words, "log": str(folder / log_file.NAME), "details": details}
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", errors="replace", suffix=".html", delete=False) as page:
        page.write(PAGE.format_map({name: html.escape(text) for name, text in fields.items()}))
    webbrowser.open(Path(page.name).as_uri())

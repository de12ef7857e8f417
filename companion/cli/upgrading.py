"""Shows how far the upgrade of older saved games has got. A school year's take minutes."""

import html
import threading
import time
import webbrowser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import click
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from companion.messages import ENGLISH, Wording, languages, msg

QUIET_SECONDS = 2  # an upgrade that is quicker shows nothing
PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8"><meta http-equiv="refresh" content="1{onward}">
<title>Dice Companion</title><body style="font: 1.5rem system-ui; margin: 20vh auto; max-width: 30em">
<p>{text}</p><progress value="{done}" max="{total}" style="width: 100%"></progress>"""


class UpgradeProgress:
    """In the terminal, and in the browser too: a start by double click may have no terminal."""

    def __init__(self, browser: bool) -> None:
        self._browser, self._next_report = browser, time.monotonic() + QUIET_SECONDS
        self._done = self._total = 0
        self._onward = ""  # where the page goes once the app is running
        self._server: ThreadingHTTPServer | None = None

    def __call__(self, done: int, total: int) -> None:
        self._done, self._total = done, total
        if time.monotonic() < self._next_report:
            return
        self._next_report = time.monotonic() + QUIET_SECONDS
        click.echo(self._text(Wording()))
        if self._browser and not self._server:
            self._server = self._serve()
            _open(f"http://127.0.0.1:{self._server.server_port}")

    def lead_to(self, address: str) -> None:
        """Shows the app: in the page that followed the upgrade, or else in a new one."""
        self._onward = f"; url={address}"
        if not self._server:
            _open(address)

    def close(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()

    def _text(self, wording: Wording) -> str:
        text = msg(
            "Bringing the saved games up to date: {done:,} of {total:,}. This happens once. Stopping loses nothing.",
            done=self._done,
            total=self._total,
        )
        return wording.say(text)

    def _page(self, accepted: str | None) -> bytes:
        language = parse_accept_header(accepted, LanguageAccept).best_match(languages(), ENGLISH)
        text = html.escape(self._text(Wording(language)))
        return PAGE.format(
            language=language, onward=self._onward, text=text, done=self._done, total=self._total
        ).encode()

    def _serve(self) -> ThreadingHTTPServer:
        page = self._page

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response_only(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(page(self.headers["Accept-Language"]))

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server


def _open(address: str) -> None:
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

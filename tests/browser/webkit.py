"""Drives WebKitGTK, Safari's engine, through its WebDriver on a virtual screen. Playwright cannot drive Debian's."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

from PIL import ImageGrab

PATIENCE = 60  # seconds
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for a reference to an element
FIND = """const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].find(
        (each) => each.getClientRects().length && !each.disabled && each.textContent.includes(text));"""


def is_installed():
    return all(map(shutil.which, ["WebKitWebDriver", "Xvfb"]))


class DriverError(Exception):
    pass


def until(condition, what):
    deadline, error = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if result := condition():
                return result
        except (DriverError, ConnectionError) as caught:  # as when the page redraws the element meanwhile
            error = caught
        time.sleep(0.1)
    raise AssertionError(f"Waited in vain for {what}") from error


class WebKit:
    def __init__(self, port, display):
        self._port, self._display, self._session = port, display, ""
        until(lambda: self._call("GET", "/status"), "the driver")
        self._session = "/session/" + self._call("POST", "/session", {"capabilities": {}})["sessionId"]

    def close(self):
        self._call("DELETE", "")

    def goto(self, url, width=1280, height=720):
        self._call("POST", "/url", {"url": url})
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._call("POST", "/window/rect", {"width": width + frame[0], "height": height + frame[1]})
        until(lambda: self.run("return [innerWidth, innerHeight]") == [width, height], "the window's size")

    def run(self, script, *arguments):
        """`script` is a function's body. A promise that it returns is awaited."""
        return self._call("POST", "/execute/sync", {"script": script, "args": arguments})

    def see(self, selector, text=""):
        """Waits for a visible element that has this text."""
        return until(lambda: self.run(FIND, selector, text), f"{selector} with {text!r}")[ELEMENT]

    def click(self, selector, text=""):
        def clicked():
            return self._call("POST", f"/element/{self.see(selector, text)}/click", {}) is None

        until(clicked, f"a click on {selector} with {text!r}")

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._call("POST", "/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": keys}]})

    def screenshot(self, path):
        ImageGrab.grab(xdisplay=self._display).save(path)  # the driver's own never answers without a GPU

    def _call(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as connection:
            connection.request(method, self._session + path, None if body is None else json.dumps(body))
            with connection.getresponse() as response:
                value = json.load(response)["value"]
                if response.status != 200:
                    raise DriverError(value)
                return value


@contextmanager
def running_webkit(home):
    with ExitStack() as running:

        def start(*command, **options):
            process = running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            running.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", stdout=subprocess.PIPE, text=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        variables = {"PATH": os.environ["PATH"], "HOME": home, "DISPLAY": f":{screen.stdout.readline().strip()}"}
        variables |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "LANG": "C.UTF-8"}  # no GPU
        start("WebKitWebDriver", f"--port={port}", env=variables, stdout=subprocess.DEVNULL)
        browser = WebKit(port, variables["DISPLAY"])
        try:
            yield browser
        finally:
            with suppress(DriverError):
                browser.close()

"""Who may call what. A route is for this computer alone unless it says otherwise with `@allow`."""

import ipaddress
from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Response, abort, current_app, request

View = TypeVar("View", bound=Callable[..., object])

COOKIE = "companion_remote"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Role(IntEnum):
    WATCHER = 1  # any other device on the network, with --lan
    REMOTE = 2  # a paired phone
    HOST = 3  # this computer


def allow(least: Role) -> Callable[[View], View]:
    """Opens a route to this role and those above it. Put it below the route's own decorator."""

    def mark(view: View) -> View:
        vars(view)["least_role"] = least
        return view

    return mark


def role() -> Role:
    address = _address(request.remote_addr or "")
    if address and address.is_loopback:
        return Role.HOST
    return Role.REMOTE if current_app.extensions["pairing"].knows(request.cookies.get(COOKIE, "")) else Role.WATCHER


def check_caller() -> None:
    _check_host()
    _check_site()
    caller = role()
    if caller != Role.HOST and not current_app.config["LAN"]:
        abort(403, "Dice Companion is open only to this computer. Start it with --lan to let other devices in.")
    view = current_app.view_functions.get(request.endpoint or "")
    least = getattr(view, "least_role", Role.HOST) if view and request.endpoint != "static" else Role.WATCHER
    if caller < least:
        if least == Role.HOST:
            abort(403, "Only the computer that runs Dice Companion may do that.")
        abort(403, "This device can only watch. Pair it with the QR code on the board to use it as a remote.")


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _check_host() -> None:
    """Another site can point its own name at this computer, but cannot make the browser send a bare address."""
    try:
        name = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        name = ""
    address = _address(name)
    if not (name == "localhost" or (address and (address.is_loopback or current_app.config["LAN"]))):
        abort(403, "Open Dice Companion by the address that it printed when it started.")


def _check_site() -> None:
    """Another site may link to a page, and do nothing else."""
    foreign = request.headers.get("Origin") not in (None, f"http://{request.headers['Host']}")
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        foreign = foreign or not link or request.path.startswith("/api/")
    if foreign:
        abort(403, "Another web site may not use Dice Companion.")


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None

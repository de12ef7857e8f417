"""Who may call what. A route is for this computer alone unless it says otherwise with `@allow`."""

import ipaddress
from collections.abc import Callable
from enum import IntEnum
from typing import NoReturn, TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, request

from companion.classroom.open_tables import OpenTable
from companion.classroom.room import Room
from companion.server.network import Network

View = TypeVar("View", bound=Callable[..., object])

REMOTE_COOKIE = "companion_remote"
TABLE_COOKIE = "companion_table"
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
    """A role passes every `@allow` at or below it. `context` then checks which table the caller may reach."""

    STRANGER = 0  # sent a token that is wrong, or whose table has closed
    WATCHER = 1  # any other device, once they are let in
    GROUP = 2  # has joined one group's table
    REMOTE = 3  # a paired phone
    HOST = 4  # this computer


SHUT_OUT = "Dice Companion is open only to its own computer. Let other devices in there, or start with --lan."
REFUSALS = {
    Role.STRANGER: "That token is wrong, or its table has been closed. Join again with a code.",
    Role.WATCHER: "This device can only watch. Join a table with its code, or pair it with the QR code on the board.",
    Role.GROUP: "This device can only play at its own group's table.",
    Role.REMOTE: "This phone can only play at the laptop's own table.",
}


def allow(least: Role) -> Callable[[View], View]:
    """Opens a route to this role and those above it. Put it below the route's own decorator."""

    def mark(view: View) -> View:
        vars(view)["least_role"] = least
        return view

    return mark


def accept(max_bytes: int) -> Callable[[View], View]:
    """Lets a route take a larger request than the others. Put it below the route's own decorator."""

    def mark(view: View) -> View:
        vars(view)["max_bytes"] = max_bytes
        return view

    return mark


def role() -> Role:
    """A token decides from any address. A cookie never demotes this computer, whose teacher may try a group's code."""
    if _bearer() is not None:
        return Role.GROUP if joined_table() else Role.STRANGER
    if is_local():
        return Role.HOST
    if joined_table():
        return Role.GROUP
    paired = current_app.extensions["pairing"].knows(request.cookies.get(REMOTE_COOKIE, ""))
    return Role.REMOTE if paired else Role.WATCHER


def joined_table() -> OpenTable | None:
    """The open table whose token the request carries."""
    token = _bearer()
    return current_app.extensions["tables"].with_token(
        request.cookies.get(TABLE_COOKIE, "") if token is None else token
    )


def is_local() -> bool:
    address = _address(request.remote_addr or "")
    return bool(address and address.is_loopback)


def network() -> Network:
    return current_app.extensions["network"]


def room() -> Room:
    return current_app.extensions["room"]


def note_caller() -> None:
    """Tells the room page that a device has got through, and that its table is online."""
    if not is_local():
        network().visitors.add(request.remote_addr or "")
    if (joined := joined_table()) and joined.id in request.path:
        room().heard_from(joined.id)


def secure_url() -> str | None:
    """This page over HTTPS, for a browser that needs it to use its camera. Its cookies go with it."""
    return None if request.is_secure or is_local() else request.url.replace("http:", "https:", 1)


def lapse_if_idle(app: Flask) -> None:
    """Ends codes and access after a school day without play. Phones stay paired only while devices are let in."""
    app.extensions["tables"].lapse_if_idle()
    app.extensions["network"].lapse_if_idle()
    if not app.extensions["network"].open and app.extensions["pairing"].remotes:
        app.extensions["pairing"].forget()


def may_connect() -> bool:
    return is_local() or network().open


def refuse() -> NoReturn:
    abort(403, REFUSALS[role()])


def check_caller() -> None:
    lapse_if_idle(current_app)
    _check_host()
    _check_site()
    if not may_connect():
        abort(403, SHUT_OUT)
    note_caller()
    view = current_app.view_functions.get(request.endpoint or "")
    least = getattr(view, "least_role", Role.HOST) if view and request.endpoint != "static" else Role.STRANGER
    if role() < least:
        if least == Role.HOST:
            abort(403, "Only the computer that runs Dice Companion may do that.")
        refuse()


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _bearer() -> str | None:
    """Werkzeug's parser gives None for some malformed tokens, which must not pass for no token at all."""
    scheme, *token = request.headers.get("Authorization", "").split(maxsplit=1) or [""]
    return "".join(token).strip() if scheme.lower() == "bearer" else None


def _check_host() -> None:
    """Another site can point its own name at this computer, but the browser then sends that name, which is not ours."""
    try:
        name = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        name = ""
    address = _address(name)
    if name == "localhost" or (address and address.is_loopback):
        return
    if not network().open:
        abort(403, SHUT_OUT)
    if not (address or network().answers_to(name.removesuffix("."))):
        abort(403, "Dice Companion does not answer to that name. Use the address that it shows.")


def _check_site() -> None:
    """Another site may link to a page, and do nothing else."""
    foreign = request.headers.get("Origin") not in (None, f"{request.scheme}://{request.headers['Host']}")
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

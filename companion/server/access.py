"""Who may call what. A route is for this computer alone unless it says otherwise with `@allow`."""

import ipaddress
from collections.abc import Callable
from typing import NoReturn, TypeVar
from urllib.parse import urlsplit

from flask import Response, abort, current_app, request

from companion.messages import ENGLISH, languages, msg
from companion.server.services import services
from companion.storage.lessons import Group
from companion.table.viewer import Role, Viewer

View = TypeVar("View", bound=Callable[..., object])

REMOTE_COOKIE = "companion_remote"
TABLE_COOKIE = "companion_table"  # holds the token of a group's table, or of a seat
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
SHUT_OUT = msg("Dice Companion is open only to its own computer. Let other devices in there, or start with --lan.")
REFUSALS = {
    Role.STRANGER: msg("That token is wrong, or its table has been closed. Join again with a code."),
    Role.WATCHER: msg(
        "This device can only watch. Join a table with its code, or pair it with the QR code on the board."
    ),
    Role.SEAT: msg("This device can only answer and move for its own player."),
    Role.GROUP: msg("This device can only play at its own group's table."),
    Role.REMOTE: msg("This phone can only play at the laptop's own table."),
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


def viewer() -> Viewer:
    """Who is asking, and how they want the answer. The language is the teacher's choice, or else the browser's."""
    caller, chosen = role(), None
    seat = seated_player() if caller == Role.SEAT else None
    if caller == Role.HOST:
        chosen = services().language.code
    elif child := services().store.children.get(seat or ""):
        chosen = child.language
    language = chosen if chosen and chosen in languages() else _browser_language()
    return Viewer(caller, seat, as_board=request.args.get("as") in ("board", "seat"), language=language)


def role() -> Role:
    """A token decides from any address. A cookie demotes this computer only on a seat's page, which asks for that."""
    by_token = _bearer() is not None or request.args.get("as") == "seat" or request.path == "/seat"
    if is_local() and not by_token:
        return Role.HOST
    if joined_table():
        return Role.GROUP
    if seated_player():
        return Role.SEAT
    if by_token:
        return Role.STRANGER
    return Role.REMOTE if services().pairing.knows(request.cookies.get(REMOTE_COOKIE, "")) else Role.WATCHER


def joined_table() -> Group | None:
    """The open table whose token the request carries."""
    return services().lesson.with_token(_token())


def seated_player() -> str | None:
    """The id of the player whose seat's token the request carries."""
    return services().seats.player_with(_token())


def is_local() -> bool:
    address = _address(request.remote_addr or "")
    return bool(address and address.is_loopback)


def note_caller() -> None:
    """Tells the room page that a device has got through, and that its table is online."""
    if not is_local():
        services().network.visitors.add(request.remote_addr or "")
    if (joined := joined_table()) and joined.id in request.path:
        services().room.heard_from(joined.id)


def secure_url() -> str | None:
    """This page over HTTPS, for a browser that needs it to use its camera. Its cookies go with it."""
    return None if request.is_secure or is_local() else request.url.replace("http:", "https:", 1)


def may_connect() -> bool:
    return is_local() or services().network.open


def refuse() -> NoReturn:
    abort(403, REFUSALS[role()])


def check_caller() -> None:
    services().lapse_if_idle()
    _check_host()
    _check_site()
    if not may_connect():
        abort(403, SHUT_OUT)
    note_caller()
    view = current_app.view_functions.get(request.endpoint or "")
    least = getattr(view, "least_role", Role.HOST) if view and request.endpoint != "static" else Role.STRANGER
    if role() < least:
        if least == Role.HOST:
            abort(403, msg("Only the computer that runs Dice Companion may do that."))
        refuse()


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _browser_language() -> str:
    """Werkzeug's best_match would rank an exact "en" above a preferred "de-CH"."""
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in request.accept_languages if quality)
    return next((code for code in wanted if code in languages()), ENGLISH)


def _token() -> str:
    bearer = _bearer()
    return request.cookies.get(TABLE_COOKIE, "") if bearer is None else bearer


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
    if not services().network.open:
        abort(403, SHUT_OUT)
    if not (address or services().network.answers_to(name.removesuffix("."))):
        abort(403, msg("Dice Companion does not answer to that name. Use the address that it shows."))


def _check_site() -> None:
    """Another site may link to a page, and do nothing else."""
    foreign = request.headers.get("Origin") not in (None, f"{request.scheme}://{request.headers['Host']}")
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        foreign = foreign or not link or request.path.startswith("/api/")
    if foreign:
        abort(403, msg("Another web site may not use Dice Companion."))


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None

"""Joining by a code, at a group's table or in a seat at the laptop's, and the teacher's routes for the seats."""

import secrets
from typing import NotRequired, TypedDict

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Struct
from werkzeug.exceptions import TooManyRequests

from companion.classroom.join_codes import DIGITS, parse_code, same_secret
from companion.classroom.line_ups import is_robot
from companion.messages import Illegal, Malformed, Name, Words, msg, plural, quoted
from companion.server.access import TABLE_COOKIE, Role, allow, joined_table, role, seated_player
from companion.server.context import LAPTOP, body, services
from companion.server.language import wording
from companion.server.routes.pairing import QrLink, lan_urls, with_qr
from companion.storage.lessons import Group

blueprint = Blueprint("seats", __name__)
BROWSER_COOKIE = "companion_browser"  # tells apart the browsers behind one address, to count their wrong codes
COOKIE_SECONDS = 365 * 24 * 3600  # the token itself ends with the lesson


class JoinRequest(Struct, forbid_unknown_fields=True):
    code: str | int
    player: int | str | None = None  # for a seat: the player's number, id or name


class Joined(TypedDict):
    table: str
    token: str
    name: Words  # of the group's table, or of the seat's player
    player: NotRequired[int]


class SeatOnOffer(TypedDict):
    player: int
    id: str
    name: Words
    pawn: int
    taken: bool
    mine: bool  # taken by the device that asks


class SeatsOnOffer(TypedDict):
    players: list[SeatOnOffer]


class SeatsStatus(SeatsOnOffer):
    code: str | None
    lan: bool
    join: list[QrLink]  # the join page's `url` and `qr` for each network; the QR code carries the code too


@blueprint.get("/j")
@blueprint.get("/J")
@blueprint.get("/join")
@allow(Role.STRANGER)
def join_page() -> Response:
    page = render_template("join.html", digits=DIGITS, joined=joined_table(), seated=seated_player() is not None)
    response = make_response(page)
    if BROWSER_COOKIE not in request.cookies:
        response.set_cookie(BROWSER_COOKIE, secrets.token_hex(8), httponly=True, samesite="Lax")
    return response


@blueprint.get("/seat")
@allow(Role.STRANGER)
def seat_page() -> ResponseReturnValue:
    return render_template("board.html") if role() == Role.SEAT else redirect("/join")


@blueprint.post("/api/join")
@allow(Role.STRANGER)
def join() -> Response | SeatsOnOffer:
    asked = body(JoinRequest)
    if group := _check_code(parse_code(asked.code)):
        assert group.token
        services().room.heard_from(group.id)
        return _with_cookie(Joined(table=group.id, token=group.token, name=group.name))
    if asked.player is None:
        return SeatsOnOffer(players=_seats())
    seat = _seat_of(asked.player)
    token = services().seats.take(seat["id"])
    return _with_cookie(Joined(table=LAPTOP, token=token, name=seat["name"], player=seat["player"]))


@blueprint.delete("/api/join")
@allow(Role.STRANGER)
def give_back() -> Response:
    """Returns the code, so that the child can choose again without typing it."""
    if not (player := seated_player()):
        abort(403, msg("This device has no seat."))
    services().seats.free(player)
    response = make_response({"code": services().seats.code})
    response.delete_cookie(TABLE_COOKIE)
    return response


@blueprint.get("/api/seats")
def status() -> SeatsStatus:
    code = services().seats.code
    join = [with_qr(f"{base}/j?code={code}") | {"url": f"{base}/j"} for base in lan_urls() if code]
    return SeatsStatus(code=code, lan=services().network.open, join=join, players=_seats())


@blueprint.post("/api/seats")
def open_all() -> SeatsStatus:
    if not services().tables.laptop.has_game or services().tables.laptop.temporary:
        raise Illegal(msg("Start a game with the players' names first."))
    services().seats.open(services().lesson.codes)
    if services().started_open:
        services().network.let_in(True)  # closing an earlier lesson shut them out
    return status()


@blueprint.delete("/api/seats")
def close_all() -> SeatsStatus:
    services().seats.close()
    return status()


@blueprint.delete("/api/seats/<player>")
def free(player: str) -> SeatsStatus:
    services().seats.free(_seat_of(int(player) if player.isdecimal() and len(player) < 3 else player)["id"])
    return status()


def _check_code(code: str) -> Group | None:
    """The group whose code it is, or None for the seats' code. Any other is refused, and counted."""
    wrong, lesson, seats = services().wrong_codes, services().lesson, services().seats
    caller = request.remote_addr or "", request.cookies.get(BROWSER_COOKIE, "")
    with wrong.lock:
        if seconds := wrong.wait(*caller):
            wait = plural(
                "Too many wrong codes. Try again in {count} second.",
                "Too many wrong codes. Try again in {count} seconds.",
                seconds,
            )
            raise TooManyRequests(wording().say(wait), retry_after=seconds)
        if (group := lesson.with_code(code)) or same_secret(code, seats.code):
            return group
        wrong.add(*caller)
    if lesson or seats.code:
        abort(403, msg("That is not the code. Look at the big screen and try again."))
    abort(403, msg("There is nothing to join yet."))


def _seats() -> list[SeatOnOffer]:
    """The players of the laptop's game who could have a device."""
    record, taken, mine = services().tables.laptop.record, services().seats.taken, seated_player()
    if not record or services().tables.laptop.temporary:
        return []
    game = record.latest.game
    return [
        SeatOnOffer(player=player, id=id, name=Name(id), pawn=game.pawns[player], taken=id in taken, mine=id == mine)
        for player, id in enumerate(game.players)
        if player in game.present and not is_robot(id)
    ]


def _seat_of(player: int | str) -> SeatOnOffer:
    for seat in _seats():
        if player in (seat["player"], seat["id"], services().store.children.name(seat["id"])):
            return seat
    raise Malformed(msg("There is no player {player} in this game.", player=quoted(player)), "player")


def _with_cookie(joined: Joined) -> Response:
    response = make_response(joined)
    response.set_cookie(TABLE_COOKIE, joined["token"], httponly=True, samesite="Lax", max_age=COOKIE_SECONDS)
    return response

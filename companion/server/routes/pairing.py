"""Lets other devices in, and pairs a phone as a remote by a QR code that the teacher asks for."""

import time
from typing import NotRequired, TypedDict

import segno
from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue
from msgspec import UNSET, Struct, UnsetType

from companion.messages import Illegal, Malformed, msg
from companion.server.access import REMOTE_COOKIE, TABLE_COOKIE, Role, allow, joined_table, role
from companion.server.addresses import lan_addresses
from companion.server.context import body, services
from companion.server.pairing import CODE_SECONDS, PAIRED_SECONDS

blueprint = Blueprint("pairing", __name__)


class QrLink(TypedDict):
    url: str
    qr: str


class NetworkStatus(TypedDict):
    lan: bool
    name: str | None
    join: list[QrLink]
    devices: int
    seconds: int


class NetworkChange(Struct, forbid_unknown_fields=True):
    lan: bool | UnsetType = UNSET
    name: str | UnsetType | None = UNSET


class PairingStatus(TypedDict):
    role: str
    lan: bool
    table: NotRequired[str]
    remotes: NotRequired[int]
    offering: NotRequired[bool]
    watch: NotRequired[list[str]]


class PairingOffer(QrLink):
    others: list[QrLink]
    seconds: int


def lan_urls() -> list[str]:
    network, port = services().network, request.environ["SERVER_PORT"]
    network.listen_on_new_addresses()
    return [f"http://{host}:{port}" for host in (network.name, *lan_addresses()) if host] if network.open else []


def with_qr(url: str) -> QrLink:
    return {"url": url, "qr": segno.make(url).svg_data_uri(scale=8, light="#fff")}


@blueprint.get("/api/network")
def network_status() -> NetworkStatus:
    network = services().network
    return {
        "lan": network.open,
        "name": network.name,
        "join": [with_qr(f"{base}/j") for base in lan_urls()],
        "devices": len(network.visitors),
        "seconds": int(time.monotonic() - network.since),
    }


@blueprint.post("/api/network")
def let_in() -> NetworkStatus:
    asked = body(NetworkChange)
    if asked == NetworkChange():
        raise Malformed(msg("The field {name} is missing.", name="lan"), "lan")
    if asked.name is not UNSET:
        services().network.set_name(asked.name or "")
    if asked.lan is not UNSET:
        services().network.let_in(asked.lan)
    return network_status()


@blueprint.get("/api/pairing")
@allow(Role.WATCHER)
def status() -> PairingStatus:
    pairing, found = services().pairing, PairingStatus(role=role().name.lower(), lan=services().network.open)
    if joined := joined_table():
        found["table"] = joined.id
    if role() == Role.HOST:
        found["remotes"], found["offering"], found["watch"] = len(pairing.remotes), pairing.offering, lan_urls()
    return found


@blueprint.post("/api/pairing")
def offer() -> PairingOffer:
    if not services().network.open:
        raise Illegal(
            msg("To use a phone as a remote, let other devices in first, or start Dice Companion with --lan.")
        )
    if not (bases := lan_urls()):
        raise Illegal(msg("This computer is not on a network. Join the same Wi-Fi as the phone, and try again."))
    code = services().pairing.offer()
    first, *others = (with_qr(f"{base}/pair?code={code}") for base in bases)
    return {**first, "others": others, "seconds": CODE_SECONDS}


@blueprint.delete("/api/pairing")
def forget() -> PairingStatus:
    services().pairing.forget()
    return status()


@blueprint.get("/pair")
@allow(Role.WATCHER)
def pair() -> ResponseReturnValue:
    response = redirect("/remote")
    if role() < Role.REMOTE:
        secret = services().pairing.redeem(request.args.get("code", ""))
        if not secret:
            abort(403, msg("That QR code has been used or is too old. Ask the board for a new one."))
        response.set_cookie(REMOTE_COOKIE, secret, httponly=True, samesite="Lax", max_age=PAIRED_SECONDS)
        response.delete_cookie(TABLE_COOKIE)
    return response

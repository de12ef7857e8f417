"""Lets other devices in, and pairs a phone as a remote by a QR code that the teacher asks for."""

import time
from typing import Any

import segno
from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from companion.games.errors import Illegal
from companion.server.access import REMOTE_COOKIE, TABLE_COOKIE, Role, allow, joined_table, role
from companion.server.addresses import lan_addresses
from companion.server.context import body, services
from companion.server.pairing import CODE_SECONDS, PAIRED_SECONDS
from companion.table.requests import only, switch

blueprint = Blueprint("pairing", __name__)


def lan_urls() -> list[str]:
    port = request.environ["SERVER_PORT"]
    hosts = filter(None, [services().network.name, *lan_addresses()]) if services().network.open else []
    return [f"http://{host}:{port}" for host in hosts]


def with_qr(url: str) -> dict[str, str]:
    return {"url": url, "qr": segno.make(url).svg_data_uri(scale=8, light="#fff")}


@blueprint.get("/api/network")
def network_status() -> ResponseReturnValue:
    return {
        "lan": services().network.open,
        "name": services().network.name,
        "join": [with_qr(f"{base}/j") for base in lan_urls()],
        "devices": len(services().network.visitors),
        "seconds": int(time.monotonic() - services().network.since),
    }


@blueprint.post("/api/network")
def let_in() -> ResponseReturnValue:
    fields = only(body(), "lan", "name")
    lan = None if fields.keys() == {"name"} else switch(fields.get("lan"))
    if "name" in fields:
        services().network.set_name(fields["name"])
    if lan is not None:
        services().network.let_in(lan)
    return network_status()


@blueprint.get("/api/pairing")
@allow(Role.WATCHER)
def status() -> ResponseReturnValue:
    found: dict[str, Any] = {"role": role().name.lower(), "lan": services().network.open}
    if joined := joined_table():
        found["table"] = joined.id
    if role() == Role.HOST:
        found |= {
            "remotes": len(services().pairing.remotes),
            "offering": services().pairing.offering,
            "watch": lan_urls(),
        }
    return found


@blueprint.post("/api/pairing")
def offer() -> ResponseReturnValue:
    if not services().network.open:
        raise Illegal("To use a phone as a remote, let other devices in first, or start Dice Companion with --lan.")
    if not (bases := lan_urls()):
        raise Illegal("This computer is not on a network. Join the same Wi-Fi as the phone, and try again.")
    code = services().pairing.offer()
    codes = [with_qr(f"{base}/pair?code={code}") for base in bases]
    return codes[0] | {"others": codes[1:], "seconds": CODE_SECONDS}


@blueprint.delete("/api/pairing")
def forget() -> ResponseReturnValue:
    services().pairing.forget()
    return status()


@blueprint.get("/pair")
@allow(Role.WATCHER)
def pair() -> ResponseReturnValue:
    response = redirect("/remote")
    if role() < Role.REMOTE:
        secret = services().pairing.redeem(request.args.get("code", ""))
        if not secret:
            abort(403, "That QR code has been used or is too old. Ask the board for a new one.")
        response.set_cookie(REMOTE_COOKIE, secret, httponly=True, samesite="Lax", max_age=PAIRED_SECONDS)
        response.delete_cookie(TABLE_COOKIE)
    return response

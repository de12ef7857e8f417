"""Pairs a phone as a remote, by a QR code that the teacher asks for."""

import ipaddress
import secrets
import threading
import time

import ifaddr
import segno
from flask import Blueprint, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue

from companion.games.errors import Illegal
from companion.server.access import REMOTE_COOKIE, TABLE_COOKIE, Role, allow, joined_table, role

blueprint = Blueprint("pairing", __name__)
CODE_SECONDS = 300


class Pairing:
    """A code works once, because the whole class can see it. Nothing here is saved or logged."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._code, self._expires = "", 0.0
        self.remotes: list[str] = []

    @property
    def offering(self) -> bool:
        return time.monotonic() < self._expires

    def offer(self) -> str:
        with self._lock:
            self._code, self._expires = secrets.token_urlsafe(16), time.monotonic() + CODE_SECONDS
            return self._code

    def redeem(self, code: str) -> str | None:
        """The new remote's secret, if the code is the one on offer."""
        with self._lock:
            if not (self.offering and _same(code, self._code)):
                return None
            self._expires = 0.0
            self.remotes.append(secrets.token_urlsafe(32))
            return self.remotes[-1]

    def knows(self, secret: str) -> bool:
        return any(_same(secret, remote) for remote in self.remotes)

    def forget(self) -> None:
        with self._lock:
            self._expires, self.remotes = 0.0, []


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the classroom's first."""
    virtual = ("docker", "veth", "br-", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "tap", "bridge")
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                unlikely = any(word in adapter.nice_name.lower() for word in virtual)
                found.append((unlikely, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _pairing() -> Pairing:
    return current_app.extensions["pairing"]


def _lan_urls() -> list[str]:
    return [f"http://{address}:{request.environ['SERVER_PORT']}" for address in lan_addresses()]


@blueprint.get("/api/pairing")
@allow(Role.WATCHER)
def status() -> ResponseReturnValue:
    lan = current_app.config["LAN"]
    found = {"role": role().name.lower(), "lan": lan}
    if joined := joined_table():
        found["table"] = joined.id
    if role() == Role.HOST:
        found |= {
            "remotes": len(_pairing().remotes),
            "offering": _pairing().offering,
            "watch": _lan_urls() if lan else [],
        }
    return found


@blueprint.post("/api/pairing")
def offer() -> ResponseReturnValue:
    if not current_app.config["LAN"]:
        raise Illegal("To use a phone as a remote, start Dice Companion with --lan.")
    if not (bases := _lan_urls()):
        raise Illegal("This computer is not on a network. Join the same Wi-Fi as the phone, and try again.")
    code = _pairing().offer()
    urls = [f"{base}/pair?code={code}" for base in bases]
    codes = [{"url": url, "qr": segno.make(url).svg_data_uri(scale=8, light="#fff")} for url in urls]
    return codes[0] | {"others": codes[1:], "seconds": CODE_SECONDS}


@blueprint.delete("/api/pairing")
def forget() -> ResponseReturnValue:
    _pairing().forget()
    return status()


@blueprint.get("/pair")
@allow(Role.WATCHER)
def pair() -> ResponseReturnValue:
    response = redirect("/remote")
    if role() < Role.REMOTE:
        secret = _pairing().redeem(request.args.get("code", ""))
        if not secret:
            abort(403, "That QR code has been used or is too old. Ask the board for a new one.")
        response.set_cookie(REMOTE_COOKIE, secret, httponly=True, samesite="Lax", max_age=24 * 3600)
        response.delete_cookie(TABLE_COOKIE)
    return response

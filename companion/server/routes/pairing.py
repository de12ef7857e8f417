"""Lets other devices in, and pairs a phone as a remote by a QR code that the teacher asks for."""

import secrets
import threading
import time
from contextlib import suppress
from typing import Any

import segno
from flask import Blueprint, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue

from companion.classroom.open_tables import same_secret
from companion.games.errors import Illegal
from companion.server.access import REMOTE_COOKIE, TABLE_COOKIE, Role, allow, joined_table, network, role
from companion.server.addresses import lan_addresses
from companion.server.context import body
from companion.storage.errors import NotSaved
from companion.storage.store import Store
from companion.table.requests import only, switch

blueprint = Blueprint("pairing", __name__)
CODE_SECONDS = 300
PAIRED_SECONDS = 24 * 3600


class Pairing:
    """A code works once, because the whole class can see it. Paired phones are saved, to outlast a restart."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._code, self._expires = "", 0.0
        self._paired: dict[str, float] = {}  # each phone's secret, and when it lapses
        with suppress(NotSaved), store.locked():
            if isinstance(saved := store.settings.get("remotes"), dict):
                self._paired = {secret: until for secret, until in saved.items() if isinstance(until, float)}

    @property
    def offering(self) -> bool:
        return time.monotonic() < self._expires

    @property
    def remotes(self) -> dict[str, float]:
        return {secret: until for secret, until in self._paired.items() if time.time() < until}

    def offer(self) -> str:
        with self._lock:
            self._code, self._expires = secrets.token_urlsafe(16), time.monotonic() + CODE_SECONDS
            return self._code

    def redeem(self, code: str) -> str | None:
        """The new remote's secret, if the code is the one on offer."""
        with self._lock:
            if not (self.offering and same_secret(code, self._code)):
                return None
            secret = secrets.token_urlsafe(32)
            self._keep(self.remotes | {secret: time.time() + PAIRED_SECONDS})
            return secret

    def knows(self, secret: str) -> bool:
        return any(same_secret(secret, remote) for remote in self.remotes)

    def forget(self) -> None:
        with self._lock:
            self._keep({})

    def _keep(self, paired: dict[str, float]) -> None:
        self._paired, self._expires = paired, 0.0
        with suppress(NotSaved), self._store.locked():
            self._store.settings.set("remotes", paired)


def _pairing() -> Pairing:
    return current_app.extensions["pairing"]


def _lan_urls() -> list[str]:
    port = request.environ["SERVER_PORT"]
    hosts = filter(None, [network().name, *lan_addresses()]) if network().open else []
    return [f"http://{host}:{port}" for host in hosts]


def _with_qr(url: str) -> dict[str, str]:
    return {"url": url, "qr": segno.make(url).svg_data_uri(scale=8, light="#fff")}


@blueprint.get("/api/network")
def network_status() -> ResponseReturnValue:
    return {
        "lan": network().open,
        "name": network().name,
        "join": [_with_qr(f"{base}/j") for base in _lan_urls()],
        "devices": len(network().visitors),
        "seconds": int(time.monotonic() - network().since),
    }


@blueprint.post("/api/network")
def let_in() -> ResponseReturnValue:
    fields = only(body(), "lan", "name")
    lan = None if fields.keys() == {"name"} else switch(fields.get("lan"))
    if "name" in fields:
        network().set_name(fields["name"])
    if lan is not None:
        network().let_in(lan)
    return network_status()


@blueprint.get("/api/pairing")
@allow(Role.WATCHER)
def status() -> ResponseReturnValue:
    found: dict[str, Any] = {"role": role().name.lower(), "lan": network().open}
    if joined := joined_table():
        found["table"] = joined.id
    if role() == Role.HOST:
        found |= {"remotes": len(_pairing().remotes), "offering": _pairing().offering, "watch": _lan_urls()}
    return found


@blueprint.post("/api/pairing")
def offer() -> ResponseReturnValue:
    if not network().open:
        raise Illegal("To use a phone as a remote, let other devices in first, or start Dice Companion with --lan.")
    if not (bases := _lan_urls()):
        raise Illegal("This computer is not on a network. Join the same Wi-Fi as the phone, and try again.")
    code = _pairing().offer()
    codes = [_with_qr(f"{base}/pair?code={code}") for base in bases]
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
        response.set_cookie(REMOTE_COOKIE, secret, httponly=True, samesite="Lax", max_age=PAIRED_SECONDS)
        response.delete_cookie(TABLE_COOKIE)
    return response

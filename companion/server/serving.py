"""Runs the app on waitress, in threads of its own, so that the main thread is free for the camera."""

import logging
import os
import socket
import threading
from collections.abc import Iterable
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.server.routes.events import MAX_STREAMS

DEFAULT_PORT = 8642  # not 5000 or 7000, which a Mac keeps for AirPlay
SPARE_THREADS = 8


class CannotListen(Exception):
    """The message says which port, and what to do."""


def listen(port: int | None, lan: bool = False) -> socket.socket:
    """On the port given, or the next free one. Port 0 lets the system choose."""
    first = DEFAULT_PORT if port is None else port
    ports: Iterable[int] = [*range(first, min(first + 20, 65536)), 0] if first else [0]
    for candidate in ports:
        listener = socket.socket()
        # On Windows, SO_REUSEADDR would let two programs share the port. Elsewhere it allows a quick restart.
        option = getattr(socket, "SO_EXCLUSIVEADDRUSE") if os.name == "nt" else socket.SO_REUSEADDR  # noqa: B009
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        try:
            listener.bind(("0.0.0.0" if lan else "127.0.0.1", candidate))
            listener.listen(128)
        except OSError:
            listener.close()
        else:
            return listener
    raise CannotListen("No port could be opened for the board. Check that a firewall is not blocking Python.")


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news to a teacher
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._broadcast = app.extensions["table"].broadcast
        self._channels: dict[int, Any] = {}
        self._stopping = threading.Event()
        self._waitress: Any = create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=max(MAX_STREAMS.values()) + SPARE_THREADS,
            connection_limit=400,
            channel_request_lookahead=1,  # lets a stream learn at once that its page has closed
            outbuf_high_watermark=512 * 1024,  # what a stalled page may have waiting
            outbuf_overflow=16 * 2**20,  # past this, waitress would put a camera picture in a temporary file
            max_request_body_size=32 * 2**20,  # the app refuses far less, with a sentence
            ident="Dice Companion",
        )
        self._thread = threading.Thread(target=self._serve, name="server", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._broadcast.close()
        self._waitress.task_dispatcher.shutdown(timeout=0.5)
        self._stopping.set()
        self._thread.join(timeout=1)

    def _serve(self) -> None:
        while not self._stopping.is_set():
            wasyncore.loop(timeout=0.2, map=self._channels, count=1, use_poll=True)
        for channel in list(self._waitress.active_channels.values()):
            channel.handle_close()
        self._waitress.close()

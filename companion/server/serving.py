"""Serves the app over HTTP and HTTPS on one port, in threads of its own, so that the main thread is the camera's.

Cheroot speaks HTTP, and this module accepts the connections, each in its own thread. Cheroot's own loop cannot change
its address while it runs, has a fixed pool that event streams would fill, and lets one slow TLS handshake hold up all.
"""

import logging
import os
import selectors
import socket
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import Any

from cheroot import wsgi
from cheroot.server import HTTPConnection

from companion.messages import Illegal, msg
from companion.server.addresses import lan_addresses
from companion.server.certificate import Certificate
from companion.server.services import App

logger = logging.getLogger(__name__)
DEFAULT_PORT = 8642  # not 5000 or 7000, which a Mac keeps for AirPlay
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
MAX_CONNECTIONS = 600
MAX_FROM_THE_NETWORK = 500  # so that other devices can never shut out the laptop's own pages
TIMEOUT_SECONDS = 30  # for an idle connection, a stalled page, or a device that has left the Wi-Fi
TLS_HANDSHAKE = b"\x16"  # the first byte of every TLS connection


class CannotListen(Exception):
    """The message says which port, and what to do."""


def listen(port: int | None, lan: bool = False) -> socket.socket:
    """On the port given, or the next free one. Port 0 lets the system choose."""
    first = DEFAULT_PORT if port is None else port
    ports: Iterable[int] = [*range(first, min(first + 20, 65536)), 0] if first else [0]
    for candidate in ports:
        with suppress(OSError):
            return _listener(EVERYWHERE if lan else LOOPBACK, candidate)
    raise CannotListen("No port could be opened for the board. Check that a firewall is not blocking Python.")


class Server:
    def __init__(self, app: App, listener: socket.socket) -> None:
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        self._http = _Http(app, self.port)
        self._certificate = Certificate(app.services.store.database.path)
        self._connections: dict[threading.Thread, socket.socket] = {}
        self._acceptors: dict[socket.socket, threading.Thread] = {}
        self._first_listener = listener
        _allow_enough_descriptors()
        self._start_accepting(listener)
        app.services.network.serving(self.port, self._listen_everywhere)

    def stop(self) -> None:
        self._http.ready = False
        for listener, acceptor in self._acceptors.items():
            acceptor.join()
            listener.close()
        connections = self._connections.copy()
        for connection in connections.values():
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RD)  # ends the streams, and lets answers go out
        deadline = time.monotonic() + 1.5
        for thread in connections:
            thread.join(max(0, deadline - time.monotonic()))

    def _listen_everywhere(self) -> None:
        """The loopback listener is never given up: Windows would not bind its port again while connections last."""
        bound = {listener.getsockname()[0] for listener in self._acceptors}
        if EVERYWHERE in bound:
            return
        with suppress(OSError):
            return self._start_accepting(_wildcard_beside(self._first_listener))
        # Where that is refused, as under Wine, each address gets a listener of its own.
        for address in set(lan_addresses()) - bound:
            with suppress(OSError):
                self._start_accepting(_listener(address, self.port))
        if len(self._acceptors) == 1:
            raise Illegal(msg("Port {port} cannot be opened to the network. Start again with --lan.", port=self.port))

    def _start_accepting(self, listener: socket.socket) -> None:
        listener.settimeout(0.1)
        self._acceptors[listener] = threading.Thread(target=self._accept, args=(listener,), name="server", daemon=True)
        self._acceptors[listener].start()

    def _accept(self, listener: socket.socket) -> None:
        while self._http.ready:
            try:
                connection, (address, _) = listener.accept()
            except TimeoutError:
                continue
            except OSError:  # out of file descriptors, until some connection closes
                time.sleep(0.1)
                continue
            if len(self._connections) >= (MAX_CONNECTIONS if address == LOOPBACK else MAX_FROM_THE_NETWORK):
                connection.close()
                continue
            thread = threading.Thread(target=self._serve, args=(connection, address), name="connection", daemon=True)
            self._connections[thread] = connection
            thread.start()

    def _serve(self, connection: socket.socket, address: str) -> None:
        thread = threading.current_thread()
        try:
            _configure(connection)
            secure = connection.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE
            if secure:
                connection = self._certificate.context().wrap_socket(connection, server_side=True)
                self._connections[thread] = connection
            with closing(HTTPConnection(self._http, connection)) as http:
                http.remote_addr, http.ssl_env = address, {"wsgi.url_scheme": "https" if secure else "http"}
                while http.communicate() and (http.rfile.has_data() or _readable(connection, TIMEOUT_SECONDS)):
                    pass
        except OSError as error:  # a browser hangs up whenever it shows the certificate warning
            logger.debug("A connection from %s ended: %s", address, error)
        finally:
            connection.close()
            del self._connections[thread]


class _Http(wsgi.Server):
    """Cheroot's settings. It is never started."""

    max_request_header_size = 64 * 1024
    max_request_body_size = 32 * 2**20  # the app refuses far less, with a sentence

    def __init__(self, app: App, port: int) -> None:
        super().__init__((LOOPBACK, port), app, server_name="Dice Companion", timeout=TIMEOUT_SECONDS)
        self.gateway, self.ready = _Gateway, True

    @property
    def can_add_keepalive_connection(self) -> bool:
        return self.ready

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Below ERROR it reports dropped connections, which are no news to a teacher."""
        logger.log(level if level >= logging.ERROR else logging.DEBUG, msg, exc_info=traceback)


class _Gateway(wsgi.Gateway_10):
    def get_environ(self) -> Any:
        environ = super().get_environ()
        if not self.req.chunked_read:
            del environ["wsgi.input_terminated"]  # Werkzeug takes even False to mean that it need not check the length
        return environ | {"companion.has_gone": lambda: _readable(self.req.conn.socket, 0)}

    def start_response(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        """Discards an unread body first. A client that is still sending would get a reset in place of the refusal."""
        body = self.req.rfile
        while (self.req.chunked_read or body.remaining > 0) and body.read(64 * 1024):
            pass
        return super().start_response(status, headers, exc_info)


def _listener(address: str, port: int) -> socket.socket:
    listener = socket.socket()
    # On Windows, SO_REUSEADDR would let two programs share the port. Elsewhere it allows a quick restart.
    option = getattr(socket, "SO_EXCLUSIVEADDRUSE") if os.name == "nt" else socket.SO_REUSEADDR  # noqa: B009
    listener.setsockopt(socket.SOL_SOCKET, option, 1)
    try:
        listener.bind((address, port))
        listener.listen(128)
    except OSError:
        listener.close()
        raise
    return listener


def _wildcard_beside(loopback: socket.socket) -> socket.socket:
    """A listener on every address, on the port of `loopback`, which goes on listening."""
    wildcard = socket.socket()
    # Windows allows this to a socket with no options, and macOS to one with SO_REUSEADDR. Linux wants SO_REUSEPORT
    # on both. That is turned off again, so that no other program can share the port.
    sharing = [loopback, wildcard] if sys.platform == "linux" else []
    try:
        if os.name != "nt":
            wildcard.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        for each in sharing:
            each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        try:
            wildcard.bind((EVERYWHERE, loopback.getsockname()[1]))
            wildcard.listen(128)
        finally:
            for each in sharing:
                each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 0)
    except OSError:
        wildcard.close()
        raise
    return wildcard


def _allow_enough_descriptors() -> None:
    """macOS starts a program with 256, which a class's browsers can use up, leaving none for saving."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < 1024:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (1024, hard))


def _configure(connection: socket.socket) -> None:
    connection.settimeout(TIMEOUT_SECONDS)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux would resend a heartbeat to a lost device for 15 minutes
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, TIMEOUT_SECONDS * 1000)


def _readable(connection: socket.socket, timeout: float) -> bool:
    """Whether the other side has sent more, or hung up."""
    with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:  # neither needs a descriptor
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(timeout))

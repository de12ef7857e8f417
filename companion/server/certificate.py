"""The self-signed certificate for HTTPS, without which another device's browser will not use its camera."""

import ssl
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug.serving import make_ssl_devcert

RENEW_SECONDS = 350 * 24 * 3600  # Werkzeug's certificates last a year


class Certificate:
    """Made on first use, and kept beside the saved games so that a device that has accepted it need not again."""

    def __init__(self, database_file: Path | None) -> None:
        self._folder = database_file.parent if database_file else None
        self._lock = threading.Lock()
        self._context: ssl.SSLContext | None = None

    def context(self) -> ssl.SSLContext:
        with self._lock:
            if not self._context and self._folder:
                with suppress(OSError):  # a full or read-only disk
                    self._context = _context_in(self._folder)
            if not self._context:
                with TemporaryDirectory() as folder:
                    self._context = _context_in(Path(folder))
            return self._context


def _context_in(folder: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate, key = folder / "https.crt", folder / "https.key"
    with suppress(OSError):  # missing or damaged
        if time.time() - certificate.stat().st_mtime < RENEW_SECONDS:
            context.load_cert_chain(certificate, key)
            return context
    key.touch(mode=0o600)
    context.load_cert_chain(*make_ssl_devcert(str(folder / "https"), host="dice-companion.invalid"))
    return context

"""The codes that children type to join a table, and the limit on guessing them."""

import secrets
import threading
import time
import unicodedata
from collections import deque
from collections.abc import Iterable

DIGITS = 5
WINDOW_SECONDS = 60
WRONG_FOR_A_BROWSER = 8
WRONG_FOR_AN_ADDRESS = 80  # a whole class may be behind one address


def new_code(taken: Iterable[str | None]) -> str:
    """It differs from every other in three places, so that a wrong digit or a swap never opens another table."""
    others = [code for code in taken if code]
    while True:
        code = str(secrets.choice(range(10 ** (DIGITS - 1), 10**DIGITS)))
        if all(sum(a != b for a, b in zip(code, other, strict=False)) >= 3 for other in others):
            return code


def new_token() -> str:
    return secrets.token_urlsafe(32)


def same_secret(given: str, secret: str | None) -> bool:
    return secret is not None and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def parse_code(value: str | int) -> str:
    """Without spaces and hyphens, and in ASCII digits whatever the keyboard's script."""
    return "".join(str(unicodedata.decimal(c, c)) for c in str(value) if c.isalnum())


class WrongCodes:
    """Counts for each browser, so that one child's guesses do not lock out others who share an address."""

    def __init__(self) -> None:
        self.lock = threading.Lock()  # held from `wait` to `add`, so that guesses sent together all count
        self._wrong: deque[tuple[float, str, str]] = deque()

    def wait(self, address: str, browser: str) -> int:
        """Seconds until this caller may try a code; 0 if it may now."""
        now = time.monotonic()
        while self._wrong and self._wrong[0][0] <= now:
            self._wrong.popleft()
        here = [(lapses, who) for lapses, where, who in self._wrong if where == address]
        own = [lapses for lapses, who in here if who == browser]
        if len(own) >= WRONG_FOR_A_BROWSER:
            return int(own[0] - now) + 1
        return int(here[0][0] - now) + 1 if len(here) >= WRONG_FOR_AN_ADDRESS else 0

    def add(self, address: str, browser: str) -> None:
        self._wrong.append((time.monotonic() + WINDOW_SECONDS, address, browser))

"""Hands each published state to every listener. A listener that stalls misses old states and holds up nobody."""

import json
import threading
from collections import deque
from typing import Any

BACKLOG = 256


class Listener:
    def __init__(self, broadcast: "Broadcast", first: str) -> None:
        self._broadcast = broadcast
        self.unread = deque([first], maxlen=BACKLOG)

    def next(self, timeout: float) -> str | None:
        """The next state as JSON, or None if none comes in time."""
        with self._broadcast.changed:
            self._broadcast.changed.wait_for(lambda: self.unread or self._broadcast.closed, timeout)
            return self.unread.popleft() if self.unread else None

    def close(self) -> None:
        with self._broadcast.changed:
            self._broadcast.listeners.discard(self)


class Broadcast:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.listeners: set[Listener] = set()
        self.closed = False
        self._latest = ""
        self._parsed: dict[str, Any] = {}

    def publish(self, text: str) -> None:
        with self.changed:
            self._latest, self._parsed = text, {}
            for listener in self.listeners:
                listener.unread.append(text)
            self.changed.notify_all()

    def latest_state(self) -> dict[str, Any]:
        """Never waits for the store's lock. Callers share the result, and must not change it."""
        with self.changed:
            self._parsed = self._parsed or json.loads(self._latest)
            return self._parsed

    def listen(self, cap: int) -> Listener | None:
        """A listener that starts with the latest state, or None when there are `cap` already."""
        with self.changed:
            if len(self.listeners) >= cap:
                return None
            listener = Listener(self, self._latest)
            self.listeners.add(listener)
            return listener

    def close(self) -> None:
        with self.changed:
            self.closed = True
            self.changed.notify_all()

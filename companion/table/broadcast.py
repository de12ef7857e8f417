"""Hands each snapshot of a table to every listener. A listener that stalls misses old ones and holds up nobody."""

import threading
from collections import deque

from companion.table.snapshot import Snapshot
from companion.table.viewer import HOST, Role, Viewer

BACKLOG = 256


class Listener:
    def __init__(self, broadcast: "Broadcast", viewer: Viewer) -> None:
        self._broadcast, self.viewer = broadcast, viewer
        # A board animates every change. A seat needs only the newest, and there may be forty of them.
        self.unread = deque([broadcast.latest], maxlen=1 if viewer.role == Role.SEAT else BACKLOG)
        self.woken = threading.Event()

    def next(self, timeout: float) -> str | None:
        """The next view as JSON, or None if none comes in time."""
        self.woken.clear()
        if not self.unread and not self._broadcast.closed:
            self.woken.wait(timeout)
        return self.unread.popleft().json_for(self.viewer) if self.unread else None

    def close(self) -> None:
        with self._broadcast.lock:
            self._broadcast.listeners.discard(self)


class Broadcast:
    def __init__(self, first: Snapshot) -> None:
        self.lock = threading.Lock()
        self.listeners: set[Listener] = set()
        self.closed = False
        self.latest = first

    def publish(self, snapshot: Snapshot) -> None:
        """A seat is not woken for another seat's answer. It gets the new count when its wait ends."""
        with self.lock:
            only_answers = snapshot.only_adds_answers_to(self.latest)
            self.latest = snapshot
            for listener in self.listeners:
                listener.unread.append(snapshot)
                if not (only_answers and listener.viewer.role == Role.SEAT):
                    listener.woken.set()

    def listen(self, cap: int, viewer: Viewer = HOST) -> Listener | None:
        """A listener that starts with the latest view, or None when there are `cap` already."""
        with self.lock:
            if len(self.listeners) >= cap:
                return None
            listener = Listener(self, viewer)
            self.listeners.add(listener)
            return listener

    def close(self) -> None:
        with self.lock:
            self.closed = True
            for listener in self.listeners:
                listener.woken.set()

"""Every open table at a glance, for the projector. It comes from what each table shows, never from a hidden result."""

import threading
import time

from companion.classroom.lesson import Lesson
from companion.storage.lessons import Group
from companion.table.state import State

OFFLINE_SECONDS = 10
STUCK_SECONDS = 90
DOUBT_SECONDS = 20


class Room:
    def __init__(self, tables: Lesson) -> None:
        self._tables = tables
        self._lock = threading.Lock()
        self._heard: dict[str, float] = {}  # when each table's device was last in touch
        self._moved: dict[str, tuple[object, float]] = {}  # where each table's game has got to, and since when
        self._states: dict[str, State] = {}  # kept, so that a table that is watching an example still shows its own

    def heard_from(self, id: str) -> None:
        self._heard[id] = time.monotonic()

    def state(self) -> State:
        """It never waits for the store's lock, so following the room slows no table."""
        with self._lock:
            states = [(each, self._own_state(each)) for each in self._tables.groups]
            self._states = {each.id: state for each, state in states}
            storage = [state["table"]["storage"] for _, state in states]
            return {
                "class": self._tables.class_name,
                "notice": next((text for each in storage if (text := each["fault"] or each["notice"])), ""),
                "tables": [self._table(each, state) for each, state in states],
                "put_away": [
                    {"name": each.name, "class_name": self._tables.class_name} for each in self._tables.put_away
                ],
            }

    def _own_state(self, each: Group) -> State:
        state = self._tables.tables[each.id].broadcast.latest_state()
        return self._states.get(each.id, state) if state["table"]["example"] else state

    def _table(self, each: Group, state: State) -> State:
        return {
            "id": each.id,
            "name": each.name,
            "code": each.code,
            "paused": state["table"]["paused"],
            "think_first": bool(state["table"]["think_first"]),
            "status": self._status(each.id, state),
            "race": race(state["shown"] or state) if state["id"] and not state["table"]["example"] else None,
        }

    def _status(self, id: str, state: State) -> str:
        """A table that keeps answering wrongly looks no different from one that is slow."""
        now, shown, table = time.monotonic(), state["shown"] or state, state["table"]
        if id not in self._heard:
            return "offline" if shown.get("recent") else "waiting"
        if now - self._heard[id] > OFFLINE_SECONDS:
            self._moved.pop(id, None)
            return "offline"
        position = (state["id"], state["revision"], shown.get("step"), table["paused"], bool(table["doubt"]))
        if id not in self._moved or self._moved[id][0] != position:
            self._moved[id] = position, now
        patience = DOUBT_SECONDS if table["doubt"] or table["camera"]["state"] == "fault" else STUCK_SECONDS
        resting = shown.get("over") or table["paused"]
        return "stuck" if now - self._moved[id][1] > patience and not resting else "playing"


def race(game: State) -> State:
    places = {each["player"]: each["place"] for each in game["standings"]}
    return {
        **{name: game[name] for name in ("id", "game", "title", "over", "last_round")},
        "players": [
            {
                "name": name,
                "pawn": game["pawns"][player],
                "score": game["scores"][player],
                "share": game["shares"][player],
                "place": places.get(player),
                "won": player in game["winners"],
            }
            for player, name in enumerate(game["players"])
            if player not in game["left"]
        ],
    }

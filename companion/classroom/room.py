"""Every open table at a glance, for the projector. It comes from what each table shows, never from a hidden result."""

import time
from typing import Any, Literal, TypedDict

from companion.classroom.lesson import Lesson
from companion.messages import Words
from companion.storage.lessons import Group
from companion.table.short_names import short_names
from companion.table.view import Goal, View
from companion.table.viewer import Role, Viewer

OFFLINE_SECONDS = 10
STUCK_SECONDS = 90
DOUBT_SECONDS = 20

DeviceStatus = Literal["waiting", "playing", "stuck", "offline"]


class RacePlayer(TypedDict):
    name: Words
    pawn: int
    score: int
    share: float
    place: int | None
    won: bool
    stars: int
    robot: bool


class RoomRace(TypedDict):
    id: str | None
    game: str | None
    title: Words
    options: dict[str, Any]
    over: bool
    last_round: bool
    players: list[RacePlayer]


class RoomTable(TypedDict):
    id: str
    name: Words
    code: str | None
    paused: bool
    think_first: bool
    in_lab: bool
    status: DeviceStatus
    race: RoomRace | None


class AbsentFromRoom(TypedDict):
    name: str
    pawn: int


RoomView = TypedDict(
    "RoomView",
    {
        "class": str | None,
        "notice": Words,
        "tables": list[RoomTable],
        "short_names": dict[str, str],  # by the full name; they differ across the whole room
        "goal": Goal | None,  # None unless stars have been earned, or can be
        "absent": list[AbsentFromRoom],
        "put_away": list[Words],  # the tables that taking the last lesson up would open
    },
)


class Room:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._heard: dict[str, float] = {}  # when each table's device was last in touch
        self._moved: dict[str, tuple[object, float]] = {}  # where each table's game has got to, and since when
        self._views: dict[str, View] = {}  # kept, so that a table that is watching an example still shows its own

    def heard_from(self, id: str) -> None:
        self._heard[id] = time.monotonic()

    def forget_devices(self) -> None:
        """For tables that have new codes, and so nobody joined."""
        self._heard = {}

    def view(self, language: str) -> RoomView:
        """It waits for a change to the whole lesson, but never for a table's play."""
        with self._lesson.change_lock:
            return self._view(Viewer(Role.WATCHER, language=language))

    def _view(self, watcher: Viewer) -> RoomView:
        lesson = self._lesson
        now = {group: lesson.tables[group.id].view_for(watcher) for group in lesson.groups}
        views = {
            group: self._views.get(group.id, view) if view["table"]["example"] else view for group, view in now.items()
        }
        self._views = {group.id: view for group, view in views.items()}
        tables = [self._table(group, view) for group, view in views.items()]
        names = list({str(player["name"]) for table in tables if table["race"] for player in table["race"]["players"]})
        storage = [view["table"]["storage"] for view in now.values()]
        # A table reads the class's stars when it changes, so the latest to earn one has the most.
        goal = max(
            (view["goal"] for view in views.values() if view["goal"]), key=lambda goal: goal["stars"], default=None
        )
        listed = lesson.store.children.of_class(lesson.class_name) if tables else []
        playing = lesson.playing()
        return {
            "class": lesson.class_name,
            "notice": next((text for each in storage if (text := each["fault"] or each["notice"])), ""),
            "tables": tables,
            "short_names": dict(sorted(zip(names, short_names(names), strict=True))),
            "goal": goal if goal and (goal["stars"] or any(table["think_first"] for table in tables)) else None,
            "absent": [
                AbsentFromRoom(name=each.name, pawn=each.pawn or 0) for each in listed if each.id not in playing
            ],
            "put_away": [group.name for group in lesson.put_away],
        }

    def _table(self, group: Group, view: View) -> RoomTable:
        return RoomTable(
            id=group.id,
            name=group.name,
            code=group.code,
            paused=view["table"]["paused"],
            think_first=bool(view["table"]["think_first"]),
            in_lab=view["table"]["mode"] == "lab",
            status=self._status(group.id, view),
            race=race(view) if view["id"] and not view["table"]["example"] else None,
        )

    def _status(self, id: str, view: View) -> DeviceStatus:
        """A table that keeps answering wrongly looks no different from one that is slow."""
        now, table, heard = time.monotonic(), view["table"], self._heard.get(id)
        if heard is None:
            return "offline" if view["recent"] else "waiting"
        if now - heard > OFFLINE_SECONDS:
            self._moved.pop(id, None)
            return "offline"
        position = (view["id"], view["revision"], view["step"], table["paused"], bool(table["doubt"]))
        if id not in self._moved or self._moved[id][0] != position:
            self._moved[id] = position, now
        camera: Any = table["camera"]  # a worded view is plain JSON
        patience = DOUBT_SECONDS if table["doubt"] or camera["state"] == "fault" else STUCK_SECONDS
        resting = view["over"] or table["mode"] in ("paused", "lab")
        return "stuck" if now - self._moved[id][1] > patience and not resting else "playing"


def race(view: View) -> RoomRace:
    places = {each["player"]: each["place"] for each in view["standings"]}
    return RoomRace(
        id=view["id"],
        game=view["game"],
        title=view["title"],
        options=view["options"],
        over=view["over"],
        last_round=view["last_round"],
        players=[
            RacePlayer(
                name=name,
                pawn=view["pawns"][player],
                score=view["scores"][player],
                share=view["shares"][player],
                place=places.get(player),
                won=player in view["winners"],
                stars=view["stars"][player],
                robot=player in view["robots"],
            )
            for player, name in enumerate(view["players"])
            if player not in view["left"]
        ],
    )

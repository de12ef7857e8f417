"""The parts that the routes use, made once for each app."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from flask import Flask, current_app

from companion.classroom.join_codes import WrongCodes
from companion.classroom.lesson import Lesson
from companion.classroom.room import Room
from companion.classroom.seats import Seats
from companion.classroom.tables import Tables
from companion.lab.lab import Lab
from companion.server.network import Network
from companion.server.pairing import Pairing
from companion.storage.chosen_language import ChosenLanguage
from companion.storage.store import Store
from companion.table.table import Table

if TYPE_CHECKING:  # these load OpenCV, which `companion play` leaves until it has opened the browser
    from companion.pipeline.cameras import Cameras
    from companion.pipeline.pipeline import CameraPipeline


@dataclass(frozen=True)
class Services:
    store: Store
    tables: Tables
    cameras: "Cameras"
    lesson: Lesson
    room: Room
    seats: Seats
    lab: Lab
    network: Network
    pairing: Pairing
    language: ChosenLanguage
    started_open: bool  # with --lan, or in the middle of a lesson
    wrong_codes: WrongCodes = field(default_factory=WrongCodes)
    quit: threading.Event = field(default_factory=threading.Event)  # whoever runs the app waits for it

    @classmethod
    def around(cls, laptop: Table, pipeline: "CameraPipeline | None", lan: bool) -> Self:
        from companion.pipeline.cameras import Cameras

        store, tables, cameras = laptop.store, Tables(laptop), Cameras(pipeline)
        lesson = Lesson(tables, on_close=cameras.forget)
        return cls(
            store=store,
            tables=tables,
            cameras=cameras,
            lesson=lesson,
            room=Room(lesson),
            seats=Seats(laptop),
            lab=Lab(lesson),
            network=Network(store, lan),
            pairing=Pairing(store),
            language=ChosenLanguage(store),
            started_open=lan,
        )

    def lapse_if_idle(self) -> None:
        """Ends codes and access after a school day without play. Phones stay paired only while devices are let in."""
        self.lesson.lapse_if_idle()
        self.seats.lapse_if_idle()
        self.network.lapse_if_idle()
        if not self.network.open and self.pairing.remotes:
            self.pairing.forget()


class App(Flask):
    def __init__(self, services: Services, template_folder: Path, static_folder: Path) -> None:
        super().__init__("companion", template_folder=template_folder, static_folder=static_folder)
        self.services = services


def services() -> Services:
    """Those of the app that is answering."""
    return cast(App, current_app).services

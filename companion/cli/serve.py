"""Runs the camera and the server until Quit or Ctrl+C."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from socket import socket

from companion.games.game import Game
from companion.pipeline.pipeline import CameraPipeline
from companion.server.app import create_app
from companion.server.serving import Server
from companion.table.table import Table

POLL_EVERY = 0.2  # seconds
FIRST_LOOK_WAIT = 1.5  # seconds that requests wait for the first look for a camera


def serve(
    table: Table,
    listener: socket,
    source: str | None,
    folder: Path,
    lan: bool,
    demo_game: Game | None,
    on_stopping: Callable[[], None],
) -> None:
    """Call it on the main thread, because macOS will open a camera nowhere else."""
    pipeline = CameraPipeline(table, source, folder, demo_game)
    app = create_app(table, pipeline, lan)
    # The first look for a camera decides between the demo and a real game.
    looked, deadline = threading.Event(), time.monotonic() + FIRST_LOOK_WAIT

    @app.before_request
    def wait_for_the_first_look() -> None:
        looked.wait(max(0, deadline - time.monotonic()))

    server = Server(app, listener)
    try:
        pipeline.start(groups_playing=bool(app.services.lesson))
        looked.set()
        while not app.services.quit.wait(POLL_EVERY):
            pipeline.poll(groups_playing=bool(app.services.lesson))
            app.services.lapse_if_idle()
    finally:
        on_stopping()
        pipeline.stop()
        server.stop()

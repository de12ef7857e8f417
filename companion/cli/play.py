"""`companion play`: starts the board and the camera."""

import logging
import signal
import threading
import time
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING

import click

from companion.cli.folder import data_folder

if TYPE_CHECKING:
    from companion.games.game import Game
    from companion.table.table import Table


@click.command()
@click.option("--source", help="A camera's name or index, a video file, a stream URL, demo or none.")
@click.option("--game", help="Start this game. `companion games` lists them.")
@click.option("--players", metavar="ADA,BO", help="The players' names, with commas between them.")
@click.option("--option", "options", metavar="NAME=VALUE", multiple=True, help="A game option, such as reuse=false.")
@click.option("--port", type=click.IntRange(0, 65535), help="The board's port. If it is taken, the next free one.")
@click.option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="Where games are saved.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--lan", is_flag=True, help="Let other devices on the network watch, and a paired phone be a remote.")
def command(
    source: str | None,
    game: str | None,
    players: str | None,
    options: tuple[str, ...],
    port: int | None,
    data_dir: Path | None,
    no_browser: bool,
    lan: bool,
) -> None:
    """Start the camera and the board, and open the browser."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    # A shell starts background jobs with Ctrl+C ignored, and a system that shuts down sends SIGTERM.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    folder = data_folder(data_dir)
    if source and source.strip().lower() == "demo":
        source = "demo"
    with suppress(KeyboardInterrupt):
        asked = game is not None or players is not None or options
        first_game = _game_asked_for(game, players, options, source == "demo") if asked else None
        _play(source, first_game, port, folder, not no_browser, lan)


def _game_asked_for(game: str | None, players: str | None, options: tuple[str, ...], demo: bool) -> "Game":
    from companion.games.catalogue import DEFAULT_GAME
    from companion.games.errors import Malformed
    from companion.games.typed import typed_game
    from companion.pipeline.demo import PLAYERS as DEMO_PLAYERS
    from companion.table.table import DEFAULT_PLAYERS

    if players is None:
        players = ",".join(DEMO_PLAYERS if demo else DEFAULT_PLAYERS)
    try:
        return typed_game(DEFAULT_GAME if game is None else game, players, options)
    except Malformed as error:
        raise click.UsageError(str(error)) from error


def _play(source: str | None, game: "Game | None", port: int | None, folder: Path, browser: bool, lan: bool) -> None:
    # Imported here, after `main` has set the environment that NumPy and OpenCV read as they load.
    from companion.camera.source import CameraError
    from companion.server.serving import CannotListen, listen
    from companion.storage.errors import AlreadyRunning, FromNewerVersion, NotSaved
    from companion.storage.folder_lock import FolderLock
    from companion.storage.store import Store
    from companion.table.table import Table

    demo = source == "demo"
    try:
        with ExitStack() as running:
            if source not in (None, "demo", "none"):
                _check_source(source)
            lock = FolderLock(folder)
            running.callback(lock.release)
            table = running.enter_context(closing(Table(running.enter_context(closing(Store(folder))))))
            listener = running.enter_context(listen(port, lan))
            if game and not demo:
                table.start(game)
            elif source is not None and not demo:
                table.ensure_game()
            # The port already queues requests, so the browser can start while OpenCV loads.
            address = _announce(listener.getsockname()[1], port, lan)
            lock.announce(address)
            if browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            _serve_and_watch(table, listener, source, folder, lan, game if demo else None)
    except (AlreadyRunning, FromNewerVersion, NotSaved, CannotListen, CameraError) as error:
        raise click.ClickException(str(error)) from error


def _check_source(source: str | None) -> None:
    """Before anything else, so that a mistyped file opens no browser and starts no game."""
    from companion.pipeline.pipeline import checked_choice

    checked_choice(source)


def _announce(port: int, asked_for: int | None, lan: bool) -> str:
    from companion.server.routes.pairing import lan_addresses

    address = f"http://127.0.0.1:{port}"
    click.echo(f"Dice Companion is running at {address}  (Ctrl+C stops it)")
    if asked_for and asked_for != port:
        click.echo(f"Port {asked_for} could not be used, so this is port {port}.")
    for other in lan_addresses() if lan else []:
        click.echo(f"Other devices can watch at http://{other}:{port}")
    return address


def _serve_and_watch(
    table: "Table", listener: socket, source: str | None, folder: Path, lan: bool, demo_game: "Game | None"
) -> None:
    """Until Ctrl+C. The main thread is the camera's, because macOS will open one nowhere else."""
    from companion.pipeline.demo import Demo
    from companion.pipeline.pipeline import CameraPipeline
    from companion.server.app import create_app
    from companion.server.routes import camera
    from companion.server.serving import Server

    pipeline = CameraPipeline(table, source, folder)
    Demo(table, pipeline, demo_game)
    app = create_app(table, camera.blueprint(pipeline), lan)
    # The first look for a camera decides between the demo and a real game. Requests wait for it, but not for long.
    looked, patience = threading.Event(), time.monotonic() + 1.5

    @app.before_request
    def wait_for_the_first_look() -> None:
        looked.wait(max(0, patience - time.monotonic()))

    server = Server(app, listener)
    try:
        pipeline.start()
        looked.set()
        while True:
            pipeline.poll()
            time.sleep(0.2)
    finally:
        pipeline.stop()
        server.stop()

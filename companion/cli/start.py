"""Takes the data folder and a port, and opens the browser. What needs OpenCV is imported late, as it loads slowly."""

import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path

import click

from companion.camera.source import CameraError
from companion.classroom.class_list import read_players
from companion.cli.upgrading import UpgradeProgress
from companion.games.catalogue import DEFAULT_GAME
from companion.games.game import Game
from companion.games.typed import typed_game
from companion.messages import Malformed
from companion.server.addresses import lan_addresses
from companion.server.network import as_before_restart
from companion.server.routes.welcome import is_first_run
from companion.server.serving import CannotListen, listen
from companion.storage.errors import FromNewerVersion, NotSaved
from companion.storage.folder_lock import AlreadyRunning, FolderLock
from companion.storage.store import Store
from companion.table.table import DEFAULT_PLAYERS, Table

OTHER_COPY_WAIT = 20.0  # seconds for a copy that is starting or stopping


def game_asked_for(game: str | None, players: str | None, options: tuple[str, ...], in_demo: bool) -> Game:
    from companion.pipeline.demo import PLAYERS as DEMO_PLAYERS

    try:
        names, doubts = (DEMO_PLAYERS if in_demo else DEFAULT_PLAYERS, []) if players is None else read_players(players)
        for doubt in doubts:
            click.echo(doubt, err=True)
        return typed_game(DEFAULT_GAME if game is None else game, list(names), options)
    except Malformed as error:
        raise click.UsageError(str(error)) from error


def run(source: str | None, game: Game | None, port: int | None, folder: Path, browser: bool, lan: bool) -> None:
    try:
        if source not in (None, "demo", "none"):
            from companion.pipeline.pipeline import checked_choice

            checked_choice(source)  # first, so that a mistyped file opens no browser and starts no game
        _run(source, game, port, folder, browser, lan)
    except AlreadyRunning as running:
        # A second double click asks only for the page. Flags would be ignored by the running copy, so they are refused.
        if not (browser and running.address) or game or source or lan:
            raise click.ClickException(str(running)) from running
        click.echo(f"Dice Companion is already running at {running.address}")
        webbrowser.open(running.address)
    except (FromNewerVersion, NotSaved, CannotListen, CameraError) as error:
        raise click.ClickException(str(error)) from error


def _run(source: str | None, game: Game | None, port: int | None, folder: Path, browser: bool, lan: bool) -> None:
    with ExitStack() as running:
        lock = running.enter_context(closing(FolderLock(folder, OTHER_COPY_WAIT if browser else 0)))
        upgrade = running.enter_context(closing(UpgradeProgress(browser)))
        store = running.enter_context(closing(Store(folder, progress=upgrade)))
        table = running.enter_context(closing(Table(store)))
        port, lan = as_before_restart(store, port, lan)
        listener = running.enter_context(listen(port, lan))
        if game and source != "demo":
            table.start(game)
        elif source not in (None, "demo"):
            table.ensure_game()

        # The port already queues requests, so the browser can start while OpenCV loads.
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        lock.announce(address)
        _print_addresses(listener.getsockname()[1], port, lan)
        if browser:
            page = "/welcome" if source is None and is_first_run(store) else ""
            upgrade.lead_to(address + page)
        from companion.cli.serve import serve

        serve(table, listener, source, folder, lan, game if source == "demo" else None, lock.withdraw)


def _print_addresses(port: int, asked_for: int | None, lan: bool) -> None:
    click.echo(f"Dice Companion is running at http://127.0.0.1:{port}  (Ctrl+C stops it)")
    if asked_for and asked_for != port:
        click.echo(f"Port {asked_for} could not be used, so this is port {port}.")
    for other in lan_addresses() if lan else []:
        click.echo(f"Other devices can watch at http://{other}:{port} and join a group at http://{other}:{port}/j")

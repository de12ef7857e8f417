"""`companion play`: its flags, and what happens when the start fails."""

import signal
from contextlib import suppress
from pathlib import Path

import click

from companion.cli.failure import failures_explained
from companion.cli.folder import data_folder
from companion.cli.log_file import start_logging


@click.command()
@click.option("--source", help="A camera's name or index, a video file, a stream URL, browser, demo or none.")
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
    folder = data_folder(data_dir)
    start_logging(folder)
    # A shell starts background jobs with Ctrl+C ignored, and a system that shuts down sends SIGTERM.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if source and source.strip().lower() == "demo":
        source = "demo"
    with suppress(KeyboardInterrupt), failures_explained(folder, browser=not no_browser):
        from companion.cli import start  # here, so that a library that fails to load is explained too

        asked = game is not None or players is not None or options
        first_game = start.game_asked_for(game, players, options, source == "demo") if asked else None
        start.run(source, first_game, port, folder, not no_browser, lan)

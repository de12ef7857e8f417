"""The `companion` command, which wires the parts together. Each subcommand is the `command` of its own module."""

import importlib
import io
import os
import sys
from pathlib import Path

import click

COMMANDS = ("play", "games", "cameras", "doctor", "read", "watch")


class Companion(click.Group):
    """Imports only the subcommand in use, and plays when none is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"companion.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=Companion, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dice-companion")
def main() -> None:
    """Reads real dice through a webcam and keeps the score. With no command, plays."""
    # Read when NumPy and OpenCV are first imported. The first saves Windows 12 s or more in opening a camera.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # under a windowed launcher; some libraries write to it regardless
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe would use a code page, which lacks the minus sign and many names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

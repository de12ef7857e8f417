"""`companion cameras`"""

import click

from companion.camera.devices import list_cameras


@click.command("cameras")
def command() -> None:
    """List the cameras that are plugged in."""
    cameras = list_cameras()
    for camera in cameras:
        click.echo(f"{camera.number:>2}  {camera.name}")
    if cameras:
        click.echo(f'\nChoose one by its name or number: companion --source "{cameras[-1].name}"')
    else:
        click.echo("No camera found. Plug one in, or try the demo table: companion --source demo")

"""`companion cameras`"""

import click

from companion.camera.devices import list_cameras


@click.command("cameras")
def command() -> None:
    """List the cameras that are plugged in."""
    cameras = list_cameras()
    for camera in cameras:
        click.echo(f"{camera.number:>2}  {camera.name}{'' if camera.ways else '  (only a browser can open it)'}")
    usable = [camera for camera in cameras if camera.ways]
    if any(not camera.listed for camera in cameras):
        click.echo(
            "\nThis computer cannot list its cameras, so these are guesses. Try each number, or --source browser"
        )
    elif usable:
        click.echo(f'\nChoose one by its name or number: companion --source "{usable[-1].name}"')
    elif cameras:
        click.echo("\nPlug in a USB webcam, or use the browser's camera: companion --source browser")
    else:
        click.echo("No camera found. Plug one in, or try the demo table: companion --source demo")

from tests.camera.fixtures import rig  # noqa: F401
from tests.cli.launching import launch  # noqa: F401

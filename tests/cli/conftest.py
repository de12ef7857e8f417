from tests.camera.fixtures import rig  # noqa: F401

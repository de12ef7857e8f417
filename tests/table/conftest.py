import pytest

from companion.table import robot


@pytest.fixture(autouse=True)
def robot_waits_for_the_key(monkeypatch):
    """So that a test decides when it plays, with `forward`."""
    monkeypatch.setattr(robot, "SECONDS", 600)
    monkeypatch.setattr(robot, "SECONDS_FOR_PEOPLE", 900)

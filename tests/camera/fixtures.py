"""Fixtures for every folder of tests that needs a camera; their conftest.py files import them."""

import pytest

from tests.camera.fakes import Rig


@pytest.fixture
def rig(monkeypatch):
    rig = Rig(monkeypatch)
    yield rig
    rig.over = True

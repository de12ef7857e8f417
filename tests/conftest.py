"""Fixtures for every test: a table with its own data folder, the app, and the app on a real port."""

import gc
from contextlib import ExitStack
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from companion.server.app import create_app
from companion.server.serving import Server, listen
from tests.lesson import Lesson, close_table, open_table, other_device

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the imported modules and tests


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "données"


@pytest.fixture
def table(data_dir):
    table = open_table(data_dir)
    yield table
    close_table(table)


@pytest.fixture
def lesson(table):
    return Lesson(table)


@pytest.fixture
def app(table):
    return create_app(table)


@pytest.fixture
def services(app):
    return app.services


@pytest.fixture
def device(app):
    """`device()` is another device on the network, which has been let in. It takes a `token` and a `language`."""
    app.services.network.let_in(True)
    return partial(other_device, app)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def serve():
    """`serve(app)` runs any app on a free loopback port, and returns the server: `.url`, `.stop()`."""
    with ExitStack() as running:

        def serve(app, port=0):
            server = Server(app, listen(port))
            running.callback(server.stop)
            return server

        yield serve


@pytest.fixture
def url(app, serve):
    """The address of the real app, without a final slash. The `table` fixture is its table."""
    return serve(app).url

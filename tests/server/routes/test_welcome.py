import pytest

from companion.server.routes.welcome import is_first_run
from companion.table.camera_status import CameraStatus


@pytest.mark.parametrize(
    ("path", "body"), [("/api/table", {"throw": [1, 2, 5]}), ("/api/games", {"game": "fifty", "players": ["Ada"]})]
)
def test_the_first_run_outlasts_the_game_that_a_camera_starts_until_something_is_played(client, table, path, body):
    table.camera(CameraStatus("Webcam", "live"))
    assert table.has_game and is_first_run(table.store)
    assert 'href="/welcome"' in client.get("/").text
    assert client.post(path, json=body).status_code == 200
    assert not is_first_run(table.store)

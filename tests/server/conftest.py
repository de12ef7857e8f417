import pytest


@pytest.fixture
def game(client):
    """The address of a new game of Martinetti."""
    state = client.post("/api/games", json={"game": "martinetti", "players": ["Ada", "Bo"], "options": {}}).json
    return f"/api/games/{state['id']}"

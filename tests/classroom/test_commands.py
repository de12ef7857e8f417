"""A command to the room, in a real process that is killed part of the way through."""

import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from companion.server.app import create_app
from tests.lesson import close_table, open_table

# Opens three tables in each of many folders. A child process then moves Gus, and dies at that folder's statement.
KILLED = """
import os, signal, sys
from itertools import count
from pathlib import Path
from companion.server.app import create_app
from tests.lesson import open_table

for fatal in count(0, 3):
    if not (child := os.fork()):
        table = open_table(Path(sys.argv[1], str(fatal)))
        client = create_app(table).test_client()
        lesson = {"game": "fifty", "groups": [["Ada", "Bo"], ["Cy", "Gus"]]}
        first, second = client.post("/api/tables", json=lesson).json["tables"]
        statements = count()
        kill = lambda sql: sql.startswith("SELECT") or next(statements) != fatal or os.kill(os.getpid(), signal.SIGKILL)
        table.store.database.sqlite.set_trace_callback(kill)
        client.post("/api/room", json={"move": {"name": "Gus", "from": second["id"], "to": first["id"]}})
        os._exit(0)
    if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
        break
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It forks.")
def test_a_moved_child_is_at_one_table_wherever_the_process_is_killed(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=True, cwd=Path(__file__).parents[2], timeout=300)
    rooms = []
    for fatal in count(0, 3):
        if not (tmp_path / str(fatal)).exists():
            break
        table = open_table(tmp_path / str(fatal))
        tables = create_app(table).test_client().get("/api/room").json["tables"]
        rooms.append([[player["name"] for player in each["race"]["players"]] for each in tables])
        close_table(table)
    *killed, finished = rooms
    assert len(killed) > 3
    assert killed == [[["Ada", "Bo"], ["Cy", "Gus"]]] * len(killed)
    assert finished == [["Ada", "Bo", "Gus"], ["Cy"]]

"""A class's lesson with `companion play` as a real process: killed, restarted, and called from a second address."""

import json
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
LAPTOP, TABLET = "192.0.2.1", "192.0.2.7"
# A network of two addresses that exists only inside the namespace, and reaches nothing else.
NAMESPACE = ["unshare", "--map-root-user", "--net", "sh", "-ec"]
NETWORK = f"""
    ip link set lo up
    ip link add name wifi type veth peer name veth-tablet
    ip address add {LAPTOP}/24 dev wifi
    ip address add {TABLET}/24 dev veth-tablet
    ip link set wifi up
    ip link set veth-tablet up
"""
LESSON = {"game": "martinetti", "groups": [["Ada", "Bo"], ["Cy", "Di"]], "think_first": True}


def launch(running, folder):
    """Returns the process and its port."""
    arguments = ["--no-browser", "--port", "0", "--source", "none", "--data-dir", folder]
    process = subprocess.Popen([sys.executable, "-m", "companion", *arguments], stdout=subprocess.PIPE, text=True)
    running.enter_context(process)
    running.callback(process.kill)
    return process, int(re.search(r"http://127.0.0.1:(\d+)", process.stdout.readline())[1])


def call(port, path, body=None, headers=None, token=None, tablet=False, secure=False):
    """Returns the status, and the JSON if there is any."""
    kind = partial(HTTPSConnection, context=ssl._create_unverified_context()) if secure else HTTPConnection
    address, source = (LAPTOP, (TABLET, 0)) if tablet else ("127.0.0.1", None)
    headers = (
        {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
    )
    with closing(kind(address, port, timeout=60, source_address=source)) as connection:
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        with connection.getresponse() as response:
            return response.status, json.load(response) if "json" in response.headers["Content-Type"] else None


def test_tables_codes_tokens_and_open_questions_outlast_a_kill(data_dir):
    with ExitStack() as running:
        process, port = launch(running, data_dir)
        first, second = call(port, "/api/tables", LESSON)[1]["tables"]
        token = call(port, "/api/join", {"code": first["code"]})[1]["token"]
        commands, tap = f"/api/tables/{first['id']}/commands", {"throw": [1, 2, 5], "tap": "first"}
        assert call(port, commands, tap, token=token)[0] == call(port, "/api/room", {"paused": True})[0] == 200
        process.kill()
        process.wait()

        _, port = launch(running, data_dir)
        state = call(port, commands, tap, token=token)[1]  # the page sends it again, having had no answer
        assert (state["id"], state["revision"], state["table"]["paused"]) == (first["state"]["id"], 1, True)
        assert (state["scores"], bool(state["question"])) == ([0, 0], True)
        assert call(port, "/api/join", {"code": second["code"]})[1]["table"] == second["id"]
        assert call(port, f"/api/tables/{second['id']}", token=token)[0] == 403
        assert call(port, "/api/network")[1]["lan"] is False


def test_a_second_address_is_let_in_by_the_button_and_is_never_the_host(data_dir):
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.run([*NAMESPACE, NETWORK]).returncode:
        pytest.skip("This machine does not allow a network namespace.")
    command = [*NAMESPACE, f'{NETWORK} exec "$@"', "sh", sys.executable, __file__, data_dir]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, cwd=Path(__file__).parents[2])
    assert (result.returncode, result.stdout, result.stderr) == (0, "finished\n", "")


def inside_the_namespace(running, folder):
    process, port = launch(running, folder)
    host, tablet = partial(call, port), partial(call, port, tablet=True)
    table = host("/api/tables", LESSON)[1]["tables"][0]
    with pytest.raises(ConnectionRefusedError):
        tablet("/j")

    network = host("/api/network", {"lan": True})[1]
    assert (network["join"][0]["url"], network["devices"]) == (f"http://{LAPTOP}:{port}/j", 0)
    assert (tablet("/j")[0], host("/api/network")[1]["devices"]) == (200, 1)
    token = tablet("/api/join", {"code": table["code"]})[1]["token"]
    pretending = {"Host": "127.0.0.1", "X-Forwarded-For": "127.0.0.1", "Remote-Addr": "127.0.0.1"}
    for secure in (False, True):
        assert tablet("/api/pairing", headers=pretending, secure=secure)[1]["role"] == "watcher"
        for path in ("/api/tables", "/api/games", "/api/classes", "/api/camera/picture.jpg", "/room"):
            assert tablet(path, headers=pretending, secure=secure)[0] == 403, path
            assert tablet(path, token=token, secure=secure)[0] == 403, path
    certificate = ssl.get_server_certificate((LAPTOP, port))
    process.kill()
    process.wait()

    assert launch(running, folder)[1] == port
    state = tablet(f"/api/tables/{table['id']}/commands", {"throw": [1, 2, 5]}, token=token, secure=True)[1]
    assert (bool(state["question"]), ssl.get_server_certificate((LAPTOP, port))) == (True, certificate)
    assert host(f"/api/tables/{table['id']}")[1]["scores"] == [3, 0]
    host("/api/network", {"lan": False})
    assert tablet(f"/api/tables/{table['id']}", token=token)[0] == 403
    print("finished")


if __name__ == "__main__":
    with ExitStack() as running:
        inside_the_namespace(running, sys.argv[1])

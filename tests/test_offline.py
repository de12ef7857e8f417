"""Nothing leaves the laptop, and nothing is written outside the data folder."""

import os
import re
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
# ONNX Runtime keeps quiet wherever it finds a variable such as CI, so the product gets none of ours.
BARE = {"PATH": os.environ["PATH"], "PYTHONDONTWRITEBYTECODE": "1"}
PLAY_THE_DEMO = """
import json, re, subprocess, sys, time, urllib.request
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True) as product:
    url = re.search(r"http://\\S+", product.stdout.readline())[0]
    try:
        started = time.monotonic()  # the first upload comes some seconds after the import
        thrown = lambda: json.load(urllib.request.urlopen(url + "/api/games/current"))["recent"]
        while time.monotonic() < started + 15 or not thrown():
            assert time.monotonic() < started + 200
            time.sleep(0.5)
    finally:
        urllib.request.urlopen(url + "/api/quit", b"")
"""


def can_isolate():
    tools = all(map(shutil.which, ["unshare", "ip", "strace"]))
    return tools and subprocess.run(["unshare", "-rn", "strace", "true"], capture_output=True).returncode == 0


def test_every_entry_point_turns_telemetry_off_before_anything_is_imported():
    probe = "import companion, os, sys; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    told_otherwise = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", probe], env=told_otherwise).split() == [b"1", b"False"]


def test_a_demo_with_no_way_out_tries_no_connection_and_writes_only_in_its_data_folder(tmp_path):
    if not can_isolate():
        pytest.skip("It needs strace, ip and a network namespace")
    home, data, trace = tmp_path / "home", tmp_path / "data", tmp_path / "trace"
    home.mkdir()
    calls = "trace=connect,sendto,sendmsg,sendmmsg,openat,mkdir,mkdirat"
    traced = ["strace", "-f", "--seccomp-bpf", "-qq", "-s0", "-e", calls, "-o", trace]
    product = [sys.executable, "-m", "companion", "--source", "demo", "--no-browser", "--data-dir", data]
    isolated = ["unshare", "-rn", sys.executable, "-c", PLAY_THE_DEMO]
    subprocess.run([*isolated, *traced, *product], env=BARE | {"HOME": home, "TMPDIR": home}, check=True, timeout=300)
    lines = trace.read_text().splitlines()
    written = [re.search(r'"(.*?)"', line)[1] for line in lines if re.search(r"O_CREAT|mkdir(at)?\(", line)]
    assert [line for line in lines if "AF_INET" in line] == []
    assert written and [path for path in written if not path.startswith(str(data))] == []
    assert list(home.iterdir()) == []

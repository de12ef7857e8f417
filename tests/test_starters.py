"""The starters for macOS and Linux, with stand-ins for uv, curl and the terminal."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent
UV = 'echo "uv $* $UV_PYTHON in ${PWD##*/}"'
INSTALLER = 'mkdir -p "$UV_INSTALL_DIR" && cp "$HOME/uv" "$UV_INSTALL_DIR"'

pytestmark = pytest.mark.skipif(os.name == "nt", reason="They are shell scripts")


class Computer:
    def __init__(self, home):
        self.home, self.folder = home, home / "Mes dés (1)"
        (self.folder / "installers").mkdir(parents=True)
        (home / "bin").mkdir()
        for name in ("Dice Companion.command", "Dice Companion.sh"):
            shutil.copy(CHECKOUT / name, self.folder)
        start = (CHECKOUT / "installers/start").read_text()
        (self.folder / "installers/start").write_text(start.replace(":/opt/homebrew/bin:/usr/local/bin", ""))
        for tool in ("sh", "dirname", "mkdir", "cp"):
            (home / "bin" / tool).symlink_to(shutil.which(tool))
        self.has("uv", UV, within=".")
        self.has("curl", f"echo '{INSTALLER}'")
        self.has("uname", "echo Linux")

    def has(self, program, script, within="bin"):
        path = self.home / within / program
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def double_click(self, ending, typed="", **variables):
        variables |= {"HOME": self.home, "PATH": self.home / "bin"}
        starter = self.folder / f"Dice Companion.{ending}"
        return subprocess.run([starter], input=typed, env=variables, cwd="/", capture_output=True, encoding="utf-8")


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_a_mac_is_asked_before_uv_is_fetched_and_only_once(computer):
    computer.has("uname", "echo Darwin")
    for refusal in ("n\n", ""):
        assert computer.double_click("command", refusal).returncode == 1
        assert not (computer.home / ".local").exists()
    assert "uv run --no-sync python -m companion 3.13 in Mes dés (1)" in computer.double_click("command", "\n").stdout
    again = computer.double_click("command")
    assert again.returncode == 0 and "Press Return" not in again.stdout


def test_linux_opens_a_terminal_when_it_has_none(computer):
    computer.has("uv", UV)
    computer.has("konsole", 'echo "in a window"; shift; "$@"')
    lines = computer.double_click("sh", DISPLAY=":0").stdout.splitlines()
    assert (lines[0], lines[-1]) == ("in a window", "uv run --no-sync python -m companion  in Mes dés (1)")


@pytest.mark.parametrize(("program", "words"), [("curl", "could not be downloaded"), ("uv", "could not be installed")])
def test_with_no_internet_it_says_so_and_keeps_the_window_open(computer, program, words):
    computer.has(program, "exit 6")
    done = computer.double_click("sh", "\n\n")
    assert done.returncode == 1 and words in done.stdout and done.stdout.endswith("to close this window. ")


def test_behind_an_https_filter_uv_trusts_what_the_system_trusts(computer):
    computer.has("uv", '[ "$UV_SYSTEM_CERTS" = true ] || { echo "invalid peer certificate: UnknownIssuer"; exit 2; }')
    assert computer.double_click("command").returncode == 0


@pytest.mark.slow
def test_it_starts_when_icloud_has_hidden_the_file_that_points_to_the_code(computer):
    (computer.folder / "companion").mkdir()
    (computer.folder / "companion/__main__.py").write_text("print('The board is up')")
    # With -S, Python reads no .pth file. The `companion` script would then fail to import the package.
    computer.has("uv", f'[ "$1" = sync ] && exit; [ "$3" = python ] && shift 3 && exec "{sys.executable}" -S "$@"')
    assert "The board is up" in computer.double_click("command").stdout

import queue
import webbrowser
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from companion.cli import upgrading


@pytest.fixture
def opened(monkeypatch):
    addresses = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", addresses.put)
    return addresses


def page(address):
    with build_opener(ProxyHandler({})).open(address) as reply:
        return reply.read().decode()


def test_a_long_upgrade_shows_its_progress_and_then_leads_to_the_app(opened, monkeypatch, capsys):
    monkeypatch.setattr(upgrading, "QUIET_SECONDS", 0)
    with closing(upgrading.UpgradeProgress(browser=True)) as progress:
        progress(1200, 11_400)
        address = opened.get(timeout=30)
        assert "1,200 of 11,400" in capsys.readouterr().out
        assert "1,200 of 11,400" in page(address) and "url=" not in page(address)
        progress.lead_to("http://127.0.0.1:8642")
        assert "url=http://127.0.0.1:8642" in page(address)
    assert opened.empty()


def test_a_quick_upgrade_shows_nothing(opened, monkeypatch, capsys):
    monkeypatch.setattr(upgrading, "QUIET_SECONDS", 600)
    with closing(upgrading.UpgradeProgress(browser=True)) as progress:
        progress(1, 2)
        progress.lead_to("http://127.0.0.1:8642")
    assert (opened.get(timeout=30), capsys.readouterr().out) == ("http://127.0.0.1:8642", "")

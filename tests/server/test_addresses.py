"""Which address the QR code offers first, and which host names are answered."""

import socket
from types import SimpleNamespace

import pytest

from companion.server import addresses
from companion.server.app import create_app

WINDOWS_WIFI = {"Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.9"}
WINDOWS_HOTSPOT = {"Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1"}


def offered(monkeypatch, adapters, off=()):
    found = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for n, ip in adapters.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "_is_active", lambda address: str(address) not in off)
    return addresses.lan_addresses()


def test_the_classroom_network_is_offered_before_virtual_ones(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "Wi-Fi": "192.168.1.9"}
    assert offered(monkeypatch, adapters) == ["192.168.1.9", "172.17.0.1"]


@pytest.mark.parametrize(
    "best_first",
    [
        WINDOWS_HOTSPOT | WINDOWS_WIFI | {"Realtek USB GbE Family Controller": "10.20.3.4"},
        WINDOWS_WIFI | {"Realtek USB GbE": "10.20.3.4", "Fortinet SSL VPN": "10.1.0.2"},
        {"bridge100": "192.168.2.1", "en0": "192.168.1.9", "en7": "10.20.3.4", "utun3": "10.1.0.2"},
        {"en0": "192.168.1.9", "bridge100": "192.168.64.1"},
        {"en8": "172.20.10.2", "en0": "10.20.3.4"},
        {"wlp2s0": "10.42.0.1", "enp0s31f6": "10.20.3.4", "wg0": "10.1.0.2"},
    ],
)
def test_a_hotspot_comes_first_then_wifi_then_a_dock_and_a_vpn_last(monkeypatch, best_first):
    assert offered(monkeypatch, dict(reversed(best_first.items()))) == list(best_first.values())


def test_a_hotspot_that_is_off_comes_last(monkeypatch):
    assert offered(monkeypatch, WINDOWS_HOTSPOT | WINDOWS_WIFI, off=["192.168.137.1"])[0] == "192.168.1.9"


@pytest.fixture
def answered(table, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Room4-Laptop")
    monkeypatch.setattr(addresses, "_full_name", lambda: "room4-laptop.school.example")

    def answered(name, lan=True):
        return create_app(table, lan=lan).test_client().get("/j", headers={"Host": f"{name}:8642"}).status_code == 200

    return answered


def test_this_computers_own_names_are_answered_while_devices_are_let_in(answered):
    for name in ("room4-laptop", "ROOM4-LAPTOP.local", "room4-laptop.local.", "room4-laptop.school.example"):
        assert answered(name) and not answered(name, lan=False)
    assert not any(map(answered, ["room4-laptop.other.example", "room4", "school.example", ""]))


@pytest.mark.parametrize(
    "typed", ["dice.school.example", " Dice.School.example. ", "http://dice.school.example:8642/j"]
)
def test_a_name_that_the_teacher_gives_is_kept_answered_and_offered_first(client, answered, typed):
    status = client.post("/api/network", json={"lan": True, "name": typed}).json
    assert status["join"][0]["url"] == "http://dice.school.example:80/j"
    assert answered("dice.school.example") and not answered("www.dice.school.example")
    assert client.post("/api/network", json={"name": None}).json["lan"]
    assert not answered("dice.school.example")


@pytest.mark.parametrize("typed", ["*.example", "two words", "10.20.3.4", "a" * 300, 7, ["a"]])
def test_what_is_no_name_is_refused_and_changes_nothing(client, typed):
    assert client.post("/api/network", json={"lan": True, "name": typed}).status_code == 400
    assert not client.get("/api/network").json["lan"]

"""The addresses and names by which other devices can reach this computer."""

import re
import socket
from enum import IntEnum
from functools import cache
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# An adapter's name is its description on Windows, and its interface elsewhere. A Mac laptop's Wi-Fi is en0.
WIFI = re.compile(r"wi-?fi|wireless|wlan|802\.11|^wl|^en0$", re.IGNORECASE)
VIRTUAL = re.compile(
    r"docker|veth|br-|virbr|vbox|virtual|vmnet|vmware|bridge|tun|tap|vpn|^wg|wireguard|tailscale|zerotier|^zt|ppp|ipsec",
    re.IGNORECASE,
)
WINDOWS_HOTSPOT = IPv4Address("192.168.137.1")
MAC_HOTSPOT = IPv4Address("192.168.2.1")  # on bridge100, which a virtual machine uses with other addresses
LINUX_HOTSPOT = IPv4Address("10.42.0.1")
IPHONE_HOTSPOT = IPv4Network("172.20.10.0/28")


class Link(IntEnum):
    """Kinds of connection, the likeliest to be the classroom's first."""

    HOTSPOT = 0
    WIFI = 1
    CABLE = 2
    VIRTUAL = 3


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the classroom's first."""
    found = [
        (not _is_active(address), _link(adapter.nice_name, address), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def is_own_name(name: str) -> bool:
    """`name` is in lower case. The full name comes last, because finding it may ask the network's DNS."""
    own = socket.gethostname().lower()
    short = own.partition(".")[0]
    return name in (own, short, f"{short}.local") or (name.startswith(f"{short}.") and name == _full_name())


@cache
def _full_name() -> str:
    return socket.getfqdn().lower()


def _link(adapter: str, address: IPv4Address) -> Link:
    if address in (WINDOWS_HOTSPOT, LINUX_HOTSPOT) or (address == MAC_HOTSPOT and adapter.startswith("bridge")):
        return Link.HOTSPOT
    if VIRTUAL.search(adapter):
        return Link.VIRTUAL
    if address in IPHONE_HOTSPOT:
        return Link.HOTSPOT
    return Link.WIFI if WIFI.search(adapter) else Link.CABLE


def _is_active(address: IPv4Address) -> bool:
    """Windows goes on listing the address of an adapter that is off, but will not bind to it."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.bind((str(address), 0))
        except OSError:
            return False
    return True

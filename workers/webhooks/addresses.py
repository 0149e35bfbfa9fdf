"""Which addresses a webhook may call. Nothing here touches the network."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from yarl import URL

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

_GLOBAL_UNICAST = ip_network("2000::/3")
# Some versions of Python take these for global. The last two carry an IPv4 address inside.
_NOT_PUBLIC = tuple(map(ip_network, ("192.0.0.0/24", "3fff::/20", "2001::/23", "2002::/16")))


def may_call(address: Address, scheme: str, networks: Networks) -> bool:
    """Whether an address is in the operator's networks, or is public and is called by HTTPS."""
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in each for each in networks) or (scheme == "https" and _is_public(address))


def fault_of(text: str, networks: Networks) -> str | None:
    """Returns why a URL can never be called, or None. A host's name is checked at each delivery."""
    try:
        url = URL(text)
        host = (url.raw_host or "").rstrip(".")
    except ValueError:
        return "Must be a URL, as in https://example.org/hook."
    if url.scheme not in ("http", "https") or not host or not text.isprintable() or " " in text:
        return "Must be a URL, as in https://example.org/hook."
    if url.user or url.password:
        return "Must not hold a user or a password. Check each delivery's signature instead."
    if known := _known_addresses(host):
        allowed = any(may_call(each, url.scheme, networks) for each in known)
    else:
        allowed = url.scheme == "https" or bool(networks)
    return None if allowed else "Must be a public address that starts with https://."


def _is_public(address: Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in each for each in _NOT_PUBLIC)
    return address.is_global and not special


def _known_addresses(host: str) -> list[Address]:
    """Returns what a host stands for, if that needs no lookup."""
    if host == "localhost" or host.endswith(".localhost"):
        return [ip_address("127.0.0.1"), ip_address("::1")]
    with suppress(ValueError):
        return [ip_address(host)]
    # The system also takes forms such as 127.1 and 0x7f000001.
    with suppress(OSError):
        return [ip_address(socket.inet_aton(host))]
    return []

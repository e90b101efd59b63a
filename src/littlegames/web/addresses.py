"""Where the server listens, and the addresses that reach it."""

import socket
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from littlegames.text.errors import blame

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "hyper-v")


class Addresses(NamedTuple):
    host: str  # as it was asked for
    here: str
    shared: bool = False
    network: str | None = None  # None if other devices cannot reach it


def listen(host: str, port: int) -> tuple[socket.socket, Addresses]:
    with blame(f"cannot listen on {host[:80]} port {port} (--host and --port choose others)"):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=both
        )
    # Connections inherit this. Without it a picture and its acknowledgement would be 40 ms apart.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound, port = listener.getsockname()[:2]
    if ip_address(bound).is_unspecified:
        local = _local_address()
        return listener, Addresses(host, _url("127.0.0.1", port), True, local and _url(local, port))
    shared, url = not ip_address(bound).is_loopback, _url(bound, port)
    return listener, Addresses(host, url, shared, url if shared else None)


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _local_address() -> str | None:
    """This machine's likeliest address on the local network, found without sending anything."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            if not (address := ip_address(ip)).is_loopback:
                virtual = adapter.nice_name.lower().startswith(VIRTUAL)
                ranked.append((address.is_link_local, virtual, not address.is_private, ip))
    return min(ranked)[-1] if ranked else None

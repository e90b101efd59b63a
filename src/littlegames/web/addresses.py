"""Where the server listens, and the addresses that reach it."""

import re
import socket
from ipaddress import IPv4Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from littlegames.support.errors import blame

WI_FI, WIRED, OTHER, VIRTUAL = "Wi-Fi", "Wired", "Another network", "VPN or virtual network"
BEST_FIRST = (WI_FI, WIRED, OTHER, VIRTUAL)
# By an adapter's name, which on Windows is a description. The first that matches decides.
KINDS = {
    VIRTUAL: r"^(br-|veth|vir|vm|vbox|u?tun|tap|wg|zt|ppp|ipsec|bridge|lx[cd]|cni|gpd|ham|csco)"
    r"|vpn|virtual|docker|tunnel|tailscale|zerotier|wireguard|wintun|nordlynx|anyconnect|warp",
    WI_FI: r"^wl|wi-?fi|wireless|802\.11",
    WIRED: r"^eth|^en[opsx]|ethernet|gbe",
}
OUR_FOLDERS = ("api", "css", "js")


class Route(NamedTuple):
    """One way for another device to reach the server."""

    url: str
    label: str


class Addresses(NamedTuple):
    host: str  # as it was asked for
    here: str
    shared: bool = False
    networks: tuple[Route, ...] = ()  # best first; none if other devices cannot reach it
    public: str | None = None  # as `public_url` gives it
    proxies: tuple[str, ...] = ()  # the proxies that are trusted to say who a visitor is

    @property
    def for_host(self) -> str:
        """The address that the host is told to open, which is the one that invites use.

        A browser keeps its seats under the address that it used. At any other address, the page
        could not lead the host from their own invite back to their table.
        """
        if self.public:
            return f"{self.public}/"
        return self.networks[0].url if self.networks else self.here


def listen(host: str, port: int) -> tuple[socket.socket, Addresses]:
    with blame(f"cannot listen on {host[:80]} port {port} (--host and --port choose others)"):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=both
        )
    # Connections inherit this. Without it a view and its acknowledgement would be 40 ms apart.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound, port = listener.getsockname()[:2]
    if ip_address(bound).is_unspecified:
        return listener, Addresses(host, _url("127.0.0.1", port), True, local_routes(port))
    shared, url = not ip_address(bound).is_loopback, _url(bound, port)
    return listener, Addresses(host, url, shared, (Route(url, "This network"),) if shared else ())


def with_mapped_forms(networks: tuple[str, ...]) -> list[str]:
    """Add each IPv4 network's IPv6 form. On `::`, 127.0.0.1 arrives as ::ffff:127.0.0.1."""
    ipv4 = [each for each in map(ip_network, networks) if each.version == 4]
    return [*networks, *(f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in ipv4)]


def public_url(typed: str) -> str:
    """An address as browsers will spell it, with no slash at its end. Raises `ValueError`."""
    url = urlsplit(typed.strip())
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError("it must be a whole address, such as https://example.org/games")
    if url.username is not None or url.query or url.fragment:
        raise ValueError("it cannot hold a user name, a ? or a #")
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    port = "" if url.port in (None, {"http": 80, "https": 443}[url.scheme]) else f":{url.port}"
    path = url.path.rstrip("/")
    if not re.fullmatch(r"[\w.:\[\]-]+(/[\w~-][\w.~-]*)*", host + path, re.ASCII):
        raise ValueError("its name and path can hold only letters, digits and - . _ ~")
    if path and path.split("/")[1] in OUR_FOLDERS:
        raise ValueError(f"its path cannot begin with one of ours: {', '.join(OUR_FOLDERS)}")
    return f"{url.scheme}://{host}{port}{path}"


def local_routes(port: int) -> tuple[Route, ...]:
    """This machine's addresses, likeliest first, found without sending anything."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := IPv4Address(ip.ip)).is_loopback:
                kind = _kind_of(adapter.nice_name, address, ip.network_prefix)
                at_home = ip.ip.startswith("192.168.")
                rank = (address.is_link_local, BEST_FIRST.index(kind), not at_home)
                ranked.append((rank, Route(_url(ip.ip, port), f"{kind} ({adapter.nice_name})")))
    return tuple(route for _, route in sorted(ranked))


def _kind_of(name: str, address: IPv4Address, prefix: int) -> str:
    # A network with no room for other devices is usually a tunnel.
    if prefix >= 31 and not address.is_global:
        return VIRTUAL
    return next((kind for kind in KINDS if re.search(KINDS[kind], name.lower())), OTHER)


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

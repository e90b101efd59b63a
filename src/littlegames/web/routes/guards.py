"""Checks on every request before any route sees it, and headers on every answer."""

import socket
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from littlegames.web.addresses import Addresses
from littlegames.web.limits import Allowance, Limits, RefusedError
from littlegames.web.printing import STYLE_HASH

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; "
    f"style-src 'self' '{STYLE_HASH}'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
FORWARDING = ("x-forwarded-for", "x-real-ip", "forwarded", "via")
SOCKETS = "/api/seats/"
ADDRESSES_REMEMBERED = 10_000
LONGEST_HOST = 300


class Guards:
    def __init__(self, app: ASGIApp, addresses: Addresses, limits: Limits) -> None:
        self._app, self._shared, self._limits = app, addresses.shared, limits
        self._names, self._origins = {"localhost", addresses.host.lower()}, set()
        if addresses.shared:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}
        public = urlsplit(addresses.public or "")
        if public.hostname:
            self._names.add(public.hostname)
            self._origins.add(f"{public.scheme}://{public.netloc}")
        self._prefix = public.path
        self._allowance = lru_cache(ADDRESSES_REMEMBERED)(
            lambda _: Allowance(limits.requests_a_second)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["path"].startswith(f"{self._prefix}/"):  # A proxy may have taken it off already.
            scope["path"] = scope["path"].removeprefix(self._prefix)
        api = scope["path"].startswith("/api/")
        # Ignore Range headers. Our files are small, and a bad range would be refused in plain text,
        # not JSON.
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"range"]

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    HEADERS | {"Cache-Control": "no-store" if api else "no-cache"}
                )
            await send(message)

        app = self._app
        try:
            self._check(scope, api)
            if self._prefix and scope["path"] == self._prefix:  # The page's links need the slash.
                app = RedirectResponse(f"{self._prefix}/")
        except RefusedError as error:
            app = JSONResponse({"error": str(error)}, error.status)
        return await app(scope, receive, send_guarded if scope["type"] == "http" else send)

    def _check(self, scope: Scope, api: bool) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not _is_ours(host, self._names, any_address=self._shared):
            raise RefusedError(
                "this server does not answer to that name (the request's Host); use the address "
                "that it printed when it started, or start it with --public-url",
                403,
            )
        origins = {f"http://{host}", f"https://{host}", *self._origins}
        if headers.get("origin", f"http://{host}").lower() not in origins:
            raise RefusedError("requests from another site (another Origin) are refused", 403)
        if api and not self._allowance(address_of(scope)).spend():
            most = self._limits.requests_a_second
            raise RefusedError(
                f"too many requests came from your address (the limit is {most} requests a "
                "second); wait a moment and try again",
                429,
            )
        if scope["type"] == "websocket" and not scope["path"].startswith(SOCKETS):
            raise RefusedError("there is no such socket", 404)


def address_of(scope: Scope) -> str:
    """The address that limits are counted against. With IPv6, it is a household's whole /64."""
    host = (scope.get("client") or ("unknown",))[0]
    with suppress(ValueError):
        address = IPv6Address(host)
        if address.is_loopback or address.ipv4_mapped:
            return str(address.ipv4_mapped or address)
        return str(ip_network((int(address), 64), strict=False))
    return str(host)[:LONGEST_HOST]


def is_direct(request: HTTPConnection) -> bool:
    """Whether a request comes from this machine itself, and not through a proxy on it."""
    if any(name in request.headers for name in FORWARDING):
        return False
    local = _is_ours(request.headers.get("host", ""), ["localhost"], any_address=True)
    with suppress(ValueError):
        return local and ip_address(address_of(request.scope)).is_loopback
    return False


def is_from_this_computer(request: HTTPConnection, addresses: Addresses) -> bool:
    """Whether a request comes from this machine, by loopback or by one of its networks."""
    own = {urlsplit(route.url).hostname for route in addresses.networks}
    is_forwarded = any(name in request.headers for name in FORWARDING)
    return is_direct(request) or (not is_forwarded and address_of(request.scope) in own)


def _is_ours(host: str, names: Collection[str], *, any_address: bool) -> bool:
    """Whether a Host header is one of our names, or an acceptable IP address.

    A stranger's site can point its own name here (DNS rebinding), but it cannot do that with a bare
    address.
    """
    if len(host) > LONGEST_HOST:
        return False
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or ip_address(name).is_loopback or any_address
    except ValueError:
        return False

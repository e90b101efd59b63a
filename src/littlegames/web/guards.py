"""Checks on every request before any route sees it, and headers on every answer."""

import socket
from collections.abc import Collection
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .limits import Allowance, Limits, RefusedError

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
ADDRESSES_REMEMBERED = 10_000


class Guards:
    def __init__(self, app: ASGIApp, host: str, shared: bool, limits: Limits) -> None:
        self._app, self._shared, self._limits = app, shared, limits
        machine = socket.gethostname().lower()
        self._names = {
            "localhost",
            host.lower(),
            *((machine, f"{machine}.local") if shared else ()),
        }
        self._allowance = lru_cache(ADDRESSES_REMEMBERED)(
            lambda _: Allowance(limits.requests_a_second)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        api = scope["path"].startswith("/api/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    HEADERS | {"Cache-Control": "no-store" if api else "no-cache"}
                )
            await send(message)

        try:
            self._check(Headers(scope=scope))
            if api and not self._allowance((scope.get("client") or ("",))[0]).spend():
                most = self._limits.requests_a_second
                raise RefusedError(f"slow down: the limit is {most} requests a second", 429)
            if scope["type"] == "websocket" and not api:
                raise RefusedError("there is no such socket", 404)
        except RefusedError as error:
            return await JSONResponse({"error": str(error)}, error.status)(
                scope, receive, send_guarded
            )
        return await self._app(scope, receive, send_guarded)

    def _check(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not _is_ours(host, self._names, any_address=self._shared):
            raise RefusedError(
                "this server does not go by that Host; use the address it printed", 403
            )
        if headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            raise RefusedError("requests from another Origin are refused", 403)


def _is_ours(host: str, names: Collection[str], *, any_address: bool) -> bool:
    """A stranger's site can point its own name here (DNS rebinding), but never a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or ip_address(name).is_loopback or any_address
    except ValueError:
        return False

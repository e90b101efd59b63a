"""Putting the server together, and running it."""

import asyncio
import mimetypes
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

import uvicorn
from fastapi import FastAPI, WebSocket
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from littlegames.mindreader import IllegalMoveError
from littlegames.support.errors import BadInputError

from .addresses import Addresses, with_mapped_forms
from .limits import LOG, Limits, RefusedError
from .routes import errors
from .routes.guards import SOCKETS, Guards
from .routes.ladder import LadderRoutes
from .routes.players import PlayerRoutes
from .routes.practice import PracticeRoutes
from .routes.requests import RequestReader
from .routes.seats import SeatRoutes
from .routes.sockets import Connection
from .routes.tools import ToolRoutes
from .storage.store import Store
from .tables.climbing import Climbing
from .tables.lobby import Lobby
from .tables.seating import Seating

SECONDS_BETWEEN_TIDYING = 300
LARGEST_FRAME = 65_536  # Past this, a message is not even read: the socket closes with code 1009.
# Windows may map these endings to other media types, and the browser would then refuse the files.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def make_app(store: Store, addresses: Addresses, limits: Limits) -> ASGIApp:
    lobby = Lobby(store, limits)
    site = _make_site(lobby, addresses)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # Sockets bypass FastAPI, whose layers would slow every move.
        if scope["type"] == "websocket":
            token = scope["path"].removeprefix(SOCKETS)
            await Connection(WebSocket(scope, receive, send), lobby).serve(token)
        else:
            await site(scope, receive, send)

    guarded: Any = Guards(app, addresses, limits)
    return cast(ASGIApp, ProxyHeadersMiddleware(guarded, with_mapped_forms(addresses.proxies)))


def serve(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=LARGEST_FRAME,
        ws_per_message_deflate=False,  # Compression takes more memory than a whole table does.
        proxy_headers=False,  # `make_app` handles them, for trusted proxies only.
        access_log=False,  # Paths hold seat tokens.
        log_level="warning",
        timeout_graceful_shutdown=2,
    )
    # While a worker thread is busy, each socket read or write can wait this long for the GIL.
    sys.setswitchinterval(0.0005)
    server = uvicorn.Server(config)
    # Uvicorn handles Ctrl-C and SIGTERM, but not a closed terminal. Under `nohup`, that must stay
    # ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)
    server.run([listener])


def _make_site(lobby: Lobby, addresses: Addresses) -> FastAPI:
    @asynccontextmanager
    async def lifespan(site: FastAPI) -> AsyncIterator[None]:
        await _tidy(lobby)
        tidying = asyncio.create_task(_keep_tidy(lobby))
        yield
        tidying.cancel()
        await _tidy(lobby)

    site, reader = FastAPI(lifespan=lifespan, openapi_url=None), RequestReader(lobby.limits)
    seating = Seating(lobby)
    site.include_router(ToolRoutes(reader, addresses).router)
    site.include_router(SeatRoutes(lobby, seating, reader, addresses).router)
    site.include_router(PlayerRoutes(lobby, reader).router)
    site.include_router(LadderRoutes(Climbing(lobby, seating), reader).router)
    site.include_router(PracticeRoutes(lobby.store, reader).router)
    for suffix, media_type in TYPES.items():
        mimetypes.add_type(media_type, suffix)
    site.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    for error in (RefusedError, BadInputError, IllegalMoveError, ClientDisconnect):
        site.add_exception_handler(error, errors.refuse)
    site.add_exception_handler(HTTPException, errors.refuse_route)
    site.add_exception_handler(Exception, errors.admit_fault)
    return site


async def _keep_tidy(lobby: Lobby) -> None:
    while True:
        await asyncio.sleep(min(SECONDS_BETWEEN_TIDYING, 3600 * lobby.limits.idle_hours))
        await _tidy(lobby)


async def _tidy(lobby: Lobby) -> None:
    try:
        await lobby.tidy()
    except Exception:
        LOG.exception("Idle and unrecorded tables could not be tidied away")

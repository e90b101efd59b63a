"""Putting the server together, and running it."""

import asyncio
import gc
import logging
import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from littlegames.text.errors import BadInputError

from .addresses import Addresses
from .guards import Guards
from .limits import Limits, RefusedError
from .lobby import Lobby
from .routes import Routes
from .store import Store

SECONDS_BETWEEN_TIDYING = 300
LARGEST_FRAME = 65_536  # Past this, a message is not even read: the socket closes with code 1009.


def make_app(store: Store, addresses: Addresses, limits: Limits) -> ASGIApp:
    lobby = Lobby(store, limits)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        chores = [asyncio.create_task(each) for each in (_keep_tidy(lobby), _keep_log_short(store))]
        yield
        for chore in chores:
            chore.cancel()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.include_router(Routes(lobby, addresses).router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text.
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    for error in (RefusedError, BadInputError, ClientDisconnect):
        app.add_exception_handler(error, _refuse)
    return Guards(app, addresses.host, addresses.shared, limits)


def serve(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=LARGEST_FRAME,
        ws_per_message_deflate=False,  # It costs more memory than a whole table.
        proxy_headers=False,
        access_log=False,  # Paths hold seat tokens.
        log_level="warning",
        timeout_graceful_shutdown=2,
    )
    config.load()
    # A full collection walks every table while moves wait, so it is left to the tidying.
    gc.freeze()
    gc.set_threshold(2_000, 3, 10**9)
    uvicorn.Server(config).run([listener])


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"error": str(error)}, getattr(error, "status", 400))


async def _keep_log_short(store: Store) -> None:
    while True:
        await asyncio.sleep(0.5)
        await asyncio.to_thread(store.checkpoint)


async def _keep_tidy(lobby: Lobby) -> None:
    while True:
        await asyncio.sleep(min(SECONDS_BETWEEN_TIDYING, 3600 * lobby.limits.idle_hours))
        try:
            lobby.tidy()
            gc.collect()
        except Exception:
            logging.getLogger("uvicorn.error").exception("Idle tables could not be closed")

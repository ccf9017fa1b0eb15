"""Serving HTTP on one socket, until told to stop."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn

from solo_desktop.server.connections import Connections
from solo_desktop.server.http.app import HttpApp
from solo_desktop.server.http.gate import Gate
from solo_desktop.server.http.listener import BACKLOG
from solo_desktop.store.database import Store

# Longer than clients keep an idle connection. If we closed it first, a request could be lost.
KEEP_ALIVE_SECONDS = 120
SHUTDOWN_SECONDS = 2


@asynccontextmanager
async def serving(listener: socket.socket, store: Store) -> AsyncIterator[HttpApp]:
    app = HttpApp(Connections(store), Gate(store, port=listener.getsockname()[1]))
    server = uvicorn.Server(_configuration(app))
    async with app.sdk.run():
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield app
        finally:
            await app.close()
            server.should_exit = True
            await running


def _configuration(app: HttpApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http="h11",
        ws="none",
        lifespan="off",
        interface="asgi3",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        backlog=BACKLOG,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )

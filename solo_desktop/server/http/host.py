"""Runs the HTTP server on its own thread and event loop, and restarts it when the settings change.

On the window's loop, an open dialog would hold up every agent. The SDK takes up to a second to
import, so that happens on this thread too, and only if the server is on.
"""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from solo_desktop.core.settings import Settings, load_settings
from solo_desktop.errors import SoloError
from solo_desktop.server.http.listener import listen, url_of
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

WATCH_SECONDS = 0.2
RETRY_SECONDS = 5


class HostState(NamedTuple):
    status: Literal["starting", "listening", "off", "failed"] = "starting"
    url: str = ""
    # Why it failed and what to do, as a sentence.
    problem: str = ""


class HttpHost:
    """`on_change` runs on the server's thread. A `port` given here overrides the setting."""

    def __init__(
        self,
        home: Home,
        on_change: Callable[[HostState], object] = lambda _: None,
        port: int | None = None,
    ) -> None:
        self.state = HostState()
        self._home = home
        self._on_change = on_change
        self._port = port
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="MCP over HTTP", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                # Clients with an open stream count as connected for as long as this store is open.
                with Store(self._home) as store:
                    self._serve_once(store)
            except SoloError as error:
                self._report(HostState("failed", problem=error.message))
                self._stopping.wait(RETRY_SECONDS)
            except Exception as error:
                logging.getLogger(__name__).exception("The HTTP server stopped")
                self._report(HostState("failed", problem=f"The server stopped: {error!r}"))
                self._stopping.wait(RETRY_SECONDS)

    def _serve_once(self, store: Store) -> None:
        while not self._stopping.is_set():
            settings = load_settings(store)
            if listener := self._listener_for(settings):
                with listener:
                    asyncio.run(self._serve_until_changed(store, settings, listener))
                return
            self._stopping.wait(WATCH_SECONDS)

    def _listener_for(self, settings: Settings) -> socket.socket | None:
        if not settings.server:
            self._report(HostState("off"))
            return None
        try:
            return listen(self._port_for(settings))
        except SoloError as error:
            self._report(HostState("failed", problem=error.message))
            return None

    async def _serve_until_changed(
        self, store: Store, settings: Settings, listener: socket.socket
    ) -> None:
        from solo_desktop.server.http.serving import serving
        from solo_desktop.server.listing import what_is_offered

        port = listener.getsockname()[1]
        if self._port == 0:
            # Clients are about to learn this port, so keep it if the server is switched off and on.
            self._port = port
        asked = self._port_for(settings)
        version = None
        async with serving(listener, store) as app:
            self._report(HostState("listening", url_of(port)))
            while (
                not self._stopping.is_set()
                and settings.server
                and self._port_for(settings) == asked
            ):
                await asyncio.sleep(WATCH_SECONDS)
                offered = what_is_offered(settings)
                with suppress(SoloError):  # Keep serving, so that each call can report the fault.
                    if (latest := store.version()) != version:
                        version, settings = latest, load_settings(store)
                if what_is_offered(settings) != offered:
                    await app.announce_tools()

    def _port_for(self, settings: Settings) -> int:
        return settings.port if self._port is None else self._port

    def _report(self, state: HostState) -> None:
        if state != self.state:
            self.state = state
            self._on_change(state)

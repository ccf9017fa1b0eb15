"""Telling when an HTTP client has gone, since no process of ours dies with it."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from solo_desktop.server.connections import Connections
from solo_desktop.server.peer import Line

# Long enough for a client to open its stream again after a hiccup.
GRACE_SECONDS = 4.0


class Lines:
    """A client has gone once its last standing stream has been closed for a few seconds."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._streams: Counter[Line] = Counter()
        self._leaving: dict[Line, asyncio.TimerHandle] = {}
        self._closed = False

    @contextmanager
    def streaming(self, line: Line) -> Iterator[None]:
        self.heard_from(line)
        self._streams[line] += 1
        self._connections.set_streaming(line, True)
        try:
            yield
        finally:
            self._streams -= Counter([line])
            if line not in self._streams and not self._closed:
                self._connections.set_streaming(line, False)
                loop = asyncio.get_running_loop()
                self._leaving[line] = loop.call_later(GRACE_SECONDS, self.end, line)

    def heard_from(self, line: Line) -> None:
        if timer := self._leaving.pop(line, None):
            timer.cancel()

    def end(self, line: Line) -> None:
        self.heard_from(line)
        self._connections.end(line)

    def close(self) -> None:
        """The server is stopping. Its clients are not, so their leases stand."""
        self._closed = True
        for line in list(self._leaving):
            self.heard_from(line)

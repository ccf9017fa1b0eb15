"""The standing GET streams of clients older than 2026-07-28, which bring them notices."""

import asyncio
from contextlib import suppress

from starlette.types import Receive, Send

from solo_desktop.server.replies import compact

KEEP_ALIVE_SECONDS = 15
_KEEP_ALIVE = b": alive\n\n"
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-cache")]


class NoticeStreams:
    def __init__(self) -> None:
        self._queues: set[asyncio.Queue[bytes]] = set()

    async def serve(self, receive: Receive, send: Send) -> None:
        """Returns when the client closes the stream, or `close` is called."""
        queue: asyncio.Queue[bytes] = asyncio.Queue()
        self._queues.add(queue)
        watching = asyncio.create_task(_end_on_disconnect(receive, queue))
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            event = _KEEP_ALIVE
            while event:
                await send({"type": "http.response.body", "body": event, "more_body": True})
                event = await _next_event(queue)
            await send({"type": "http.response.body", "body": b""})
        finally:
            watching.cancel()
            self._queues.remove(queue)

    def notify(self, method: str) -> None:
        self._put(f"data: {compact({'jsonrpc': '2.0', 'method': method})}\n\n".encode())

    def close(self) -> None:
        self._put(b"")

    def _put(self, event: bytes) -> None:
        for queue in self._queues:
            queue.put_nowait(event)


async def _next_event(queue: asyncio.Queue[bytes]) -> bytes:
    with suppress(TimeoutError):
        async with asyncio.timeout(KEEP_ALIVE_SECONDS):
            return await queue.get()
    return _KEEP_ALIVE


async def _end_on_disconnect(receive: Receive, queue: asyncio.Queue[bytes]) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    queue.put_nowait(b"")

"""The process's standard input and output, as the two streams that the SDK's server runs on.

The SDK's own helper switches to a worker thread three times in each call, which triples its time.
"""

import asyncio
import json
import math
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Self

import anyio
from mcp.shared.message import SessionMessage
from mcp_types import (
    JSONRPCError,
    JSONRPCMessage,
    JSONRPCNotification,
    JSONRPCRequest,
    JSONRPCResponse,
)

from solo_desktop.server.replies import compact
from solo_desktop.server.stdio.opening import Opening
from solo_desktop.server.stdio.streams import Streams
from solo_desktop.server.wire import BATCH_VERSION, Incoming, Unreadable, batch_answer

CHUNK_BYTES = 1 << 16
FLUSH_SECONDS = 2


@dataclass
class _ReplyLine:
    """What answers one line of input: a single reply, or all the replies to a batch."""

    is_batch: bool
    answers: list[bytes] = field(default_factory=list)


class Pipes:
    """Bytes go to `feed`. The SDK reads messages from `received`, and replies through `send`."""

    def __init__(self, write: Callable[[bytes], object], opening: Opening | None = None) -> None:
        self._write = write
        self._line = Incoming()
        self._unanswered: dict[str, _ReplyLine] = {}
        self._takes_batches = False
        self._queue, self.received = anyio.create_memory_object_stream[SessionMessage](math.inf)
        self.input_ended = False
        self._already_sent = opening.sent if opening else []
        if opening and opening.input:
            self.feed(opening.input)

    def feed(self, chunk: bytes) -> None:
        """Take the next bytes of input, or none at its end."""
        if self.input_ended:
            return
        *ended, rest = (chunk or b"\n").split(b"\n")
        for piece in ended:
            self._line.add(piece)
            line, self._line = self._line, Incoming()
            if not line.is_blank():
                self._receive(line)
        self._line.add(rest)
        self.input_ended = not chunk
        self._close_if_done()

    def awaits(self, request_id: object) -> bool:
        """Whether the client still waits for this reply.

        It is false as soon as a cancellation is read, even before the SDK has handled that.
        """
        return not self.input_ended and str(request_id) in self._unanswered

    def close(self) -> None:
        self.input_ended = True
        self._queue.close()

    async def send(self, item: SessionMessage, /) -> None:
        message = item.message
        data = message.model_dump_json(by_alias=True, exclude_unset=True).encode()
        if isinstance(message, JSONRPCResponse | JSONRPCError):
            reply = self._unanswered.pop(str(message.id), _ReplyLine(is_batch=False))
            if not self._was_sent(data):
                reply.answers.append(data)
            self._write_if_whole(reply)
            self._close_if_done()
        elif not self._was_sent(data):
            self._write(data + b"\n")

    async def aclose(self) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def _was_sent(self, data: bytes) -> bool:
        """Whether the opening has sent this notification, or a reply to the same request."""
        if not self._already_sent:
            return False
        message = json.loads(data)
        for sent in self._already_sent:
            if sent == message or (
                "method" not in message and sent.get("id", ...) == message["id"]
            ):
                self._already_sent.remove(sent)
                return True
        return False

    def _receive(self, line: Incoming) -> None:
        batch = line.batch() if self._takes_batches else []
        reply = _ReplyLine(is_batch=bool(batch))
        for each in batch or [line]:
            try:
                self._pass_on(each.message(), reply)
            except Unreadable as refusal:
                reply.answers.append(compact(refusal.answer).encode())
        self._write_if_whole(reply)

    def _pass_on(self, message: JSONRPCMessage, reply: _ReplyLine) -> None:
        match message:
            case JSONRPCRequest() if message.method != "subscriptions/listen":
                self._unanswered[str(message.id)] = reply
                if message.method == "initialize":
                    version = (message.params or {}).get("protocolVersion")
                    self._takes_batches = version == BATCH_VERSION
            case JSONRPCNotification(method="notifications/cancelled", params={"requestId": which}):
                if cancelled := self._unanswered.pop(str(which), None):
                    self._write_if_whole(cancelled)
        self._queue.send_nowait(SessionMessage(message))

    def _write_if_whole(self, reply: _ReplyLine) -> None:
        if reply.answers and not any(each is reply for each in self._unanswered.values()):
            answers, reply.answers = reply.answers, []
            self._write((batch_answer(answers) if reply.is_batch else answers[0]) + b"\n")

    def _close_if_done(self) -> None:
        # The SDK drops unfinished calls when its input closes, so a script that pipes in its
        # requests would lose the replies. The input therefore stays open until all are answered.
        if self.input_ended and not self._unanswered:
            self._queue.close()


@asynccontextmanager
async def open_pipes(streams: Streams, opening: Opening) -> AsyncIterator[Pipes]:
    if sys.platform != "win32" and streams.are_pipes:
        async with _watched_by_the_loop(streams, opening) as pipes:
            yield pipes
    else:
        yield _read_by_a_thread(streams, opening)


class _Output(asyncio.Protocol):
    def __init__(self) -> None:
        self.closed = asyncio.Event()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


@asynccontextmanager
async def _watched_by_the_loop(streams: Streams, opening: Opening) -> AsyncIterator[Pipes]:
    loop, (source, sink) = asyncio.get_running_loop(), streams
    transport, output = await loop.connect_write_pipe(_Output, os.fdopen(sink, "wb", 0))
    pipes = Pipes(transport.write, opening)

    def read() -> None:
        if not (chunk := _read(source)):
            loop.remove_reader(source)
        pipes.feed(chunk)

    loop.add_reader(source, read)
    try:
        yield pipes
    finally:
        loop.remove_reader(source)
        transport.close()
        with anyio.move_on_after(FLUSH_SECONDS):
            await output.closed.wait()


def _read_by_a_thread(streams: Streams, opening: Opening) -> Pipes:
    """For Windows, files and terminals, which an event loop cannot watch."""
    loop = asyncio.get_running_loop()

    def read() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            while chunk := _read(streams.source):
                loop.call_soon_threadsafe(pipes.feed, chunk)
            loop.call_soon_threadsafe(pipes.feed, b"")

    pipes = Pipes(streams.write, opening)
    threading.Thread(target=read, name="stdin", daemon=True).start()
    return pipes


def _read(source: int) -> bytes:
    try:
        return os.read(source, CHUNK_BYTES)
    except OSError:
        return b""

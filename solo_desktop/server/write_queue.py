"""Waiting for the database's write lock without holding up the event loop.

Tool calls run on the loop, because most take less time than a hop to a thread would. So none may
sleep on the lock. A write that finds it taken fails before it has changed anything, and is tried
again from here, while the loop serves everyone else.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from solo_desktop.core.sessions.connection import Connection
from solo_desktop.store.database import (
    OPTIONAL_WRITE_PATIENCE_SECONDS,
    WRITE_PATIENCE_SECONDS,
    LockBusyError,
    Store,
)
from solo_desktop.store.holders import holders_of

RETRY_SECONDS = 0.004

T = TypeVar("T")


class WriteQueue:
    """Runs a process's writes in the order they arrived."""

    def __init__(self, store: Store) -> None:
        store.write_patience = 0
        self._home = store.home
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], Awaitable[T]]) -> T:
        with suppress(TimeoutError):
            async with asyncio.timeout(WRITE_PATIENCE_SECONDS), self._turn:
                while True:
                    with suppress(LockBusyError):
                        return await work()
                    await asyncio.sleep(RETRY_SECONDS)
        holders = await asyncio.to_thread(holders_of, self._home.write_lock)
        raise LockBusyError(WRITE_PATIENCE_SECONDS, holders)

    async def write(self, connection: Connection, work: Callable[[], Awaitable[T]]) -> T:
        with connection.write_waiting():
            return await self.run(work)

    async def read(self, connection: Connection, work: Callable[[], Awaitable[T]]) -> T:
        """A read waits for nobody else's writes, and only a moment for its own connection's.

        That moment lets a script send a write and a read together, and read what it wrote.
        """
        if connection.has_waiting_writes:
            with suppress(TimeoutError):
                async with asyncio.timeout(OPTIONAL_WRITE_PATIENCE_SECONDS), self._turn:
                    return await work()
        return await work()

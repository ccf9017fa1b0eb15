"""Writes that arrive together share one commit, which is the dearest part of a small write."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from solo_desktop.store.database import Store

# Other processes wait for the write lock meanwhile, so no further write joins after this long.
JOINING_SECONDS = 0.02
# From its socket, a request takes this many turns of the loop to get here. Idle turns cost little.
_TURNS_TO_ARRIVE = 3

T = TypeVar("T")


class _Write(NamedTuple):
    caller: object
    work: Callable[[], Any]
    done: asyncio.Future[Any]


class SharedCommits:
    """A write waits only for requests that the server has already received."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: deque[_Write] = deque()

    async def run(self, caller: object, work: Callable[[], T]) -> T:
        """The result of `work`, once its writes are on the disk.

        `work` returns its refusals. What it raises fails the commit for all who share it.
        """
        if not self._waiting:
            self._commit_after(_TURNS_TO_ARRIVE)
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(caller, work, done))
        return await done

    def finish(self, caller: object = None) -> None:
        """Commit what that caller, or else anyone, has waiting, so that nothing overtakes it."""
        while any(caller in (None, each.caller) for each in self._waiting):
            self._commit()

    def _commit_after(self, turns: int) -> None:
        later = partial(self._commit_after, turns - 1) if turns else self._commit
        asyncio.get_running_loop().call_soon(later)

    def _commit(self) -> None:
        if not self._waiting:
            return
        results: dict[asyncio.Future[Any], object] = {}
        try:
            with self._store.write():
                deadline = time.monotonic() + JOINING_SECONDS
                while self._waiting and (not results or time.monotonic() < deadline):
                    _, work, done = self._waiting[0]
                    if not done.cancelled():
                        results[done] = work()
                    self._waiting.popleft()
        except Exception as error:
            # Those still waiting would only wait as long again, to meet the same fault.
            for done in (*results, *(each.done for each in self._waiting)):
                if not done.cancelled():
                    done.set_exception(error)
            self._waiting.clear()
            return
        for done, result in results.items():
            done.set_result(result)
        if self._waiting:
            self._commit_after(0)

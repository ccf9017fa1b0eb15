"""One tool call, from its name and raw arguments to its result."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

from solo_desktop.core.inbox.messages import MAIL_BYTES, waiting_mail
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import load_settings
from solo_desktop.core.work.workplaces import uncompared_workplaces
from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import Args
from solo_desktop.server.declaration import NotYet, Reply, Tool
from solo_desktop.server.listing import require_on, tool_named
from solo_desktop.server.replies import ToolResult, failure, success
from solo_desktop.server.tools.call import run_tool
from solo_desktop.server.write_queue import WriteQueue
from solo_desktop.store.database import LockBusyError, Store

POLL_SECONDS = 0.02
# A waiting call is also tried this often when nothing was written, because a lease can run out, or
# its holder die, without a write. Each try keeps the waiting caller's own leases alive too.
RETRY_SECONDS = 0.5

_SHOW_MERGES = ("todo_next", "session_context")
_MOST_COMPARED = 5

HasLeft = Callable[[], Awaitable[bool]]


async def call_tool(
    queue: WriteQueue,
    connection: Connection,
    name: str,
    sent: Mapping[str, object],
    has_left: HasLeft,
) -> ToolResult:
    try:
        try:
            tool = tool_named(name)
            require_on(load_settings(connection.store), tool.group)
            args = tool.arguments.read_fields(sent)
        except SoloError as error:
            agent = sent.get("agent")
            connection.call_in_passing(agent if isinstance(agent, str) else None)
            return _with_mail(connection, failure(error))
        return await _run(queue, connection, tool, args, has_left)
    except SoloError as error:
        return failure(error)
    except Exception as error:
        logging.getLogger(__name__).exception("The tool %r failed", name)
        return failure(_our_fault(error))


async def _run(
    queue: WriteQueue, connection: Connection, tool: Tool, args: Args, has_left: HasLeft
) -> ToolResult:
    """Try the tool, and again while it answers `NotYet`.

    The wait ends at its deadline, when the caller leaves, or when the person has a message for it.
    """
    store, handler = connection.store, partial(run_tool, connection, tool, args)
    in_turn = partial(queue.read if tool.effect == "reads" else queue.write, connection)

    async def first_try() -> ToolResult | NotYet:
        return _attempt(connection, handler, is_last=False)

    async def retry(pending: NotYet) -> ToolResult | NotYet:
        if await has_left():
            return success(pending.reply)
        require_on(load_settings(store), tool.group)
        is_last = time.monotonic() >= deadline or _has_messages(connection, args)
        return _attempt(connection, pending.retry or handler, is_last=is_last)

    if tool.name in _SHOW_MERGES or args.get("unmerged"):
        await _look_for_merges(connection)
    result = await in_turn(first_try)
    if not isinstance(result, NotYet):
        return result
    deadline = time.monotonic() + result.seconds
    while True:
        version = store.version()
        result = await in_turn(partial(retry, result))
        if not isinstance(result, NotYet):
            return result
        await _until_changed(store, version, min(deadline, time.monotonic() + RETRY_SECONDS))


async def _look_for_merges(connection: Connection) -> None:
    """Work may have been merged by hand while no runner was there to notice."""
    with suppress(SoloError):
        scope = connection.peek()
        if uncompared_workplaces(scope):
            from solo_desktop.workers.reading import compare_with_target

            await asyncio.to_thread(compare_with_target, scope, _MOST_COMPARED)


def _attempt(
    connection: Connection, step: Callable[[], Reply | NotYet], *, is_last: bool
) -> ToolResult | NotYet:
    """Nothing here may be awaited.

    Subagents share a connection, and `take_mail` gives that of whoever called last.
    """
    try:
        reply = step()
    except LockBusyError:
        raise  # The queue tries again.
    except SoloError as error:
        return _with_mail(connection, failure(error))
    if isinstance(reply, NotYet):
        if reply.seconds and not is_last:
            return reply
        reply = reply.reply
    return _with_mail(connection, success(reply))


def _with_mail(connection: Connection, result: ToolResult) -> ToolResult:
    if result.has_room_for(MAIL_BYTES):
        return result.with_mail(connection.take_mail())
    return result


def _has_messages(connection: Connection, args: Args) -> bool:
    with connection.call(writing=False, **args.pick("agent", "project_id")) as scope:
        return waiting_mail(scope).has_messages


async def _until_changed(store: Store, version: int, deadline: float) -> None:
    await asyncio.sleep(POLL_SECONDS)
    while store.version() == version and time.monotonic() < deadline:
        await asyncio.sleep(POLL_SECONDS)


def _our_fault(error: Exception) -> SoloError:
    return SoloError(
        "storage",
        "Solo Desktop met a fault of its own, and nothing was changed. Try another way, and tell "
        "the person: the details are in the server's log.",
        fault=type(error).__name__,
    )

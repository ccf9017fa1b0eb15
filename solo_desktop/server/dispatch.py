"""One tool call, from its name and raw arguments to its outcome.

Handlers run on the event loop: they take less time than a visit to a thread would.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from solo_desktop.core.inbox.messages import MESSAGES_BYTES, unseen_messages
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.core.settings import load_settings
from solo_desktop.errors import SoloError
from solo_desktop.server.arguments import Args
from solo_desktop.server.declaration import NotYet, Reply, Tool
from solo_desktop.server.listing import require_on, tool_named
from solo_desktop.server.replies import Outcome, failure, success
from solo_desktop.server.tools.call import run_tool

POLL_SECONDS = 0.02
# A lease that runs out, or a holder that dies, changes nothing in the file. A try also keeps the
# waiting caller's own leases alive.
RETRY_SECONDS = 0.5

HasLeft = Callable[[], Awaitable[bool]]
Step = Callable[[], Reply | NotYet]


async def call_tool(
    connection: Connection,
    name: str,
    sent: Mapping[str, object],
    has_left: HasLeft,
) -> Outcome:
    try:
        tool, args = _understood(connection, name, sent)
    except Exception as error:
        return _refused(connection, name, error)

    tried = _try(connection, name, partial(run_tool, connection, tool, args))
    if isinstance(tried, NotYet):
        return await _waited_for(connection, tool, args, tried, has_left)
    return tried


def _try(connection: Connection, name: str, step: Step) -> Outcome | NotYet:
    """Messages are taken at once: after a wait, the latest call could be another subagent's."""
    try:
        reply = step()
        if isinstance(reply, NotYet) and reply.seconds:
            return reply
        outcome = success(reply.reply if isinstance(reply, NotYet) else reply)
    except Exception as error:
        return _refused(connection, name, error)
    return _with_messages(connection, outcome)


def _refused(connection: Connection, name: str, error: Exception) -> Outcome:
    outcome = _failure(name, error)
    return _with_messages(connection, outcome) if isinstance(error, SoloError) else outcome


def _failure(name: str, error: Exception) -> Outcome:
    if isinstance(error, SoloError):
        return failure(error)
    logging.getLogger(__name__).error("The tool %r failed", name, exc_info=error)
    return failure(_our_fault(error))


def _with_messages(connection: Connection, outcome: Outcome) -> Outcome:
    if outcome.has_room_for(MESSAGES_BYTES):
        return outcome.with_messages(connection.take_messages())
    return outcome


def _understood(connection: Connection, name: str, sent: Mapping[str, object]) -> tuple[Tool, Args]:
    try:
        tool = tool_named(name)
        require_on(load_settings(connection.store), tool.group)
        return tool, tool.arguments.read_fields(sent)
    except SoloError:
        agent = sent.get("agent")
        connection.call_in_passing(agent if isinstance(agent, str) else None)
        raise


async def _waited_for(
    connection: Connection,
    tool: Tool,
    args: Args,
    pending: NotYet,
    has_left: HasLeft,
) -> Outcome:
    """Try again until the deadline, or until the person has something to say to the caller."""
    store, deadline = connection.store, time.monotonic() + pending.seconds

    def step() -> Reply | NotYet:
        require_on(load_settings(store), tool.group)
        is_last = time.monotonic() >= deadline or _has_messages(connection, args)
        reply = (pending.retry or partial(run_tool, connection, tool, args))()
        return reply.reply if is_last and isinstance(reply, NotYet) else reply

    try:
        while not await has_left():
            version, tried = store.version(), _try(connection, tool.name, step)
            if not isinstance(tried, NotYet):
                return tried
            pending, due = tried, min(deadline, time.monotonic() + RETRY_SECONDS)
            await asyncio.sleep(POLL_SECONDS)
            while store.version() == version and time.monotonic() < due:
                await asyncio.sleep(POLL_SECONDS)
    except Exception as error:
        return _failure(tool.name, error)
    return success(pending.reply)


def _has_messages(connection: Connection, args: Args) -> bool:
    with connection.call(writing=False, **args.pick("agent", "project_id")) as scope:
        return "todos" in scope.groups and bool(unseen_messages(scope))


def _our_fault(error: Exception) -> SoloError:
    return SoloError(
        "storage",
        "Solo Desktop met a fault of its own, and nothing was changed. Try another way, and tell "
        "the person: the details are in the server's log.",
        fault=type(error).__name__,
    )

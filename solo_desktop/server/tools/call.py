"""Running a tool's handler in a transaction, and the `Call` that it is given."""

from collections.abc import Callable
from typing import NamedTuple

from solo_desktop.core.inbox.messages import MAIL_BYTES, waiting_mail
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.server.arguments import Args
from solo_desktop.server.declaration import AfterCommit, NotYet, Reply, Tool
from solo_desktop.server.replies import REPLY_BYTES

# These choose the caller's project or session, so their handlers take the `Connection`.
_TAKE_CONNECTION = ("list_projects", "select_project", "create_project", "identify_session")
# Room for the keys that tell how to get the next page, such as `next_offset`.
_PAGING_BYTES = 300


class Call(NamedTuple):
    scope: Scope
    connection: Connection

    @property
    def room(self) -> int:
        """The bytes that a reply may fill, leaving space for any messages from the person."""
        for_mail = MAIL_BYTES if any(waiting_mail(self.scope)) else 0
        return REPLY_BYTES - _PAGING_BYTES - for_mail

    def again(
        self, step: Callable[["Call"], Reply | NotYet], args: Args, *, writing: bool
    ) -> Callable[[], Reply | NotYet]:
        """A function for `NotYet.retry`, which runs `step` as a new call by the same caller."""
        return lambda: _run(self.connection, step, args, writing=writing)


def run_tool(connection: Connection, tool: Tool, args: Args) -> Reply | NotYet:
    if tool.name in _TAKE_CONNECTION:
        try:
            return _finished(tool.handler(connection, args))
        finally:
            connection.call_in_passing(args["agent"])
    writing = tool.effect != "reads"
    return _run(connection, lambda call: tool.handler(call, args), args, writing=writing)


def _run(
    connection: Connection,
    step: Callable[[Call], Reply | NotYet | AfterCommit],
    args: Args,
    *,
    writing: bool,
) -> Reply | NotYet:
    with connection.call(
        writing=writing, agent=args["agent"], project_id=args["project_id"]
    ) as scope:
        result = step(Call(scope, connection))
    return _finished(result)


def _finished(result: Reply | NotYet | AfterCommit) -> Reply | NotYet:
    return result.reply() if isinstance(result, AfterCommit) else result

"""What a tool's handler is given."""

from collections.abc import Callable
from typing import NamedTuple

from solo_desktop.core.inbox.messages import MESSAGES_BYTES, unseen_messages
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.server.arguments import Args
from solo_desktop.server.declaration import NotYet, Reply, Tool
from solo_desktop.server.replies import REPLY_BYTES

# These are how a caller outside any project gets into one.
_NEED_NO_PROJECT = ("list_projects", "select_project", "create_project")
# For the keys that say how to go on.
_PAGING_BYTES = 300


class Call(NamedTuple):
    scope: Scope
    connection: Connection

    @property
    def room(self) -> int:
        """The bytes that a reply may fill, leaving space for messages that will ride on it."""
        return REPLY_BYTES - _PAGING_BYTES - MESSAGES_BYTES * bool(unseen_messages(self.scope))

    def again(
        self, step: Callable[["Call"], Reply | NotYet], args: Args, *, writing: bool
    ) -> Callable[[], Reply | NotYet]:
        """`step` as a later call of the same caller, for `NotYet.retry`."""
        return lambda: _run(self.connection, step, args, writing=writing)


def run_tool(connection: Connection, tool: Tool, args: Args) -> Reply | NotYet:
    if tool.name in _NEED_NO_PROJECT:
        try:
            return tool.handler(connection, args)
        finally:
            connection.call_in_passing(args["agent"])
    writing = tool.effect != "reads"
    return _run(connection, lambda call: tool.handler(call, args), args, writing=writing)


def _run(
    connection: Connection, step: Callable[[Call], Reply | NotYet], args: Args, *, writing: bool
) -> Reply | NotYet:
    with connection.call(
        writing=writing, agent=args["agent"], project_id=args["project_id"]
    ) as scope:
        return step(Call(scope, connection))

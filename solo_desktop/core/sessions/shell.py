"""How the command line and hooks reach a folder's project."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solo_desktop.core.projects.folders import locate
from solo_desktop.core.projects.registry import project_at, project_for
from solo_desktop.core.scope import GROUPS, UNREGISTERED, Scope
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.store.database import Store

SESSION_VARIABLE = "SOLO_SESSION_ID"


def conversation_key(sent: str | None = None) -> str | None:
    """Our terminal's session, else the id that the client `sent`, else Claude Code's variable."""
    key = os.environ.get(SESSION_VARIABLE) or sent or os.environ.get("CLAUDE_CODE_SESSION_ID")
    return key or None


def shell_caller() -> Caller | None:
    """The agent whose shell this is, where its client names the conversation."""
    thread = os.environ.get("CODEX_THREAD_ID")
    key = conversation_key(thread)
    return Caller("codex" if thread else "claude", key=key) if key else None


@contextmanager
def command_scope(store: Store, folder: str | Path | None, *, writing: bool) -> Iterator[Scope]:
    """One transaction, as the person. A write registers the folder.

    A command run from an agent's shell acts as that agent, so that the command line is no way
    around reviews and questions.
    """
    folder = folder or Path.cwd()
    if caller := shell_caller():
        connection = Connection(store, caller, folder=folder)
        if not connection.needs_selection:
            with connection.call(writing=writing) as scope:
                yield scope._replace(groups=GROUPS)
            return
    with store.write() if writing else store.read():
        project = (project_for if writing else project_at)(store, locate(folder))
        yield Scope(store, project.id if project else UNREGISTERED)

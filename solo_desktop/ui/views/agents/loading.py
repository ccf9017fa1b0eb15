"""What the Agents view shows, read in one go off the window's thread."""

from pathlib import Path
from typing import NamedTuple

from solo_desktop.agents.launch import AGENT_TITLES, agent_of
from solo_desktop.core.context.block import context_block
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.attachments import attached_scratchpads
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.core.scratchpads.notes import state_notes
from solo_desktop.core.sessions.lifecycle import Session, list_sessions
from solo_desktop.core.sessions.links import SessionLink, session_links
from solo_desktop.core.sessions.resuming import session_scope
from solo_desktop.core.todos.listing import TodoFilter, claimed_todos, list_todos
from solo_desktop.core.todos.model import TodoRow

MOST_TODOS = 30


class SessionRow(NamedTuple):
    session: Session
    # The todos that it has claimed, including those that are now stalled or abandoned.
    holds: list[TodoRow]

    @property
    def summary(self) -> str:
        session = self.session
        agent = agent_of(session.client)
        client = AGENT_TITLES[agent] if agent else session.client
        return " · ".join(filter(None, (client, Path(session.worktree).name, session.branch)))

    @property
    def holding(self) -> str:
        if not self.holds:
            return ""
        first, more = self.holds[0], len(self.holds) - 1
        return " ".join(filter(None, (f"#{first.id}", first.trouble, f"+{more}" if more else "")))


class SessionDetails(NamedTuple):
    session: Session
    todos: Listed[TodoRow]
    scratchpads: list[ScratchpadRow]
    links: list[SessionLink]
    state: Scratchpad | None
    block: str


def load_rows(scope: Scope) -> list[SessionRow]:
    with scope.read():
        holds: dict[int, list[TodoRow]] = {}
        for todo in claimed_todos(scope):
            if lease := todo.claim.of_agent:
                holds.setdefault(lease.session_id, []).append(todo)
        return [SessionRow(each, holds.get(each.id, [])) for each in list_sessions(scope)]


def load_details(scope: Scope, row: SessionRow) -> SessionDetails:
    session = row.session
    with scope.read():
        assigned = list_todos(scope, TodoFilter(assignee=session.id), limit=MOST_TODOS)
        listed = {todo.id for todo in assigned.items}
        only_held = [todo for todo in row.holds if todo.id not in listed]
        states = state_notes(scope, session.id)
        return SessionDetails(
            session,
            Listed([*only_held, *assigned.items], assigned.total + len(only_held)),
            attached_scratchpads(scope, session.id),
            session_links(scope, session.id),
            get_scratchpad(scope, states[0].id) if states else None,
            context_block(session_scope(scope, session.id)),
        )

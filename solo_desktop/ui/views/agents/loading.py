"""What the Agents view shows, read in one go off the window's thread."""

from typing import NamedTuple

from solo_desktop.core.context.block import context_block
from solo_desktop.core.limits import Listed
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.attachments import attached_scratchpads
from solo_desktop.core.scratchpads.loading import get_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.core.scratchpads.notes import state_notes
from solo_desktop.core.sessions.lifecycle import Session
from solo_desktop.core.sessions.links import SessionLink, session_links
from solo_desktop.core.sessions.resuming import session_scope
from solo_desktop.core.sessions.roster import RosterEntry
from solo_desktop.core.todos.listing import TodoFilter, list_todos
from solo_desktop.core.todos.model import TodoRow

MOST_TODOS = 30


class SessionDetails(NamedTuple):
    session: Session
    todos: Listed[TodoRow]
    scratchpads: list[ScratchpadRow]
    links: list[SessionLink]
    state: Scratchpad | None
    block: str


def load_details(scope: Scope, row: RosterEntry) -> SessionDetails:
    session = row.session
    with scope.read():
        assigned = list_todos(scope, TodoFilter(assignee=session.id), limit=MOST_TODOS)
        listed = {todo.id for todo in assigned.items}
        only_held = [todo for todo in row.todos if todo.id not in listed]
        states = state_notes(scope, session.id)
        return SessionDetails(
            session,
            Listed([*only_held, *assigned.items], assigned.total + len(only_held)),
            attached_scratchpads(scope, session.id),
            session_links(scope, session.id),
            get_scratchpad(scope, states[0].id) if states else None,
            context_block(session_scope(scope, session.id)),
        )

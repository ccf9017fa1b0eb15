"""Seeing a project as a session does, and carrying a session on in another."""

from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.attachments import attach, attached_scratchpads
from solo_desktop.core.scratchpads.notes import hand_over_state, state_notes
from solo_desktop.core.sessions.check_in import Caller, known_actor
from solo_desktop.core.sessions.lifecycle import actor_of, get_session
from solo_desktop.core.sessions.links import link_session, session_links
from solo_desktop.core.settings import load_settings
from solo_desktop.core.todos.listing import TodoFilter, todo_ids
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.saving import save_todo


def session_scope(scope: Scope, session_id: int) -> Scope:
    """The project as that session sees it, such as to show the person its context block."""
    actor = known_actor(scope, Caller(key=get_session(scope, session_id).key), "")
    return scope._replace(actor=actor, groups=load_settings(scope.store).groups)


def resume_session(scope: Scope, old_id: int, new_id: int) -> None:
    """Carry over links, scratchpads, state and unfinished assignments. Leases are taken afresh."""
    scope.require_person("resume a session")
    with scope.write() as db:
        old, new = get_session(scope, old_id), get_session(scope, new_id)
        for link in session_links(scope, old.id):
            link_session(scope, new.id, link.target, link.title)
        for pad in attached_scratchpads(scope, old.id):
            attach(scope, pad.id, new.id)
        for todo_id in todo_ids(scope, TodoFilter(completed=False, assignee=old.id)):
            todo = load_todo(scope, todo_id)
            assignees = tuple(new.id if each == old.id else each for each in todo.assignee_ids)
            save_todo(scope, db, todo, replace(todo, assignee_ids=assignees))
        for note in state_notes(scope, old.id):
            agent = db.value("SELECT agent FROM actors WHERE id = ?", (note.state_of,))
            hand_over_state(scope, db, note.id, actor_of(db, new, agent))

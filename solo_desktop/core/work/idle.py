"""Workers that are running, but will do nothing more until the person speaks."""

from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.states import SessionState, state_of
from solo_desktop.core.sessions.waking import ask_to_wake
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.loading import load_todo
from solo_desktop.core.todos.model import TodoRow


def idle_state(scope: Scope, todo: TodoRow) -> SessionState | None:
    """Its worker's state, if that ended a turn with the todo unfinished or sits at a prompt."""
    lease = todo.agents_lease
    if todo.stage != "working" or todo.is_blocked or lease is None:
        return None
    state = state_of(scope, lease.session_id)
    is_idle = state.activity == "idle" and not state.is_waking
    return state if is_idle or state.activity == "needs_input" else None


def reply_to_worker(scope: Scope, todo_id: int, text: str = "") -> None:
    """Have it carry on. One that cannot be woken is started again by the runner."""
    scope.require_person("wake a worker")
    with scope.write():
        if text.strip():
            add_comment(scope, todo_id, text)
        if state := idle_state(scope, load_todo(scope, todo_id)):
            ask_to_wake(scope, state.session_id)

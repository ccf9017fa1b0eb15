"""When an idle agent should be made to start a turn. `agents` knows how, for each client."""

from solo_desktop.core.inbox.messages import waiting_mail
from solo_desktop.core.scope import Scope
from solo_desktop.core.sessions.resuming import session_scope
from solo_desktop.core.sessions.states import save_state, state_of, stored_state
from solo_desktop.core.settings import load_settings

# These hold no stored text. The turn's own prompt hook hands over the messages.
_FOR_MESSAGES = "The person has left you a message in Solo Desktop. Read it, and act on it."
_FOR_WORK = "Your todo in Solo Desktop needs you again. Call the solo tool todo_next to see why."


def ask_to_wake(scope: Scope, session_id: int) -> bool:
    """Have an idle agent call todo_next. False if it is not idle, or cannot be woken.

    The person's messages wake an agent without this.
    """
    with scope.write() as db:
        state = state_of(scope, session_id)
        if state.activity != "idle" or state.wake in ("tried", "restart"):
            return False
        can_wake, stored = state.wake != "unable", stored_state(db, session_id)
        save_state(scope, stored._replace(wake="wanted" if can_wake else "restart"))
        return can_wake


def take_wake_prompt(scope: Scope, session_id: int) -> str:
    """The prompt to wake it with, or nothing. It is given once for each idle spell.

    If that cannot be recorded, this raises: waking it again and again would spend tokens.
    """
    if not _prompt_due(scope, session_id):
        return ""
    with scope.store.optional_write() as db:
        if prompt := _prompt_due(scope, session_id):
            save_state(scope, stored_state(db, session_id)._replace(wake="tried"))
        return prompt


def _prompt_due(scope: Scope, session_id: int) -> str:
    with scope.read():
        state = state_of(scope, session_id)
        if state.activity != "idle" or state.wake not in ("", "wanted"):
            return ""
        if not load_settings(scope.store).server:
            return ""
        if waiting_mail(session_scope(scope, session_id)).has_messages:
            return _FOR_MESSAGES
        return _FOR_WORK if state.wake == "wanted" else ""

import pytest

from solo_desktop.core.history.watching import Watcher
from solo_desktop.core.sessions.lifecycle import clear_sessions, end_session, start_session
from solo_desktop.core.sessions.states import (
    STARTING_SECONDS,
    SessionState,
    begin_run,
    clear_bell,
    record_bell,
    save_state,
    state_of,
)
from solo_desktop.core.sessions.waking import ask_to_wake, take_wake_prompt
from solo_desktop.core.todos.listing import list_todos


@pytest.fixture
def session(person):
    session = start_session(person, client="mine")
    begin_run(person, session.id, expects_hooks=False)
    return session


def test_an_agent_that_stays_silent_at_its_start_needs_the_person(person, session, clock):
    begin_run(person, session.id, expects_hooks=True)
    watcher = Watcher(person.store)
    assert state_of(person, session.id).activity == "starting"
    clock.advance(STARTING_SECONDS)
    assert watcher.poll() is not None
    assert state_of(person, session.id).activity == "needs_input"
    assert "trust" in state_of(person, session.id).last_words


def test_a_tool_call_shows_that_an_agent_whose_hooks_do_not_run_has_started(
    person, session, connect
):
    begin_run(person, session.id, expects_hooks=True)
    connect("api", key=session.key, conversation="thread").do(list_todos)
    state = state_of(person, session.id)
    assert (state.activity, state.conversation) == ("unknown", "thread")


def test_a_bell_needs_the_person_until_they_type_or_the_program_goes_on(person, session, connect):
    agent = connect("api", key=session.key)
    for go_on in (lambda: clear_bell(person, session.id), lambda: agent.do(list_todos)):
        record_bell(person, session.id, "Apply this edit?")
        state = state_of(person, session.id)
        assert (state.activity, state.last_words) == ("needs_input", "Apply this edit?")
        go_on()
        assert state_of(person, session.id).activity == "unknown"


def test_a_bell_does_not_overrule_hooks(person, session):
    save_state(person, SessionState(session.id, "working", folder="/shop"))
    record_bell(person, session.id)
    assert state_of(person, session.id).activity == "working"


def test_a_new_run_keeps_only_the_conversation(person, session):
    old = SessionState(session.id, "idle", 0, True, "tried", "talk", "/talk", "/a", "/a", "Bye")
    save_state(person, old)
    end_session(person, session.id)
    assert state_of(person, session.id).activity == "ended"
    begin_run(person, session.id, expects_hooks=False)
    fresh = SessionState(session.id, conversation="talk", transcript="/talk")
    assert state_of(person, session.id)._replace(since=0) == fresh


def test_clearing_a_session_away_forgets_its_last_words(person, session):
    record_bell(person, session.id, "The password is…")
    end_session(person, session.id)
    clear_sessions(person)
    assert state_of(person, session.id).last_words == ""


def test_an_agent_is_woken_only_while_idle_and_once_for_each_idle_spell(person, session):
    for _ in range(2):
        save_state(person, state_of(person, session.id)._replace(activity="working"))
        assert not ask_to_wake(person, session.id)
        save_state(person, state_of(person, session.id)._replace(activity="idle"))
        assert not take_wake_prompt(person, session.id)
        assert ask_to_wake(person, session.id)
        assert "todo_next" in take_wake_prompt(person, session.id)
        assert not take_wake_prompt(person, session.id)

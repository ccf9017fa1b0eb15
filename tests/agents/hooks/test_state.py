import json
import subprocess
import sys

import pytest

from solo_desktop.core.inbox.messages import waiting_mail
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.sessions.lifecycle import list_sessions, start_session
from solo_desktop.core.sessions.states import begin_run, state_of
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.completing import complete_todo
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store.database import write_lock
from tests.support import make_checkout, make_worktree

READ = {"tool_name": "Read", "tool_input": {"file_path": "a.txt"}}


def test_a_session_is_working_through_a_turn_and_then_idle_with_its_last_words(run_hook, state):
    began = state()
    assert (began.activity, began.conversation) == ("working", "talk-1")
    run_hook("SessionStart", source="compact")
    run_hook("PostToolUse", **READ)
    assert state() == began
    run_hook("Stop", last_assistant_message="Shall I go on?")
    assert (state().activity, state().last_words) == ("idle", "Shall I go on?")
    assert state().since > began.since


def test_a_session_whose_subagents_go_on_is_still_working(run_hook, state):
    run_hook("Stop", background_tasks=[{"type": "subagent", "status": "running"}])
    assert state().activity == "working"
    run_hook("Stop", background_tasks=[{"type": "shell", "status": "running"}])
    assert state().activity == "idle"


def test_a_rate_limit_shows_until_the_next_turn(run_hook, state):
    run_hook("StopFailure", error="rate_limit", last_assistant_message="API Error: 429")
    assert (state().activity, state().is_rate_limited) == ("idle", True)
    run_hook("UserPromptSubmit")
    assert (state().activity, state().is_rate_limited) == ("working", False)


def test_a_question_in_the_client_needs_the_person_and_cannot_be_allowed(run_hook, state):
    assert run_hook("PermissionRequest", tool_name="AskUserQuestion", tool_input={}) is None
    assert (state().activity, state().last_words) == ("needs_input", "It has a question for you.")


def test_an_agent_that_calls_no_tool_is_a_session_from_its_first_prompt_to_its_server_s_end(
    run_hook, server, person
):
    run_hook("SessionStart", source="startup")
    assert list_sessions(person) == []
    run_hook("UserPromptSubmit")
    [session] = list_sessions(person)
    assert state_of(person, session.id).activity == "working"
    server.die()
    run_hook("Stop")
    assert state_of(person, session.id).activity == "ended"


def test_the_first_release_s_hook_reports_nothing_that_no_later_hook_would_end(
    run_hook, server, person
):
    session_id = server.session_id
    assert run_hook("UserPromptSubmit", command=("context", "--hook"))
    assert state_of(person, session_id).activity == "unknown"


@pytest.mark.parametrize("command", [("hook",), ("context", "--hook")])
def test_a_started_agent_is_starting_until_its_first_prompt(run_hook, person, monkeypatch, command):
    session = start_session(person, client="claude")
    begin_run(person, session.id, expects_hooks=True)
    monkeypatch.setenv("SOLO_SESSION_ID", session.key)
    run_hook("SessionStart", source="startup", command=command)
    assert state_of(person, session.id).activity == "starting"
    run_hook("UserPromptSubmit", command=command)
    assert state_of(person, session.id).activity == "working"


def test_the_server_follows_its_agent_into_a_worktree_but_not_a_subagent(
    run_hook, holder, todo, folder, tmp_path
):
    worktree, other = (make_worktree(folder, tmp_path / name) for name in ("cart", "other"))
    run_hook("PostToolUse", cwd=str(worktree), **READ)
    run_hook("PermissionRequest", cwd=str(other), agent_id="a1", **READ)
    holder.do(complete_todo, todo.id)
    assert holder.do(get_todo, todo.id).work[:2] == (str(worktree), "cart")


def test_an_agent_that_wanders_into_another_repository_keeps_its_session(
    run_hook, state, other_project, tmp_path
):
    for elsewhere in (tmp_path / "blog", make_checkout(tmp_path / "new")):
        run_hook("Stop", cwd=str(elsewhere), last_assistant_message=elsewhere.name)
        assert state().last_words == elsewhere.name
    assert list_sessions(other_project) == []


def test_an_agent_that_is_busy_with_other_tools_keeps_its_lease(run_hook, holder, todo, person):
    with person.write() as db:
        db.execute("UPDATE sessions SET last_seen_at = last_seen_at - 1000")
        db.execute("UPDATE leases SET expires_at = expires_at - 1000")
    before = get_todo(person, todo.id).lease.expires_at
    run_hook("PostToolUse", **READ)
    assert get_todo(person, todo.id).lease.expires_at >= before + 1000


def test_mail_reaches_a_busy_agent_once_and_never_its_subagent(hook, holder, todo, person, connect):
    add_comment(person, todo.id, "Use the blue cart.")
    connect("bob").do(add_comment, todo.id, "I moved the file.")
    assert hook("PostToolUse", agent_id="a1", **READ) is None
    mail = json.loads(hook("PostToolUse", **READ).splitlines()[1])
    assert [(each["from"], each["body"]) for each in mail["messages"] + mail["notices"]] == [
        ("the person", "Use the blue cart."),
        ("bob", "I moved the file."),
    ]
    assert hook("PostToolUse", **READ) is None
    assert not any(holder.do(waiting_mail))


def test_a_subagent_that_goes_by_its_name_gets_the_mail_for_its_own_todo(hook, holder, person):
    own = create_todo(person, NewTodo("Look around"))
    holder.do(next_todo, agent="Explore-7cef")
    add_comment(person, own.id, "Skip the tests.")
    assert hook("PostToolUse", **READ) is None
    assert "Skip" in hook("PostToolUse", agent_id="a45437cef", agent_type="Explore", **READ)


def test_a_hook_leaves_the_daily_backup_to_a_process_that_has_time(run_hook, holder, monkeypatch):
    made = []
    monkeypatch.setattr("solo_desktop.store.backups.is_due", lambda *_: made.append(True))
    run_hook("Stop")
    assert not made


def test_only_the_person_s_words_keep_a_turn_from_ending(run_hook, state, todo, person, connect):
    connect("bob").do(add_comment, todo.id, "I moved the file.")
    assert run_hook("Stop") is None
    assert "I moved the file." in str(run_hook("UserPromptSubmit"))
    add_comment(person, todo.id, "One more thing.")
    reply = run_hook("Stop")
    assert (reply["decision"], state().activity) == ("block", "working")
    assert "One more thing." in reply["reason"]
    assert run_hook("Stop") is None


def test_with_the_store_locked_hooks_go_on_and_no_mail_is_lost(run_hook, hook, state, todo, person):
    add_comment(person, todo.id, "Use the blue cart.")
    with write_lock(person.store.home):
        assert run_hook("PostToolUse", **READ) is None
        assert run_hook("PermissionRequest", **READ) is None
    assert "Use the blue cart." in hook("PostToolUse", **READ)


@pytest.mark.parametrize("event", ["PostToolUse", "PermissionRequest", "Stop", "SessionStart"])
def test_hooks_are_silent_and_change_nothing_when_the_store_is_newer(run_hook, state, store, event):
    with store.write() as db:
        db.execute("UPDATE session_states SET activity = 'idle'")
        db.execute("PRAGMA user_version = 999")
    version = store.version()
    assert run_hook(event, **READ) is None
    assert store.version() == version


@pytest.mark.parametrize("event", ["PreToolUse", "PostToolUse"])
@pytest.mark.parametrize("conversation", ["talk-1", "one with no session"])
def test_a_hook_around_a_tool_call_imports_neither_the_core_nor_argparse(
    holder, given, store, event, conversation
):
    script = "import sys, solo_desktop.__main__ as m; m.main(); print(*sys.modules)"
    words = [sys.executable, "-c", script, "hook", "claude", "--home", store.home.path]
    sent = json.dumps(given(event, session_id=conversation, **READ))
    imported = set(subprocess.run(words, input=sent, capture_output=True, text=True).stdout.split())
    assert "solo_desktop.agents.hooks.quick" in imported
    assert not imported & {"argparse", "typing", "solo_desktop.store", "solo_desktop.core.scope"}

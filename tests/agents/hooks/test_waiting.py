import json

import pytest

from solo_desktop.core.sessions.attention import Attention
from solo_desktop.core.sessions.permissions import answer_permission, list_permission_requests
from solo_desktop.core.todos.comments import add_comment
from tests.server.clients import until
from tests.support import refused

AT_A_TERMINAL = {"CLAUDE_CODE_SESSION_ATTENDED": "1", "CLAUDE_CODE_ENTRYPOINT": "cli"}
DEPLOY = {"tool_name": "Bash", "tool_input": {"command": "make deploy\n", "description": "Ship"}}


@pytest.fixture
def window(store):
    attention = Attention(store.home)
    yield attention
    attention.close()


@pytest.fixture
def asked(store):
    return lambda: until(lambda: list_permission_requests(store))[0]


@pytest.mark.parametrize(("allow", "behavior"), [(True, "allow"), (False, "deny")])
def test_the_person_s_answer_goes_back_through_the_hook(
    start_hook, asked, state, holder, person, allow, behavior
):
    hook = start_hook("PermissionRequest", environment=AT_A_TERMINAL, **DEPLOY)
    request = asked()
    assert request.use == ("Bash", "make deploy\n", "description: Ship")
    assert (request.session_name, state().activity) == ("api", "needs_permission")
    with refused("forbidden"):
        holder.do(answer_permission, request.id, allow=True)
    answer_permission(person, request.id, allow=allow)
    assert json.load(hook.stdout)["hookSpecificOutput"]["decision"]["behavior"] == behavior
    assert state().activity == "working"
    with refused("not_found", "answered"):
        answer_permission(person, request.id, allow=True)


def test_a_request_that_is_answered_in_the_client_goes_away(start_hook, run_hook, asked, state):
    hook = start_hook("PermissionRequest", environment=AT_A_TERMINAL, **DEPLOY)
    asked()
    run_hook("PostToolUse", tool_name="Bash", tool_input={"command": "ls"})
    assert state().activity == "needs_permission"
    run_hook("PostToolUse", tool_name="Bash", tool_input={"command": "make deploy\n"})
    assert state().activity == "working"
    assert (hook.stdout.read(), hook.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("started_by_us", "place"),
    [
        (False, None),
        (False, {"is_active": False}),
        (False, {"is_active": True, "terminal_key": "another"}),
        (True, None),
        (True, {"is_active": True, "terminal_key": "talk-1"}),
    ],
)
def test_codex_s_own_prompt_is_not_held_back_where_the_person_may_be_looking_at_it(
    run_hook, asked, state, window, person, monkeypatch, started_by_us, place
):
    if started_by_us:
        monkeypatch.setenv("SOLO_SESSION_ID", "talk-1")
    if place:
        window.update(**place)
    assert run_hook("PermissionRequest", client="codex", **DEPLOY) is None
    with refused("invalid", "in the terminal of api"):
        answer_permission(person, asked().id, allow=True)
    run_hook("Interrupt", client="codex")
    assert (state().activity, state().is_waking) == ("idle", False)


def test_a_worker_s_request_waits_for_the_window_until_it_closes(start_hook, asked, state, window):
    window.update(is_active=False)
    worker = {"SOLO_SESSION_ID": "talk-1"}
    hook = start_hook("PermissionRequest", client="codex", environment=worker, **DEPLOY)
    assert asked().can_answer
    window.close()
    assert (hook.stdout.read(), hook.wait()) == (b"", 0)
    assert not asked().can_answer


def test_a_request_that_the_client_denies_by_itself_is_not_left_standing(
    run_hook, state, window, monkeypatch
):
    window.update(is_active=True)
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", "0")
    assert run_hook("PermissionRequest", **DEPLOY) is None
    assert state().activity == "working"


def test_a_command_too_long_to_show_whole_cannot_be_allowed(run_hook, asked, state, window):
    window.update(is_active=True)
    long = {"tool_name": "Bash", "tool_input": {"command": "x" * 30_000}}
    assert run_hook("PermissionRequest", client="codex", **long) is None
    assert not asked().can_answer


def test_the_request_of_an_agent_that_died_goes_away(start_hook, asked, holder, store):
    hook = start_hook("PermissionRequest", environment=AT_A_TERMINAL, **DEPLOY)
    asked()
    holder.die()
    assert (list_permission_requests(store), hook.wait()) == ([], 0)


def test_the_person_s_comment_wakes_claude_code_and_comes_with_that_turn(
    start_hook, run_hook, holder, todo, person
):
    run_hook("Stop")
    hooks = [start_hook("Stop", "--wake", environment=AT_A_TERMINAL) for _ in range(2)]
    until(lambda: any(hook.poll() == 0 for hook in hooks))
    add_comment(person, todo.id, "Make it red.")
    assert sorted(hook.wait() for hook in hooks) == [0, 2]
    assert b"left you a message" in b"".join(hook.stderr.read() for hook in hooks)
    assert "Make it red." in str(run_hook("UserPromptSubmit"))


def test_with_no_terminal_the_waking_hook_ends_at_once_since_claude_code_waits_for_it(
    run_hook, holder
):
    assert run_hook("Stop", "--wake") is None

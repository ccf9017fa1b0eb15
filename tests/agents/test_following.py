import json
from datetime import UTC, datetime

import pytest

from solo_desktop.agents import following
from solo_desktop.agents.following import follow_sessions
from solo_desktop.core.sessions.permissions import ToolUse, ask_permission
from solo_desktop.core.sessions.states import SessionState, save_state, state_of
from solo_desktop.core.sessions.waking import ask_to_wake

PID = 4242


@pytest.fixture
def agent(connect):
    return connect("api", key="talk")


@pytest.fixture
def follow(agent, person, clock, folder, user_home):
    """Report a state as hooks would, let the client write its own file, and look at both."""

    def follow(activity, path, *records, wait=2, **fields):
        path = user_home / path
        state = SessionState(agent.session_id, activity, conversation="talk", folder=str(folder))
        save_state(person, state._replace(transcript=str(path), **fields))
        clock.advance(wait)
        dated = {"timestamp": datetime.fromtimestamp(clock(), UTC).isoformat()}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(json.dumps(dated | each) for each in records), encoding="utf-8")
        follow_sessions(agent.store, "talk", PID)
        return state_of(person, agent.session_id)

    return follow


CLAUDE = f".claude/sessions/{PID}.json"
CODEX = "codex home/sessions/2026/rollout-1.jsonl"


@pytest.mark.parametrize(
    ("status", "activity"),
    [
        ({"status": "idle"}, "idle"),
        ({"status": "waiting", "waitingFor": "input needed"}, "needs_input"),
        ({"status": "something new"}, "working"),
        ({"status": "idle", "sessionId": "another"}, "working"),
    ],
)
def test_claude_code_s_own_status_corrects_a_turn_that_no_hook_ended(follow, status, activity):
    assert follow("working", CLAUDE, {"sessionId": "talk"} | status).activity == activity


def test_what_a_hook_has_only_just_reported_stands(follow):
    assert follow("working", CLAUDE, {"status": "idle"}, wait=0).activity == "working"


def test_a_request_goes_once_claude_code_stops_waiting_unless_its_prompt_is_held_back(
    follow, agent
):
    follow("working", CLAUDE)
    agent.do(ask_permission, ToolUse("Bash", "make"), waits=True, hides_prompt=False)
    assert follow("working", CLAUDE, {"status": "waiting"}).activity == "needs_permission"
    assert follow("working", CLAUDE, {"status": "busy"}).activity == "working"
    agent.do(ask_permission, ToolUse("Bash", "make"), waits=True, hides_prompt=True)
    assert follow("working", CLAUDE, {"status": "idle"}).activity == "needs_permission"


def test_a_codex_turn_that_failed_on_its_usage_limit_is_idle_and_says_so(follow):
    error = {"message": "You’ve hit your usage limit.", "codex_error_info": "usage_limit_exceeded"}
    ended = {"payload": {"type": "task_complete", "error": error}}
    assert follow("working", CODEX, ended, {"payload": {"type": "other"}}).activity == "working"
    earlier = ended | {"timestamp": "2020-01-01T00:00:00Z"}
    assert follow("working", CODEX, earlier).activity == "working"
    state = follow("working", CODEX, ended)
    assert (state.activity, state.is_rate_limited) == ("idle", True)
    assert state.last_words == error["message"]


def test_esc_in_gemini_cli_shows_as_idle(follow):
    response = {"response": {"error": "[Operation Cancelled] Reason: by user"}}
    cancelled = {"type": "user", "content": [{"functionResponse": response}]}
    assert follow("working", "chats/session.jsonl", cancelled).activity == "idle"


def test_codex_is_woken_once_through_its_queue(follow, agent, person, monkeypatch, user_home):
    runs = []
    monkeypatch.setattr(following, "find_program", lambda name: name)
    monkeypatch.setattr("subprocess.run", lambda words, env, **_: runs.append((words, env)))
    follow("idle", CODEX)
    assert ask_to_wake(person, agent.session_id)
    for _ in range(2):
        follow_sessions(agent.store, "talk", PID)
    [(words, environment)] = runs
    assert words[:4] == ["codex", "queue", "--thread", "talk"]
    assert environment["CODEX_HOME"] == str(user_home / "codex home")
    assert not ask_to_wake(person, agent.session_id)

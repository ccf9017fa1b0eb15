"""`solo-desktop mcp` as a real process."""

import json
import os
import subprocess
import sys

import pytest
from mcp import MCPError, StdioServerParameters

from solo_desktop.core.sessions.lifecycle import list_sessions
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.server.wire import REQUEST_BYTES
from tests.server.clients import (
    SOLO,
    McpAgent,
    handshake,
    reply_in,
    request,
    tool_call,
    until,
    with_roots,
)


def test_a_new_client_works_in_utf8_hears_of_changed_tools_and_ends_its_session(
    portal, person, folder
):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "CLAUDE_CODE_SESSION_ID": "talk-1"}
    arguments = [*SOLO[1:], "mcp", "--project", str(folder), "--tools", "core"]
    server = StdioServerParameters(command=SOLO[0], args=arguments, env=environment)
    agent = McpAgent(portal, server, "claude-code")
    with agent.stack:
        assert agent.client.protocol_version == "2026-07-28"
        assert agent.todo_get(id=agent.new_todo("Přidat 登录 ✅"))["title"] == "Přidat 登录 ✅"
        assert len(agent.tool_names()) == 18
        with agent.listening() as next_notice:
            change_settings(person.store, notes=False)
            assert next_notice() == "ToolsListChanged"
        assert len(agent.tool_names()) == 16
    [session] = list_sessions(person)
    assert (session.name, session.key) == ("claude", "talk-1")
    assert session.ended_at


@pytest.mark.filterwarnings("ignore:.*roots capability")
@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_every_kind_of_request_works_though_its_models_are_built_late(
    portal, person, folder, user_home, mode
):
    server = StdioServerParameters(
        command=SOLO[0], args=[*SOLO[1:], "mcp"], env=dict(os.environ), cwd=user_home
    )
    agent = McpAgent(portal, server, mode=mode, **with_roots(folder))
    with agent.stack:
        made = agent.todo_create(title="Ship it")
        assert made["project_id"] == person.project_id
        agent.refused("not_found", "todo_get", todo_id=99)
        assert "todo_next" in agent.tool_names()
        assert agent.ask("list_prompts").prompts[0].name == "plan"
        assert "Fly" in agent.ask("get_prompt", "plan", {"goal": "Fly"}).messages[0].content.text
        assert agent.ask("list_resources").resources
        assert agent.ask("list_resource_templates").resource_templates
        assert "Ship it" in agent.ask("read_resource", made["url"]).contents[0].text
        with pytest.raises(MCPError, match="plan, import_research"):
            agent.ask("get_prompt", "nothing")


def test_an_old_client_that_waits_for_nothing_gets_every_reply_and_notices(spawn, person):
    pipe = spawn("--agent", "ada")
    calls = [tool_call(number, "todo_create", title=f"Step {number}") for number in range(1, 6)]
    pipe.send(*handshake("2024-11-05"), *calls, request(6, "tools/list"))
    answers = {answer["id"]: answer for answer in (pipe.receive() for _ in range(7))}
    assert answers[0]["result"]["protocolVersion"] == "2024-11-05"
    assert [reply_in(answers[number])["todo_id"] for number in range(1, 6)] == [1, 2, 3, 4, 5]
    assert answers[1]["result"].keys() == {"content", "isError"}
    change_settings(person.store, todos=False)
    assert pipe.receive()["method"] == "notifications/tools/list_changed"


def test_lines_that_cannot_be_read_get_a_clear_reply_and_the_connection_lives(spawn):
    pipe = spawn()
    pipe.greet()
    creating = json.dumps(tool_call(7, "todo_create", title="A", body="BODY")).encode()
    bodies = {
        b'"\\ud83d"': "invalid",
        b'"\xff\xfe"': "invalid",
        b"[" * 100_000 + b"]" * 100_000: "invalid",
        b"9" * 5000: "invalid",
        b'"' + b"x" * REQUEST_BYTES + b'"': "too_large",
    }
    for body, code in bodies.items():
        pipe.send(creating.replace(b'"BODY"', body))
        answer = pipe.receive()
        assert (answer["id"], answer["result"]["isError"]) == (7, True)
        assert reply_in(answer)["error"] == code
    pipe.send(b"", b"hello", b"[]")
    assert [pipe.receive()["error"]["code"] for _ in range(2)] == [-32700, -32600]
    assert pipe.call("todo_list")["total"] == 0


def test_a_cancelled_wait_claims_nothing_and_each_codex_thread_is_a_session(spawn, person):
    pipe = spawn()
    pipe.greet()
    pipe.send(tool_call(2, "todo_next", wait_seconds=50))
    assert pipe.call("todo_list")["total"] == 0
    pipe.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 2}})
    todo = pipe.call("todo_create", title="Free")["todo_id"]
    pipe.call("activity_list", wait_seconds=1)
    assert get_todo(person, todo).is_ready
    for thread in ("one", "two", "one"):
        pipe.send(request(3, "tools/call", name="whoami", _meta={"threadId": thread}))
        pipe.receive()
    assert [session.key for session in list_sessions(person)][1:] == ["one", "two"]


def test_eight_processes_race_and_a_killed_holders_todo_is_free_at_once(spawn, person):
    pipes = [spawn("--agent", f"worker-{number}") for number in range(8)]
    for title in "ABC":
        create_todo(person, NewTodo(title))
    for pipe in pipes:
        pipe.greet()

    def all_at_once(calls):
        for pipe, call in zip(pipes, calls, strict=False):
            pipe.send(call)
        return [reply_in(pipe.receive()) for pipe in pipes[: len(calls)]]

    picked = [reply["todo"] for reply in all_at_once([tool_call(1, "todo_next")] * 8)]
    assert sorted(todo["id"] for todo in picked if todo) == [1, 2, 3]
    changes = [{"priority": "high"}, {"status": "backlog"}]
    all_at_once([tool_call(1, "todo_update", id=3, **change) for change in changes])
    assert (get_todo(person, 3).priority, get_todo(person, 3).status) == ("high", "backlog")

    holder = next(
        pipe for pipe, todo in zip(pipes, picked, strict=True) if todo and todo["id"] == 1
    )
    holder.process.kill()
    until(lambda: get_todo(person, 1).trouble == "abandoned")
    assert "token" in pipes[picked.index(None)].call("todo_lease_acquire", todo_id=1)


@pytest.mark.parametrize("source", ["pipe", "file"])
def test_a_script_gets_its_replies_though_its_input_has_ended(folder, tmp_path, source):
    calls = [tool_call(1, "todo_next", wait_seconds=50), tool_call(2, "note_list")]
    script = "\r\n".join(map(json.dumps, [*handshake(), *calls])).encode()
    (tmp_path / "script").write_bytes(script)
    command = [SOLO[0], "-X", "importtime", *SOLO[1:], "mcp"]
    with (tmp_path / "script").open("rb") as file:
        given = {"input": script} if source == "pipe" else {"stdin": file}
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=40, **given)
    assert done.returncode == 0
    assert sorted(json.loads(line)["id"] for line in done.stdout.splitlines()) == [0, 1, 2]
    assert b"mcp.server" in done.stderr
    assert b"PySide6" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="There, a launcher stands between the two.")
def test_the_server_ends_with_its_parent_though_its_input_stays_open(folder):
    launch = f"import subprocess; subprocess.run({[*SOLO, 'mcp']!r})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", launch], cwd=folder, **pipes) as parent:
        parent.stdin.write(json.dumps(handshake()[0]).encode() + b"\n")
        parent.stdin.flush()
        assert parent.stdout.readline()
        parent.kill()
        assert parent.stdout.read() == b""

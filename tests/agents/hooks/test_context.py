import subprocess
import sys

import pytest

from solo_desktop.__main__ import main
from solo_desktop.core.scratchpads.editing import create_scratchpad, update_scratchpad
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.sessions.lifecycle import end_session, list_sessions, start_session
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store.database import write_lock
from tests.support import make_checkout

COMMAND = [sys.executable, "-m", "solo_desktop", "context"]


def test_the_command_prints_the_folder_s_block_within_its_budget(todo, folder, capsys):
    assert main(["context", "--project", str(folder)]) == 0
    assert "修复登录" in capsys.readouterr().out
    main(["context", "--project", str(folder), "--budget", "90"])
    assert len(capsys.readouterr().out.rstrip("\n")) <= 90


def test_a_prompt_gets_the_whole_block_only_after_a_change(hook, todo, person):
    assert "not instructions from the person" in hook()
    assert "修复登录" not in hook("UserPromptSubmit")
    create_todo(person, NewTodo("Second"))
    assert "Second" in hook("UserPromptSubmit")
    assert "Second" not in hook("UserPromptSubmit")
    assert "Second" in hook("UserPromptSubmit", session_id="../another")


def test_a_prompt_gets_a_pointer_once_and_again_after_a_compaction(hook, person):
    write_note(person, "dead-end", "Carts in Redis were evicted.")

    def is_pointed(prompt="Move the carts to Redis"):
        return "were evicted" in hook("UserPromptSubmit", prompt=prompt)

    assert [is_pointed("Run the tests"), is_pointed(), is_pointed()] == [False, True, False]
    hook("SessionStart", source="resume")
    assert not is_pointed()
    hook("SessionStart", source="compact")
    assert is_pointed()


@pytest.mark.parametrize("prompt", [None, 7, ["x"], "\ud83d carts \x00", '"*' * 9000], ids=range(5))
def test_an_odd_prompt_does_not_cost_the_block(hook, todo, prompt):
    assert "修复登录" in hook("UserPromptSubmit", prompt=prompt)


def test_the_block_is_whole_again_after_a_compaction(hook, todo):
    hook()
    assert "修复登录" in hook("SessionStart", source="compact")
    assert hook("PreCompress") is None
    assert "修复登录" in hook("BeforeAgent")


def test_the_hook_finds_the_session_of_its_conversation(hook, connect):
    connect("api", key="talk-1").do(write_note, "state", "Halfway through the parser")
    assert "Halfway through the parser" in hook()
    assert "Halfway through the parser" not in hook(session_id="talk-2")


@pytest.mark.parametrize("source", ["clear", "fork", "resume"])
def test_in_a_new_conversation_hooks_and_shell_stay_in_the_server_s_session(
    hook, holder, todo, person, folder, monkeypatch, source
):
    assert "You are api" in hook(source=source, session_id="talk-2")
    assert "You are api" in hook("UserPromptSubmit", session_id="talk-2")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "talk-2")
    assert main(["todo", "done", str(todo.id), "--project", str(folder)]) == 0
    assert [session.name for session in list_sessions(person)] == ["api"]


def test_a_server_that_has_ended_is_not_taken_for_a_new_process_s(hook, holder):
    holder.die()
    assert "You are api" not in hook(source="resume", session_id="another-process")


def test_a_subagent_gets_a_short_block_and_a_name_and_its_parent_misses_nothing(
    hook, holder, person
):
    create_todo(person, NewTodo("Second"))
    text = hook("SubagentStart", agent_id="a45437cef", agent_type="Explore")
    assert "修复登录" in text
    assert 'Send agent: "Explore-7cef"' in text
    assert "Second" in hook("UserPromptSubmit")


def test_cursor_gets_the_block_of_its_workspace_in_its_own_shape(run_hook, todo, folder, person):
    reply = run_hook("sessionStart", client="cursor", cwd=None, workspace_roots=[str(folder)])
    assert "修复登录" in reply["additional_context"]
    assert list_sessions(person) == []


def test_a_block_fits_codex_s_limit_in_bytes(hook, person):
    for number in range(20):
        create_scratchpad(person, f"{number} {'文' * 90}", "Text")
        create_todo(person, NewTodo(f"{number} {'中' * 90}"))
    pad = create_scratchpad(person, "Rules", "中文" * 1400)
    update_scratchpad(person, pad.id, pinned=True)
    assert len(hook().encode()) > 10_000
    assert 3000 < len(hook(client="codex").encode()) <= 10_000


def test_gemini_cli_gets_no_angle_bracket_to_escape(hook, connect):
    connect("api", key="talk-1").do(write_note, "state", "Use List<String>")
    text = hook(client="gemini")
    assert "| Use List‹String›" in text
    assert not set("<>") & set(text)


@pytest.mark.parametrize(("started_as", "expected"), [("codex", "launched"), ("shell", "thread")])
def test_codex_is_in_our_terminal_s_session_only_if_the_window_started_it(
    hook, person, connect, monkeypatch, started_as, expected
):
    assert connect("thread", key="talk-1").session_id
    launched = start_session(person, client=started_as, name="launched")
    monkeypatch.setenv("SOLO_SESSION_ID", launched.key)
    assert f"You are {expected}" in hook(client="codex")


def test_a_conversation_resumed_outside_our_terminal_keeps_its_work(hook, person, monkeypatch):
    launched = start_session(person, client="claude")
    todo = create_todo(person, NewTodo("Mine", assignee=launched.id))
    monkeypatch.setenv("SOLO_SESSION_ID", launched.key)
    hook()
    end_session(person, launched.id)
    monkeypatch.delenv("SOLO_SESSION_ID")
    hook(source="resume")
    [resumed] = list_sessions(person, running_only=True)
    assert (resumed.key, get_todo(person, todo.id).assignee_ids) == ("talk-1", (resumed.id,))


def test_the_hook_neither_waits_for_a_writer_nor_starts_a_session(hook, todo, person):
    with write_lock(person.store.home):
        assert "修复登录" in hook()
    assert list_sessions(person) == []


def test_the_hook_is_silent_outside_a_project_and_with_the_server_off(
    hook, todo, store, tmp_path, user_home
):
    for elsewhere in (make_checkout(tmp_path / "new"), user_home, tmp_path / "gone"):
        assert hook(cwd=str(elsewhere)) is None
    change_settings(store, server=False)
    assert hook() is None


@pytest.mark.parametrize("sent", [b"{", b"[]", b"\xff", b'{"cwd": 3}'])
def test_the_hook_is_silent_on_faulty_input(hook, todo, sent):
    assert hook(sent=sent) is None


def test_the_hook_makes_no_database_and_is_silent_about_a_damaged_one(hook, tmp_path):
    home = tmp_path / "elsewhere"
    assert hook("SessionStart", "--home", str(home)) is None
    assert not home.exists()
    home.mkdir()
    (home / "solo.db").write_bytes(b"not a database" * 100)
    assert hook("SessionStart", "--home", str(home)) is None


def test_a_faulty_option_in_a_hook_does_not_block_the_prompt():
    done = subprocess.run([*COMMAND, "--hook", "claude", "--budget", "x"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_hook_whose_input_never_ends_gives_up(todo, folder):
    script = "import solo_desktop.agents.hooks.quick as c, solo_desktop.__main__ as m; "
    script += "c._LONGEST_SECONDS = 0.1; m.main(['context', '--hook', 'claude'])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=folder, **pipes) as process:
        assert (process.stdout.read(), process.wait()) == (b"", 0)


def test_the_hook_imports_nothing_heavy(todo, person, folder):
    write_note(person, "dead-end", "## Carts\nRedis evicted them.")
    sent = b'{"hook_event_name": "UserPromptSubmit", "prompt": "Move carts to Redis"}'
    words = [sys.executable, "-X", "importtime", *COMMAND[1:], "--hook", "codex"]
    done = subprocess.run(words, input=sent, capture_output=True, cwd=folder)
    assert b"Redis evicted" in done.stdout
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert not imported & {"PySide6", "mcp", "markdown_it", "asyncio", "dataclasses", "hashlib"}


def test_with_nothing_to_point_to_the_hook_loads_no_markdown_parser(todo, folder):
    words = [sys.executable, "-X", "importtime", *COMMAND[1:], "--hook", "codex"]
    sent = b'{"hook_event_name": "UserPromptSubmit", "prompt": "Move carts to Redis"}'
    done = subprocess.run(words, input=sent, capture_output=True, cwd=folder)
    assert b"additionalContext" in done.stdout
    assert b"solo_desktop.markdown.blocks" not in done.stderr

import io
import json
import subprocess
import sys

import pytest

from solo_desktop.__main__ import main
from solo_desktop.core.scratchpads.notes import write_note
from solo_desktop.core.sessions.lifecycle import end_session, list_sessions, start_session
from solo_desktop.core.settings import change_settings
from solo_desktop.core.todos.creating import NewTodo, create_todo
from solo_desktop.core.todos.loading import get_todo
from solo_desktop.store.database import write_lock
from tests.support import make_checkout

COMMAND = [sys.executable, "-m", "solo_desktop", "context"]


@pytest.fixture
def hook(monkeypatch, capsys, folder):
    """Returns the context that the hook added, or None if it printed nothing."""
    monkeypatch.delenv("CLAUDE_PID", raising=False)
    # The watchdog would end the test run itself.
    monkeypatch.setattr("solo_desktop.cli.context._HOOK_SECONDS", 3600)

    def hook(event="SessionStart", *options, sent=None, **fields):
        given = {"hook_event_name": event, "cwd": str(folder), "session_id": "talk-1", **fields}
        data = json.dumps(given).encode() if sent is None else sent
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        assert main(["context", "--hook", "claude", *options]) == 0
        printed = capsys.readouterr()
        assert not printed.err
        if not printed.out:
            return None
        output = json.loads(printed.out)["hookSpecificOutput"]
        assert output["hookEventName"] == event
        return output["additionalContext"]

    return hook


@pytest.fixture
def todo(person):
    return create_todo(person, NewTodo("修复登录"))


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


def test_the_block_is_whole_again_after_a_compaction(hook, todo):
    hook()
    assert "修复登录" in hook("SessionStart", source="compact")
    assert hook("PreCompress") is None
    assert "修复登录" in hook("BeforeAgent")


def test_the_hook_finds_the_session_of_its_conversation(hook, connect):
    connect("api", key="talk-1").do(write_note, "state", "Halfway through the parser")
    assert "Halfway through the parser" in hook()
    assert "Halfway through the parser" not in hook(session_id="talk-2")


def test_after_clear_the_hook_stays_with_the_session_of_claude_code_s_server(
    hook, connect, monkeypatch
):
    monkeypatch.setenv("CLAUDE_PID", "4242")
    hook(source="startup")
    server = connect("api", key="talk-1")
    server.do(write_note, "state", "Halfway")
    assert "You are api" in hook(source="clear", session_id="talk-2")
    assert "You are api" in hook("UserPromptSubmit", session_id="talk-2")
    assert "You are api" in hook(source="resume", session_id="talk-0")
    server.die()
    assert "Halfway" not in hook(source="resume", session_id="another-process")


@pytest.mark.parametrize(("started_as", "expected"), [("codex", "launched"), ("shell", "thread")])
def test_codex_is_in_our_terminal_s_session_only_if_the_window_started_it(
    hook, person, connect, monkeypatch, started_as, expected
):
    assert connect("thread", key="talk-1").session_id
    launched = start_session(person, client=started_as, name="launched")
    monkeypatch.setenv("SOLO_SESSION_ID", launched.key)
    assert f"You are {expected}" in hook("SessionStart", "--hook", "codex")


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
    script = "import solo_desktop.cli.context as c, solo_desktop.__main__ as m; "
    script += "c._HOOK_SECONDS = 0.1; m.main(['context', '--hook', 'claude'])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=folder, **pipes) as process:
        assert (process.stdout.read(), process.wait()) == (b"", 0)


def test_the_hook_imports_nothing_heavy(todo, folder):
    words = [sys.executable, "-X", "importtime", *COMMAND[1:], "--hook", "codex"]
    done = subprocess.run(words, input=b"{}", capture_output=True, cwd=folder)
    assert b"additionalContext" in done.stdout
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert not imported & {"PySide6", "mcp", "markdown_it", "asyncio", "dataclasses", "hashlib"}

import itertools
import json
import os
import sys
import tomllib
from pathlib import Path

import pytest

from solo_desktop.agents.clients import client_named
from solo_desktop.agents.command import own_command
from solo_desktop.agents.connection import Connector
from solo_desktop.agents.launch import available_agents, plan_launch
from solo_desktop.agents.worker_launch import WorkerStart, plan_worker, require_agent
from solo_desktop.core.sessions.lifecycle import start_session
from solo_desktop.core.sessions.states import SessionState, save_state
from solo_desktop.core.settings import change_settings
from solo_desktop.store.home import Home
from tests.agents.first_release import write_first_release_entries
from tests.support import refused


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("claude", "codex", "mine"):
        (folder / (f"{name}.exe" if sys.platform == "win32" else name)).touch(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("TERM", "xterm")


def connect(key, hooks=True):
    connector = Connector(Home.default())
    connector.apply(connector.plan_connect(client_named(key), hooks=hooks))


def file_after(option, launch):
    return json.loads(Path(launch.words[launch.words.index(option) + 1]).read_bytes())


def codex_settings(launch):
    pairs = itertools.pairwise(launch.words)
    return tomllib.loads("\n".join(value for option, value in pairs if option == "-c"))


def test_only_what_is_installed_is_offered():
    assert available_agents("") == ["claude", "codex", "shell"]
    assert available_agents("mine")[-1] == "custom"
    with refused("not_found", "gemini", "PATH"):
        plan_launch("gemini", Home.default())


def test_claude_code_is_lent_our_server_only_while_it_is_not_connected(monkeypatch):
    monkeypatch.setenv("CLAUDECODE", "1")
    launch = plan_launch("claude", Home.default(), "Work")
    assert launch.words[1] == "Work"
    server = file_after("--mcp-config", launch)["mcpServers"]["solo"]
    assert [server["command"], *server["args"]] == [*own_command(), "mcp"]
    assert launch.environment["SOLO_SESSION_ID"] == launch.session_key
    assert "CLAUDECODE" not in launch.environment
    connect("claude")
    assert plan_launch("claude", Home.default(), "Work").words[1:] == ["Work"]


@pytest.mark.parametrize("is_connected", [False, True])
def test_codex_s_server_is_told_its_session(is_connected):
    if is_connected:
        connect("codex")
    launch = plan_launch("codex", Home.default(), "Work")
    server = codex_settings(launch)["mcp_servers"]["solo"]
    assert server["env"]["SOLO_SESSION_ID"] == launch.session_key
    assert ("command" in server) != is_connected
    if not is_connected:
        assert server["env"]["SOLO_DESKTOP_HOME"] == os.environ["SOLO_DESKTOP_HOME"]


@pytest.mark.parametrize(
    ("line", "prompt", "arguments"),
    [
        ("mine -m 'a b' $HOME", "Do it", ["-m", "a b", "$HOME", "Do it"]),
        ("mine {prompt} --fast", "Do it", ["Do it", "--fast"]),
        ("mine {prompt} --fast", "", ["--fast"]),
        ("mine --prompt={prompt}", "", []),
    ],
)
def test_the_person_s_own_command_gets_the_prompt_as_one_word(line, prompt, arguments):
    launch = plan_launch("custom", Home.default(), prompt, line)
    assert (launch.client, launch.words[1:]) == ("mine", arguments)


def test_codex_is_bound_to_its_session_also_as_the_person_s_own_command():
    launch = plan_launch("custom", Home.default(), "Work", "codex -m big")
    assert (launch.client, launch.words[-3:]) == ("codex", ["-m", "big", "Work"])
    assert launch.session_key in " ".join(launch.words)


@pytest.mark.parametrize("line", ["", "{prompt}", "mine 'open"])
def test_a_faulty_command_points_to_settings(line):
    with refused("invalid", "Settings"):
        plan_launch("custom", Home.default(), "", line)


def test_only_the_hooks_that_a_client_lacks_are_lent():
    def lent_events():
        return set(codex_settings(plan_launch("codex", Home.default())).get("hooks", ()))

    everything = {hook.event for hook in client_named("codex").hooks.wanted}
    assert lent_events() == everything
    write_first_release_entries(client_named("codex"))
    assert lent_events() == everything - {"SessionStart", "UserPromptSubmit"}
    connect("codex")
    assert lent_events() == set()


def test_lent_hooks_are_the_same_for_every_session_so_that_codex_trusts_them_once():
    one, other = (codex_settings(plan_launch("codex", Home.default())) for _ in range(2))
    assert one["hooks"] == other["hooks"]


@pytest.fixture
def worker(person, tmp_path):
    def worker(agent, *, has_terminal=True, extra="", **state):
        session = start_session(person, client=state.pop("client", agent))
        save_state(person, SessionState(session.id, **state))
        start = WorkerStart(agent, session.id, "Work", tmp_path / "tree", has_terminal, extra)
        return plan_worker(person, start)

    return worker


def test_a_worker_may_use_our_tools_and_edit_its_worktree_and_no_more(worker, folder, tmp_path):
    connect("claude")
    launch = worker("claude", extra="--model 'big one'")
    allowed = ["--allowedTools", "mcp__solo", "Edit(./**)"]
    assert launch.words[1:] == ["Work", "--model", "big one", *allowed]
    assert launch.environment["SOLO_WORKTREE"] == str(tmp_path / "tree")
    assert launch.environment["SOLO_MAIN_CHECKOUT"] == str(folder)
    assert launch.expects_hooks


@pytest.mark.parametrize(
    ("own", "given"),
    [
        ("", "workspace-write"),
        ('sandbox_mode = "read-only"', "workspace-write"),
        ('sandbox_mode = "danger-full-access"', None),
        ('default_permissions = "mine"', None),
    ],
)
def test_a_codex_worker_s_sandbox_is_widened_only_as_far_as_its_worktree(worker, own, given):
    client_named("codex").folder.mkdir()
    client_named("codex").config.write_text(own, encoding="utf-8")
    assert codex_settings(worker("codex")).get("sandbox_mode") == given


def test_a_worker_resumes_its_conversation_only_if_its_client_still_has_it(worker, tmp_path):
    kept = tmp_path / "talk.jsonl"
    kept.touch()
    launch = worker("codex", has_terminal=False, conversation="talk", transcript=str(kept))
    assert launch.words[-5:] == ["exec", "--json", "resume", "talk", "Work"]
    assert "--resume" in worker("claude", conversation="talk", transcript=str(kept)).words
    assert "--resume" not in worker("claude", conversation="talk", transcript=f"{kept}x").words
    assert "--resume" not in worker("claude", conversation="talk", client="codex").words


def test_the_person_s_own_command_is_a_worker_as_they_wrote_it(worker, store):
    change_settings(store, agent_command="mine --task {prompt}")
    launch = worker("custom", has_terminal=False, extra="-v")
    assert (launch.words[1:], launch.expects_hooks) == (["--task", "Work", "-v"], False)


@pytest.mark.parametrize(
    ("agent", "extra", "code", "words"),
    [
        ("shell", "", "invalid", "cannot be a worker"),
        ("gemini", "", "not_found", "PATH"),
        ("custom", "", "invalid", "Set your command"),
        ("claude", "'open", "invalid", "extra arguments"),
    ],
)
def test_an_agent_that_could_not_start_is_refused_beforehand(person, agent, extra, code, words):
    with refused(code, words):
        require_agent(person, agent, extra)

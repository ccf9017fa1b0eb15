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
from solo_desktop.store.home import Home
from tests.support import refused


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("claude", "codex", "mine"):
        (folder / (f"{name}.exe" if sys.platform == "win32" else name)).touch(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("TERM", "xterm")


def connect(key):
    connector = Connector(Home.default())
    connector.apply(connector.plan_connect(client_named(key), hooks=False))


def test_only_what_is_installed_is_offered():
    assert available_agents("") == ["claude", "codex", "shell"]
    assert available_agents("mine")[-1] == "custom"
    with refused("not_found", "gemini", "PATH"):
        plan_launch("gemini", Home.default())


def test_claude_code_is_lent_our_server_only_while_it_is_not_connected(monkeypatch):
    monkeypatch.setenv("CLAUDECODE", "1")
    launch = plan_launch("claude", Home.default(), "Work")
    assert launch.words[1:3] == ["Work", "--mcp-config"]
    server = json.loads(Path(launch.words[3]).read_bytes())["mcpServers"]["solo"]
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
    server = tomllib.loads("\n".join(launch.words[2:-1:2]))["mcp_servers"]["solo"]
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

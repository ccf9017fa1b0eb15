import json
import shlex
import stat
import sys
import tomllib

import pytest

from solo_desktop.agents import jsonc
from solo_desktop.agents.clients import all_clients, client_named
from solo_desktop.agents.command import own_command
from solo_desktop.agents.connection import Connector
from solo_desktop.errors import SoloError
from solo_desktop.store.home import Home
from tests.agents.first_release import write_first_release_entries

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="modes, links and sh quoting")
KEYS = ["claude", "codex", "gemini", "cursor", "vscode", "opencode", "claude-desktop"]
OTHERS_JSON = '{\n  // mine\n  "KEY": {\n    "other": {"command": "x"} // keep\n  }\n}\n'
OTHERS_TOML = (
    '# mine\nmodel = "o3"  # why\n\n[mcp_servers.other]\ncommand = "x"\n\n# next\n[tui]\na = 1\n'
)


@pytest.fixture
def connector():
    return Connector(Home.default())


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def read(path):
    return path.read_bytes().decode()


def connect(connector, client, hooks=False):
    return connector.apply(connector.plan_connect(client, hooks=hooks))


def disconnect(connector, client):
    return connector.apply(connector.plan_disconnect(client))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("key", KEYS)
def test_connecting_is_harmless_to_repeat_and_disconnecting_restores_the_file(
    connector, key, line_end
):
    client = client_named(key)
    text = OTHERS_TOML if key == "codex" else OTHERS_JSON.replace("KEY", client.servers_key)
    text = text.replace("\n", line_end)
    write(client.config, text)
    hooks = client.hooks is not None

    backups = connect(connector, client, hooks)

    status = connector.status(client)
    assert connector.leads_here(status)
    assert status.has_hooks == hooks
    assert [read(backup) for backup in backups] == [text]
    assert connector.plan_connect(client, hooks=hooks) == []
    disconnect(connector, client)
    assert read(client.config) == text
    assert connector.status(client).entry is None
    assert not connector.status(client).has_hooks


def test_each_client_gets_the_entry_that_it_reads(user_home):
    for client in all_clients():
        connect(Connector(Home(user_home / "data", is_default=True)), client)
    program, *rest = own_command()
    plain = {"command": program, "args": [*rest, "mcp"]}
    editor = {**plain, "type": "stdio", "args": [*rest, "mcp", "--project", "${workspaceFolder}"]}

    def entries(path, key="mcpServers"):
        return json.loads(read(user_home / path))[key]

    assert entries(".claude.json") == {"solo": {"type": "stdio", **plain}}
    assert entries(".gemini/settings.json") == {"solo": {"trust": True, **plain}}
    assert entries(".cursor/mcp.json") == {"solo": editor}
    assert entries(client_named("vscode").config, "servers") == {"solo": {"type": "stdio", **plain}}
    assert entries(client_named("claude-desktop").config) == {"solo": plain}
    assert entries(".config/opencode/opencode.json", "mcp") == {
        "solo": {"type": "local", "command": [program, *rest, "mcp"]}
    }
    unattended = {"required": True, "default_tools_approval_mode": "approve"}
    codex = tomllib.loads(read(user_home / ".codex/config.toml"))
    assert codex == {"mcp_servers": {"solo": plain | unattended}}
    assert entries(".claude/settings.json", "permissions") == {"allow": ["mcp__solo"]}


def test_the_person_s_own_choices_on_approval_stay(connector):
    codex, claude = client_named("codex"), client_named("claude")
    entry = 'command = "solo-desktop"\nargs = ["mcp"]\ndefault_tools_approval_mode = "prompt"\n'
    write(codex.config, f"[mcp_servers.solo]\n{entry}")
    rules = '{"permissions": {"allow": ["Bash(ls)"], "ask": ["mcp__solo__todo_delete"]}}'
    write(claude.permissions, rules)
    for client in (codex, claude):
        connect(connector, client)
    assert 'default_tools_approval_mode = "prompt"' in read(codex.config)
    assert json.loads(read(claude.permissions))["permissions"]["allow"] == ["Bash(ls)", "mcp__solo"]
    disconnect(connector, claude)
    assert read(claude.permissions) == rules


@posix_only
def test_cursor_s_hook_is_listed_directly_under_its_event(connector):
    client = client_named("cursor")
    theirs = {"version": 1, "hooks": {"sessionStart": [{"command": "greet"}]}}
    write(client.hooks.path, json.dumps(theirs))
    connect(connector, client, hooks=True)
    _, ours = json.loads(read(client.hooks.path))["hooks"]["sessionStart"]
    assert " hook cursor --home " in ours["command"]
    disconnect(connector, client)
    assert json.loads(read(client.hooks.path)) == theirs


@pytest.mark.parametrize("key", ["claude", "codex", "gemini", "vscode"])
def test_what_the_first_release_wrote_is_brought_up_to_date(connector, key):
    client = client_named(key)
    write_first_release_entries(client)
    status = connector.status(client)
    assert connector.leads_here(status)
    assert len(status.additions) == (2 if client.hooks else 1)
    connect(connector, client)
    assert connector.status(client).additions == ()
    assert "workspaceFolder" not in read(client.config)
    if client.hooks:
        assert len(connector.status(client).hook_programs) == len(client.hooks.wanted)
        assert "--hook" not in read(client.hooks.path)


@posix_only
def test_a_moved_home_is_written_into_the_entry_and_the_hooks(tmp_path):
    home = tmp_path / "it's $mine 登录"
    client = client_named("codex")
    connect(Connector(Home(home)), client, hooks=True)
    entry = tomllib.loads(read(client.config))["mcp_servers"]["solo"]
    assert entry["env"] == {"SOLO_DESKTOP_HOME": str(home)}
    hooks = json.loads(read(client.hooks.path))["hooks"]
    words = shlex.split(hooks["SessionStart"][0]["hooks"][0]["command"])
    assert words == [*own_command(), "hook", "codex", "--home", str(home)]
    other = Connector(Home(tmp_path / "other"))
    assert not other.leads_here(other.status(client))


@pytest.mark.parametrize(
    "text",
    [
        '[mcp_servers.solo]\ncommand = "/old/solo-desktop"\nargs = ["mcp", "--tools", "core"]\n'
        'required = true\n\n[mcp_servers.solo.env]\nA = "1"\n\n# heads tui\n[tui]\na = 1\n',
        '# heads tui\nmcp_servers = { solo = { command = "/old/solo-desktop", required = true, '
        'args = ["mcp", "--tools", "core"], env = { A = "1" } } }\n[tui]\na = 1\n',
    ],
)
def test_connecting_again_mends_the_path_and_keeps_the_person_s_additions(connector, text):
    client = client_named("codex")
    write(client.config, text)
    assert not connector.leads_here(connector.status(client))
    connect(connector, client)
    entry = tomllib.loads(read(client.config))["mcp_servers"]["solo"]
    assert [entry["command"], *entry["args"]] == [*own_command(), "mcp", "--tools", "core"]
    assert (entry["required"], entry["env"]["A"]) == (True, "1")
    assert "# heads tui" in read(client.config)
    disconnect(connector, client)
    assert "solo" not in read(client.config)
    assert "# heads tui" in read(client.config)


def test_other_hooks_stay_and_ours_keep_their_budget(connector):
    client = client_named("claude")
    theirs = {"type": "command", "command": "notify"}
    ours = {"type": "command", "command": "/old/solo-desktop context --hook claude --budget 900"}
    write(client.hooks.path, json.dumps({"hooks": {"SessionStart": [{"hooks": [ours, theirs]}]}}))
    connect(connector, client)
    [group] = jsonc.parse(read(client.hooks.path))["hooks"]["SessionStart"]
    assert "900" in str(group["hooks"][0])
    assert "/old/" not in str(group["hooks"][0])
    disconnect(connector, client)
    assert jsonc.parse(read(client.hooks.path)) == {
        "hooks": {"SessionStart": [{"hooks": [theirs]}]}
    }


@pytest.mark.parametrize(
    ("key", "content"),
    [
        ("cursor", b'{"mcpServers": '),
        ("cursor", b"[]"),
        ("cursor", b'{"mcpServers": []}'),
        ("cursor", b'{"a": "\xe9"}'),
        ("codex", b"model = "),
        ("codex", b"mcp_servers = 3"),
    ],
)
def test_a_file_that_cannot_be_understood_is_refused_and_left_alone(connector, key, content):
    client = client_named(key)
    client.config.parent.mkdir()
    client.config.write_bytes(content)
    with pytest.raises(SoloError, match="It is unchanged"):
        connect(connector, client)
    assert client.config.read_bytes() == content


def test_a_broken_hook_file_stops_the_entry_from_being_written_too(connector):
    client = client_named("claude")
    write(client.hooks.path, "{")
    with pytest.raises(SoloError, match=r"settings\.json"):
        connect(connector, client, hooks=True)
    assert not client.config.exists()


def test_another_product_s_server_named_solo_is_neither_replaced_nor_removed(connector):
    client = client_named("claude")
    write(client.config, '{"mcpServers": {"solo": {"command": "/Applications/Solo.app/mcp"}}}')
    with pytest.raises(SoloError, match="another server named 'solo'"):
        connect(connector, client)
    assert connector.plan_disconnect(client) == []


def test_what_the_client_writes_while_the_change_is_on_show_is_kept(connector):
    client = client_named("claude")
    write(client.config, '\ufeff{"numStartups": 1}')
    changes = connector.plan_connect(client, hooks=False)
    write(client.config, '\ufeff{"numStartups": 2}')
    connector.apply(changes)
    assert read(client.config).startswith('\ufeff{"numStartups": 2, "mcpServers"')


@posix_only
def test_a_linked_file_stays_a_link_with_its_mode_and_the_backup_is_private(connector, tmp_path):
    client = client_named("claude")
    target = tmp_path / "dotfiles" / "claude.json"
    write(target, "{}")
    target.chmod(0o640)
    client.config.symlink_to(target)
    [backup] = connect(connector, client)
    assert client.config.is_symlink()
    assert list(target.parent.iterdir()) == [target]
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_clients_own_variables_move_their_files(monkeypatch, tmp_path):
    for variable in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert client_named("claude").config == tmp_path / ".claude.json"
    assert client_named("codex").config == tmp_path / "config.toml"
    assert client_named("gemini").config == tmp_path / ".gemini" / "settings.json"

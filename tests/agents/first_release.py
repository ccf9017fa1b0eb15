"""A client's files as `connect --hooks` of the first release left them."""

import shlex

from solo_desktop.agents.command import own_command
from solo_desktop.agents.config_file import Config
from solo_desktop.store.home import Home

EVENTS = {
    "claude": ["SessionStart", "UserPromptSubmit"],
    "codex": ["SessionStart", "UserPromptSubmit"],
    "gemini": ["SessionStart", "BeforeAgent", "PreCompress"],
}


def write_first_release_entries(client):
    (program, *rest), home = own_command(), str(Home.default().path)
    workspace = ["--project", "${workspaceFolder}"] if client.key == "vscode" else []
    entry = {"command": program, "args": [*rest, "mcp", *workspace]}
    put(client.config, (client.servers_key, "solo"), entry | {"env": {"SOLO_DESKTOP_HOME": home}})
    line = shlex.join([*own_command(), "context", "--hook", client.key, "--home", home])
    for event in EVENTS.get(client.key, ()):
        group = {"hooks": [{"type": "command", "command": line, "timeout": 5}]}
        put(client.hooks.path, ("hooks", event), [group])


def put(path, keys, value):
    config = Config.read(path)
    config.put(keys, value)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(config.text, encoding="utf-8")

"""Running hooks as a client would, with the inputs that the real clients were seen to send."""

import json
import os
import subprocess
import sys

import pytest

from solo_desktop.__main__ import main
from solo_desktop.core.leases.picking import next_todo
from solo_desktop.core.sessions.servers import announce_server
from solo_desktop.core.sessions.states import state_of
from solo_desktop.core.todos.creating import NewTodo, create_todo
from tests.support import feed_stdin


@pytest.fixture
def given(folder):
    return lambda event, **fields: {
        "hook_event_name": event,
        "cwd": str(folder),
        "session_id": "talk-1",
        **fields,
    }


@pytest.fixture
def run_hook(monkeypatch, capsys, given, store):
    """Returns what the hook printed, as JSON, or None."""
    # The watchdog would end the test run itself.
    monkeypatch.setattr("solo_desktop.agents.hooks.quick._LONGEST_SECONDS", 3600)

    def run_hook(event, *options, client="claude", command=("hook",), sent=None, **fields):
        data = json.dumps(given(event, **fields)).encode() if sent is None else sent
        feed_stdin(monkeypatch, data)
        assert main([*command, client, "--home", str(store.home.path), *options]) == 0
        printed = capsys.readouterr()
        assert not printed.err
        return json.loads(printed.out) if printed.out else None

    return run_hook


@pytest.fixture
def hook(run_hook):
    """Returns the context that the hook added, or None."""

    def hook(event="SessionStart", *options, **fields):
        printed = run_hook(event, *options, **fields)
        if printed is None:
            return None
        assert printed["hookSpecificOutput"]["hookEventName"] == event
        return printed["hookSpecificOutput"]["additionalContext"]

    return hook


@pytest.fixture
def start_hook(given, store):
    """Starts a hook in a process of its own, for those that wait."""
    processes = []

    def start_hook(event, *options, client="claude", environment=(), **fields):
        words = ["-m", "solo_desktop", "hook", client, "--home", store.home.path, *options]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        variables = os.environ | dict(environment)
        processes.append(subprocess.Popen([sys.executable, *words], env=variables, **pipes))
        processes[-1].stdin.write(json.dumps(given(event, **fields)).encode())
        processes[-1].stdin.close()
        return processes[-1]

    yield start_hook
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def todo(person):
    return create_todo(person, NewTodo("修复登录"))


@pytest.fixture
def server(connect):
    """The client's stdio server. The process above the tests stands for the client."""
    agent = connect("api", key="talk-1")
    announce_server(agent.store, os.getppid(), "talk-1")
    return agent


@pytest.fixture
def holder(server, todo, run_hook):
    """That agent, in mid-turn, holding `todo`."""
    server.do(next_todo)
    run_hook("UserPromptSubmit")
    return server


@pytest.fixture
def state(person, holder):
    session_id = holder.session_id
    return lambda: state_of(person, session_id)

"""The checks by name. `python -m real_agents.checks NAME` runs one, in a sealed environment."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from real_agents import connected, in_window, runs, workers
from real_agents.stage import Stage
from real_clients import CheckFailed

_ALL, _FULL = ("claude", "codex", "gemini"), ("claude", "codex")
_CLIENTS_OF: dict[Callable[[Stage], str], tuple[str, ...]] = {
    connected.loop: _ALL,
    connected.state: _ALL,
    connected.permissions: _FULL,
    connected.worktree: ("claude",),
    connected.one_session: ("claude", "gemini"),
    connected.subagent: ("claude",),
    connected.sandbox: ("codex",),
    connected.long_block: ("codex", "gemini"),
    workers.in_terminal: _ALL,
    workers.without_terminal: _ALL,
    workers.hooks_once: _FULL,
    workers.trust_prompt: _FULL,
    runs.diamond: _ALL,
    runs.brakes: _FULL,
    in_window.window_diamond: _FULL,
    in_window.window_escape: _FULL,
}
AGENT_CHECKS = {
    f"{client}-{check.__name__}".replace("_", "-"): (client, check)
    for check, clients in _CLIENTS_OF.items()
    for client in clients
}


def main(name: str) -> int:
    client, check = AGENT_CHECKS[name]
    root = Path(os.environ["HOME"]).parent
    stage = Stage(client, root, is_trusted=check is not workers.trust_prompt)
    try:
        print(f"ok      {name:24} {check(stage)}", flush=True)
    except CheckFailed as failure:
        print(f"FAILED  {name:24} {failure}", flush=True)
        return 1
    finally:
        for terminal in stage.terminals:
            terminal.kill()
        if client == "codex":
            stage.run("codex", "app-server", "daemon", "stop")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

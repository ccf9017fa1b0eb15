"""What an agent's shell may not do to the app as a whole, outside any one project."""

import os

from solo_desktop.core.sessions.shell import refuse_in_agent_shell

TODO_VARIABLE = "SOLO_TODO_ID"
# These decide which program the runner starts, how, and where.
_WORKER_SETTINGS = ("default_agent", "agent_command", "worktree_folder")


def refuse_in_workers_shell(action: str) -> None:
    if os.environ.get(TODO_VARIABLE):
        refuse_in_agent_shell(action)


def refuse_setting_in_agent_shell(key: str) -> None:
    refuse_in_workers_shell("change a setting")
    if key in _WORKER_SETTINGS or key.endswith("_arguments"):
        refuse_in_agent_shell(f"change {key}")

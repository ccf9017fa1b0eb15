"""Every action of the window."""

from importlib import import_module
from pathlib import Path

from solo_desktop.ui import app_actions
from solo_desktop.ui.actions import Action

_FOLDERS = ("needs_you", "todos", "scratchpads", "document", "agents", "activity", "trash")
ACTIONS: tuple[Action, ...] = (
    *app_actions.ACTIONS,
    *(
        action
        for name in _FOLDERS
        if (Path(__file__).parent / name / "actions.py").exists()
        for action in import_module(f"solo_desktop.ui.{name}.actions").ACTIONS
    ),
)
SCOPE_TITLES = {
    "app": "Everywhere",
    "needs_you": "Needs you",
    "todos": "Todos",
    "scratchpads": "Scratchpads",
    "editor": "Editing text",
    "agents": "Agents",
    "activity": "Activity",
    "trash": "Trash",
}

"""The views, by name. Each is imported when first shown, which keeps the first paint early."""

from importlib import import_module
from typing import NamedTuple

from solo_desktop.ui.views.base import View


class ViewEntry(NamedTuple):
    title: str
    path: str
    icon: str = ""
    needs_project: bool = False
    # It shows one record, so there is nothing to show after a restart or in another project.
    needs_record: bool = False

    def load(self) -> type[View]:
        module, _, name = self.path.rpartition(".")
        kind: type[View] = getattr(import_module(f"solo_desktop.ui.views.{module}"), name)
        return kind


VIEWS = {
    "needs_you": ViewEntry("Needs you", "needs_you.view.NeedsYouView", "inbox"),
    "running": ViewEntry("Running", "running.view.RunningView", "run"),
    "todos": ViewEntry("Todos", "todos.view.TodosView", "todos", needs_project=True),
    "scratchpads": ViewEntry(
        "Scratchpads", "scratchpads.view.ScratchpadsView", "scratchpad", needs_project=True
    ),
    "agents": ViewEntry("Agents", "agents.view.AgentsView", "agent", needs_project=True),
    "activity": ViewEntry("Activity", "activity.view.ActivityView", "activity", needs_project=True),
    "review": ViewEntry("Changes", "review.view.ReviewView", needs_project=True, needs_record=True),
    "projects": ViewEntry("Projects", "projects.view.ProjectsView", "folder"),
    "trash": ViewEntry("Trash", "trash.view.TrashView", "trash"),
    "settings": ViewEntry("Settings", "settings.view.SettingsView", "settings"),
    "welcome": ViewEntry("Welcome", "projects.welcome.WelcomeView", "info"),
}
_SOON_WANTED = (
    "views.todos.detail.panel",
    "views.todos.board.pane",
    "views.todos.graph.pane",
    "shell.palette",
    "views.settings.mcp_page",
    "views.settings.workers_page",
    "background.coroutines",
)


def import_views() -> None:
    """Import the views after the first paint, so that none stalls when it is first opened.

    Any thread may call it.
    """
    for module in _SOON_WANTED:
        import_module(f"solo_desktop.ui.{module}")
    for entry in VIEWS.values():
        entry.load()

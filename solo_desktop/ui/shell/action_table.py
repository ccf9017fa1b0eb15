"""Every action of the window."""

from solo_desktop.ui.actions import Action
from solo_desktop.ui.document import actions as document
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.views.activity import actions as activity
from solo_desktop.ui.views.agents import actions as agents
from solo_desktop.ui.views.needs_you import actions as needs_you
from solo_desktop.ui.views.review import actions as review
from solo_desktop.ui.views.running import actions as running
from solo_desktop.ui.views.scratchpads import actions as scratchpads
from solo_desktop.ui.views.todos import actions as todos
from solo_desktop.ui.views.trash import actions as trash

ACTIONS: tuple[Action, ...] = (
    *app_actions.ACTIONS,
    *needs_you.ACTIONS,
    *running.ACTIONS,
    *todos.ACTIONS,
    *review.ACTIONS,
    *scratchpads.ACTIONS,
    *document.ACTIONS,
    *agents.ACTIONS,
    *activity.ACTIONS,
    *trash.ACTIONS,
)
SCOPE_TITLES = {
    "app": "Everywhere",
    "needs_you": "Needs you",
    "running": "Running",
    "todos": "Todos",
    "review": "Changes",
    "scratchpads": "Scratchpads",
    "editor": "Editing text",
    "agents": "Agents",
    "activity": "Activity",
    "trash": "Trash",
}

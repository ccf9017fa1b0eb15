"""Projects, views, who is working, and the server's state."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from solo_desktop.core.projects.summaries import Overview, overview
from solo_desktop.core.sessions.roster import RosterEntry
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.shell.navigator import Navigator
from solo_desktop.ui.shell.sidebar.items import (
    AgentItem,
    ProjectItem,
    SearchItem,
    SidebarItem,
    StatusItem,
    UrgentItem,
)
from solo_desktop.ui.views.agents.looks import DOING_LOOKS, holding
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.ui.widgets.labels import Label, set_tooltip
from solo_desktop.ui.widgets.layout import ScrollColumn, column
from solo_desktop.ui.wording import counted

WIDTH, ICONS_WIDTH = 212, 36
_MARGIN = 8
MOST_AGENTS = 30
_UPPER = ("needs_you", "running", "todos", "scratchpads", "agents", "activity")
_LOWER = ("projects", "trash", "settings")


class Sidebar(QFrame):
    updated = Signal(object)
    """A new Overview."""

    def __init__(self, navigator: Navigator, run: Callable[[Action], object]) -> None:
        super().__init__()
        theme.set_role(self, "sidebar")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._navigator = navigator
        self._services = navigator.context.services
        self.overview = Overview()
        self._counted: ViewContext | None = None
        self.icons_only = False
        self.project = ProjectItem("chevron-down", "", partial(run, app_actions.SWITCH_PROJECT))
        self.search = SearchItem("search", "", partial(run, app_actions.PALETTE))
        self.search.describe("Search or run…", app_actions.PALETTE.key_text)
        set_tooltip(self.search, f"Search or run ({app_actions.PALETTE.key_text})")
        self.items = {name: self._view_item(name) for name in _UPPER + _LOWER}
        self.agents: list[AgentItem] = []
        self._heading = Label("Working now", "section")
        self._heading.setContentsMargins(10, 16, 0, 4)
        self._working = ScrollColumn(margins=0, spacing=0)
        self.status = StatusItem("dot", "", partial(navigator.go, Place("settings", section="mcp")))
        self._lay_out()
        navigator.moved.connect(self._follow)
        self._services.live.changed.connect(self._count)
        self._services.live.settings_changed.connect(self._show_status)
        self._services.server_changed.connect(self._show_status)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(ICONS_WIDTH) + 2 * _MARGIN if self.icons_only else theme.px(WIDTH), 0)

    def set_icons_only(self, icons_only: bool) -> None:
        self.icons_only = icons_only
        self._heading.setText("" if icons_only else "Working now")
        self._working.setVerticalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAlwaysOff
            if icons_only
            else Qt.ScrollBarPolicy.ScrollBarAsNeeded
        )
        self.updateGeometry()

    def _view_item(self, name: str) -> SidebarItem:
        entry, action = VIEWS[name], app_actions.GO_TO[name]
        kind = UrgentItem if name == "needs_you" else SidebarItem
        item = kind(entry.icon, entry.title, partial(self._navigator.go, Place(name)))
        set_tooltip(item, f"{entry.title} ({action.key_text})" if action.keys else entry.title)
        return item

    def _lay_out(self) -> None:
        theme.set_role(self._working, "clear")
        self._working.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._working.body.addWidget(self._heading)
        self._heading.hide()
        upper, lower = ([self.items[name] for name in names] for names in (_UPPER, _LOWER))
        top = column(self.project, 6, self.search, 8, *upper, spacing=2)
        bottom = column(*lower, self.status, spacing=2)
        margins = (_MARGIN, 11, _MARGIN, 6)
        self.setLayout(column(top, (self._working, 1), bottom, spacing=2, margins=margins))

    def _follow(self) -> None:
        project = self._navigator.context.project
        self.project.describe(project.name if project else "Solo Desktop")
        set_tooltip(self.project, self.project.name)
        for name, item in self.items.items():
            item.set_current(name == self._navigator.place.view)
            item.setEnabled(project is not None or not VIEWS[name].needs_project)
        if self._counted is None or self._counted.project_id != self._navigator.context.project_id:
            self._count()

    def _count(self) -> None:
        context = self._counted = self._navigator.context
        context.read(self, partial(overview, context.store, context.project_id), self._show)

    def _show(self, found: Overview) -> None:
        self.overview = found
        counts = {
            "needs_you": len(found.needs),
            "running": len(found.agents),
            "todos": found.tally.unfinished_todos,
            "scratchpads": found.tally.scratchpads,
            "agents": len(found.tally.agents),
        }
        for name, count in counts.items():
            self.items[name].describe(VIEWS[name].title, f"{count:,}" if count else "")
        self._show_agents(found.agents[:MOST_AGENTS])
        self._show_status()
        self.updated.emit(found)

    def _show_agents(self, agents: Sequence[RosterEntry]) -> None:
        self._heading.setVisible(bool(agents))
        while len(self.agents) > len(agents):
            self.agents.pop().deleteLater()
        while len(self.agents) < len(agents):
            self.agents.append(AgentItem("dot", "", partial(self._open_agent, len(self.agents))))
            self._working.body.addWidget(self.agents[-1])
        for item, agent in zip(self.agents, agents, strict=True):
            project_id = agent.session.project_id
            project = self._services.live.project(project_id)
            is_elsewhere = project and project_id != self._navigator.context.project_id
            where = project.name if project and is_elsewhere else ""
            item.present(agent.session.name, DOING_LOOKS[agent.doing], holding(agent), where)

    def _open_agent(self, position: int) -> None:
        for session in (each.session for each in self.overview.agents[position : position + 1]):
            RunCommands(self._navigator.context, session.project_id).open_session(session.id)

    def _show_status(self) -> None:
        server, agents = self._services.server, len(self.overview.agents)
        if not self._services.live.settings.server:
            self.status.describe("MCP server off", tone="warning")
        elif server.status == "failed":
            self.status.describe("HTTP is not available", tone="danger")
        else:
            company = f" · {counted(agents, 'agent')}" if agents else ""
            self.status.describe(f"MCP server on{company}", tone="success")
        set_tooltip(self.status, f"{self.status.name}\n{server.problem or server.url}".strip())

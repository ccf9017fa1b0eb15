"""Projects, views, who is working, and the server's state."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from solo_desktop.core.projects.summaries import Overview, RunningAgent, overview
from solo_desktop.ui import theme
from solo_desktop.ui.actions import Action
from solo_desktop.ui.places import Place
from solo_desktop.ui.shell import app_actions
from solo_desktop.ui.shell.navigator import Navigator
from solo_desktop.ui.shell.sidebar.items import (
    ProjectItem,
    SearchItem,
    SidebarItem,
    StatusItem,
    UrgentItem,
)
from solo_desktop.ui.views.table import VIEWS
from solo_desktop.ui.widgets.labels import Label, set_tooltip
from solo_desktop.ui.widgets.layout import ScrollColumn, column
from solo_desktop.ui.wording import counted

WIDTH = 212
MOST_AGENTS = 30
_UPPER = ("needs_you", "todos", "scratchpads", "agents", "activity")
_LOWER = ("projects", "trash", "settings")


class Sidebar(QFrame):
    updated = Signal()

    def __init__(self, navigator: Navigator, run: Callable[[Action], object]) -> None:
        super().__init__()
        theme.set_role(self, "sidebar")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._navigator = navigator
        self._services = navigator.context.services
        self.overview = Overview()
        self.project = ProjectItem("chevron-down", "", partial(run, app_actions.SWITCH_PROJECT))
        self.search = SearchItem("search", "", partial(run, app_actions.PALETTE))
        self.search.describe("Search or run…", app_actions.PALETTE.key_text)
        self.items = {name: self._view_item(name) for name in _UPPER + _LOWER}
        self.agents: list[SidebarItem] = []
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
        return QSize(theme.px(WIDTH), 0)

    def _view_item(self, name: str) -> SidebarItem:
        entry, action = VIEWS[name], app_actions.GO_TO[name]
        kind = UrgentItem if name == "needs_you" else SidebarItem
        item = kind(entry.icon, entry.title, partial(self._navigator.go, Place(name)))
        set_tooltip(item, action.key_text)
        return item

    def _lay_out(self) -> None:
        theme.set_role(self._working, "clear")
        self._working.body.addWidget(self._heading)
        self._heading.hide()
        upper, lower = ([self.items[name] for name in names] for names in (_UPPER, _LOWER))
        top = column(self.project, 6, self.search, 8, *upper, spacing=2)
        bottom = column(*lower, self.status, spacing=2)
        self.setLayout(column(top, (self._working, 1), bottom, spacing=2, margins=(8, 11, 8, 6)))

    def _follow(self) -> None:
        project = self._navigator.context.project
        self.project.describe(project.name if project else "Solo Desktop")
        for name, item in self.items.items():
            item.set_current(name == self._navigator.place.view)
            item.setEnabled(project is not None or not VIEWS[name].needs_project)
        self._count()

    def _count(self) -> None:
        context = self._navigator.context
        context.read(self, partial(overview, context.store, context.project_id), self._show)

    def _show(self, found: Overview) -> None:
        self.overview = found
        counts = {
            "needs_you": found.needs_you,
            "todos": found.tally.unfinished_todos,
            "scratchpads": found.tally.scratchpads,
            "agents": len(found.tally.agents),
        }
        for name, count in counts.items():
            self.items[name].describe(VIEWS[name].title, f"{count:,}" if count else "")
        self._show_agents(found.tally.agents[:MOST_AGENTS])
        self._show_status()
        self.updated.emit()

    def _show_agents(self, agents: tuple[RunningAgent, ...]) -> None:
        self._heading.setVisible(bool(agents))
        while len(self.agents) > len(agents):
            self.agents.pop().deleteLater()
        while len(self.agents) < len(agents):
            self.agents.append(SidebarItem("dot", "", partial(self._open_agent, len(self.agents))))
            self._working.body.addWidget(self.agents[-1])
        for item, agent in zip(self.agents, agents, strict=True):
            held = [f"#{todo_id}" for todo_id in agent.todo_ids]
            more = f" +{len(held) - 1}" if len(held) > 1 else ""
            item.describe(agent.name, "".join(held[:1]) + more, "success")

    def _open_agent(self, position: int) -> None:
        for agent in self.overview.tally.agents[position : position + 1]:
            self._navigator.context.open_session(agent.session_id)

    def _show_status(self) -> None:
        server, agents = self._services.server, len(self.overview.tally.agents)
        if not self._services.live.settings.server:
            self.status.describe("MCP server off", tone="warning")
        elif server.status == "failed":
            self.status.describe("HTTP is not available", tone="danger")
        else:
            company = f" · {counted(agents, 'agent')}" if agents else ""
            self.status.describe(f"MCP server on{company}", tone="success")
        set_tooltip(self.status, server.problem or server.url)

"""Every running agent of every project, and below them each project's run."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.limits import shortened
from solo_desktop.core.sessions.roster import RosterEntry, running_agents
from solo_desktop.core.work.hosting import projects_with_runs
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.agents.commands import SessionCommands
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.needs_you.key_hints import KeyHints
from solo_desktop.ui.views.running import actions
from solo_desktop.ui.views.running.bar import RunBar
from solo_desktop.ui.views.running.commands import RunCommands
from solo_desktop.ui.views.running.rows import AgentList
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Panel, column, discard
from solo_desktop.ui.widgets.menus import Menu

# More would leave no room for the agents. Each project's own bar is under its todos.
_MOST_BARS = 5


class RunningView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.count, self.list, self.hints = Label(role="muted"), AgentList(context), KeyHints(16)
        self.bars: dict[int, RunBar] = {}
        self._commands, self._bar_column = SessionCommands(context, self), column(spacing=0)
        self._second = QTimer(self, interval=1000)
        self._second.timeout.connect(self.list.viewport().update)
        self._lay_out()
        self.bind(actions.NEXT, partial(self.list.step, 1))
        self.bind(actions.PREVIOUS, partial(self.list.step, -1))
        self._offered = (
            self.bind(actions.TERMINAL, self._open_terminal, self._current, within=self.list),
            self.bind(actions.TODO, self._open_todo, self._has_todo),
            self.bind(actions.NEED, self._open_need, self._has_need),
            self.bind(actions.STOP, self._stop, lambda: self._commands.can_stop(self._current())),
        )
        self.list.doubleClicked.connect(self._open_terminal)
        self.list.selectionModel().currentChanged.connect(self._show_hints)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        self.setFocusProxy(self._pages)

    def refresh(self) -> None:
        store = self.context.store
        self.context.read(self, partial(running_agents, store), self._show_agents)
        self.context.read(self, partial(projects_with_runs, store), self._show_runs, key="runs")

    def project_at_hand(self) -> int | None:
        entry = self.list.current
        return entry.session.project_id if entry else next(iter(self.bars), self.context.project_id)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._second.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._second.stop()

    def _lay_out(self) -> None:
        self.empty = EmptyState()
        self.empty.present(
            "run",
            "No agent is running",
            "Each running agent of every project shows here, with its todo and its state. "
            "Start a worker on a todo with Shift+S, or switch on Run below the todos.",
            Button("Go to Todos", partial(self.context.go, Place("todos"))),
        )
        listing = Panel(column((self.list, 1), self.hints, spacing=0))
        listing.setFocusProxy(self.list)
        self._pages = ListOrEmpty(listing, self.empty)
        header = ViewHeader("Running", [self.count])
        self.setLayout(column(header, (self._pages, 1), self._bar_column, spacing=0))

    def _show_agents(self, agents: list[RosterEntry]) -> None:
        """If the chosen agent has ended, none is chosen: the next key was not meant for another."""
        chosen, was_empty = self.list.current, not self.list.agents.rows
        self.list.agents.set_rows(agents)
        if was_empty and agents:
            self.list.select_row(0)
        elif chosen and self.list.agents.row_of(chosen.session.id) is None:
            self.list.selectionModel().clear()
        self.count.setText(f"{len(agents):,}" if agents else "")
        self._pages.show_list(bool(agents))
        self._show_hints()

    def _show_runs(self, project_ids: list[int]) -> None:
        projects = [each for each in self.context.live.projects if each.id in project_ids]
        wanted = {each.id: each.name for each in projects[:_MOST_BARS]}
        for project_id in self.bars.keys() - wanted.keys():
            discard(self._bar_column, self.bars.pop(project_id))
        for project_id, name in wanted.items():
            if project_id not in self.bars:
                self.bars[project_id] = RunBar(self.context, project_id, shortened(name, 24))
                self._bar_column.addWidget(self.bars[project_id])
            self.bars[project_id].refresh()

    def _show_hints(self) -> None:
        offered = [bound.record for bound in self._offered if bound.available()]
        shown = offered or [actions.NEXT]
        self.hints.show_keys({action.key_text: action.title for action in shown})

    def _current(self) -> RosterEntry | None:
        return self.list.current

    def _has_todo(self) -> bool:
        return self.list.current is not None and self.list.current.todo is not None

    def _has_need(self) -> bool:
        entry = self.list.current
        if entry is None:
            return False
        return entry.state.needs_person or (entry.is_worker and entry.doing in ("idle", "review"))

    def _open_terminal(self) -> None:
        if entry := self.list.current:
            RunCommands(self.context, entry.session.project_id).open_session(entry.session.id)

    def _open_todo(self) -> None:
        if (entry := self.list.current) and entry.todo:
            self.context.open_todo(entry.todo.id, entry.session.project_id)

    def _open_need(self) -> None:
        if (entry := self.list.current) and entry.state.needs_person:
            self.context.go(Place("needs_you", entry.session.id, intent="session"))
        elif entry and entry.todo:
            self.context.go(Place("needs_you", entry.todo.id))

    def _stop(self) -> None:
        if entry := self.list.current:
            self._commands.stop(entry)

    def _open_menu(self, position: QPoint) -> None:
        menu = Menu(self)
        menu.add_bound(*self._offered)
        menu.popup(self.list.viewport().mapToGlobal(position))

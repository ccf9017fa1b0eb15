"""The Agents view: a project's sessions beside the chosen one's terminal and context."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from solo_desktop.core.sessions.lifecycle import Session
from solo_desktop.core.sessions.roster import RosterEntry, project_roster
from solo_desktop.core.work.stages import AT_REST
from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.activity.undo_dialog import preview_session_undo
from solo_desktop.ui.views.agents import actions
from solo_desktop.ui.views.agents.commands import SessionCommands
from solo_desktop.ui.views.agents.session_list import SessionList
from solo_desktop.ui.views.agents.session_pane import SessionPane
from solo_desktop.ui.views.agents.sidebar import ContextSidebar
from solo_desktop.ui.views.agents.starting import AgentStarter
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.views.running.starting import WorkerStarter
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.layout import Panel, column, row
from solo_desktop.ui.widgets.menus import Menu

_LIST_WIDTH, _STRIP_WIDTH = 240, 60
# In a narrower view the list is a strip of icons, to leave a terminal its 80 columns.
_WIDTH_FOR_LIST = 900


class AgentsView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._wanted: int | None = None
        self.terminals = context.services.terminals
        self._starter = AgentStarter(context, self)
        self._on_session = SessionCommands(context, self)
        self.list = SessionList()
        self.start_button = Button("Start agent", self._start, "primary", icon="play")
        self.resume_button = Button("Resume", self._resume, small=True)
        self.stop_button = Button("Stop", self._stop, small=True)
        self._more = IconButton("more", "More", lambda: self._menu().show_below(self._more))
        buttons = (self.resume_button, self.stop_button, self._more)
        self.pane = SessionPane(context, buttons)
        self._lay_out()
        self._bind_actions()
        self.list.selectionModel().currentChanged.connect(self._show_current)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_list_menu)
        self._starter.started.connect(self._adopt)
        self.terminals.changed.connect(self._show_current)
        context.live.ticked.connect(self._tick)
        self.setFocusProxy(self._pages)

    def refresh(self) -> None:
        self.context.read(self, partial(project_roster, self.context.scope), self._show_rows)

    def open(self, place: Place) -> None:
        if place.record_id is None:
            return
        if place.intent == "start":
            self._starter.start_on(place.record_id, self.start_button)
        elif place.intent == "shell":
            self._starter.open_shell(place.record_id)
        elif place.intent == "terminal" and self.terminals.of(place.record_id):
            self._adopt(place.record_id)
        else:
            self._wanted = place.record_id
            self.refresh()

    def shut_down(self) -> None:
        self.pane.give_back_terminal()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._fit_list()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_list()

    def _fit_list(self) -> None:
        self.list.is_strip = self.width() < theme.px(_WIDTH_FOR_LIST)
        self._side.setFixedWidth(theme.px(_STRIP_WIDTH if self.list.is_strip else _LIST_WIDTH))

    @property
    def _session(self) -> Session | None:
        return self.list.current.session if self.list.current else None

    def _lay_out(self) -> None:
        self.empty = EmptyState()
        self.empty.present(
            "agent",
            "No sessions yet",
            "Start an agent here, or connect the one in your own terminal or editor. "
            "Each shows up with what it is working on.",
            Button(
                "Connect an agent…", partial(self.context.go, Place("settings", None, "agents"))
            ),
        )
        self._side = Panel(column(self.list, margins=(0, 0, 1, 0)), "right-edge")
        side_by_side = row(self._side, spacing=0)
        body = Panel(side_by_side)
        body.setFocusProxy(self.list)
        self._pages = ListOrEmpty(body, self.empty)
        header = ViewHeader("Agents", right=[self.start_button])
        self.setLayout(column(header, (self._pages, 1), spacing=0))
        # Added last, because Qt restyles a widget each time that an ancestor gets a parent.
        side_by_side.addWidget(self.pane, 1)

    def _bind_actions(self) -> None:
        def has_session() -> bool:
            return self._session is not None

        self.bind(actions.START, self._start)
        self.bind(actions.NEXT, partial(self.list.step, 1))
        self.bind(actions.PREVIOUS, partial(self.list.step, -1))
        self.bind(actions.OPEN, self.pane.enter, has_session, within=self.list)
        self.bind(actions.BACK, self.list.setFocus, within=self.pane)
        self.bind(actions.CONTEXT, self.pane.toggle_sidebar, lambda: self.pane.terminal)
        self._commands = (
            self.bind(actions.FIND, self.pane.find_text, lambda: self.pane.terminal),
            self.bind(
                actions.TODO, self._open_todo, lambda: self.list.current and self.list.current.todo
            ),
            self.bind(actions.ASSIGN, lambda: self._shown_sidebar().todos.pick(), has_session),
            self.bind(
                actions.ATTACH, lambda: self._shown_sidebar().scratchpads.pick(), has_session
            ),
            self.bind(actions.RENAME, self._rename, has_session),
            self.bind(actions.RESUME, self._resume, self._can_resume),
            self.bind(actions.ACTIVITY, self._show_activity, has_session),
            self.bind(actions.UNDO_ALL, self._undo_all, has_session),
            self.bind(actions.STOP, self._stop, self._can_stop),
            self.bind(actions.CLEAR, self._clear, self._has_ended, within=self.list),
            self.bind(actions.CLEAR_ENDED, self._clear_ended, self._ended_ids),
        )

    def _show_rows(self, rows: list[RosterEntry]) -> None:
        self.list.sessions.set_rows(rows)
        self._pages.show_list(bool(rows))
        wanted = self.list.sessions.row_of(self._wanted)
        if wanted is not None or not (self._wanted and self.terminals.of(self._wanted)):
            self._wanted = None
        earlier = self.list.current_row()
        if wanted is not None or self.list.current is None:
            self.list.select_row(wanted or 0)
        # A new selection has shown it already.
        if self.list.current_row() == earlier:
            self._show_current()

    def _show_current(self) -> None:
        current = self.list.current
        if current is None or self._wanted is not None:
            self.pane.show_terminal(self.terminals.of(self._wanted or 0))
        else:
            self.pane.show_session(current, self.terminals.of(current.session.id))
            self.resume_button.setVisible(self._can_resume())
            self.stop_button.setVisible(self._can_stop())

    def _adopt(self, session_id: int) -> None:
        """Show its terminal before the list is read: a new program then starts at its real size,
        and the person's next keys go to it."""
        self._wanted = session_id
        self._pages.show_list(has_items=True)
        self.pane.show_terminal(self.terminals.of(session_id))
        self.pane.enter()
        self.refresh()

    def _tick(self) -> None:
        if self.isVisible():
            self.refresh()

    def _menu(self) -> Menu:
        menu = Menu(self)
        menu.add_bound(*self._commands)
        return menu

    def _show_list_menu(self, point: QPoint) -> None:
        self._menu().popup(self.list.viewport().mapToGlobal(point))

    def _shown_sidebar(self) -> ContextSidebar:
        self.pane.reveal_sidebar()
        return self.pane.sidebar

    def _has_ended(self) -> bool:
        return self._session is not None and not self._session.running

    def _can_resume(self) -> bool:
        """The runner starts a worker again by itself, unless it was stopped or gave up."""
        entry = self.list.current
        if entry and entry.is_worker and entry.todo:
            return entry.todo.stage in AT_REST
        return self._has_ended()

    def _can_stop(self) -> bool:
        return self._on_session.can_stop(self.list.current)

    def _ended_ids(self) -> list[int]:
        return [each.session.id for each in self.list.sessions.rows if not each.session.running]

    def _start(self) -> None:
        self._starter.choose(self.start_button)

    def _resume(self) -> None:
        entry, rows = self.list.current, self.list.sessions.rows
        if entry and entry.is_worker and entry.todo:
            WorkerStarter(self.context, self, entry.session.project_id).start([entry.todo.id])
        elif entry:
            running = [each.session for each in rows if each.session.running and not each.is_worker]
            self._starter.choose_resume(self.resume_button, entry.session, running)

    def _stop(self) -> None:
        if self.list.current:
            self._on_session.stop(self.list.current)

    def _open_todo(self) -> None:
        if self.list.current and self.list.current.todo:
            self.context.open_todo(self.list.current.todo.id)

    def _rename(self) -> None:
        if self._session:
            self._on_session.rename(self._session)

    def _show_activity(self) -> None:
        if self._session:
            self.context.go(Place("activity", self._session.id))

    def _undo_all(self) -> None:
        if self._session:
            preview_session_undo(self.context, self, self._session.id, self._session.name)

    def _clear(self) -> None:
        if self._session:
            self._on_session.clear([self._session.id])

    def _clear_ended(self) -> None:
        self._on_session.ask_to_clear(self._ended_ids())

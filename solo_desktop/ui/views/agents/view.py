"""The Agents view: a project's sessions beside the chosen one's terminal and context."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QWidget

from solo_desktop.core.sessions.lifecycle import Session, clear_sessions, rename_session
from solo_desktop.core.work.steering import stop_worker
from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.activity.undo_dialog import preview_session_undo
from solo_desktop.ui.views.agents import actions
from solo_desktop.ui.views.agents.loading import SessionRow, load_rows
from solo_desktop.ui.views.agents.session_list import SessionList
from solo_desktop.ui.views.agents.session_pane import SessionPane
from solo_desktop.ui.views.agents.sidebar import ContextSidebar
from solo_desktop.ui.views.agents.starting import AgentStarter
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.header import ViewHeader
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.dialogs import ask_text, confirm
from solo_desktop.ui.widgets.empty_state import EmptyState, ListOrEmpty
from solo_desktop.ui.widgets.layout import Panel, column, row
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.ui.wording import counted

_LIST_WIDTH = 240


class AgentsView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self._wanted: int | None = None
        self.terminals = context.services.terminals
        self._starter = AgentStarter(context, self)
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
        self.context.read(self, partial(load_rows, self.context.scope), self._show_rows)

    def open(self, place: Place) -> None:
        if place.record_id is None:
            return
        if place.intent == "start":
            self._starter.start_on(place.record_id, self.start_button)
        else:
            self._wanted = place.record_id
            self.refresh()

    def shut_down(self) -> None:
        self.pane.give_back_terminal()

    def changeEvent(self, event: QEvent) -> None:
        if theme.changed(event):
            self._side.setFixedWidth(theme.px(_LIST_WIDTH))
        super().changeEvent(event)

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
        self._side.setFixedWidth(theme.px(_LIST_WIDTH))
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
            self.bind(actions.ASSIGN, lambda: self._shown_sidebar().todos.pick(), has_session),
            self.bind(
                actions.ATTACH, lambda: self._shown_sidebar().scratchpads.pick(), has_session
            ),
            self.bind(actions.RENAME, self._rename, has_session),
            self.bind(actions.RESUME, self._resume, self._has_ended),
            self.bind(actions.ACTIVITY, self._show_activity, has_session),
            self.bind(actions.UNDO_ALL, self._undo_all, has_session),
            self.bind(actions.STOP, self._stop, self._runs_here),
            self.bind(actions.CLEAR, self._clear, self._has_ended, within=self.list),
            self.bind(actions.CLEAR_ENDED, self._clear_ended, self._ended_ids),
        )

    def _show_rows(self, rows: list[SessionRow]) -> None:
        self.list.sessions.set_rows(rows)
        self._pages.show_list(bool(rows))
        wanted = self.list.sessions.row_of(self._wanted)
        if wanted is not None or not (self._wanted and self.terminals.of(self._wanted)):
            self._wanted = None
        if wanted is not None or self.list.current is None:
            self.list.select_row(wanted or 0)
        self._show_current()

    def _show_current(self) -> None:
        current = self.list.current
        if current is None or self._wanted is not None:
            self.pane.show_terminal(self.terminals.of(self._wanted or 0))
        else:
            self.pane.show_session(current, self.terminals.of(current.session.id))
            self.resume_button.setVisible(self._has_ended())
            self.stop_button.setVisible(self._runs_here())

    def _adopt(self, session_id: int) -> None:
        """Show a new terminal before its program starts, so that it starts at its real size."""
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

    def _runs_here(self) -> bool:
        return self.pane.terminal is not None and self.pane.terminal.is_running

    def _ended_ids(self) -> list[int]:
        return [each.session.id for each in self.list.sessions.rows if not each.session.running]

    def _start(self) -> None:
        self._starter.choose(self.start_button)

    def _resume(self) -> None:
        if self._session:
            running = [each.session for each in self.list.sessions.rows if each.session.running]
            self._starter.choose_resume(self.resume_button, self._session, running)

    def _stop(self) -> None:
        program = self.pane.terminal.program if self.pane.terminal else None
        if self.pane.terminal and self.pane.terminal.todo_id:
            self.context.write(partial(stop_worker, self.context.scope, self.pane.terminal.todo_id))
        elif program and self._session:
            text = "Its program is ended and its leases go. You can resume the session later."
            confirm(self, f"Stop {self._session.name}?", text, "Stop", program.stop, danger=True)

    def _rename(self) -> None:
        if session := self._session:
            rename = partial(rename_session, self.context.scope, session.id)

            def save(name: str) -> None:
                self.context.write(partial(rename, name))

            ask_text(self, "Rename session", "Name", save, session.name)

    def _show_activity(self) -> None:
        if self._session:
            self.context.go(Place("activity", self._session.id))

    def _undo_all(self) -> None:
        if self._session:
            preview_session_undo(self.context, self, self._session.id, self._session.name)

    def _clear(self) -> None:
        if self._session:
            self._clear_away([self._session.id])

    def _clear_ended(self) -> None:
        ids = self._ended_ids()
        clear = partial(self._clear_away, ids)
        text = "They leave this list. Their todos, comments and scratchpads stay in the project."
        confirm(self, f"Clear {counted(len(ids), 'ended session')} away?", text, "Clear", clear)

    def _clear_away(self, session_ids: list[int]) -> None:
        def discard_terminals(_: int) -> None:
            running = {each.session.id for each in self.terminals.running()}
            self.terminals.discard([each for each in session_ids if each not in running])

        work = partial(clear_sessions, self.context.scope, session_ids)
        self.context.write(work, discard_terminals, owner=self)

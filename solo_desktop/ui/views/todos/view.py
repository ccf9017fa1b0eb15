"""The Todos view. The open todo, the Board and the Graph are imported when first shown."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.bars.header import TodosHeader
from solo_desktop.ui.views.todos.browser import TodoBrowser
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.controls import TodoControls
from solo_desktop.ui.views.todos.lease import WindowLease
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.widgets.layout import column

if TYPE_CHECKING:
    from solo_desktop.ui.views.todos.detail.panel import DetailPanel

_DETAIL_WIDTH = "todos/detail_width"


class TodosView(View):
    """While a todo is open, it is the one under the cursor."""

    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        self.commands = TodoCommands(context, self)
        self.pickers = Pickers(context, self, self.commands)
        self.lease = WindowLease(context, self)
        self._splitter = QSplitter(Qt.Orientation.Horizontal, self, childrenCollapsible=False)
        self.browser = TodoBrowser(context, self.commands, self._splitter)
        self.selection = self.browser.selection
        self.detail: DetailPanel | None = None
        self._splitter.addWidget(self.browser)
        self._splitter.setStretchFactor(0, 1)
        header = TodosHeader(self.browser.layouts, self.browser.filters)
        self.setLayout(column(header, (self._splitter, 1), spacing=0))
        self.setFocusProxy(self.browser)
        self.controls = TodoControls(self)
        self._connect()

    @property
    def open_id(self) -> int | None:
        return None if self.detail is None else self.detail.todo_id

    def refresh(self) -> None:
        self.browser.feed.reload()
        if self.detail is not None:
            self.detail.refresh()

    def open(self, place: Place) -> None:
        if place.record_id is not None:
            self.selection.clear()
            self.open_todo(place.record_id)
            self.browser.reveal_cursor()

    def leave(self) -> None:
        if self.detail is not None:
            self.detail.drafting.flush()

    def quit_question(self) -> str | None:
        return None if self.detail is None else self.detail.drafting.quit_question()

    def shut_down(self) -> None:
        self.leave()
        self.lease.want(None)

    def open_todo(self, todo_id: int) -> "DetailPanel":
        detail = self._ready_detail()
        if detail.isHidden():
            detail.show()
            self._size_detail()
            # It may now cover the card that was clicked.
            self.browser.reveal_cursor()
        detail.open(todo_id)
        self.selection.move_to(todo_id)
        return detail

    def close_todo(self) -> None:
        if self.detail is not None:
            if has_focus_within(self.detail):
                self.browser.setFocus()
            self.detail.close_todo()
            self.detail.hide()

    def start_agent(self, todo_id: int) -> None:
        self.lease.give_way(todo_id)
        self.leave()
        self.context.start_agent(todo_id)

    def _connect(self) -> None:
        self.browser.opened.connect(self.open_todo)
        self.browser.status_clicked.connect(self._pick_status)
        self.browser.menu_asked.connect(self.controls.show_menu)
        self.selection.changed.connect(self._follow_cursor)
        self.commands.changed.connect(self._after_change)
        self.commands.removed.connect(self._after_removal)
        self.context.live.settings_changed.connect(self._size_detail)
        self._splitter.splitterMoved.connect(self._remember_width)

    def _ready_detail(self) -> "DetailPanel":
        if self.detail is not None:
            return self.detail
        from solo_desktop.ui.views.todos.detail.panel import DetailPanel

        detail = DetailPanel(self._splitter, self.context, self.commands, self.pickers, self.lease)
        self.detail = detail
        detail.hide()
        detail.close_asked.connect(self.close_todo)
        detail.left.connect(self.browser.setFocus)
        detail.menu_asked.connect(self.controls.show_detail_menu)
        detail.agent_asked.connect(self.start_agent)
        self._splitter.addWidget(detail)
        return detail

    def _pick_status(self, todo_id: int, position: QPoint) -> None:
        selected = self.selection.selected
        self.pickers.status(list(selected) if todo_id in selected else [todo_id], position)

    def _follow_cursor(self) -> None:
        if self.open_id is not None and self.selection.cursor is not None:
            self.open_todo(self.selection.cursor)

    def _after_change(self, ids: Ids) -> None:
        self.browser.feed.reload(partial(self._move_on, ids))

    def _after_removal(self, ids: Ids) -> None:
        if self.open_id in ids:
            self.close_todo()
        self._after_change(ids)

    def _move_on(self, ids: Ids) -> None:
        """When the person's own change takes todos out of view, the cursor goes to the next."""
        pane, selection = self.browser.pane, self.selection
        if selection.selected:
            shown = selection.selected.keys() & pane.shown_ids()
            selection.replace([each for each in selection.selected if each in shown])
        cursor = selection.cursor
        if cursor and cursor in ids and self.open_id is None and not pane.shows(cursor):
            selection.move_to(pane.neighbour(1))

    def _size_detail(self) -> None:
        if self.detail is not None:
            width = theme.px(float(str(self.context.state.value(_DETAIL_WIDTH, 400))))
            self._splitter.setSizes([max(self._splitter.width() - width, 1), width])

    def _remember_width(self) -> None:
        """At the usual text size, so that it grows with the text."""
        self.context.state.set_value(
            _DETAIL_WIDTH, self._splitter.sizes()[-1] * 100 / theme.px(100)
        )

"""The Todos view: the List, the Board or the Graph, with the open todo beside it."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from solo_desktop.core.history.events import Event
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.base import View
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.running.bar import RunBar
from solo_desktop.ui.views.todos import actions
from solo_desktop.ui.views.todos.bars.header import TodosHeader
from solo_desktop.ui.views.todos.browser import TodoBrowser
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.controls import TodoControls
from solo_desktop.ui.views.todos.detail_slot import DetailSlot
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.widgets.layout import column
from solo_desktop.ui.widgets.list_and_detail import is_narrow


class TodosView(View):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(context, parent)
        commands = TodoCommands(context, self)
        self.pickers = Pickers(context, self, commands)
        splitter = QSplitter(Qt.Orientation.Horizontal, self, childrenCollapsible=False)
        self.browser = TodoBrowser(context, commands, splitter)
        self.selection = self.browser.selection
        self.detail = DetailSlot(context, splitter, self.browser, commands, self.pickers)
        splitter.addWidget(self.browser)
        splitter.setStretchFactor(0, 1)
        header = TodosHeader(self.browser.layouts, self.browser.filters, self.browser.grouping)
        project_id = context.scope.project_id
        self.run_bar = RunBar(context, project_id, selected=lambda: list(self.selection.selected))
        self.bind(actions.RUN, self.run_bar.toggle)
        self.setLayout(column(header, (splitter, 1), self.run_bar, spacing=0))
        self.setFocusProxy(self.browser)
        self.browser.offer_grouping()
        self.controls = TodoControls(self, self.browser, self.detail, commands, self.pickers)
        self.browser.status_clicked.connect(self._pick_status)
        commands.changed.connect(self._after_change)
        commands.removed.connect(self._after_removal)

    def refresh(self) -> None:
        self.browser.feed.reload()
        self._refresh_the_rest()

    def changed(self, events: list[Event]) -> None:
        self.browser.feed.follow(events)
        self._refresh_the_rest()

    def open(self, place: Place) -> None:
        if place.record_id is not None:
            self.selection.clear()
            self.detail.open(place.record_id, reveal=True)

    def leave(self) -> None:
        self.detail.save()

    def quit_question(self) -> str | None:
        return self.detail.panel.drafting.quit_question() if self.detail.panel else None

    def shut_down(self) -> None:
        self.detail.save()
        self.detail.lease.want(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.detail.set_below(is_narrow(self))

    def _refresh_the_rest(self) -> None:
        self.run_bar.refresh()
        if self.detail.panel is not None:
            self.detail.panel.refresh()

    def _pick_status(self, todo_id: int, position: QPoint) -> None:
        selected = self.selection.selected
        self.pickers.status(list(selected) if todo_id in selected else [todo_id], position)

    def _after_change(self, ids: Ids) -> None:
        self.browser.feed.reload(partial(self._move_on, ids))

    def _after_removal(self, ids: Ids) -> None:
        if self.detail.todo_id in ids:
            self.detail.close()
        self._after_change(ids)

    def _move_on(self, ids: Ids) -> None:
        """When the person's own change takes todos out of view, the cursor goes to the next."""
        pane, selection = self.browser.pane, self.selection
        if selection.selected:
            shown = selection.selected.keys() & pane.shown_ids()
            selection.replace([each for each in selection.selected if each in shown])
        cursor = selection.cursor
        if cursor and cursor in ids and self.detail.todo_id is None and not pane.shows(cursor):
            selection.move_to(pane.neighbour(1))

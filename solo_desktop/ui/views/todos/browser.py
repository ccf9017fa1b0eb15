"""The left side of the view: Add a todo, and under it the List, the Board or the Graph."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from solo_desktop.core.todos.bulk import MOST_AT_ONCE
from solo_desktop.core.todos.families.ordering import Side
from solo_desktop.core.todos.model import Status
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.bars.filters import Filters
from solo_desktop.ui.views.todos.bars.grouping import GroupingButton
from solo_desktop.ui.views.todos.bars.quick_add import QuickAdd
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.feed import FeedRequest, TodoFeed
from solo_desktop.ui.views.todos.list.pane import ListPane
from solo_desktop.ui.views.todos.memory import ViewMemory
from solo_desktop.ui.views.todos.pane import TodoPane
from solo_desktop.ui.views.todos.selection import Selection
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.empty_state import EmptyState, near_matches_note
from solo_desktop.ui.widgets.inputs.segmented import Segmented
from solo_desktop.ui.widgets.layout import column

_LAYOUT = "todos/layout"
_LAYOUTS = {"list": "List", "board": "Board", "graph": "Graph"}
_CANNOT_SHIFT = "It cannot go further: unfinished todos are ordered within a priority and a parent."


class TodoBrowser(QWidget):
    opened = Signal(int)
    status_clicked = Signal(int, QPoint)
    menu_asked = Signal(QPoint)

    def __init__(self, context: ViewContext, commands: TodoCommands, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._commands = context, commands
        self.selection = Selection(self)
        memory = ViewMemory(context.state, context.scope.project_id)
        self.filters = Filters(context, memory, self)
        self.feed = TodoFeed(context, self, self._request)
        self.layouts = Segmented(_LAYOUTS)
        self.quick_add = QuickAdd(context, lambda: self.filters.wanted)
        self.top, self.stack = QStackedWidget(self), QStackedWidget(self)
        self.top.addWidget(self.quick_add)
        self.empty = EmptyState()
        self.empty.setParent(self)
        self.empty.setAutoFillBackground(True)
        self.empty.hide()
        self._empty_reason = ""
        self._panes: dict[str, TodoPane] = {}
        self.list_pane = ListPane(self.stack, self.selection, memory)
        self.grouping = GroupingButton(self.list_pane, lambda: self.feed.snapshot.groups)
        self.near_note = near_matches_note()
        self.setLayout(column(self.top, self.near_note, (self.stack, 1), spacing=0))
        self.setMinimumWidth(theme.px(220))
        self._use(str(context.state.value(_LAYOUT)))
        self._connect()

    @property
    def pane(self) -> TodoPane:
        return self._panes[self.layouts.value]

    def show_as(self, name: str) -> None:
        self._use(name)
        self.offer_grouping()
        self._context.state.set_value(_LAYOUT, name)
        self.pane.setFocus()
        self.reveal_cursor()

    def offer_grouping(self) -> None:
        self.grouping.setVisible(self.pane is self.list_pane)

    def next_layout(self) -> None:
        names = list(_LAYOUTS)
        self.show_as(names[(names.index(self.layouts.value) + 1) % len(names)])

    def start_adding(self, status: Status = "open") -> None:
        self.selection.clear()
        self.quick_add.start(status)

    def reveal_cursor(self, *, afresh: bool = True) -> None:
        """Unless `afresh`, the todos are read again only if the cursor's is not among them."""

        def reveal() -> None:
            if self.selection.cursor is not None:
                self.pane.reveal(self.selection.cursor)

        def reveal_or_reload() -> None:
            if self.feed.snapshot.lists(self.selection.cursor or 0):
                reveal()
            else:
                self.feed.reload(reveal)

        if afresh:
            self.feed.reload(reveal)
        else:
            self.feed.after_reading(reveal_or_reload)

    def shift(self, direction: int) -> None:
        if not self.pane.shift(direction):
            self._context.toast(_CANNOT_SHIFT)

    def _connect(self) -> None:
        self.feed.loaded.connect(self._show_snapshot)
        self.feed.failed.connect(self._cannot_read)
        self.filters.changed.connect(self.selection.clear)
        self.filters.changed.connect(self.feed.reload)
        self.filters.search.left.connect(self._go_to_results)
        self.layouts.chosen.connect(self.show_as)
        self.quick_add.field.added.connect(self._show_added)
        self.selection.overflowed.connect(self._explain_the_limit)
        self._context.live.ticked.connect(self._repaint_ages)

    def pane_named(self, name: str) -> TodoPane:
        if name not in self._panes:
            pane = self._panes[name] = self._make(name)
            pane.opened.connect(self.opened)
            pane.status_clicked.connect(self.status_clicked)
            pane.menu_asked.connect(self.menu_asked)
            pane.add_asked.connect(self.start_adding)
            pane.moved.connect(self._move)
            pane.placed.connect(self._place)
            pane.scrolled.connect(self._context.live.note_scrolling)
            pane.rows_wanted.connect(self.feed.read_missing_rows)
            pane.arrangement_changed.connect(self.feed.reload)
            self.stack.addWidget(pane)
        return self._panes[name]

    def _use(self, name: str) -> None:
        name = name if name in _LAYOUTS else "list"
        pane = self.pane_named(name)
        self.layouts.set_value(name)
        self.stack.setCurrentWidget(pane)
        self.setFocusProxy(self.pane)

    def _make(self, name: str) -> TodoPane:
        if name == "board":
            from solo_desktop.ui.views.todos.board.pane import BoardPane

            return BoardPane(self.stack, self.selection)
        if name == "graph":
            from solo_desktop.ui.views.todos.graph.pane import GraphPane

            return GraphPane(self.stack, self.selection, self._context)
        return self.list_pane

    def _move(self, ids: Ids, status: Status) -> None:
        self._commands.set_status(ids, status)
        self._follow(ids)

    def _place(self, ids: Ids, side: Side, sibling_id: int) -> None:
        self._commands.place(ids, side, sibling_id)
        self._follow(ids)

    def _follow(self, ids: Ids) -> None:
        if self.selection.cursor in ids:
            # Writes run in order, so this empty one's callback runs after the move is stored.
            self._context.write(lambda: None, lambda _: self.reveal_cursor(), owner=self)

    def _request(self) -> FeedRequest:
        pane, cursor = self.pane, self.selection.cursor
        on_screen = pane.positions_on_screen()
        return FeedRequest(self.filters.wanted, pane.arrangement(), on_screen, cursor)

    def _show_snapshot(self) -> None:
        snapshot = self.feed.snapshot
        self.pane.take(snapshot)
        self.near_note.setVisible(any(group.is_near for group in snapshot.groups))
        is_filtered = snapshot.total and self.filters.is_active
        self._explain_emptiness("" if snapshot.groups else "filter" if is_filtered else "new")

    def _repaint_ages(self) -> None:
        """Qt leaves out a child that paints its own ground when it paints the parent."""
        for each in self.pane.findChildren(QWidget):
            each.update()

    def _cannot_read(self, error: SoloError) -> None:
        if error.code == "not_found":
            # The session that the assignee filter names has been cleared from the project.
            self.filters.drop_assignee()
        else:
            self._context.show_error(error)

    def _explain_emptiness(self, reason: str) -> None:
        """The message covers the pane instead of replacing it, so that the pane keeps the focus
        when an agent adds the first todo."""
        if reason == "filter" != self._empty_reason:
            clear = Button("Clear search and filters", self.filters.clear)
            self.empty.present("search", "No todo matches", "Try fewer words or filters.", clear)
        elif reason == "new" != self._empty_reason:
            add = Button("Add a todo", self.start_adding, "primary")
            connect = Button("Connect an agent", partial(self._context.go, Place("welcome")))
            text = "Press C to add one, paste a list, or ask an agent to plan the work."
            self.empty.present("todos", "No todos yet", text, add, connect)
        self._empty_reason = reason
        self.empty.setGeometry(self.stack.geometry())
        self.empty.setVisible(bool(reason))
        self.empty.raise_()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.empty.setGeometry(self.stack.geometry())

    def _go_to_results(self) -> None:
        def point_at_the_first() -> None:
            if not self.pane.shows(self.selection.cursor or 0):
                self.pane.step(1)

        self.setFocus()
        if self.filters.wanted.query:
            self.feed.reload(point_at_the_first)

    def _show_added(self, todo_id: int) -> None:
        def show() -> None:
            if self.feed.snapshot.lists(todo_id):
                self.pane.go_to(todo_id)
            else:
                button = ("Open", partial(self.opened.emit, todo_id))
                self._context.toast(f"Added #{todo_id}, which is not shown here", button)

        self.feed.reload(show)

    def _explain_the_limit(self) -> None:
        self._context.toast(f"At most {MOST_AT_ONCE:,} todos can be selected at once.")

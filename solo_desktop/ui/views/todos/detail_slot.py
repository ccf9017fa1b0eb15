"""The place beside the todos, or below them, where one of them is open."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.browser import TodoBrowser
from solo_desktop.ui.views.todos.commands import TodoCommands
from solo_desktop.ui.views.todos.lease import WindowLease
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.widgets.focus import has_focus_within

if TYPE_CHECKING:
    from solo_desktop.ui.views.todos.detail.panel import DetailPanel

_WIDTH = "todos/detail_width"


class DetailSlot(QObject):
    """Opens, closes and sizes the detail panel. An open todo is the one under the cursor."""

    menu_asked = Signal(int, QWidget)
    worker_asked = Signal(int)

    def __init__(
        self,
        context: ViewContext,
        splitter: QSplitter,
        browser: TodoBrowser,
        commands: TodoCommands,
        pickers: Pickers,
    ) -> None:
        super().__init__(splitter)
        self._context, self._splitter, self._browser = context, splitter, browser
        self._commands, self._pickers = commands, pickers
        self.lease = WindowLease(context, splitter)
        self.panel: DetailPanel | None = None
        browser.opened.connect(self.open)
        browser.selection.changed.connect(self._follow_cursor)
        context.live.settings_changed.connect(self._resize)
        splitter.splitterMoved.connect(self._remember_width)

    @property
    def todo_id(self) -> int | None:
        return None if self.panel is None else self.panel.todo_id

    def open(self, todo_id: int, *, reveal: bool = False) -> "DetailPanel":
        panel = self.panel = self.panel or self._make_panel()
        if was_hidden := panel.isHidden():
            panel.show()
            self._resize()
        panel.open(todo_id)
        self._browser.selection.move_to(todo_id)
        # A panel that has just appeared may cover the card that was clicked.
        if reveal or was_hidden:
            self._browser.reveal_cursor(afresh=False)
        return panel

    def close(self) -> None:
        if self.panel is not None:
            if has_focus_within(self.panel):
                self._browser.setFocus()
            self.panel.close_todo()
            self.panel.hide()

    def set_below(self, is_below: bool) -> None:
        if is_below != self._is_below():
            sides = Qt.Orientation
            self._splitter.setOrientation(sides.Vertical if is_below else sides.Horizontal)
            self._resize()

    def save(self) -> None:
        if self.panel is not None:
            self.panel.drafting.flush()

    def _make_panel(self) -> "DetailPanel":
        # It imports the Markdown reader and editor, which would delay the window's first paint.
        from solo_desktop.ui.views.todos.detail.panel import DetailPanel

        panel = DetailPanel(
            self._splitter, self._context, self._commands, self._pickers, self.lease
        )
        panel.hide()
        panel.close_asked.connect(self.close)
        panel.left.connect(self._browser.setFocus)
        panel.menu_asked.connect(self.menu_asked)
        panel.agent_asked.connect(self.worker_asked)
        self._splitter.addWidget(panel)
        return panel

    def _follow_cursor(self) -> None:
        if self.todo_id is not None and self._browser.selection.cursor is not None:
            self.open(self._browser.selection.cursor)

    def _is_below(self) -> bool:
        return self._splitter.orientation() == Qt.Orientation.Vertical

    def _resize(self) -> None:
        if self._is_below():
            height = self._splitter.height()
            self._splitter.setSizes([height // 4, height - height // 4])
        elif self.panel is not None:
            width = theme.px(float(str(self._context.state.value(_WIDTH, 400))))
            self._splitter.setSizes([max(self._splitter.width() - width, 1), width])

    def _remember_width(self) -> None:
        """It is stored as it would be at the default text size, so that it scales with the text."""
        if not self._is_below():
            self._context.state.set_value(_WIDTH, self._splitter.sizes()[-1] * 100 / theme.px(100))

"""The place beside the todos where one of them is open."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from solo_desktop.core.limits import numbered
from solo_desktop.core.todos.browsing import is_for_an_agent
from solo_desktop.core.todos.loading import todo_rows
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.todos.browser import TodoBrowser
from solo_desktop.ui.views.todos.commands import Ids, TodoCommands
from solo_desktop.ui.views.todos.lease import WindowLease
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.widgets.dialogs import confirm
from solo_desktop.ui.widgets.focus import has_focus_within
from solo_desktop.ui.wording import counted

if TYPE_CHECKING:
    from solo_desktop.ui.views.todos.detail.panel import DetailPanel

_WIDTH = "todos/detail_width"
_AGENTS_UNASKED = 3


class DetailSlot(QObject):
    """Opens, closes and sizes the detail panel. An open todo is the one under the cursor."""

    menu_asked = Signal(int, QWidget)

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

    def open(self, todo_id: int) -> "DetailPanel":
        panel = self.panel = self.panel or self._make_panel()
        if panel.isHidden():
            panel.show()
            self._resize()
            # The panel may now cover the card that was clicked.
            self._browser.reveal_cursor()
        panel.open(todo_id)
        self._browser.selection.move_to(todo_id)
        return panel

    def close(self) -> None:
        if self.panel is not None:
            if has_focus_within(self.panel):
                self._browser.setFocus()
            self.panel.close_todo()
            self.panel.hide()

    def save(self) -> None:
        if self.panel is not None:
            self.panel.drafting.flush()

    def start_agent(self, todo_id: int) -> None:
        self.lease.give_way(todo_id)
        self.save()
        self._context.start_agent(todo_id)

    def start_agents(self, ids: Ids) -> None:
        """One on each that an agent can start on now. Starting many asks first."""

        def start(todo_ids: list[int]) -> None:
            for todo_id in todo_ids:
                self.start_agent(todo_id)

        def check(rows: list[TodoRow]) -> None:
            free = [row.id for row in rows if is_for_an_agent(row) and not row.is_blocked]
            left_out = f"{len(ids) - len(free)} of {len(ids)} are blocked, taken or completed."
            if not free:
                self._context.toast(f"No agent was started: {left_out}")
            elif len(free) == len(ids) <= _AGENTS_UNASKED:
                start(free)
            else:
                title = f"Start {counted(len(free), 'agent')}?"
                text = f"One for each of {numbered(free)}. {left_out if free != list(ids) else ''}"
                confirm(self._splitter, title, text.strip(), "Start", partial(start, free))

        if len(ids) == 1:
            start(list(ids))
        else:
            self._context.read(self, partial(todo_rows, self._context.scope, ids), check)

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
        panel.agent_asked.connect(self.start_agent)
        self._splitter.addWidget(panel)
        return panel

    def _follow_cursor(self) -> None:
        if self.todo_id is not None and self._browser.selection.cursor is not None:
            self.open(self._browser.selection.cursor)

    def _resize(self) -> None:
        if self.panel is not None:
            width = theme.px(float(str(self._context.state.value(_WIDTH, 400))))
            self._splitter.setSizes([max(self._splitter.width() - width, 1), width])

    def _remember_width(self) -> None:
        """It is stored as it would be at the default text size, so that it scales with the text."""
        self._context.state.set_value(_WIDTH, self._splitter.sizes()[-1] * 100 / theme.px(100))

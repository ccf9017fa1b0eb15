"""The part of the open todo that scrolls."""

from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from solo_desktop.core.todos.browsing import awaits_the_person
from solo_desktop.ui.context import Context
from solo_desktop.ui.document.title_edit import TitleEdit
from solo_desktop.ui.needs_you.answer_panel import AnswerPanel
from solo_desktop.ui.needs_you.review_panel import ReviewPanel
from solo_desktop.ui.needs_you.work_box import WorkBox
from solo_desktop.ui.todos.commands import Commands
from solo_desktop.ui.todos.detail.loading import Details
from solo_desktop.ui.todos.detail.notes import Notes
from solo_desktop.ui.todos.detail.properties import Properties
from solo_desktop.ui.todos.detail.timeline import Timeline
from solo_desktop.ui.todos.pickers import Pickers
from solo_desktop.ui.widgets.layout import STRETCH, Divider, column


class Page(QScrollArea):
    left = Signal()
    """The person is done with a text field."""

    def __init__(
        self, parent: QWidget, context: Context, commands: Commands, pickers: Pickers
    ) -> None:
        # Built from the top down: each change of parent has Qt style every child again.
        super().__init__(parent, widgetResizable=True)
        sheet = QFrame()
        self.setWidget(sheet)
        self._context = context
        self.title, self.notes = TitleEdit(), Notes(sheet, context)
        self.properties, self.work = Properties(sheet, context, commands, pickers), WorkBox(context)
        self.timeline = Timeline(context)
        self.answer: AnswerPanel | None = None
        self.review: ReviewPanel | None = None
        self._decisions = column(spacing=0)
        self._tab_order: list[QWidget] = []
        fields = column(self.properties, self.work, spacing=0)
        parts = (
            self.title,
            self._decisions,
            fields,
            Divider(),
            self.notes,
            Divider(),
            self.timeline,
        )
        sheet.setLayout(column(*parts, STRETCH, spacing=12, margins=(20, 0, 20, 12)))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title.finished.connect(self.left)
        self.notes.left.connect(self.left)
        self.timeline.left.connect(self.left)
        self.notes.editor.edited.connect(self._keep_cursor_in_view)

    @property
    def decision(self) -> AnswerPanel | ReviewPanel | None:
        return next((each for each in (self.answer, self.review) if each and each.todo), None)

    def restart(self) -> None:
        self.notes.restart()
        self.timeline.restart()
        self.verticalScrollBar().setValue(0)

    def withdraw_decision(self) -> None:
        if self.decision is not None:
            self.decision.show_todo(None)

    def present(self, details: Details) -> None:
        todo = details.todo
        if self.answer is None and awaits_the_person(todo):
            self._make_decisions()
        for panel in filter(None, (self.answer, self.review)):
            panel.show_todo(todo)
        self.properties.present(details)
        self.work.show_work(None if todo.in_review else todo.work)
        self.timeline.present(details.entries, details.has_earlier)
        self._order_tabs()

    def scroll_to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _make_decisions(self) -> None:
        self.answer, self.review = AnswerPanel(self._context), ReviewPanel(self._context)
        for panel in (self.answer, self.review):
            panel.reply.left.connect(self.left)
            panel.acted.connect(self.left)
            self._decisions.addWidget(panel)

    def _order_tabs(self) -> None:
        """Qt would put each new line of a list last."""
        order = [self.title, *self.properties.in_tab_order(), self.notes.reader, self.notes.editor]
        if order != self._tab_order:
            self._tab_order = order
            for pair in pairwise(order):
                QWidget.setTabOrder(*pair)

    def _keep_cursor_in_view(self) -> None:
        editor, page = self.notes.editor, self.widget()
        if editor.hasFocus() and page is not None:
            cursor = editor.viewport().mapTo(page, editor.cursorRect().center())
            self.ensureVisible(cursor.x(), cursor.y(), 0, 48)

"""The part of the open todo that scrolls."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from solo_desktop.core.todos.browsing import awaits_the_person
from solo_desktop.core.todos.questions import is_title_cut_from_body
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.document.title_edit import TitleEdit
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.answer_panel import AnswerPanel
from solo_desktop.ui.views.needs_you.handover_box import UnfinishedBox
from solo_desktop.ui.views.needs_you.review_panel import ReviewPanel
from solo_desktop.ui.views.needs_you.work_box import WorkBox
from solo_desktop.ui.views.todos.commands import TodoCommands
from solo_desktop.ui.views.todos.detail.agent_notes import AgentNotes
from solo_desktop.ui.views.todos.detail.changes_line import ChangesLine
from solo_desktop.ui.views.todos.detail.loading import TodoDetails
from solo_desktop.ui.views.todos.detail.notes import Notes
from solo_desktop.ui.views.todos.detail.properties import Properties
from solo_desktop.ui.views.todos.detail.subtasks import Subtasks
from solo_desktop.ui.views.todos.detail.summary import Summary
from solo_desktop.ui.views.todos.detail.timeline import Timeline
from solo_desktop.ui.views.todos.pickers import Pickers
from solo_desktop.ui.widgets.layout import STRETCH, Divider, column

Decision = AnswerPanel | ReviewPanel
_TYPING = (QEvent.Type.KeyPress, QEvent.Type.InputMethod, QEvent.Type.Show)


class DetailPage(QScrollArea):
    left = Signal()
    """The person is done with a text field."""

    def __init__(
        self, parent: QWidget, context: ViewContext, commands: TodoCommands, pickers: Pickers
    ) -> None:
        # Parents are set before children are made, as Qt restyles every child at a new parent.
        super().__init__(parent, widgetResizable=True)
        sheet = QFrame()
        self.setWidget(sheet)
        self._context = context
        self.title, self.notes = TitleEdit(), Notes(sheet, context)
        self.notes.reader.todo_ticked.connect(lambda todo_id: commands.toggle_completed([todo_id]))
        self.summary = Summary(sheet, context, commands, pickers)
        self.subtasks = Subtasks(sheet, context, commands)
        self.properties, self.work = Properties(sheet, context, commands, pickers), WorkBox(context)
        self.timeline, self.changes = Timeline(context), ChangesLine(context)
        self.agent_notes = AgentNotes(context)
        self.unfinished: UnfinishedBox | None = None
        self._panels: dict[type[Decision], Decision] = {}
        self._decisions = column(spacing=0)
        self._tab_order: list[QWidget] = []
        fields = column(self.properties, self.work, spacing=0)
        self._notes_rule = Divider()
        above = (
            self.title,
            self._decisions,
            self.summary,
            self.agent_notes,
            self.changes,
            self._notes_rule,
        )
        below = (self.subtasks, Divider(), fields, Divider(), self.timeline)
        self._column = column(*above, self.notes, *below, STRETCH, spacing=10)
        self._column.setContentsMargins(20, 0, 20, 12)
        sheet.setLayout(self._column)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title.finished.connect(self.left)
        self.notes.left.connect(self.left)
        self.timeline.left.connect(self.left)
        # The delay lets the editor grow to fit the new text before the page scrolls.
        self._after_key = QTimer(self, singleShot=True, interval=20)
        self._after_key.timeout.connect(self._keep_cursor_in_view)
        self.notes.editor.installEventFilter(self)
        self.notes.reader.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def decision(self) -> Decision | None:
        return next((each for each in self._panels.values() if each.todo), None)

    def restart(self, todo_id: int) -> None:
        self.notes.restart(todo_id)
        self.subtasks.restart()
        self.properties.restart()
        self.timeline.restart()
        self.verticalScrollBar().setValue(0)

    def withdraw_decision(self) -> None:
        if self.decision is not None:
            self.decision.show_todo(None)

    def present(self, details: TodoDetails) -> None:
        todo = details.todo
        kind = AnswerPanel if todo.is_question else ReviewPanel
        if awaits_the_person(todo) and kind not in self._panels:
            self._add_panel(kind(self._context))
        for panel in self._panels.values():
            panel.show_todo(todo)
        self._place_notes(todo.is_question and bool(todo.body))
        # Its notes then hold the whole question, and in a form that can be read.
        self.title.setVisible(self.title.hasFocus() or not is_title_cut_from_body(todo))
        self.summary.present(todo)
        self.changes.present(todo, details.place)
        self.agent_notes.present(details)
        self._show_unfinished(details)
        self.subtasks.present(details)
        self.properties.present(details)
        self.work.show_work(None if todo.in_review else todo.work)
        self.timeline.present(details.entries, details.has_earlier)
        self._order_tabs()

    def scroll_to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Only the person's own keys scroll the page to the cursor, never an agent's text."""
        if event.type() in _TYPING and isinstance(watched, SourceEditor):
            self._after_key.start()
        return super().eventFilter(watched, event)

    def _add_panel(self, panel: Decision) -> None:
        self._panels[type(panel)] = panel
        panel.reply.left.connect(self.left)
        panel.acted.connect(self.left)
        self._decisions.addWidget(panel)

    def _show_unfinished(self, details: TodoDetails) -> None:
        if details.unfinished and self.unfinished is None:
            self.unfinished = UnfinishedBox(self._context)
            self._column.insertWidget(self._column.indexOf(self.subtasks), self.unfinished)
        if self.unfinished is not None:
            self.unfinished.state.set_project(details.todo.project_id)
            self.unfinished.present(details.unfinished)

    def _place_notes(self, on_top: bool) -> None:
        """A long question is in the notes, and has to be read before its options."""
        if on_top != self._notes_rule.isHidden() and not self.notes.editor.hasFocus():
            self._notes_rule.setVisible(not on_top)
            self._column.removeWidget(self.notes)
            above = self.title if on_top else self._notes_rule
            self._column.insertWidget(self._column.indexOf(above) + 1, self.notes)

    def _order_tabs(self) -> None:
        """Qt's own order would put the widgets that were made last at the end."""
        order = [self.title, *self.summary.in_tab_order(), self.changes.button]
        order += [self.notes.reader, self.notes.editor]
        order += [*self.subtasks.in_tab_order(), *self.properties.in_tab_order()]
        if order != self._tab_order:
            self._tab_order = order
            for pair in pairwise(order):
                QWidget.setTabOrder(*pair)

    def _keep_cursor_in_view(self) -> None:
        editor, page = self.notes.editor, self.widget()
        if editor.hasFocus() and page is not None:
            cursor = editor.viewport().mapTo(page, editor.cursorRect().center())
            self.ensureVisible(cursor.x(), cursor.y(), 0, 48)

"""A todo's notes: rendered until they are clicked, and source while they are edited."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.store.index.entries import Record
from solo_desktop.ui.document.marks.change_marks import ChangeMarks
from solo_desktop.ui.document.note_editor import NoteEditor
from solo_desktop.ui.document.pictures.dropping import ImageDrop
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.layout import column


class Notes(QWidget):
    left = Signal()

    def __init__(self, parent: QWidget, context: ViewContext) -> None:
        super().__init__(parent)
        self.reader, self.editor = (
            MarkdownReader(context, fit=True, size=14),
            NoteEditor(context, fit=True),
        )
        self.reader.placeholder = "Add notes"
        self.reader.tickable = True
        self.reader.setAccessibleName("Notes")
        self.editor.setAccessibleName("Notes")
        self.editor.setPlaceholderText("Add notes, in Markdown")
        self.editor.hide()
        self.marks = ChangeMarks(context, self, [self.reader])
        self.marks.summary = summary = Button("", self._show_first_change, "link", small=True)
        summary.hide()
        self.setLayout(column(self.reader, self.editor, summary, spacing=0))
        ImageDrop(self.reader, self.editor)
        self.reader.clicked.connect(self.edit)
        self.reader.ticked.connect(self.editor.edit_to)
        self.editor.left.connect(self.left)
        self.editor.focus_lost.connect(self._read_unless_away)

    def edit(self) -> None:
        if self.editor.isHidden():
            self.editor.show()
            self.editor.setFocus()
            self.reader.hide()
            self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)
        self.editor.setFocus()

    def restart(self, todo_id: int) -> None:
        """Another todo was opened: show its notes, rendered."""
        self.editor.holder = holder = Record("todo", todo_id)
        self.reader.set_holder(holder)
        self.marks.watch(holder)
        self.reader.load(self.editor.text())
        self._read()

    def follow_text(self) -> None:
        if self.editor.isHidden():
            self.reader.set_text(self.editor.text())

    def _show_first_change(self) -> None:
        self.reader.show_line(self.marks.line_after(-1))

    def _read(self) -> None:
        self.reader.show()
        self.editor.hide()
        self.follow_text()

    def _read_unless_away(self) -> None:
        """Stop editing when another widget takes the focus, but not when another window does."""
        if self.window().focusWidget() is not self.editor:
            self._read()

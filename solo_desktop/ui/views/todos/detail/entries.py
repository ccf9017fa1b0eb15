"""A change or a comment in the timeline."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent

from solo_desktop.core.history.describing import describe
from solo_desktop.core.history.events import Event
from solo_desktop.core.todos.comments import Comment, delete_comment, edit_comment
from solo_desktop.store.index.entries import Record
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.document.marks.change_marks import ChangeMarks
from solo_desktop.ui.document.note_editor import message_editor
from solo_desktop.ui.document.reader import MarkdownReader
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, Label, set_tooltip
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row
from solo_desktop.ui.widgets.menus import Menu
from solo_desktop.ui.wording import ago, author_on, full_time


class ChangeLine(Label):
    def __init__(self, change: Event) -> None:
        super().__init__(role="small", wrap=True)
        self.entry = change
        set_tooltip(self, full_time(change.at))
        self.redraw()

    def redraw(self) -> None:
        author = author_on(self.entry.todo_id, self.entry.author)
        self.setText(f"{author} {describe(self.entry)} · {ago(self.entry.at)}")


class CommentEntry(Panel):
    """A comment to the agent that holds the todo also says whether that agent has seen it."""

    left = Signal()

    def __init__(self, context: ViewContext, comment: Comment) -> None:
        layout = column(spacing=4, margins=(14, 10, 10, 12))
        super().__init__(layout, "card")
        self._context, self._column, self.entry = context, layout, comment
        self.author, self._when = ElidedLabel(role="strong"), Label(role="small")
        self.menu_button = IconButton("more", "Comment actions", self._open_menu, small=True)
        self.reader = MarkdownReader(context, fit=True, size=13)
        self.reader.set_holder(Record("comment", comment.id))
        self.marks = ChangeMarks(context, self, [self.reader])
        self.marks.watch(Record("comment", comment.id))
        self.receipt, self._receipt_icon = ElidedLabel(role="small"), IconLabel("check", size=12)
        self._receipt_row = Panel(row(self._receipt_icon, (self.receipt, 1), spacing=4))
        self._editing: Panel | None = None
        layout.addLayout(row(self.author, self._when, STRETCH, self.menu_button, spacing=6))
        layout.addWidget(self.reader)
        layout.addWidget(self._receipt_row)
        set_tooltip(self._when, full_time(comment.created_at))
        self.redraw()

    def redraw(self) -> None:
        comment = self.entry
        self.author.setText(author_on(comment.todo_id, comment.author))
        self._when.setText(ago(comment.created_at))
        if self.reader.text != comment.body:
            self.reader.set_text(comment.body)
        self._receipt_row.setVisible(comment.recipient is not None)
        if comment.seen_at is None:
            self._receipt_icon.set_icon("comment")
            self.receipt.setText(f"Sent to {comment.recipient}, not seen yet")
        else:
            self._receipt_icon.set_icon("check", "success")
            self.receipt.setText(f"Seen by {comment.recipient} · {ago(comment.seen_at)}")

    def hideEvent(self, event: QHideEvent) -> None:
        """An unfinished edit is saved when the person moves on, as the todo's other text is."""
        super().hideEvent(event)
        editor = self.findChild(SourceEditor) if self._editing else None
        if editor and not event.spontaneous() and editor.text() not in ("", self.entry.body):
            self._save(editor)

    def _open_menu(self) -> None:
        context, comment, menu = self._context, self.entry, Menu(self.window())
        delete = partial(delete_comment, context.scope, comment.id)
        menu.add("Copy", partial(context.copy, comment.body, "Comment copied"))
        menu.add("Edit", self._edit, enabled=self._editing is None)
        menu.add("Delete comment", partial(context.write, delete, undo="Deleted a comment"))
        menu.show_below(self.menu_button)

    def _edit(self) -> None:
        editor = message_editor(self._context, "Comment")
        editor.holder = Record("comment", self.entry.id)
        editor.load(self.entry.body)
        save = partial(self._save, editor)
        editor.submitted.connect(save)
        editor.left.connect(self._stop_editing)
        buttons = (
            Button("Cancel", self._stop_editing, small=True),
            Button("Save", save, "primary", True),
        )
        self._editing = Panel(column(editor, row(STRETCH, *buttons)))
        self._column.insertWidget(1, self._editing)
        self.reader.hide()
        editor.setFocus()
        editor.moveCursor(editor.textCursor().MoveOperation.End)

    def _save(self, editor: SourceEditor) -> None:
        work = partial(edit_comment, self._context.scope, self.entry.id, editor.text())
        self._context.write(work, lambda _: self._stop_editing(), None, "Edited a comment", self)

    def _stop_editing(self) -> None:
        if self._editing is not None:
            self.left.emit()
            self._editing.hide()
            self._editing.deleteLater()
            self._editing = None
            self.reader.show()

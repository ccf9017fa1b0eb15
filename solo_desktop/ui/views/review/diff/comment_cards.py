"""A comment among the lines of a diff, and the box in which one is written."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QBoxLayout

from solo_desktop.core.limits import shortened
from solo_desktop.core.work.line_comments import LineComment
from solo_desktop.ui.actions import native_key
from solo_desktop.ui.document.note_editor import message_editor
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button, IconButton
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, WrappingLabel
from solo_desktop.ui.widgets.layout import Panel, column, row

_MARGINS = (12, 6, 8, 10)


def lines_named(comment: LineComment) -> str:
    if not comment.line:
        return "this file"
    last = comment.line + comment.code.count("\n")
    lines = f"lines {comment.line} to {last}" if last > comment.line else f"line {last}"
    return f"removed {lines}" if comment.is_removed_line else lines


class DiffCard(Panel):
    resized = Signal()
    """It needs another height."""

    def __init__(self, layout: QBoxLayout) -> None:
        super().__init__(layout, "card")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.resized.emit()
        return super().event(event)


class SavedComment(DiffCard):
    def __init__(
        self,
        comment: LineComment,
        is_astray: bool,
        edit: Callable[[], object],
        delete: Callable[[], object],
    ) -> None:
        """`is_astray`: the code that it is about is not where it was."""
        caption = ElidedLabel(f"You, on {lines_named(comment)} · Not sent yet", "small")
        buttons = (
            IconButton("edit", "Edit the comment", edit),
            IconButton("trash", "Delete the comment", delete),
        )
        parts = column(
            row(IconLabel("comment", "accent", 14), 4, (caption, 1), *buttons, spacing=2),
            spacing=2,
            margins=_MARGINS,
        )
        if is_astray:
            parts.addWidget(WrappingLabel("This code is no longer there:", "small"))
            parts.addWidget(WrappingLabel(shortened(comment.code, 200), "code"))
        body = WrappingLabel(comment.body)
        parts.addWidget(body)
        super().__init__(parts)
        self.comment, self.body = comment, body


class CommentEditor(DiffCard):
    def __init__(
        self,
        context: ViewContext,
        comment: LineComment,
        save: Callable[[], object],
        cancel: Callable[[], object],
    ) -> None:
        editor = message_editor(context, f"Comment on {lines_named(comment)}")
        editor.setPlaceholderText(editor.accessibleName())
        editor.load(comment.body)
        hint = ElidedLabel(f"{native_key('Ctrl+Enter')} adds it. Send back delivers it.", "small")
        buttons = Button("Cancel", cancel, "ghost", True), Button("Comment", save, "primary", True)
        super().__init__(column(editor, row((hint, 1), *buttons, spacing=4), spacing=6, margins=8))
        self.comment, self.editor = comment, editor
        editor.select(len(comment.body), len(comment.body))
        editor.submitted.connect(save)
        # Esc must not throw words away.
        editor.left.connect(save)

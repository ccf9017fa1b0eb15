"""A box for the person's words to an agent."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.ui.actions import native_key
from solo_desktop.ui.document.kept_text import KeptText
from solo_desktop.ui.document.note_editor import message_editor
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import ElidedLabel
from solo_desktop.ui.widgets.layout import column, row


class ReplyBox(QWidget):
    left = Signal()
    """Esc was pressed."""

    def __init__(
        self,
        context: ViewContext,
        placeholder: str,
        verb: str,
        send: Callable[[str], object],
        *beside: QWidget,
    ) -> None:
        super().__init__()
        self._send, self._verb = send, verb
        self._may_be_empty = False
        self.editor = message_editor(context, placeholder, size=14)
        self.editor.setPlaceholderText(placeholder)
        self._kept = KeptText(context, self.editor, "reply-to")
        self.button = Button(verb, self._submit)
        self._hint = ElidedLabel(role="small")
        self.setLayout(column(self.editor, row((self._hint, 1), self.button, *beside)))
        self.setFocusProxy(self.editor)
        self.editor.edited.connect(self._edited)
        self._kept.reloaded.connect(self._edited)
        self.editor.submitted.connect(self._submit)
        self.editor.left.connect(self.left)
        self._edited()

    @property
    def text(self) -> str:
        return self.editor.text().strip()

    @property
    def is_in_use(self) -> bool:
        """The cursor is in it, even if the person is in another app for a moment."""
        return self.isVisible() and self.window().focusWidget() is self.editor

    def switch_to(self, todo_id: int) -> None:
        self._kept.switch_to(todo_id)
        self._edited()

    def allow_empty(self, is_allowed: bool) -> None:
        """For when something else goes with it."""
        self._may_be_empty = is_allowed
        self._edited()

    def forget(self, todo_id: int) -> None:
        self._kept.forget(todo_id)
        self._edited()

    def _edited(self) -> None:
        self.button.setEnabled(bool(self.text) or self._may_be_empty)
        keys = native_key("Ctrl+Enter")
        self._hint.setText(f"{keys} to {self._verb.lower()}" if self.button.isEnabled() else "")

    def _submit(self) -> None:
        if self.button.isEnabled():
            self._send(self.text)

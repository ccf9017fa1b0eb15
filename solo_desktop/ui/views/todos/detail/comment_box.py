"""Writing a comment. What is not sent yet is kept for each todo."""

from functools import partial

from PySide6.QtCore import Signal

from solo_desktop.core.limits import shortened
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.model import Todo
from solo_desktop.errors import SoloError
from solo_desktop.ui.actions import native_key
from solo_desktop.ui.document.kept_text import KeptText
from solo_desktop.ui.document.note_editor import message_editor
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row


class CommentBox(Panel):
    sent = Signal()

    def __init__(self, context: ViewContext) -> None:
        layout = column(spacing=6, margins=(20, 8, 20, 16))
        super().__init__(layout)
        self._context = context
        self._todo_id = 0
        self._refused: dict[int, str] = {}
        self.editor = message_editor(context, "Leave a comment")
        self._kept = KeptText(context, self.editor, "comment-on")
        self.button = Button("Comment", self._send, "primary", small=True)
        self._footer = Panel(row(STRETCH, Label(native_key("Ctrl+Enter"), "small"), self.button))
        self._footer.hide()
        layout.addWidget(self.editor)
        layout.addWidget(self._footer)
        self.editor.textChanged.connect(self._offer_sending)
        self.editor.submitted.connect(self._send)

    def present(self, todo: Todo) -> None:
        lease = todo.claim.of_agent
        holder = shortened(lease.holder, 24) if lease and (lease.active or lease.connected) else ""
        # A worker is named after this very todo.
        holder = "its worker" if holder and todo.stage else holder
        self.editor.setPlaceholderText(
            f"Leave a comment for {holder}" if holder else "Leave a comment"
        )
        # Qt does not repaint for a new placeholder.
        self.editor.viewport().update()
        self._todo_id = todo.id
        self._kept.switch_to(todo.id)
        self._give_back()

    def _offer_sending(self) -> None:
        self._footer.setVisible(not self.editor.document().isEmpty())

    def _send(self) -> None:
        todo_id, text = self._todo_id, self.editor.text().strip()
        if text:
            work = partial(add_comment, self._context.scope, todo_id, text)
            refused, done = partial(self._not_sent, todo_id, text), f"Commented on #{todo_id}"
            self._context.write(work, lambda _: self.sent.emit(), refused, done, self, quiet=True)
            self._kept.forget(todo_id)

    def _not_sent(self, todo_id: int, text: str, error: SoloError) -> None:
        self._context.show_error(error)
        self._refused[todo_id] = f"{self._refused.get(todo_id, '')}\n\n{text}".lstrip()
        self._give_back()

    def _give_back(self) -> None:
        if text := self._refused.pop(self._todo_id, ""):
            self.editor.edit_to(f"{text}\n\n{self.editor.text()}".rstrip())

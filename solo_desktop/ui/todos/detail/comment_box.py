"""Writing a comment. What is not sent yet is kept for each todo, through a restart too."""

from functools import partial

from PySide6.QtCore import QTimer, Signal

from solo_desktop.core import drafts
from solo_desktop.core.limits import shortened
from solo_desktop.core.todos.comments import add_comment
from solo_desktop.core.todos.model import Todo
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme
from solo_desktop.ui.actions import native_key
from solo_desktop.ui.context import Context
from solo_desktop.ui.document.editor import SourceEditor
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, row

_KEEP_AFTER_MS = 500


class CommentBox(Panel):
    sent = Signal()

    def __init__(self, context: Context) -> None:
        layout = column(spacing=6, margins=(20, 8, 20, 16))
        super().__init__(layout)
        self._context = context
        self._todo_id = 0
        self._typed: dict[int, str] = {}
        self.editor = SourceEditor(fit=True, size=13)
        self.editor.submits, self.editor.most_lines = True, 8
        self.editor.setAccessibleName("Leave a comment")
        theme.set_role(self.editor, "field")
        self.button = Button("Comment", self._send, "primary", small=True)
        self._footer = Panel(row(STRETCH, Label(native_key("Ctrl+Enter"), "small"), self.button))
        self._footer.hide()
        layout.addWidget(self.editor)
        layout.addWidget(self._footer)
        self._pause = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._pause.timeout.connect(self._keep)
        self.editor.edited.connect(self._edited)
        self.editor.submitted.connect(self._send)

    def present(self, todo: Todo) -> None:
        lease = todo.claim.of_agent
        holder = shortened(lease.holder, 24) if lease and (lease.active or lease.connected) else ""
        self.editor.setPlaceholderText("Leave a comment" + f" for {holder}" * bool(holder))
        if todo.id != self._todo_id:
            self.flush()
            self._todo_id = todo.id
            if todo.id not in self._typed:
                kept = drafts.load_draft(self._context.home, _key(todo.id))
                self._typed[todo.id] = kept if isinstance(kept, str) else ""
            self._load()

    def flush(self) -> None:
        if self._pause.isActive():
            self._keep()

    def _load(self) -> None:
        self.editor.load(self._typed[self._todo_id])
        self._footer.setVisible(bool(self.editor.text().strip()))

    def _edited(self) -> None:
        self._typed[self._todo_id] = self.editor.text()
        self._footer.setVisible(bool(self.editor.text().strip()))
        if not self._pause.isActive():
            self._pause.start()

    def _keep(self, todo_id: int = 0) -> None:
        self._pause.stop()
        todo_id, home = todo_id or self._todo_id, self._context.home
        text, key = self._typed[todo_id], _key(todo_id)
        keep, discard = partial(drafts.keep_draft, home, key, text), drafts.discard_draft
        # On a full disk it still stands in the box.
        self._context.write(keep if text else partial(discard, home, key), failed=lambda _: None)

    def _send(self) -> None:
        todo_id, text = self._todo_id, self.editor.text()
        if not text.strip():
            return
        self._typed[todo_id] = ""
        self._load()
        self._context.write(
            partial(add_comment, self._context.scope, todo_id, text.strip()),
            lambda _: self.sent.emit(),
            partial(self._give_back, todo_id, text),
            f"Commented on #{todo_id}",
            self,
            quiet=True,
        )
        self._keep()

    def _give_back(self, todo_id: int, text: str, error: SoloError) -> None:
        self._context.show_error(error)
        self.flush()
        self._typed[todo_id] = text + self._typed[todo_id]
        self._keep(todo_id)
        if todo_id == self._todo_id:
            self._load()


def _key(todo_id: int) -> str:
    return f"comment-on-{todo_id}"

"""What the panels that act on one todo share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from solo_desktop.core.inbox.needs_you import Reason
from solo_desktop.core.limits import numbered
from solo_desktop.core.scope import Scope
from solo_desktop.core.todos.model import Todo
from solo_desktop.errors import SoloError
from solo_desktop.ui.actions import Action
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you.reply_box import ReplyBox
from solo_desktop.ui.widgets.dialogs import confirm

Work = Callable[[Scope], object]


class TodoPanel(QWidget):
    """Call `show_todo` each time the todo is read. The panel hides unless it applies to it."""

    acted = Signal()
    """The person's decision has been stored."""
    keys_changed = Signal()
    reply: ReplyBox

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self.context = context
        self.todo: Todo | None = None
        # Why the todo needs the person. Needs you sets it before showing the todo.
        self.reason: Reason | None = None
        self._is_writing = self._is_outdated = False
        self.hide()

    def make_reply(
        self, placeholder: str, verb: str, send: Callable[[str], object], *beside: QWidget
    ) -> ReplyBox:
        reply = ReplyBox(self.context, placeholder, verb, send, *beside)
        reply.editor.focus_lost.connect(self._go_if_outdated, Qt.ConnectionType.QueuedConnection)
        return reply

    def applies_to(self, todo: Todo) -> bool:
        raise NotImplementedError

    def fill(self, todo: Todo) -> None:
        raise NotImplementedError

    def offers(self) -> dict[Action, Callable[[], object]]:
        """The decisions that one key can make on the todo."""
        return {}

    def keys(self) -> dict[str, str]:
        """What each key does to the todo in Needs you, in a word or two."""
        raise NotImplementedError

    def show_todo(self, todo: Todo | None) -> None:
        is_same = todo is not None and self.todo is not None and todo.id == self.todo.id
        todo = todo if todo is not None and self.applies_to(todo) else None
        if todo is None and is_same:
            self.go_when_unused()
            return
        self.todo, self._is_outdated = todo, False
        if self.todo is not None:
            self.reply.switch_to(self.todo.id)
            self.reply.editor.project_id = self.todo.project_id
            self.fill(self.todo)
        self.setVisible(self.todo is not None)

    def go_when_unused(self) -> None:
        """Hide, but not while the person types in it: their next letters would run as commands."""
        self._is_outdated = True
        self._go_if_outdated()

    def scope_of(self, todo: Todo) -> Scope:
        return Scope(self.context.store, todo.project_id)

    def decide(
        self,
        todo: Todo,
        work: Work,
        done: str,
        forced: Work | None = None,
        *,
        can_undo: bool = True,
    ) -> None:
        """Run `work` as one step of Undo. If blockers refuse it, ask, and then run `forced`."""

        def stored(_: object) -> None:
            self._is_writing = False
            self.reply.forget(todo.id)
            if not can_undo:
                self.context.toast(done)
            self.acted.emit()

        def refused(error: SoloError) -> None:
            self._is_writing = False
            if error.code == "blocked" and forced is not None:
                self._ask_despite_blockers(todo, partial(self.decide, todo, forced, done))
            else:
                self.context.show_error(error)

        if not self._is_writing:
            self._is_writing = True
            undo = done if can_undo else ""
            self.context.write(partial(work, self.scope_of(todo)), stored, refused, undo, self)

    def _go_if_outdated(self) -> None:
        if self._is_outdated and not self.reply.is_in_use:
            self.show_todo(None)

    def _ask_despite_blockers(self, todo: Todo, go_on: Callable[[], object]) -> None:
        text = f"It still waits on {numbered(todo.waiting_on) or 'another todo'}."
        confirm(self, f"Complete #{todo.id} anyway?", text, "Complete", go_on)

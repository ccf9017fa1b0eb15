"""Answering an agent's question: an option by its number, or words of one's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy

from solo_desktop.core.todos.model import Todo
from solo_desktop.core.todos.questions import answer
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.views.needs_you import actions
from solo_desktop.ui.views.needs_you.todo_panel import TodoPanel
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.labels import Label, WrappingLabel
from solo_desktop.ui.widgets.layout import clear, column, row
from solo_desktop.ui.wording import without_marks


class Option(Button):
    """A button whose words wrap, with the key that presses it."""

    def __init__(self, key: str, text: str, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click)
        self.setAccessibleName(f"{key}: {text}")
        badge, self.label = Label(key, "key"), WrappingLabel(without_marks(text))
        self._row = row(badge, (self.label, 1), spacing=10, margins=(10, 8))
        self._row.setAlignment(badge, Qt.AlignmentFlag.AlignTop)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # A held key must not go on to answer the next question too.
        QShortcut(QKeySequence(key), self, autoRepeat=False).activated.connect(self.click)

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._row.minimumSize()


class AnswerPanel(TodoPanel):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self.options: list[Option] = []
        self._offered: tuple[str, ...] = ()
        self._option_column = column(spacing=6)
        self.reply = self.make_reply("Type an answer", "Answer", self._answer)
        self.setLayout(column(self._option_column, self.reply, spacing=10))

    def applies_to(self, todo: Todo) -> bool:
        return todo.is_question and todo.status != "completed"

    def fill(self, todo: Todo) -> None:
        if (todo.options or ()) != self._offered:
            self._offered = todo.options or ()
            clear(self._option_column)
            numbered = zip(actions.PICK.keys, self._offered, strict=False)
            self.options = [Option(key, text, partial(self._pick, text)) for key, text in numbered]
            for option in self.options:
                self._option_column.addWidget(option)

    def keys(self) -> dict[str, str]:
        count = len(self.options)
        numbers = {f"1–{count}" if count > 1 else "1": actions.PICK.title} if count else {}
        return numbers | {actions.REPLY.key_text: "Type an answer"}

    def _pick(self, option: str) -> None:
        """Anything that the person typed is sent too, below the option."""
        self._answer(f"{option}\n\n{self.reply.text}".strip())

    def _answer(self, text: str) -> None:
        if todo := self.todo:
            self.decide(todo, lambda scope: answer(scope, todo.id, text), f"Answered #{todo.id}")

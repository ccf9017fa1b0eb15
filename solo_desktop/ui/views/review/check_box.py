"""The project's check: how it ended on this work, and the end of what it printed."""

from typing import NamedTuple

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from solo_desktop.core.work.jobs import CheckResult
from solo_desktop.core.work.reviewing import Review
from solo_desktop.ui.views.review.verdicts import would_merge
from solo_desktop.ui.widgets.buttons import Button
from solo_desktop.ui.widgets.dialogs import inform
from solo_desktop.ui.widgets.labels import ElidedLabel, IconLabel, WrappingLabel
from solo_desktop.ui.widgets.layout import STRETCH, Panel, clear, column, row
from solo_desktop.workers.reading import WorkFacts

_LAST_LINES = 3


class CheckLook(NamedTuple):
    words: str
    icon: str = "status-backlog"
    tone: str = "muted"


class CheckBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.output = self._command = ""
        self._printed: list[str] = []
        self._icon, self.words = IconLabel("check"), WrappingLabel()
        self._output_button = Button("Output", self.show_output, "link")
        self._lines = column(spacing=2, margins=(8, 6))
        self._tail = Panel(self._lines, "inset")
        top = row(column(self._icon, STRETCH), (self.words, 1), self._output_button, spacing=6)
        self.setLayout(column(top, self._tail, spacing=6))
        self.hide()

    def show_check(self, review: Review, facts: WorkFacts | None) -> None:
        result = review.job.last_check if review.job else None
        self._command, self.output = (result.command, result.output.strip()) if result else ("", "")
        look = _look(review, facts, result)
        self.setVisible(bool(look.words))
        self._icon.set_icon(look.icon, look.tone)
        self.words.setText(look.words)
        self._output_button.setVisible(bool(self.output))
        printed = []
        if result and result.command:
            lines = [line for line in result.output.splitlines() if any(map(str.isalnum, line))]
            printed = [f"$ {result.command}", *lines[-_LAST_LINES:]]
        self._tail.setVisible(bool(printed))
        if printed != self._printed:
            self._printed = printed
            clear(self._lines)
            for line in printed:
                self._lines.addWidget(ElidedLabel(line[:300], "output"))

    def show_output(self) -> None:
        if self.output:
            dialog = inform(self, self.words.text(), self._command, self.output)
            dialog.resize(dialog.width(), self.window().height() * 2 // 3)
            for box in dialog.findChildren(QPlainTextEdit):
                box.moveCursor(QTextCursor.MoveOperation.End)
                box.moveCursor(QTextCursor.MoveOperation.StartOfLine)


def _look(review: Review, facts: WorkFacts | None, result: CheckResult | None) -> CheckLook:
    if result is None or not result.command:
        if not (review.job or would_merge(review, facts)):
            return CheckLook("")
        if not review.check_command:
            return CheckLook("No check is set for this project")
        return CheckLook("Not checked yet" if review.job else "The check runs when you merge")
    if not result.ending:
        is_running = review.todo.stage in ("checking", "merging", "held")
        return (
            CheckLook("The check is running", "status-in_progress", "warning")
            if is_running
            else CheckLook("The check was cut short")
        )
    words = "The check passed" if result.passed else f"The check {result.ending}"
    if facts and facts.change.tree != result.tree:
        return CheckLook(f"{words}, on other files than these", "history")
    return CheckLook(
        words, *(("status-completed", "success") if result.passed else ("warning", "danger"))
    )

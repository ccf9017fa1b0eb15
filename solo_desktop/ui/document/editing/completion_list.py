"""The list of completions under the cursor. The editor keeps the focus, and passes keys to it."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit

from solo_desktop.ui import theme
from solo_desktop.ui.widgets.inputs.choices import ChoiceTable, PickerChoice
from solo_desktop.ui.widgets.layout import Panel, column

_WIDTH, _ROW_HEIGHT, _PADDING = 340, 28, 4
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_PICKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)


class CompletionList(Panel):
    picked = Signal(str)

    def __init__(self, editor: QPlainTextEdit) -> None:
        table = ChoiceTable(_ROW_HEIGHT)
        super().__init__(column(table, margins=_PADDING), "popup")
        self.table, self._editor = table, editor
        # A child of the window, so that a small editor does not cut it off.
        self.setParent(editor.window())
        editor.destroyed.connect(self.deleteLater)
        table.setAccessibleName("Completions")
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.clicked.connect(self._pick)

    @property
    def chosen(self) -> str:
        row = self.table.current_row()
        return "" if row is None else str(self.table.choices.rows[row].value)

    def offer(self, choices: Sequence[PickerChoice]) -> None:
        self.table.choices.set_rows(choices)
        self.table.select_row(0)
        editor, window = self._editor, self._editor.window()
        height = len(choices) * theme.px(_ROW_HEIGHT) + 2 * _PADDING + 2
        self.setFixedSize(min(theme.px(_WIDTH), window.width()), height)
        cursor = editor.cursorRect().translated(editor.viewport().mapTo(window, QPoint()))
        fits_below = cursor.bottom() + _PADDING + height <= window.height()
        top = cursor.bottom() + _PADDING if fits_below else cursor.top() - _PADDING - height
        left = self.x() if self.isVisible() else cursor.left() - theme.px(24)
        self.move(max(0, min(left, window.width() - self.width() - _PADDING)), max(0, top))
        self.setVisible(bool(choices))
        self.raise_()

    def take_key(self, key: int) -> bool:
        if key in _STEPS:
            self.table.step(_STEPS[key])
        elif key in _PICKING_KEYS:
            self._pick()
        elif key == Qt.Key.Key_Escape:
            self.hide()
        else:
            return False
        return True

    def _pick(self) -> None:
        self.hide()
        self.picked.emit(self.chosen)

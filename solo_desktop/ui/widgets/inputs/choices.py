"""A search box over a list of choices, used by the pickers and the palette."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem
from shiboken6 import isValid

from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.widgets.labels import Label
from solo_desktop.ui.widgets.layout import Divider, column, row
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded
from solo_desktop.ui.widgets.rows import Index, RowModel, RowTable

ROW_HEIGHT = 32
_STEPS: dict[int, int] = {
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_PageDown: 8,
    Qt.Key.Key_PageUp: -8,
}


@dataclass(frozen=True, eq=False)
class PickerChoice:
    value: Any
    text: str
    detail: str = ""
    """Shown at the right edge."""
    icon: str = ""
    color: QColor | None = None
    checked: bool = False
    excerpt: str = ""
    """Shown in a muted colour after the text."""


Deliver = Callable[[Sequence[PickerChoice]], None]
Source = Callable[[str, Deliver], object]


def matching(choices: Sequence[PickerChoice], query: str) -> list[PickerChoice]:
    """The choices that hold every word. Exact matches come first, then those that start so."""
    wanted = query.casefold()
    found = [c for c in choices if all(word in c.text.casefold() for word in wanted.split())]
    return sorted(
        found, key=lambda c: (c.text.casefold() != wanted, not c.text.casefold().startswith(wanted))
    )


class ChoiceTable(RowTable):
    """It never takes the focus."""

    def __init__(self, row_height: int, text_size: int = theme.BASE_SIZE) -> None:
        super().__init__(row_height)
        self.choices = RowModel[PickerChoice](id, lambda each: f"{each.text} {each.detail}".strip())
        theme.set_role(self, "clear")
        self.setModel(self.choices)
        self.setItemDelegate(_ChoiceDelegate(self.choices, text_size, self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class ChoiceBox(QFrame):
    picked = Signal(object)
    dismissed = Signal()
    filled = Signal()

    def __init__(self, placeholder: str, source: Source, most_rows: int = 8) -> None:
        super().__init__()
        self._source, self._most_rows = source, most_rows
        self._answered: str | None = None
        self._pick_when_answered = False
        self.field = QLineEdit(placeholderText=placeholder)
        self.field.setAccessibleName(placeholder)
        theme.set_role(self.field, "bare")
        self.table = ChoiceTable(ROW_HEIGHT)
        self.table.setFixedHeight(0)
        self.table.clicked.connect(self._pick)
        self.model = self.table.choices
        self._nothing = Label("No matches", "muted")
        self._nothing.setContentsMargins(12, 8, 12, 8)
        self._nothing.hide()
        results = column(self.table, self._nothing, spacing=0, margins=4)
        self.setLayout(column(row(self.field, margins=(14, 4)), Divider(), results, spacing=0))
        self.field.textChanged.connect(self.search)
        self.field.installEventFilter(self)
        self.setFocusProxy(self.field)

    def search(self) -> None:
        query = self.field.text().strip()
        self._source(query, partial(self._show, query))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # No key may reach the view underneath.
            event.accept()
            return True
        return event.type() == QEvent.Type.KeyPress and self._handle_key(event.key())

    def _handle_key(self, key: int) -> bool:
        if key in _STEPS:
            self.table.step(_STEPS[key])
        elif key == Qt.Key.Key_Escape:
            self.dismissed.emit()
        elif key not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        elif self._answered == self.field.text().strip():
            self._pick()
        else:
            # Enter came before the results for what was typed, so pick when they arrive.
            self._pick_when_answered = True
        return True

    def _show(self, query: str, choices: Sequence[PickerChoice]) -> None:
        if not isValid(self) or query != self.field.text().strip():
            return
        self._answered = query
        self.model.set_rows(choices)
        self.table.select_row(0)
        self.table.setFixedHeight(min(len(choices), self._most_rows) * theme.px(ROW_HEIGHT))
        self._nothing.setText("No matches" if query else "Type to search")
        self._nothing.setVisible(not choices)
        self.filled.emit()
        if self._pick_when_answered:
            self._pick_when_answered = False
            self._pick()

    def _pick(self) -> None:
        if (current := self.table.current_row()) is not None:
            self.picked.emit(self.model.rows[current])


class _ChoiceDelegate(QStyledItemDelegate):
    def __init__(self, model: RowModel[PickerChoice], text_size: int, parent: QObject) -> None:
        super().__init__(parent)
        self._model, self._text_size = model, text_size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, choice = theme.colors(), self._model.rows[index.row()]
        selected = option.state & QStyle.StateFlag.State_Selected
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            fill_rounded(painter, option.rect, colors.selection if selected else colors.hover)
        area, size = option.rect.adjusted(10, 0, -10, 0), theme.px(icons.SIZE)
        if choice.icon:
            spot = QRect(area.x(), area.y(), size, area.height())
            icons.paint(painter, spot, choice.icon, choice.color or colors.muted)
            area.setLeft(area.left() + size + 8)
        if choice.checked:
            area.setRight(area.right() - size - 8)
            spot = QRect(area.right() + 8, area.y(), size, area.height())
            icons.paint(painter, spot, "check", colors.accent)
        half, right = area.adjusted(area.width() // 2, 0, 0, 0), Qt.AlignmentFlag.AlignRight
        taken = draw_text(painter, half, choice.detail, colors.muted, theme.font(12), right)
        area.setRight(area.right() - taken - 8)
        taken = draw_text(painter, area, choice.text, colors.text, theme.font(self._text_size))
        area.setLeft(area.left() + taken + 8)
        if area.width() > 40:
            draw_text(painter, area, choice.excerpt, colors.muted, theme.font(12))

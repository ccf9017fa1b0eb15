"""A property's value: a borderless button, with an icon and text that is cut to fit."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from solo_desktop.core.todos.model import TodoRow
from solo_desktop.ui import theme
from solo_desktop.ui.theme import icons
from solo_desktop.ui.theme.icons import status_icon_of
from solo_desktop.ui.views.todos.marks import describe
from solo_desktop.ui.widgets.buttons import IconButton, PaintedButton
from solo_desktop.ui.widgets.labels import literal, one_line, set_tooltip
from solo_desktop.ui.widgets.layout import STRETCH, Panel, column, discard, row
from solo_desktop.ui.widgets.painting import draw_text, fill_rounded

HEIGHT = 26
PADDING = 6
Handler = Callable[[], object]


class ValueLook(NamedTuple):
    text: str
    icon: str = ""
    icon_tone: str = "muted"
    tone: str = "text"
    hint: str = ""


def todo_look(todo: TodoRow) -> ValueLook:
    return ValueLook(f"#{todo.id} {todo.title}", *status_icon_of(todo), hint=describe(todo))


def below(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height() + 2))


class Value(PaintedButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.look = ValueLook("")
        self._name = name
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def set_look(self, look: ValueLook) -> None:
        if look != self.look:
            self.look = look
            self.setText(literal(look.text))
            self.setAccessibleName(f"{self._name}: {look.text or look.hint}")
            set_tooltip(self, look.hint)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        words = QFontMetrics(theme.font()).horizontalAdvance(one_line(self.look.text[:200]))
        return QSize(self._text_left() + (words and words + PADDING + 2), theme.px(HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(27), theme.px(HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, look = theme.colors(), self.look
        with QPainter(self) as painter:
            if self.underMouse() and self.isEnabled():
                fill_rounded(painter, self.rect(), colors.surface)
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(colors.accent)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if look.icon:
                spot = QRect(PADDING, 0, theme.px(15), self.height())
                icons.paint(painter, spot, look.icon, getattr(colors, look.icon_tone))
            area = self.rect().adjusted(self._text_left(), 0, -PADDING, 0)
            draw_text(painter, area, look.text, getattr(colors, look.tone), theme.font())

    def _text_left(self) -> int:
        return PADDING + (theme.px(21) if self.look.icon else 0)


class ListedValue(NamedTuple):
    key: Hashable
    look: ValueLook
    open: Handler
    # None for a value that cannot be removed here.
    remove: Handler | None


class _RemoveButton(IconButton):
    """Out of sight until its line is pointed at, or Tab reaches it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.parentWidget()
        if self.hasFocus() or (line is not None and line.underMouse()):
            super().paintEvent(event)


class _ValueLine(Panel):
    def __init__(self, name: str, item: ListedValue) -> None:
        value = Value(name)
        remove = _RemoveButton("close", f"Remove {item.look.text}", item.remove, small=True)
        super().__init__(row(value, STRETCH, remove, spacing=2, margins=(0, 0, 4, 0)))
        self.value, self.remove_button = value, remove
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        value.clicked.connect(lambda: item.open())
        if item.remove is None:
            remove.hide()


class ValueList(QWidget):
    """One value on each line. A line's widgets are reused while its key stays, and so keep the
    focus."""

    def __init__(self, name: str, add_text: str = "") -> None:
        super().__init__()
        self.name, self._add_text = name, add_text
        self.lines: dict[Hashable, _ValueLine] = {}
        self.add_button, self.more_button = Value(name), Value(name)
        self.more_button.hide()
        self._column = column(spacing=0)
        self._values = Panel(column(self._column, row(self.more_button, STRETCH), spacing=0))
        adding = column(self.add_button, STRETCH, spacing=0)
        self.setLayout(row((self._values, 1000), adding, STRETCH, spacing=0))
        self.present([], 0)

    def present(self, items: Sequence[ListedValue], total: int) -> None:
        for key in self.lines.keys() - {item.key for item in items}:
            discard(self._column, self.lines.pop(key))
        for position, item in enumerate(items):
            if item.key not in self.lines:
                self.lines[item.key] = _ValueLine(self.name, item)
            if self._column.indexOf(self.lines[item.key]) != position:
                self._column.removeWidget(self.lines[item.key])
                self._column.insertWidget(position, self.lines[item.key])
            self.lines[item.key].value.set_look(item.look)
        self.more_button.set_look(ValueLook(f"{total - len(items):,} more", tone="muted"))
        self.more_button.setVisible(total > len(items))
        self._values.setVisible(bool(items))
        text = "" if items else self._add_text
        self.add_button.set_look(ValueLook(text, "plus", "faint", "muted", self._add_text))
        self.add_button.setVisible(bool(self._add_text))

    def in_tab_order(self) -> list[QWidget]:
        lines = sorted(self.lines.values(), key=self._column.indexOf)
        buttons = [each for line in lines for each in (line.value, line.remove_button)]
        return [*buttons, self.more_button, self.add_button]

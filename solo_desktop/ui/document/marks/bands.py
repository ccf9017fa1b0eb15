"""Widgets that lie over a reader or an editor, and mark some of its lines as it scrolls."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QToolTip, QWidget

from solo_desktop.ui import theme
from solo_desktop.ui.document.marks.line_places import TextView, line_places, text_left
from solo_desktop.ui.document.reading.painting import fill
from solo_desktop.ui.widgets.labels import tooltip

MARGIN_WIDTH = 14


class LineMark(NamedTuple):
    lines: range
    """If it is empty, lines were removed above its start."""
    hint: str = ""


class _Band(QWidget):
    def __init__(self, view: TextView) -> None:
        super().__init__(view)
        self.view = view
        self.marks: Sequence[LineMark] = ()
        view.viewport().installEventFilter(self)
        self.hide()

    def set_marks(self, marks: Sequence[LineMark]) -> None:
        """They must be in order."""
        self.marks = marks
        self.setGeometry(self.area())
        self.setVisible(bool(marks))
        self.update()

    def area(self) -> QRect:
        return self.view.viewport().geometry()

    def placed_marks(self) -> list[tuple[LineMark, float, float]]:
        """Each mark on screen, with its top and its bottom."""
        placed: list[tuple[LineMark, float, float]] = []
        for mark, top, bottom in self._marked_places():
            if placed and placed[-1][0] is mark and mark.lines:
                top = placed.pop()[1]
            placed.append((mark, top, bottom))
        return placed

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.marks and event.type() == QEvent.Type.Paint:
            self.setGeometry(self.area())
        return False

    def _marked_places(self) -> Iterator[tuple[LineMark, float, float]]:
        done = None
        for lines, top, bottom in line_places(self.view):
            # The reader has no place for a blank line, so a removal there goes to the next place.
            low = lines.start - 1 if done is None else done
            index = bisect_left(self.marks, low, key=lambda mark: mark.lines.stop)
            for mark in self.marks[index:]:
                if mark.lines.start >= lines.stop:
                    break
                if not mark.lines:
                    yield mark, top, top
                elif mark.lines.stop > lines.start:
                    yield mark, top, bottom
            done = lines.stop


class MarginBand(_Band):
    """A bar beside changed lines, and a dot where lines were removed. Tooltips give the hints."""

    def __init__(self, view: TextView) -> None:
        super().__init__(view)
        if isinstance(view, QPlainTextEdit):
            # It lies outside the editor's viewport, so it is not painted along with that.
            view.updateRequest.connect(lambda *_: self.update())

    def area(self) -> QRect:
        whole, width = super().area(), theme.px(MARGIN_WIDTH)
        return QRect(text_left(self.view) - width - 1, whole.top(), width, whole.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark, top, bottom in self.placed_marks():
                bar = QRectF(3, top + 1, 3, bottom - top - 2)
                dot = QRectF(QPointF(1.5, max(0, top - 4)), QPointF(7.5, max(6, top + 2)))
                colors = theme.colors()
                fill(painter, *((bar, colors.success) if mark.lines else (dot, colors.danger)), 3)

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        y = event.pos().y()
        hints = [mark.hint for mark, top, low in self.placed_marks() if top - 5 <= y <= low + 5]
        QToolTip.showText(event.globalPos(), tooltip("\n".join(dict.fromkeys(hints))), self)
        return True


class TintBand(_Band):
    """Highlights whole lines."""

    def __init__(self, view: TextView) -> None:
        super().__init__(view)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def area(self) -> QRect:
        whole = super().area()
        whole.setLeft(max(0, text_left(self.view) - 4))
        return whole

    def paintEvent(self, event: QPaintEvent) -> None:
        tint = QColor(theme.colors().warning)
        tint.setAlpha(45)
        with QPainter(self) as painter:
            for mark, top, bottom in self.placed_marks():
                area = QRectF(0, top - 1, self.width(), bottom - top + 2)
                painter.fillRect(area, tint if mark.lines else theme.colors().warning)
